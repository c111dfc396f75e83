// Brings each map of the page to life. The address holds its colouring and the part in view.

for (const figure of document.querySelectorAll(".explorer")) {
  const ZOOM_STEP = 2;
  const PAN_STEP = 80;
  const SETTLING = 200; // milliseconds: browsers limit how often the address may change
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const ZOOMS = { in: ZOOM_STEP, "+": ZOOM_STEP, "=": ZOOM_STEP, out: 1 / ZOOM_STEP, "-": 1 / ZOOM_STEP, whole: 0, 0: 0 };

  const svg = figure.querySelector(".map");
  const shelves = [...svg.querySelectorAll(".shelf")];
  const [viewName, colourName] = ["view", "colour"].map((name) => name + figure.dataset.suffix);
  const lenses = new mapsite.Lenses(figure, shelves);
  const preview = new mapsite.Preview(figure.querySelector(".preview"), lenses);
  let timer;
  let isFinger = false;

  const rememberView = () => mapsite.remember({ [viewName]: String(camera) });
  const camera = new mapsite.Camera(svg, () => {
    preview.hide();
    clearTimeout(timer);
    timer = setTimeout(rememberView, SETTLING);
  });

  function middle(shelf) {
    const { x, y, width, height } = shelf.querySelector("path").getBBox();
    return [x + width / 2, y + height / 2];
  }

  /** The nearest shelf in a direction, across any gap. */
  function beyond(shelf, [right, down]) {
    const [x, y] = middle(shelf);
    const size = shelf.querySelector("path").getBBox().height;
    const costs = shelves.map(middle).map(([otherX, otherY]) => {
      const ahead = (otherX - x) * right + (otherY - y) * down;
      return ahead > size / 2 ? ahead + 3 * Math.abs((otherX - x) * down + (otherY - y) * right) : Infinity;
    });
    const least = Math.min(...costs);
    return least < Infinity ? shelves[costs.indexOf(least)] : shelf;
  }

  function attend(shelf) {
    camera.reveal(shelf.querySelector("path"));
    preview.show(shelf);
  }

  function followKey(event) {
    const shelf = event.target.closest(".shelf");
    const arrow = ARROWS[event.key];
    if (!shelf || event.ctrlKey || event.metaKey || event.altKey || !(arrow || event.key in ZOOMS)) return;
    event.preventDefault();
    if (arrow && event.shiftKey) camera.pan(arrow[0] * PAN_STEP, arrow[1] * PAN_STEP);
    else if (arrow) beyond(shelf, arrow).focus();
    else {
      camera.look(camera.zoom * ZOOMS[event.key], ...middle(shelf));
      attend(shelf);
    }
  }

  function followClick(event) {
    const shelf = event.target.closest(".shelf");
    rememberView();
    if (!isFinger || !event.detail || shelf === preview.shelf) return;
    if (!shelf) return preview.hide();
    event.preventDefault();
    preview.show(shelf, true);
  }

  function followPointer(event) {
    const shelf = event.target.closest(".shelf");
    if (event.pointerType === "touch" || shelf === preview.shelf) return;
    if (shelf && !event.buttons) preview.show(shelf);
    else preview.hide();
  }

  // The whole map is one stop for the Tab key. The list beside it has the sections.
  for (const link of svg.querySelectorAll("a")) link.tabIndex = link === shelves[0] ? 0 : -1;
  for (const shelf of shelves) {
    // A title's tooltip would cover the preview. As unseen text, the name is still read out before the labels.
    const title = shelf.querySelector("title");
    title.replaceWith(mapsite.drawn("text", { class: "name", "font-size": 0 }, title.textContent));
  }

  // On the figure: Chromium makes an SVG element that listens for focus a stop of its own.
  figure.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".shelf")) return;
    for (const shelf of shelves) shelf.tabIndex = shelf === target ? 0 : -1;
    if (target.matches(":focus-visible")) attend(target);
  });
  figure.addEventListener("focusout", () => isFinger || preview.hide());
  addEventListener("keydown", ({ key }) => key === "Escape" && preview.hide());
  svg.addEventListener("keydown", followKey);
  svg.addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"));
  svg.addEventListener("pointermove", followPointer);
  svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || preview.hide());
  svg.addEventListener("click", followClick);
  mapsite.followGestures(svg, camera);

  for (const button of figure.querySelectorAll(".zoom button")) {
    button.addEventListener("click", () => camera.zoomBy(ZOOMS[button.value]));
  }
  figure.addEventListener("change", ({ target }) => {
    preview.hide();
    lenses.choose(target.value);
    mapsite.remember({ [colourName]: target.value });
  });

  // Pointing at a section in the list singles it out on the map.
  const regions = svg.querySelectorAll(".region");
  figure.parentNode.querySelectorAll(".sections a").forEach((link, place) => {
    for (const [type, isOn] of Object.entries({ mouseenter: true, focus: true, mouseleave: false, blur: false })) {
      link.addEventListener(type, () => regions[place].classList.toggle("singled", isOn));
    }
  });

  for (const control of figure.querySelectorAll(".controls, .hint")) control.hidden = false;
  lenses.choose(mapsite.recall(colourName));
  camera.restore(mapsite.recall(viewName));
  new ResizeObserver(() => camera.look()).observe(figure.querySelector(".controls"));
}
