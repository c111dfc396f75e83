// The search page: the address holds the query and filters, and the page follows it.

(() => {
  const PAGE = 10;
  const TYPING_PAUSE = 180;
  const LONGEST_QUERY = 300;
  const { view } = mapsite;
  const form = document.getElementById("search");
  const results = document.getElementById("results");
  const more = document.getElementById("more");
  const filters = [...form.querySelectorAll("select")];
  const descriptions = JSON.parse(form.dataset.collections);

  let opening;
  let current = { hits: [] };
  let timer;

  function collections() {
    opening ??= Promise.all(descriptions.map(mapsite.Collection.open));
    opening.catch(() => (opening = null));
    return opening;
  }

  const asList = (numbers) => (typeof numbers === "number" ? [numbers] : numbers);

  /** Calls `visit` with each hit of the collection and each of its numbers in `table`. */
  function eachNumber(hits, collection, table, visit) {
    for (const hit of hits) {
      if (hit.collection !== collection) continue;
      const numbers = table[hit.document];
      if (typeof numbers === "number") visit(numbers, hit);
      else for (const number of numbers) visit(number, hit);
    }
  }

  /** The best hits in order. Sorting them all would take a common word too long. */
  function best(hits, count) {
    const scores = new Float64Array(hits.length);
    hits.forEach(({ score }, at) => (scores[at] = score));
    const least = scores.sort()[Math.max(0, hits.length - count)];
    return hits.filter(({ score }) => score >= least).sort((one, other) => other.score - one.score).slice(0, count);
  }

  function filtered(hits, address, except) {
    const active = filters.map(({ name }) => name).filter((name) => name !== except && address.get(name));
    const withValue = (kept, name) => {
      const wanted = address.get(name);
      return kept.filter(({ collection, document }) => {
        const { choices, of } = collection.filters[name];
        return asList(of[document]).some((choice) => choices[choice][0] === wanted);
      });
    };
    return active.reduce(withValue, hits);
  }

  function showFilters(opened, hits, address) {
    for (const select of filters) {
      const choices = new Map();
      const kept = filtered(hits, address, select.name);
      for (const collection of opened) {
        const filter = collection.filters[select.name];
        const counts = new Uint32Array(filter.choices.length);
        eachNumber(kept, collection, filter.of, (choice) => counts[choice]++);
        filter.choices.forEach(([value, name], choice) => {
          if (counts[choice]) choices.set(value, [value, name, (choices.get(value)?.[2] ?? 0) + counts[choice]]);
        });
      }
      const order = select.name === "year" ? (one, other) => other[0] - one[0] : (one, other) => other[2] - one[2];
      view.filter(select, [...choices.values()].sort(order), address.get(select.name) ?? "");
    }
  }

  function showShelves(opened, hits) {
    const offers = opened.flatMap((collection) => {
      const totals = collection.shelves.map(() => ({ count: 0, score: 0 }));
      eachNumber(hits, collection, collection.shelvesOf, (shelf, { score, isCited }) => {
        totals[shelf].count++;
        totals[shelf].score += isCited ? 1 : score;
      });
      const byShelf = new Map([...totals.entries()].filter(([, { count }]) => count));
      view.lights(collection, byShelf);
      return mapsite.shelfAdvice(collection, byShelf);
    });
    view.offers("shelves", offers);
  }

  async function showAdvice(search, opened, found, query) {
    const gather = async (advise) => (await Promise.all(opened.map(advise))).flat();
    const asLink = ({ query, count }) => ({ name: query, url: `search.html?${new URLSearchParams({ q: query })}`, count });
    const isLost = found.every(({ hits }) => !hits.length);
    const [spellings, terms, pages] = await Promise.all([
      gather((collection, at) => (isLost ? mapsite.spellingAdvice(collection, query, found[at].unknown) : [])),
      gather((collection) => mapsite.everydayAdvice(collection, query)),
      gather((collection) => mapsite.pageAdvice(collection, query)),
    ]);
    if (search !== current) return;
    view.offers("spelling", spellings.map(asLink));
    view.offers("terms", terms.map(asLink));
    view.offers("pages", pages);
  }

  function items(hits) {
    return Promise.all(
      hits.map(async (hit) => {
        const text = await hit.collection.text(hit.document, hit.chunk);
        return view.hit(text, mapsite.excerpt(hit, text));
      }),
    );
  }

  async function run(search, address) {
    const query = (address.get("q") ?? "").trim().slice(0, LONGEST_QUERY);
    const opened = await collections();
    const found = await Promise.all(opened.map((collection) => collection.search(query)));
    if (search !== current) return;
    const all = [].concat(...found.map(({ hits }) => hits));
    const cited = all.filter(({ isCited }) => isCited);
    if (address.has("go") && cited.length === 1) {
      return location.replace((await cited[0].collection.text(cited[0].document)).url);
    }
    search.hits = filtered(all, address);
    const shown = await items(best(search.hits, PAGE));
    if (search !== current) return;
    results.replaceChildren(...shown);
    more.hidden = search.hits.length <= PAGE;
    view.status(query && (["none", "one"][search.hits.length] ?? "many"), search.hits.length);
    showFilters(opened, all, address);
    showShelves(opened, search.hits);
    results.dataset.total = search.hits.length;
    if (query) await showAdvice(search, opened, found, query);
  }

  function reportFailure(search) {
    if (search !== current) return;
    delete results.dataset.total;
    results.replaceChildren();
    more.hidden = true;
    view.status("failed");
  }

  /** `go`, which the search boxes add on Enter, opens a cited document at once. It is not kept in the address. */
  function follow(address) {
    const search = (current = { hits: [] });
    const kept = new URLSearchParams([...address].filter(([name, value]) => value && name !== "go"));
    history.replaceState(null, "", `?${kept}`);
    delete results.dataset.total;
    for (const id of ["spelling", "terms", "pages"]) view.offers(id, []);
    run(search, address).catch(() => reportFailure(search));
  }

  function followForm(event) {
    clearTimeout(timer);
    const address = new URLSearchParams(new FormData(form));
    if (event?.type !== "submit") address.delete("go");
    event?.preventDefault();
    follow(address);
  }

  function followTyping(event) {
    clearTimeout(timer);
    // Half-typed Chinese is still in the input method's own letters.
    if (!event.isComposing) timer = setTimeout(followForm, TYPING_PAUSE);
  }

  async function showMore() {
    const search = current;
    const count = results.children.length;
    const shown = await items(best(search.hits, count + PAGE).slice(count)).catch(() => reportFailure(search));
    if (!shown?.length || search !== current || count !== results.children.length) return;
    results.append(...shown);
    more.hidden = results.children.length >= search.hits.length;
    shown[0].firstChild.focus();
  }

  form.addEventListener("submit", followForm);
  form.elements.q.addEventListener("input", followTyping);
  form.elements.q.addEventListener("compositionend", followTyping);
  filters.forEach((select) => select.addEventListener("change", followForm));
  more.addEventListener("click", showMore);

  const address = new URLSearchParams(location.search);
  form.elements.q.value = address.get("q") ?? "";
  if (!address.get("q")) form.elements.q.focus();
  follow(address);
})();
