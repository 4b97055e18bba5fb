/** What to light up and step through: an entity's mentions or quotations, or those with one verdict. */
class Trail {
  pieces = []; // a mention that crosses another has several
  mentions = []; // the first piece of each, in text order
  parts = []; // the trails of a split antecedent's parts
  place = null; // the mention last visited
  noun = "mention";
  twin = null; // an entity's quotations, or the mentions of their speaker

  /** The trails of a figure, by entity number and by verdict. */
  static findAll(root) {
    const trails = new Map();
    for (const button of root.querySelectorAll("[data-trail]")) {
      trails.set(button.dataset.trail, new Trail(button));
    }
    for (const trail of trails.values()) {
      trail.parts = (trail.button.dataset.parts?.match(/\d+/g) ?? []).map((part) => trails.get(part));
    }
    for (const piece of root.querySelectorAll(".mention")) {
      const { entity, gold, verdict } = piece.dataset;
      for (const key of [entity, gold, verdict]) trails.get(key)?.add(piece);
    }
    for (const piece of root.querySelectorAll("[data-speaker]")) {
      const speaker = trails.get(piece.dataset.speaker);
      speaker.twin ??= Object.assign(new Trail(speaker.button), { noun: "quotation", twin: speaker });
      speaker.twin.add(piece);
    }
    return trails;
  }

  /** `button` is its row in the list or its key in the legend. */
  constructor(button) {
    this.button = button;
  }

  add(piece) {
    this.pieces.push(piece);
    if (!piece.matches(".resumed")) this.mentions.push(piece);
  }

  get isSpeech() {
    return this.noun === "quotation";
  }

  /** The SVG path of its strip. */
  bars() {
    if (!this.isSpeech) return this.button.querySelector("path").getAttribute("d");
    const counts = [...Map.groupBy(this.mentions, (quote) => quote.dataset.bar)];
    const most = Math.max(...counts.map(([, own]) => own.length));
    return counts.map(([bar, own]) => `M${bar}.5 10v-${3 + (7 * own.length) / most}`).join("");
  }

  /** A new element that names it. */
  label() {
    return this.button.querySelector(".name")?.cloneNode(true) ?? this.button.dataset.name;
  }

  light(on) {
    for (const element of [this.button, ...this.pieces]) element.classList.toggle("lit", on);
    for (const piece of this.parts.flatMap((part) => part.pieces)) piece.classList.toggle("part", on);
  }

  tint(on) {
    for (const element of [this.button, ...this.pieces]) element.classList.toggle("tinted", on);
  }

  /** The mention that a piece belongs to. */
  mentionOf(piece) {
    const earlier = this.pieces.slice(0, this.pieces.indexOf(piece) + 1);
    return earlier.findLast((other) => !other.matches(".resumed"));
  }

  /** Its first mention that is not before an element, or else its last. */
  after(element) {
    const isAhead = (own) => own.contains(element) || element.compareDocumentPosition(own) & Node.DOCUMENT_POSITION_FOLLOWING;
    return element ? (this.mentions.find(isAhead) ?? this.mentions.at(-1)) : this.mentions[0];
  }

  nearest(percent) {
    const distance = (mention) => Math.abs(Number(mention.dataset.bar) + 0.5 - percent);
    return this.mentions.reduce((best, other) => (distance(other) < distance(best) ? other : best));
  }
}
