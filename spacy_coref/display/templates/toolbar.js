const numeral = (n) => n.toLocaleString("en");

/** The bar above the text, which says what is lit and explains a mention. */
class Toolbar {
  constructor(root, trails) {
    this.element = root.querySelector(".toolbar");
    this.trails = trails;
  }

  part(name) {
    return this.element.querySelector(`.${name}`);
  }

  showTrail(trail, here) {
    const total = trail?.mentions.length;
    const place = trail ? trail.mentions.indexOf(here) + 1 : 0;
    const count = () =>
      place ? `${numeral(place)} of ${numeral(total)}` : `${numeral(total)} ${trail.noun}${total === 1 ? "" : "s"}`;
    this.part("title").replaceChildren(trail?.label() ?? "");
    this.part("counter").textContent = trail ? count() : "";
    this.part("cursor").setAttribute("d", place ? `M${here.dataset.bar}.5 0v10` : "");
    if (!trail) return;
    this.part("bars").setAttribute("d", trail.bars());
    this.element.style.setProperty("--hue", getComputedStyle(trail.button).getPropertyValue("--hue"));
  }

  showSpeech(picked) {
    const button = this.element.querySelector("[data-action=speech]");
    button?.setAttribute("aria-pressed", picked?.isSpeech ?? false);
    button?.setAttribute("aria-disabled", !picked?.twin);
  }

  showNote(mention, notice) {
    const lead = Object.assign(document.createElement("strong"), { textContent: notice });
    this.part("note").replaceChildren(...(notice ? [lead, " "] : []), ...(mention ? this.explain(mention) : []));
  }

  explain(mention) {
    const { entity, gold, verdict, speaker, probability } = mention.dataset;
    const named = (number) => (number ? [this.trails.get(number).label(), ` (${number})`] : []);
    if (speaker) return ["Said by ", ...named(speaker), ".", probability ? ` Probability ${probability}.` : ""];
    const sentence = {
      correct: ["Correctly put with ", named(entity), "."],
      misplaced: ["Put with ", named(entity), ", but the gold data has it with ", named(gold), "."],
      extra: ["Put with ", named(entity), ", but it is no mention in the gold data."],
      missed: ["Not found, but the gold data has it with ", named(entity), "."],
    }[verdict] ?? ["Refers to ", named(entity), "."];
    return [...sentence.flat(), probability ? ` Link probability ${probability}.` : ""];
  }
}
