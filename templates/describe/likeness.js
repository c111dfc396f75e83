// The documents most like a description, by the cosine of their terms. render/likeness.py writes the terms.

(() => {
  const LONGEST_WORD = 8; // in Chinese
  const PRIOR = 4; // as if about 30 more documents had each term, spread evenly

  mapsite.Likeness = class {
    constructor({ header, numbers }, documents) {
      Object.assign(this, header, { documents });
      this.gaps = numbers.subarray(0, numbers.length / 2);
      this.steps = numbers.subarray(numbers.length / 2);
      this.byStep = Float64Array.from({ length: 64 }, (_, step) => 2 ** (-step / this.stepsToAHalf));
      let total = 0;
      this.starts = [0, ...this.sizes.map((size) => (total += size))];
      this.terms = new Map();
      this.forms.forEach((forms, term) => forms.split(" ").forEach((form) => this.terms.set(form, term)));
      this.foldCharacters = this.characters && mapsite.characterFolder(this.characters);
      this.phrases = Object.entries(this.everyday).map(([words, terms]) => [this.spaced(words), terms]);
      this.phrases.sort(([one], [other]) => other.length - one.length);
    }

    /** Folded so that a phrase is found in it by its letters. */
    spaced(text) {
      return this.foldCharacters?.(text).toLowerCase() ?? ` ${mapsite.words(text).map(({ form }) => form).join("  ")} `;
    }

    /** What the law says for the text's everyday words, each with its own terms. The longer phrase wins. */
    legalTerms(text) {
      let rest = this.spaced(text);
      const found = new Set();
      for (const [phrase, terms] of this.phrases) {
        if (!phrase.trim() || !rest.includes(phrase)) continue;
        rest = rest.replaceAll(phrase, "|");
        found.add(terms);
      }
      return [...found];
    }

    /** Every known term in a Chinese text, as written. They may overlap, so no wrong cut can hide one. */
    *charactersOf(text) {
      const folded = this.foldCharacters(text);
      for (let start = 0; start < text.length; start++) {
        for (let end = Math.min(start + LONGEST_WORD, text.length); end > start + 1; end--) {
          const term = this.terms.get(folded.slice(start, end));
          if (term !== undefined) yield [term, text.slice(start, end)];
        }
      }
    }

    /** A word that the collection lacks is tried with other endings. */
    *wordsOf(text) {
      for (const { form, start, end } of mapsite.words(text)) {
        const known = [form, ...mapsite.variants(form, this.endings)].find((variant) => this.terms.has(variant));
        if (known) yield [this.terms.get(known), text.slice(start, end)];
      }
    }

    /** The description's terms, the heaviest first, at length one. */
    query(text, legalTerms) {
      const termsOf = (words) => [...(this.foldCharacters ? this.charactersOf(words) : this.wordsOf(words))];
      const uses = new Map();
      const add = (found, count) => {
        for (const [term, word] of found) uses.set(term, { word, count: count + (uses.get(term)?.count ?? 0) });
      };
      for (const terms of legalTerms) {
        const written = terms.join("; ");
        const found = termsOf(this.isSimplified ? this.foldCharacters(written) : written);
        add(found, 1 / Math.sqrt(found.length));
      }
      add(termsOf(text), 1);
      const query = Array.from(uses, ([term, { word, count }]) => {
        return { term, word, uses: Math.log1p(count), weight: Math.log1p(count) * this.weights[term] };
      });
      const length = Math.hypot(...query.map(({ weight }) => weight)) || 1;
      return query.map((own) => ({ ...own, weight: own.weight / length })).sort((one, other) => other.weight - one.weight);
    }

    /** Calls `visit` with each document that has the term, and the term's weight there. */
    eachDocument(term, visit) {
      for (let at = this.starts[term], document = 0; at < this.starts[term + 1]; at++) {
        visit((document += this.gaps[at]), this.byStep[this.steps[at]]);
      }
    }

    /**
     * For each group of documents, how much likelier the description's terms are there than anywhere (naive Bayes).
     * It gathers evidence that is spread over many documents, none of which is much like the description.
     */
    leanings(query, groups) {
      const leanings = groups.weights.map(() => 0);
      for (const { term, uses } of query) {
        const found = groups.weights.map((weight) => PRIOR * weight);
        this.eachDocument(term, (document, weight) => (found[groups.of[document]] += weight));
        const total = found.reduce((sum, weight) => sum + weight);
        found.forEach((weight, group) => (leanings[group] += uses * Math.log(weight / total / groups.weights[group] || 1)));
      }
      return leanings;
    }

    /** From each document's group, with every group's share of all the terms' weight. */
    grouped(of, count) {
      const weights = Array(count).fill(0);
      this.sizes.forEach((_, term) => this.eachDocument(term, (document, weight) => (weights[of[document]] += weight)));
      const total = weights.reduce((sum, weight) => sum + weight);
      return { of, weights: weights.map((weight) => weight / total || 0) };
    }

    /** The `count` most alike, each with how many terms it shares; and the words that gave them their scores. */
    nearest(query, count) {
      const scores = new Float32Array(this.documents);
      const shared = new Uint16Array(this.documents);
      for (const { term, weight } of query) {
        this.eachDocument(term, (document, own) => {
          scores[document] += weight * own;
          shared[document]++;
        });
      }
      // One word in common is as likely chance as likeness.
      const hits = [...scores.keys()]
        .filter((document) => scores[document])
        .map((document) => ({ document, shared: shared[document], score: scores[document] * (1 - 0.6 / shared[document]) }))
        .sort((one, other) => other.score - one.score)
        .slice(0, count);
      const isHit = new Set(hits.map(({ document }) => document));
      const words = query.map(({ term, word, weight }) => {
        let part = 0;
        this.eachDocument(term, (document, own) => (part += isHit.has(document) * weight * own));
        return { word, part };
      });
      words.sort((one, other) => other.part - one.part);
      return { hits, words: words.filter(({ part }) => part).map(({ word }) => word) };
    }
  };
})();
