// One collection's index: which documents match a query, and how well (BM25).

(() => {
  const SATURATION = 1.2;
  const LENGTH_NORMALISATION = 0.75;
  const TITLE_BONUS = 1.5;

  function runningTotals(numbers) {
    const totals = new Uint32Array(numbers.length + 1);
    for (let at = 0; at < numbers.length; at++) totals[at + 1] = totals[at] + numbers[at];
    return totals;
  }

  /** The documents that have a clause. In arrays, since a common word is in hundreds of thousands. */
  class Found {
    constructor(collection) {
      const size = collection.chunkCounts.length;
      this.documents = [];
      this.uses = new Uint32Array(size);
      this.inTitle = new Uint8Array(size);
      this.chunks = new Uint32Array(size);
    }

    get size() {
      return this.documents.length;
    }

    has(document) {
      return this.uses[document] > 0;
    }

    add(document, uses, inTitle, chunk) {
      this.documents.push(document);
      this.uses[document] = uses;
      this.inTitle[document] = inTitle;
      this.chunks[document] = chunk;
    }
  }

  mapsite.Collection = class {
    /** `description` is one of the collections in search.html; render/search.py writes both. */
    static async open(description) {
      const collection = Object.assign(new mapsite.Collection(), description);
      // Most collections have no other, and it would only be asked for after the search.
      collection.json("names-0").catch(() => {});
      const manifest = await collection.json("manifest");
      Object.assign(collection, manifest, { stores: {} });
      for (const [name, shards] of Object.entries(manifest.stores)) {
        collection.stores[name] = new mapsite.Store(shards, (shard) => collection.urlOf(shard));
      }
      collection.chunkStarts = runningTotals(manifest.chunkLengths);
      collection.firstChunks = runningTotals(manifest.chunkCounts);
      let firstChunk = 0;
      collection.segments = manifest.segments.map(([name, positions, documents, chunks]) => {
        const store = (shards) => new mapsite.Store(shards, (shard) => collection.urlOf(`${name}/${shard}`));
        const start = collection.chunkStarts[firstChunk];
        firstChunk += chunks;
        return { positions: store(positions), documents: store(documents), start };
      });
      if (manifest.characters) collection.foldCharacters = mapsite.characterFolder(manifest.characters);
      return collection;
    }

    // The version keeps a cached shard of an older build from being read with this one's numbers.
    urlOf(name) {
      return `${this.folder}/${name}.js?${this.version}`;
    }

    json(name) {
      return mapsite.load(this.urlOf(name), mapsite.asJson);
    }

    fold(text) {
      return this.foldCharacters?.(text) ?? mapsite.words(text).map(({ form }) => form).join(" ");
    }

    /** A chunk of a document's text, with the document's title, address and details. */
    async text(document, chunk) {
      const names = await this.json(`names-${Math.floor(document / this.namesToAShard)}`);
      const name = names[document % this.namesToAShard];
      const [header, ...lines] = (await mapsite.load(this.urlOf(`texts/${name}.${(this.holdsText && chunk) || 1}`), mapsite.asText)).split("\n");
      return { ...JSON.parse(header), lines };
    }

    /** A word's stem and forms. One that the collection lacks is tried with other endings. */
    async family(word) {
      const lookUp = async (form) => {
        const family = await this.stores.forms.getJson(form);
        return family === 0 ? [form, form] : family;
      };
      const variants = mapsite.variants(word, this.endings);
      return (await lookUp(word)) ?? (await Promise.all(variants.map(lookUp))).find(Boolean);
    }

    async listed(key) {
      const found = new Found(this);
      for (const columns of await Promise.all(this.segments.map(({ documents }) => documents.get(key)))) {
        const numbers = mapsite.varints(columns?.[0] ?? []);
        for (let at = 0, document = 0; at < numbers.length; at += 3) {
          document += numbers[at];
          found.add(document, numbers[at + 1] >> 1, numbers[at + 1] & 1, numbers[at + 2]);
        }
      }
      return found;
    }

    /** The documents at the positions that `find` gives for each segment's store. */
    async located(find) {
      const found = new Found(this);
      const lists = await Promise.all(this.segments.map(({ positions }) => find(positions)));
      this.segments.forEach(({ start }, segment) => this.tally(lists[segment], start, found));
      return found;
    }

    tally(positions, start, found) {
      const { chunkStarts, firstChunks } = this;
      for (let at = 0, chunk = 0, document = 0; at < positions.length; ) {
        while (chunkStarts[firstChunks[document + 1]] <= start + positions[at]) document++;
        const first = at;
        chunk = firstChunks[document];
        // Its first chunk is the title.
        while (start + positions[at] < chunkStarts[chunk + 1]) at++;
        const inTitle = at > first;
        const end = chunkStarts[firstChunks[document + 1]] - start;
        if (positions[at] < end) while (chunkStarts[chunk + 1] <= start + positions[at]) chunk++;
        while (at < positions.length && positions[at] < end) at++;
        found.add(document, at - first, inTitle, chunk - firstChunks[document]);
      }
    }

    /** For Chinese: pairs of characters that stand within a word somewhere, and single ones for the rest. */
    async pieces(folded) {
      const lists = [];
      for (let at = 0; at < folded.length; ) {
        const paired = at + 1 < folded.length && (await this.listed(mapsite.pairAt(folded, at)));
        lists.push(paired.size ? paired : await this.listed(folded.charCodeAt(at)));
        at += paired.size ? 2 : 1;
      }
      return lists;
    }

    /** An index without positions knows only which documents have all of a clause's parts. */
    async inAnyOrder(folded) {
      const ofWord = async (word) => this.listed((await this.family(word))?.[0] ?? word);
      const lists = await (this.foldCharacters ? this.pieces(folded) : Promise.all(folded.split(" ").map(ofWord)));
      const [rarest] = lists.sort((one, other) => one.size - other.size);
      const found = new Found(this);
      for (const document of rarest.documents.filter((document) => lists.every((list) => list.has(document)))) {
        found.add(document, rarest.uses[document], rarest.inTitle[document], rarest.chunks[document]);
      }
      return found;
    }

    /** A clause's documents, and its `pattern` for excerpts: a string, or the forms allowed at each place. */
    async match(clause) {
      const folded = this.fold(clause.text);
      if (!folded) return null;
      if (!this.holdsText && (this.foldCharacters || clause.isExact || folded.includes(" "))) {
        return { ...clause, found: await this.inAnyOrder(folded) };
      }
      if (this.foldCharacters) {
        const found =
          folded.length === 1
            ? await this.listed(folded.charCodeAt(0))
            : await this.located((positions) => mapsite.findCharacters(positions, folded));
        return { ...clause, found, pattern: folded };
      }
      const forms = mapsite.words(clause.text).map(({ form }) => form);
      if (clause.isExact || forms.length > 1) {
        const found = await this.located((positions) => mapsite.findWords(positions, forms, this.heavy));
        return { ...clause, found, pattern: forms.map((form) => [form]) };
      }
      const [stem, ...fellows] = (await this.family(folded)) ?? [];
      return { ...clause, found: stem ? await this.listed(stem) : new Found(this), pattern: [fellows], isUnknown: !stem };
    }

    score(document, matches) {
      const { chunkStarts, firstChunks } = this;
      const size = firstChunks.length - 1;
      const length = chunkStarts[firstChunks[document + 1]] - chunkStarts[firstChunks[document]];
      const relativeLength = (length * size) / chunkStarts[chunkStarts.length - 1];
      const damping = SATURATION * (1 - LENGTH_NORMALISATION + LENGTH_NORMALISATION * relativeLength);
      let score = 0;
      for (const { found } of matches) {
        const uses = found.uses[document];
        const rarity = Math.log(1 + (size - found.size + 0.5) / (found.size + 0.5));
        score += rarity * ((uses * (SATURATION + 1)) / (uses + damping) + TITLE_BONUS * found.inTitle[document]);
      }
      return score;
    }

    /** The documents that a citation or case number belongs to. */
    async cited(query) {
      const key = mapsite.referenceKey(this.fold(query));
      return (/\d/.test(key) && (await this.stores.references.getJson(key))) || [];
    }

    async search(query) {
      const [cited, ...all] = await Promise.all([
        this.cited(query),
        ...mapsite.clauses(query).map((clause) => this.match(clause)),
      ]);
      const matches = all.filter((match) => match && !match.isExcluded);
      const excluded = all.filter((match) => match?.isExcluded);
      matches.sort((one, other) => one.found.size - other.found.size);
      const hit = (document, chunk, score) => ({ collection: this, document, chunk, score, matches });
      const hits = cited.map((document) => ({ ...hit(document, 0, Number.MAX_VALUE), isCited: true }));
      const others = matches.slice(1);
      matches[0]?.found.documents.forEach((document) => {
        const has = ({ found }) => found.has(document);
        if (others.every(has) && !excluded.some(has) && !cited.includes(document)) {
          hits.push(hit(document, matches[0].found.chunks[document], this.score(document, matches)));
        }
      });
      return { hits, unknown: matches.filter(({ isUnknown }) => isUnknown).map(({ text }) => text) };
    }
  };
})();
