/** The part of the text that is on the screen. */
class TextView {
  laidOut = [];

  constructor(root) {
    this.text = root.querySelector(".text");
    this.toolbar = root.querySelector(".toolbar");
    this.frame = root.closest(".spacy-coref-output");
    this.mentions = [...this.text.querySelectorAll(".mention:not(.resumed)")];
  }

  bounds() {
    const covers = [this.toolbar, this.toolbar.querySelector(".note")];
    return {
      top: Math.max(0, ...covers.map((cover) => cover.getBoundingClientRect().bottom)),
      bottom: Math.min(innerHeight, this.frame?.getBoundingClientRect().bottom ?? Infinity),
    };
  }

  shows(mention, margin = 0) {
    const { top, bottom } = this.bounds();
    const [firstLine] = mention.getClientRects();
    return firstLine.top >= top && firstLine.bottom + margin <= bottom;
  }

  /** The first mention that has not been scrolled past, or else the last. */
  firstMention() {
    const { top } = this.bounds();
    const isAhead = (element) => element.getBoundingClientRect().bottom > top;
    // Asking the block first saves laying out the whole book.
    const found = this.mentions.find((mention) => isAhead(mention.closest(".block")) && isAhead(mention));
    return found ?? this.mentions.at(-1);
  }

  /** Scrolls the text alone. scrollIntoView would move a notebook too, and our buttons with it. */
  reveal(mention) {
    // Until these blocks are laid out their heights are guesses, and the mention would drift.
    const block = mention.closest(".block");
    for (const old of this.laidOut) old.classList.remove("near");
    this.laidOut = [block.previousElementSibling, block, block.nextElementSibling].filter(Boolean);
    for (const near of this.laidOut) near.classList.add("near");
    if (this.shows(mention, 60)) return; // with room to read on
    const { top, bottom } = this.bounds();
    const distance = mention.getBoundingClientRect().top - (0.6 * top + 0.4 * bottom);
    (this.frame ?? window).scrollBy({ top: distance, behavior: "instant" });
  }

  focus(mention) {
    if (mention) mention.tabIndex = -1;
    (mention ?? this.text).focus({ preventScroll: true });
  }
}
