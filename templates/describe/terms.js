// A text's hashed terms, exactly as classifiers/terms.py finds them. A test compares the two.

(() => {
  const WORD = /[\p{L}\p{Nl}\p{No}]+|\p{Nd}+|[:;(\n]/gu;
  const STEM = 8;
  const ZERO = "0".charCodeAt(0);

  function wordCode(word) {
    const letters = /^\p{Nd}/u.test(word) ? "0" : word.normalize("NFD").replace(/\p{M}/gu, "");
    return [...letters].slice(0, STEM).reduce((code, letter) => (Math.imul(code, 65599) + letter.codePointAt(0)) >>> 0, 0);
  }

  const column = (first, second) => Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b) >>> 11;

  /** Each unit alone, and with the next. A zero parts two terms. */
  function columns(units) {
    const found = new Set();
    for (const [at, unit] of units.entries()) {
      if (unit) found.add(column(unit, 0)).add(column(unit, units[at + 1] ?? 0));
    }
    return found;
  }

  mapsite.wordTerms = (text) => columns((text.toLowerCase().match(WORD) ?? []).map(wordCode));

  /** `number` is the pattern of a number, and `fold` simplifies characters. */
  mapsite.characterTerms = (text, number, fold) => {
    const codes = fold(text.replace(new RegExp(number, "g"), "0")).split("").map((unit) => unit.charCodeAt(0));
    return columns(codes.map((code) => ((code >= 0x3400 && code < 0xa000) || code === ZERO ? code : 0)));
  };
})();
