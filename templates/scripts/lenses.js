// Recolouring a map, from what render/lenses.py worked out. A shelf also carries its value, so colour is never alone.

mapsite.Lenses = class {
  constructor(figure, shelves) {
    this.figure = figure;
    this.shelves = shelves;
    this.all = JSON.parse(figure.dataset.lenses).map(([name, title, caption, legend, readings, isOrdered]) => {
      return { name, title, caption, legend, readings, isOrdered };
    });
  }

  shade(target, grade) {
    const { legend, isOrdered } = this.chosen;
    target.classList.add(grade === null ? "unknown" : isOrdered ? "graded" : "sorted");
    target.style.setProperty("--step", isOrdered ? grade / (legend.length - 1) : grade / 6);
    target.style.setProperty("--chroma", legend[grade]?.[0] === "+" ? 0 : 0.1);
    return target;
  }

  mark(shelf, [grade, short]) {
    const [x, y] = ["cx", "cy"].map((name) => shelf.querySelector("circle").getAttribute(name));
    const box = shelf.querySelector("path").getBBox();
    const key = this.chosen.legend[grade]?.[0] ?? "–";
    const { drawn } = mapsite;
    const value = drawn("text", { class: "value", x, y }, short);
    const fromAfar = drawn("text", { class: "key far", x, y: box.y + box.height / 2, "font-size": "3em" }, key);
    this.shade(shelf, grade).append(drawn("g", { class: "reading-mark" }, value, fromAfar));
  }

  choose(name) {
    const { figure, shelves } = this;
    const { element } = mapsite;
    const lens = (this.chosen = this.all.find((other) => other.name === name));
    for (const radio of figure.querySelectorAll(".lenses input")) radio.checked = radio.value === (lens?.name ?? "");
    for (const shelf of shelves) {
      shelf.classList.remove("graded", "sorted", "unknown");
      shelf.querySelector(".reading-mark")?.remove();
    }
    figure.classList.toggle("recoloured", Boolean(lens));
    figure.querySelector(".legend").replaceChildren();
    if (!lens) return;
    shelves.forEach((shelf, place) => this.mark(shelf, lens.readings[place] ?? [null, "–"]));
    const entry = ([key, meaning], grade) => element("li", {}, this.shade(element("b", {}, key), grade), " ", meaning);
    const entries = lens.legend.map(entry);
    if (lens.readings.includes(null)) entries.push(entry(["–", figure.dataset.none], null));
    figure.querySelector(".legend").append(element("p", {}, lens.caption), element("ul", {}, ...entries));
  }

  /** As [title, value], for a preview: what any reader wants to know, and what the map is coloured by. */
  about(shelf) {
    const place = this.shelves.indexOf(shelf);
    const told = this.all.filter((lens) => lens === this.chosen || ["charge", "sentence"].includes(lens.name));
    return told.filter(({ readings }) => readings[place]).map(({ title, readings }) => [title, readings[place][2]]);
  }
};
