// The likely charges, as classifiers/linear.py scores them. render/charge_model.py writes the model.

(() => {
  const NOTABLE = 0.15;
  const BRIEF = 160; // terms: about 90 words, or as many Chinese characters

  mapsite.ChargeModel = class {
    constructor({ header, numbers }, fold) {
      Object.assign(this, header);
      let column = 0;
      this.rows = new Map(Array.from(numbers.subarray(0, this.terms), (gap, row) => [(column += gap), row]));
      this.scales = numbers.subarray(this.terms, 2 * this.terms);
      this.weights = numbers.subarray(2 * this.terms);
      this.termsOf = this.number ? (text) => mapsite.characterTerms(text, this.number, fold) : mapsite.wordTerms;
    }

    /** Every class with its probability, the likeliest first; none if too few of the terms are known. */
    ranked(text) {
      const rows = [...this.termsOf(text)].map((column) => this.rows.get(column)).filter((row) => row !== undefined);
      const values = rows.map((row) => this.scales[row] * this.finestScale);
      const length = Math.hypot(...values);
      if (length <= this.faintest) return [];
      const divisor = Math.max(length, this.shortest) * this.stepsToOne;
      const odds = this.intercepts.map((margin, label) => {
        for (const [at, row] of rows.entries()) {
          const steps = this.weights[label * this.terms + row];
          margin += ((steps & 1 ? -1 : 1) * (steps >> 1) * values[at]) / divisor;
        }
        return Math.exp(this.sharpness * margin);
      });
      const total = odds.reduce((sum, own) => sum + own);
      const classes = this.classes.map((name, label) => ({ name, probability: odds[label] / total }));
      return classes.sort((one, other) => other.probability - one.probability);
    }

    /** The likeliest charge and any close behind it, or none if it is less sure than its trials allow. */
    admitted(text) {
      const [first, ...others] = this.ranked(text);
      if (!first || first.probability < this.bar || !this.trusted.includes(first.name)) return [];
      return [first, ...others.filter(({ name, probability }) => name && probability >= NOTABLE)];
    }

    /**
     * A text that is briefer than a court's facts, and leaves it unsure, is read again with its legal terms.
     * A table chose those, so that guess has no probability, and must be the `commonest` charge of like cases.
     */
    likely(text, legalTerms, commonest) {
      const own = this.admitted(text);
      if (own.length || this.termsOf(text).size > BRIEF) return own;
      const [first] = this.admitted([text, ...legalTerms].join("; "));
      return first && first.name === commonest ? [{ name: commonest }] : [];
    }
  };
})();
