// Shows one document of a page at a time. The address ends in its number, as in page.html#3.
(() => {
  const documents = [...document.querySelectorAll(".document")];
  const [menu, place, previous, next] = document.querySelector(".documents").children;
  const scrolled = new Map();
  let shown = 0;

  function show(index) {
    if (!documents[index]) return;
    scrolled.set(shown, scrollY);
    documents[shown].setAttribute("hidden", "until-found");
    documents[index].removeAttribute("hidden");
    scrollTo(0, scrolled.get(index) ?? 0);
    shown = menu.selectedIndex = index;
    place.textContent = `${index + 1} of ${documents.length}`;
    // A button that is really disabled would drop the keyboard's focus.
    previous.setAttribute("aria-disabled", index === 0);
    next.setAttribute("aria-disabled", index === documents.length - 1);
  }

  function choose(index) {
    show(index);
    history.replaceState(null, "", `#${shown + 1}`);
  }

  const followAddress = () => show(Number(location.hash.slice(1)) - 1);

  documents.forEach((element, index) => {
    const name = element.querySelector("h1")?.textContent ?? `Document ${index + 1}`;
    menu.add(new Option(`${name} (${element.querySelector(".totals").textContent})`));
    element.addEventListener("beforematch", () => choose(index));
  });
  menu.addEventListener("change", () => choose(menu.selectedIndex));
  previous.addEventListener("click", () => choose(shown - 1));
  next.addEventListener("click", () => choose(shown + 1));
  addEventListener("hashchange", followAddress);
  show(0);
  followAddress();
})();
