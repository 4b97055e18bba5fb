/** What the reader has chosen in one document. Only a click or a key changes `picked` or `here`. */
class Figure {
  picked = null; // the trail that is followed
  here = null; // the mention that was stepped to
  pointed = null; // the mention, row or key under the pointer, or in focus
  notice = "";
  lit = null;
  tinted = null;

  constructor(root) {
    this.root = root;
    this.trails = Trail.findAll(root);
    this.view = new TextView(root);
    this.list = new EntityList(root);
    this.toolbar = new Toolbar(root, this.trails);
  }

  trailOf(element) {
    if (element?.dataset.speaker) return this.trails.get(element.dataset.speaker).twin;
    return this.trails.get(element?.dataset.trail ?? element?.dataset.entity) ?? null;
  }

  draw() {
    // Beside a picked trail, another entity is only tinted.
    const glanced = this.trailOf(this.pointed ?? this.here);
    const lit = this.picked ?? glanced;
    const tinted = glanced?.button === lit?.button ? null : glanced;
    if (lit !== this.lit) {
      this.lit?.light(false);
      lit?.light(true);
    }
    if (tinted !== this.tinted) {
      this.tinted?.tint(false);
      tinted?.tint(true);
    }
    Object.assign(this, { lit, tinted });
    this.root.classList.toggle("active", lit !== null);
    this.toolbar.showTrail(lit, this.here);
    this.toolbar.showSpeech(this.picked);
    if (this.pointed?.matches(".mention")) this.toolbar.showNote(this.pointed, "");
    else this.toolbar.showNote(this.here, this.notice);
  }

  point(element) {
    if (element === this.pointed) return;
    this.pointed = element;
    this.draw();
  }

  /** Picks a trail and stands on a mention. Either may be null. */
  select(trail, mention, notice = "") {
    this.picked?.button.setAttribute("aria-pressed", "false");
    trail?.button.setAttribute("aria-pressed", "true");
    this.here?.classList.remove("here");
    mention?.classList.add("here");
    Object.assign(this, { picked: trail, here: mention, pointed: null, notice });
    if (mention && !trail?.isSpeech) this.lastVisited = mention;
    if (trail) trail.place = mention;
    this.draw();
  }

  goTo(trail, mention, notice) {
    this.list.isOpen = false;
    this.select(trail, mention, notice);
    if (!mention) return;
    this.view.reveal(mention);
    // The focus follows the steps in the text, and leaves a list that has just closed.
    const focused = document.activeElement;
    if (this.view.text.contains(focused) || !focused.checkVisibility()) this.view.focus(mention);
  }

  release() {
    this.select(null, null);
  }

  /** A row or a key picks its trail where the reader left it. */
  toggleTrail(button) {
    const trail = this.trailOf(button);
    if (button === this.picked?.button) this.release();
    else this.goTo(trail, trail.place ?? trail.mentions[0]);
  }

  /** From an entity's mentions to what it says, or back, near the place being read. */
  toggleSpeech() {
    const trail = this.picked?.twin;
    if (trail) this.goTo(trail, trail.after(this.here));
  }

  toggleMention(piece) {
    const trail = this.picked?.pieces.includes(piece) ? this.picked : this.trailOf(piece);
    const mention = trail.mentionOf(piece);
    if (trail === this.picked && mention === this.here) return this.release();
    this.select(trail, mention);
    this.list.reveal(trail.button);
  }

  /** Along the picked trail or, with none, along all mentions from the place being read. */
  step(by) {
    const trail = this.picked ?? (this.pointed?.matches("button") ? this.trailOf(this.pointed) : null);
    const { mentions } = trail ?? this.view;
    if (!mentions.length) return;
    const from = trail ? trail.place : this.lastVisited;
    if (!from || !(trail || this.view.shows(from))) {
      return this.goTo(trail, trail ? mentions[0] : this.view.firstMention());
    }
    const index = mentions.indexOf(from) + by;
    const noun = trail?.noun ?? "mention";
    let notice = "";
    if (index < 0) notice = `Went round to the last ${noun}.`;
    if (index === mentions.length) notice = `Went round to the first ${noun}.`;
    if (mentions.length === 1) notice = `This is the only ${noun}.`;
    this.goTo(trail, mentions.at(index % mentions.length), notice);
  }

  seek(percent) {
    if (this.lit?.mentions.length) this.goTo(this.lit, this.lit.nearest(percent));
  }
}
