// Putting results on the page. Everything goes in as text, never as markup.

(() => {
  const { element, drawn } = mapsite;
  const byId = (id) => document.getElementById(id);
  // Intl.NumberFormat takes longer to start than the search takes.
  const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, byId("status").dataset.separator);

  mapsite.view = {
    hit({ url, title, language, details }, { block, pieces }) {
      const marks = new URLSearchParams([...new Set(pieces.filter((_, at) => at % 2))].map((text) => ["mark", text]));
      const href = block === null ? url : `${url}?${marks}#b${block}`;
      const excerpt = pieces.map((piece, at) => (at % 2 ? element("mark", {}, piece) : piece));
      return element(
        "li",
        {},
        element("a", { href, lang: language }, title),
        element("p", {}, details.join(" · ")),
        element("p", { className: "excerpt", lang: language, hidden: !excerpt.length }, ...excerpt),
      );
    },

    /** `message` names one of the status line's data attributes. */
    status(message, count = 0) {
      byId("status").textContent = message ? byId("status").dataset[message].replace("#", grouped(count)) : "";
    },

    offers(id, offers) {
      const items = offers.map(({ name, url, count }) =>
        element("li", {}, element("a", { href: url }, name), " ", element("span", {}, grouped(count))),
      );
      byId(id).hidden = !items.length;
      byId(id).querySelector("ul").replaceChildren(...items);
    },

    /** `choices` are [value, name, count]. */
    filter(select, choices, chosen) {
      const options = choices.map(([value, name, count]) => new Option(`${name} (${grouped(count)})`, value));
      if (chosen && !choices.some(([value]) => value === chosen)) options.push(new Option(`${chosen} (0)`, chosen));
      select.replaceChildren(select.options[0], ...options);
      select.value = chosen;
      select.closest("label").hidden = !chosen && options.length < 2;
    },

    lights(collection, hitsByShelf) {
      const figure = byId(`map-${collection.number}`);
      const most = Math.max(...Array.from(hitsByShelf.values(), ({ count }) => count));
      const [width, height] = collection.cell;
      const lights = Array.from(hitsByShelf, ([shelf, { count }]) => {
        const { x, y, url, name } = collection.shelves[shelf];
        const r = 1 + (height / 2 - 1.5) * Math.sqrt(count / most);
        const dot = drawn("circle", { cx: (x + 0.5) * width, cy: (y + 0.5) * height, r });
        return drawn("a", { href: url, tabindex: -1 }, drawn("title", {}, `${name} (${grouped(count)})`), dot);
      });
      figure.querySelector(".lights").replaceChildren(...lights);
      figure.hidden = !lights.length;
    },
  };
})();
