(() => {
  // A notebook runs this once for each output, at times before the output is on the page.
  // So one set of listeners on the document serves every figure, present or to come.
  if (document.documentElement.spacyCorefIsListening) return;
  document.documentElement.spacyCorefIsListening = true;

  class Figure {
    lit = null; // entity numbers, as strings
    pinned = null;
    here = null; // the mention that the arrows step from
    pieces = new Map();
    rows = new Map();

    constructor(root) {
      this.root = root;
      this.status = root.querySelector(".status");
      for (const row of root.querySelectorAll(".entity")) {
        this.rows.set(row.dataset.entity, row);
        this.pieces.set(row.dataset.entity, []);
      }
      for (const piece of root.querySelectorAll(".mention")) {
        this.pieces.get(piece.dataset.entity).push(piece);
      }
    }

    mentions(entity) {
      return this.pieces.get(entity).filter((piece) => !piece.classList.contains("resumed"));
    }

    light(entity) {
      if (entity !== this.lit) {
        if (this.lit) this.paint(this.lit, false);
        if (entity) this.paint(entity, true);
        this.lit = entity;
        this.root.classList.toggle("active", entity !== null);
      }
      if (entity) this.describe(entity);
    }

    paint(entity, on) {
      const row = this.rows.get(entity);
      for (const element of [row, ...this.pieces.get(entity)]) element.classList.toggle("lit", on);
      for (const part of row.dataset.parts.match(/\d+/g) ?? []) {
        for (const piece of this.pieces.get(part)) piece.classList.toggle("part", on);
      }
    }

    describe(entity) {
      const row = this.rows.get(entity);
      const mentions = this.mentions(entity);
      const place = mentions.indexOf(this.here) + 1;
      const total = `${mentions.length} mention${mentions.length === 1 ? "" : "s"}`;
      const count = place ? `${place} of ${mentions.length}` : total;
      const name = row.querySelector(".name").textContent;
      this.status.querySelector(".current").textContent = `${name} · ${count}`;
      this.status.querySelector("path").setAttribute("d", row.querySelector("path").getAttribute("d"));
      this.status.style.setProperty("--hue", getComputedStyle(row).getPropertyValue("--hue"));
    }

    pin(entity, mention = null) {
      this.rows.get(this.pinned)?.setAttribute("aria-pressed", "false");
      this.rows.get(entity)?.setAttribute("aria-pressed", "true");
      this.here?.classList.remove("here");
      mention?.classList.add("here");
      this.pinned = entity;
      this.here = mention;
      this.light(entity);
    }

    toggle(element) {
      const entity = element.dataset.entity;
      if (element.matches(".mention")) {
        if (element === this.here) this.pin(null);
        else this.pin(entity, element);
      } else if (entity === this.pinned) {
        this.pin(null);
      } else {
        this.pin(entity);
        this.show(this.mentions(entity)[0]);
      }
    }

    show(mention) {
      if (!mention) return;
      this.pin(mention.dataset.entity, mention);
      const { top, bottom } = mention.getBoundingClientRect();
      const frame = this.root.closest(".spacy-coref-frame")?.getBoundingClientRect();
      const visible = top > this.status.getBoundingClientRect().bottom && top > 0
        && bottom < Math.min(innerHeight, frame?.bottom ?? Infinity);
      if (!visible) mention.scrollIntoView({ block: "center" });
    }

    step(entity, by, from = this.here) {
      const mentions = this.mentions(entity);
      const place = mentions.indexOf(from);
      this.show(mentions.at(place < 0 ? Math.min(by, 0) : (place + by) % mentions.length));
    }

    seek(percent) {
      const distance = (mention) => Math.abs(Number(mention.dataset.bar) + 0.5 - percent);
      this.show(this.mentions(this.lit).sort((a, b) => distance(a) - distance(b))[0]);
    }

    filter(query) {
      for (const row of this.rows.values()) {
        const name = row.querySelector(".name").textContent;
        row.hidden = !name.toLowerCase().includes(query.trim().toLowerCase());
      }
    }
  }

  const figures = new WeakMap();

  /** Calls `handle` with the figure that an event is in, and its mention or row of the list. */
  function listen(type, handle) {
    document.addEventListener(type, (event) => {
      const root = event.target.closest?.(".spacy-coref");
      if (!root) return;
      if (!figures.has(root)) figures.set(root, new Figure(root));
      handle(figures.get(root), event.target.closest(".mention, .entity"), event);
    });
  }

  for (const type of ["mouseover", "focusin"]) {
    listen(type, (figure, element) => figure.light(element?.dataset.entity ?? figure.pinned));
  }
  for (const type of ["mouseout", "focusout"]) {
    listen(type, (figure) => figure.light(figure.pinned));
  }
  listen("input", (figure, _, { target }) => figure.filter(target.value));

  listen("click", (figure, element, { target, clientX }) => {
    const strip = target.closest(".status .strip")?.getBoundingClientRect();
    if (element) figure.toggle(element);
    else if (strip) figure.seek((100 * (clientX - strip.left)) / strip.width);
    else if (target.dataset.step) figure.step(figure.lit, Number(target.dataset.step));
  });

  listen("keydown", (figure, element, event) => {
    if (event.key === "Escape") figure.pin(null);
    if (!element || event.altKey || event.ctrlKey || event.metaKey) return;
    const onMention = element.matches(".mention");
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) {
      figure.step(element.dataset.entity, by, onMention ? element : figure.here);
      if (onMention) figure.here?.focus({ preventScroll: true });
    } else if (onMention && ["Enter", " "].includes(event.key)) {
      figure.toggle(element);
    } else {
      return;
    }
    event.preventDefault();
  });
})();
