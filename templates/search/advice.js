// What a librarian would add: a spelling, the legal term, and the shelf or authority to look at.

(() => {
  const MOST_TERMS = 5;
  const MOST_PAGES = 3;

  /** Edits from one word to another, a swap of two letters being one. */
  function distance(one, other) {
    const rows = [[...Array(other.length + 1).keys()]];
    for (let i = 1; i <= one.length; i++) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= other.length; j++) {
        row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (one[i - 1] !== other[j - 1]));
        if (i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1]) {
          row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
        }
      }
    }
    return rows[one.length][other.length];
  }

  async function respelling(collection, word) {
    const typed = mapsite.foldWord(word);
    let best = { edits: typed.length > 5 ? 3 : typed.length > 2 ? 2 : 0 };
    // The commonest words come first, and so win ties.
    for (const candidate of await collection.json("spellings")) {
      if (Math.abs(candidate.length - typed.length) >= best.edits) continue;
      const edits = distance(typed, mapsite.foldWord(candidate));
      if (edits < best.edits) best = { edits, candidate };
      if (best.candidate && best.edits < 2) break;
    }
    return best.candidate ?? word;
  }

  async function withCount(collection, query) {
    return { query, count: (await collection.search(query)).hits.length };
  }

  /** The query with its unknown words put right, if that finds anything. */
  mapsite.spellingAdvice = async (collection, query, unknown) => {
    let respelt = query;
    for (const word of unknown.slice(0, MOST_TERMS)) {
      const better = await respelling(collection, word);
      respelt = respelt.split(/(\s+)/).map((part) => (part === word ? better : part)).join("");
    }
    return respelt === query ? [] : [await withCount(collection, respelt)].filter(({ count }) => count);
  };

  /** The query with each everyday word in it replaced by a legal term, or failing that the term alone. */
  mapsite.everydayAdvice = async (collection, query) => {
    const padding = collection.foldCharacters ? "" : " ";
    const padded = (text) => padding + collection.fold(text) + padding;
    const folded = padded(query);
    const typed = collection.foldCharacters ? query : folded;
    const entries = Object.entries(await collection.json("everyday")).filter(([word]) => folded.includes(padded(word)));
    entries.sort(([one], [other]) => other.length - one.length);
    const offers = new Map();
    for (const [word, terms] of entries) {
      const start = folded.indexOf(padded(word));
      for (const term of terms.filter((term) => !offers.has(term))) {
        const quoted = term.includes(" ") ? `"${term}"` : term;
        const whole = `${typed.slice(0, start)} ${quoted} ${typed.slice(start + padded(word).length)}`.trim();
        offers.set(term, withCount(collection, whole).then((offer) => (offer.count ? offer : withCount(collection, quoted))));
      }
    }
    return (await Promise.all(offers.values())).filter(({ count }) => count).slice(0, MOST_TERMS);
  };

  /** Pages of charges and authorities whose names hold every word of the query. */
  mapsite.pageAdvice = async (collection, query) => {
    const padding = collection.foldCharacters ? "" : " ";
    const wanted = mapsite.clauses(query).filter(({ isExcluded }) => !isExcluded);
    const words = wanted.map(({ text }) => collection.fold(text)).filter(Boolean);
    collection.pages ??= (await collection.json("pages")).map((page) => ({
      ...page,
      folded: padding + collection.fold(page.name) + padding,
    }));
    const fits = ({ folded }) => words.every((word) => folded.includes(padding + word + padding));
    return words.length ? collection.pages.filter(fits).slice(0, MOST_PAGES) : [];
  };

  /** The shelves on which the hits are both many and a large share. */
  mapsite.shelfAdvice = (collection, hitsByShelf) =>
    Array.from(hitsByShelf, ([shelf, { count, score }]) => ({ ...collection.shelves[shelf], count, score }))
      .sort((one, other) => other.score ** 2 / other.size - one.score ** 2 / one.size)
      .slice(0, MOST_PAGES);
})();
