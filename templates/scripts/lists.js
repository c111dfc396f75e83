// Sorts and pages a list of documents, which comes newest first. The address holds the order and the page.

(() => {
  const PAGE = 50;
  const list = document.querySelector(".sortable");
  if (!list || (list.children.length < 5 && !list.dataset.whole)) return;
  const { element } = mapsite;
  const isDated = (item) => !("undated" in item.dataset);
  const ORDERS = {
    newest: (items) => items,
    oldest: (items) => [...items.filter(isDated).reverse(), ...items.filter((item) => !isDated(item))],
    title(items) {
      const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
      return [...items].sort((one, other) => compare(one.firstChild.textContent, other.firstChild.textContent));
    },
    cited: (items) => [...items].sort((one, other) => (other.dataset.cited ?? 0) - (one.dataset.cited ?? 0)),
  };

  // A list that is spread over several files is paged by their links until it is sorted.
  let items = list.dataset.whole ? null : [...list.children];
  const links = document.querySelector(".pages");
  const names = Object.keys(ORDERS).filter((name) => name !== "cited" || !items || list.querySelector("[data-cited]"));
  const select = element("select", { onchange: () => show(1) }, ...names.map((name) => new Option(WORDS[name], name)));
  const status = element("span", { role: "status" });
  const sorting = element("div", { className: "sorting" }, element("label", {}, WORDS.sort, select), status);
  const pager = element("nav", { className: "pages", ariaLabel: WORDS.pages, hidden: true });

  function asItems(bytes) {
    return [...element("template", { innerHTML: mapsite.asText(bytes) }).content.children];
  }

  function turner(words, page, isPossible) {
    async function onclick() {
      await show(page);
      list.querySelector("li:not(.off-page) a").focus({ preventScroll: true });
      sorting.scrollIntoView();
    }
    return element("button", { type: "button", disabled: !isPossible, onclick }, words);
  }

  async function show(wanted) {
    items ??= await mapsite.load(list.dataset.whole, asItems).catch(() => null);
    status.textContent = items ? "" : WORDS.failed;
    if (!items) return;
    const pages = Math.ceil(items.length / PAGE);
    const page = mapsite.clamp(wanted, 1, pages);
    const ordered = ORDERS[select.value](items);
    // A shelf keeps its other pages at hand, to be printed whole.
    const shown = ordered.slice((page - 1) * PAGE, page * PAGE);
    const kept = list.dataset.whole ? shown : ordered;
    for (const item of kept) item.classList.toggle("off-page", !shown.includes(item));
    list.replaceChildren(...kept);
    pager.replaceChildren(
      turner(`← ${WORDS.previous}`, page - 1, page > 1),
      element("span", {}, `${page} / ${pages}`),
      turner(`${WORDS.next} →`, page + 1, page < pages),
    );
    pager.hidden = pages === 1;
    links?.remove();
    mapsite.remember({ sort: select.value === "newest" ? "" : select.value, page: page > 1 ? page : "" });
  }

  list.before(sorting);
  list.after(pager);
  if (names.includes(mapsite.recall("sort"))) select.value = mapsite.recall("sort");
  if (items || mapsite.recall("sort") || mapsite.recall("page")) show(parseInt(mapsite.recall("page")) || 1);
})();
