// The page on which readers describe what happened. It loads everything at the start, the same for every
// reader, so that no request gives away what they wrote. Their words go on the page as text.

(() => {
  const { element, drawn } = mapsite;
  const byId = (id) => document.getElementById(id);
  const { root, parcels, unnamed } = byId("describing").dataset;
  const language = byId("story").closest("[lang]").lang;
  const link = ({ name, url }) => element("a", { href: root + url }, name || unnamed);
  let opening;

  mapsite.asParcel = (bytes) => {
    const end = bytes.indexOf(10);
    return { header: mapsite.asJson(bytes.subarray(0, end)), numbers: mapsite.varints(bytes.subarray(end + 1)) };
  };

  async function open() {
    const urls = JSON.parse(parcels);
    const load = (name) => urls[name] && mapsite.load(urls[name], mapsite.asParcel);
    const [{ header: catalogue }, terms, charges] = await Promise.all(["catalogue", "likeness", "charges"].map(load));
    const likeness = new mapsite.Likeness(terms, catalogue.titles.length);
    const sectionOf = catalogue.shelvesOf.map(([shelf]) => catalogue.shelves[shelf].section);
    const groups = likeness.grouped(sectionOf, catalogue.sections.length);
    return { catalogue, likeness, groups, model: charges && new mapsite.ChargeModel(charges, likeness.foldCharacters) };
  }

  mapsite.library = () => {
    opening ??= open();
    opening.catch(() => (opening = null));
    return opening;
  };

  function showStatus(status) {
    byId("status").textContent = byId("status").dataset[status] ?? "";
    byId("status").dataset.state = status;
  }

  function showShelves({ sections, shelves, cell: [width, height] }, answer) {
    const items = answer.sections.map(({ section, shelves: own }) => {
      const list = element("ul", {}, ...own.map((shelf) => element("li", {}, link(shelves[shelf]))));
      return element("li", { style: `--hue:${sections[section].hue}` }, element("strong", {}, link(sections[section])), list);
    });
    byId("sections").replaceChildren(...items);
    const lights = answer.shelfVotes.map(({ key, share }) => {
      const r = 1 + (height / 2 - 1.5) * Math.sqrt(share / answer.shelfVotes[0].share);
      return drawn("circle", { cx: (shelves[key].x + 0.5) * width, cy: (shelves[key].y + 0.5) * height, r });
    });
    byId("where").querySelector(".lights").replaceChildren(...lights);
  }

  /** `charges` are [name, remark]. What they received is HTML from the build, where it was escaped. */
  function showCharges(id, { received }, charges) {
    const parts = charges.flatMap(([name, remark]) => [
      element("h3", { className: "offence" }, element("span", { lang: language }, name), " ", element("small", {}, remark)),
      element("div", { innerHTML: Object.hasOwn(received, name) ? received[name] : "" }),
    ]);
    byId(id).hidden = !charges.length;
    byId(id).querySelector("div").replaceChildren(...parts);
  }

  function show(catalogue, answer) {
    const { titles, urls, languages, details } = catalogue;
    const percent = (share) => Math.min(share, 0.99).toLocaleString(document.documentElement.lang, { style: "percent" });
    const { assisted } = byId("likely").dataset;
    const among = (count) => byId("stated").dataset.count.replace("#", count).replace("@", answer.neighbours);
    byId("words").querySelector("ul").replaceChildren(...answer.words.map((word) => element("li", {}, word)));
    showShelves(catalogue, answer);
    showCharges("likely", catalogue, answer.likely.map(({ name, probability }) => [name, probability ? percent(probability) : assisted]));
    showCharges("stated", catalogue, answer.offences.map(({ key, count }) => [key, among(count)]));
    byId("caution").hidden = !byId("answer").querySelector(".penalties");
    const items = answer.documents.map((own) =>
      element("li", {}, element("a", { href: root + urls[own], lang: languages[own] }, titles[own]), element("p", {}, details[own])),
    );
    byId("results").replaceChildren(...items);
  }

  async function ask() {
    showStatus("loading");
    byId("answer").hidden = byId("where").hidden = true;
    const library = await mapsite.library().catch(() => showStatus("failed"));
    if (!library) return;
    const answer = mapsite.answer(library, byId("story").value.normalize("NFC"));
    show(library.catalogue, answer);
    byId("answer").hidden = byId("where").hidden = answer.status === "unknown";
    showStatus(answer.status);
    byId("status").scrollIntoView({ block: "nearest" });
  }

  byId("ask").addEventListener("click", ask);
  byId("story").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && ask());
  mapsite.library().catch(() => showStatus("failed"));
})();
