const figures = new WeakMap();

/** Calls `handle` with the figure that an event is for, and its mention, row or key, if any. */
function listen(type, handle) {
  document.addEventListener(type, (event) => {
    let root = event.target.closest?.(".spacy-coref-figure");
    // On a page of our own, the keys work wherever the focus is.
    if (type === "keydown") root ??= document.querySelector(".spacy-coref-page .document:not([hidden]) > section");
    if (!root?.querySelector(":scope > .toolbar")) return;
    if (!figures.has(root)) figures.set(root, new Figure(root));
    handle(figures.get(root), event.target.closest?.(".spacy-coref-figure :is(.mention, [data-trail]:enabled)") ?? null, event);
  });
}

// Not pointerover, which also comes when the text scrolls under a resting pointer.
listen("pointermove", (figure, element, { pointerType }) => {
  if (pointerType !== "touch") figure.point(element);
});
for (const type of ["pointerout", "focusout"]) {
  listen(type, (figure, element) => {
    if (element === figure.pointed) figure.point(null);
  });
}
listen("focusin", (figure, element) => {
  if (element?.matches(".entity")) figure.list.setTabStop(element);
  if (element?.matches("button")) figure.point(element);
});
listen("input", (figure) => figure.list.filter());

listen("click", (figure, element, { target, clientX }) => {
  const control = target.closest("[data-action]");
  if (target.closest(".reader")) figure.list.isOpen = false;
  if (target.matches("[data-speaker] > .speaker")) return figure.toggleMention(target.parentElement);
  if (element?.matches(".mention")) return figure.toggleMention(element);
  if (element) return figure.toggleTrail(element);
  const actions = {
    previous: () => figure.step(-1),
    next: () => figure.step(1),
    speech: () => figure.toggleSpeech(),
    release: () => figure.release(),
    skip: () => figure.view.focus(figure.here),
    list: () => (figure.list.isOpen = !figure.list.isOpen),
    seek: () => {
      const { left, width } = control.getBoundingClientRect();
      figure.seek((100 * (clientX - left)) / width);
    },
  };
  actions[control?.dataset.action]?.();
});

/** What a key does in the search box, where the others edit the query. */
function searchAction({ list }, key) {
  if (!list.shown.length) return null;
  if (key === "ArrowDown") return () => list.shown[0].focus();
  if (key !== "Enter") return null;
  return () => {
    list.tabStop.focus();
    if (list.tabStop.getAttribute("aria-pressed") === "false") list.tabStop.click();
  };
}

function keyAction(figure, element, { key, target }) {
  const { list, view } = figure;
  if (target.matches("input") && (key !== "Escape" || target.value)) return searchAction(figure, key);
  if (key === "Escape" && list.isOpen) {
    return () => {
      list.isOpen = false;
      list.opener.focus();
    };
  }
  if (key === "Escape") return () => figure.release();
  if (target.matches("select")) return null;
  if (key.toLowerCase() === "s" && figure.picked?.twin) return () => figure.toggleSpeech();
  if (key === "ArrowLeft") return () => figure.step(-1);
  if (key === "ArrowRight") return () => figure.step(1);
  if (key === "Enter" && !target.matches("button") && figure.here) return () => figure.toggleMention(figure.here);
  // Space goes on turning the page, but for a mention that waits to be picked.
  if (key === " " && view.text.contains(target) && figure.here && !figure.picked) {
    return () => figure.toggleMention(figure.here);
  }
  const row = element?.matches(".entity") && list.neighbour(element, key);
  return row ? () => row.focus() : null;
}

listen("keydown", (figure, element, event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  const action = keyAction(figure, element, event);
  if (!action) return;
  event.preventDefault();
  action();
});
