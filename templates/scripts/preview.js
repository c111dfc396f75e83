// The card that tells of a shelf before it is opened.

mapsite.Preview = class {
  constructor(card, lenses) {
    this.card = card;
    this.lenses = lenses;
  }

  /** After a tap the card stays, with a link, since a finger can't hover. */
  show(shelf, isTapped = false) {
    const { card } = this;
    const { element } = mapsite;
    this.hide();
    this.shelf = shelf;
    shelf.classList.add("previewed");
    const region = shelf.closest(".region");
    const facts = this.lenses.about(shelf).map(([title, value]) => element("p", {}, element("b", {}, title), " ", value));
    card.style.setProperty("--hue", region.style.getPropertyValue("--hue"));
    card.firstChild.replaceChildren(
      element("p", { className: "kind" }, region.dataset.name),
      element("strong", {}, shelf.querySelector(".name").textContent),
      element("p", {}, shelf.querySelector("desc").textContent),
      ...facts,
    );
    card.lastChild.href = shelf.getAttribute("href");
    card.classList.toggle("tapped", isTapped);
    card.hidden = false;
    this.place();
  }

  /** Below the shelf, or above it where the map or the screen ends. */
  place() {
    const { card } = this;
    const frame = card.parentNode.getBoundingClientRect();
    const box = this.shelf.querySelector("path").getBoundingClientRect();
    const left = mapsite.clamp(box.left + box.width / 2 - card.offsetWidth / 2, frame.left, frame.right - card.offsetWidth);
    const isAbove = box.bottom + card.offsetHeight > Math.min(frame.bottom, innerHeight) && box.top > card.offsetHeight;
    card.style.left = `${left - frame.left}px`;
    card.style.top = `${(isAbove ? box.top - card.offsetHeight - 4 : box.bottom + 4) - frame.top}px`;
  }

  hide() {
    this.shelf?.classList.remove("previewed");
    this.shelf = null;
    this.card.hidden = true;
  }
};
