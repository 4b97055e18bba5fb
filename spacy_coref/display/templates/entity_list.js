/** Text as it is typed: without capitals, accents, or typographic quotes and dashes. */
function plain(text) {
  return text
    .replace(/[‘’‚‛ʼ´`′׳]/g, "'")
    .replace(/[“”„‟«»״]/g, '"')
    .replace(/\p{Dash}/gu, "-")
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .replace(/\s+/g, " ")
    .replace(/ (?=')/g, "") // corpora have "Omar 's"
    .trim();
}

/** The list of entities. It is one tab stop, and on a narrow screen it opens over the text. */
class EntityList {
  constructor(root) {
    this.panel = root.querySelector(".entities");
    this.opener = root.querySelector("[data-action=list]");
    this.scroller = root.querySelector(".rows");
    this.rows = this.shown = [...root.querySelectorAll(".entity")];
    this.tabStop = this.rows[0];
  }

  get isOpen() {
    return this.panel.matches(".open");
  }

  set isOpen(open) {
    this.panel.classList.toggle("open", open);
    this.opener.setAttribute("aria-expanded", open);
  }

  /** Shows the rows that fit both the search box and the menu of types. */
  filter() {
    const query = plain(this.panel.querySelector("input")?.value ?? "");
    const type = this.panel.querySelector("select")?.value;
    const number = query.replace(/^#/, "");
    this.names ??= this.rows.map((row) => plain(row.querySelector(".name").textContent));
    this.rows.forEach((row, index) => {
      const isFound = row.dataset.trail === number || this.names[index].includes(query);
      row.hidden = !isFound || (Boolean(type) && row.dataset.type !== type);
    });
    for (const group of this.scroller.children) {
      group.style.setProperty("--rows", group.querySelectorAll(".entity:not([hidden])").length);
    }
    this.shown = this.rows.filter((row) => !row.hidden);
    this.setTabStop(this.shown.find((row) => row.dataset.trail === number) ?? this.shown[0]);
    this.scroller.scrollTop = 0;
    const found = this.shown.length
      ? `${numeral(this.shown.length)} of ${numeral(this.rows.length)} entities`
      : `No ${type || "entity"} has that name or number.`;
    this.panel.querySelector(".found").textContent = query || type ? found : "";
  }

  setTabStop(row) {
    if (!row || row.hidden) return;
    this.tabStop.tabIndex = -1;
    this.tabStop = row;
    row.tabIndex = 0;
  }

  /** The row that a key moves to, if it moves at all. */
  neighbour(row, key) {
    const index = this.shown.indexOf(row);
    const moves = { ArrowUp: Math.max(index - 1, 0), ArrowDown: index + 1, Home: 0, End: -1 };
    return key in moves ? (this.shown.at(moves[key]) ?? row) : null;
  }

  reveal(row) {
    if (!row.matches(".entity") || !row.checkVisibility()) return;
    const box = row.getBoundingClientRect();
    const { top, bottom } = this.scroller.getBoundingClientRect();
    this.scroller.scrollTop += Math.min(box.top - top, 0) + Math.max(box.bottom - bottom, 0);
  }
}
