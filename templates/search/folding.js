// Splitting and folding text exactly as search/folding.py does, and reading a query.

(() => {
  const WORD = /[\u3400-\u9fff]|(?:(?![\u3400-\u9fff⁰¹²³⁴-⁹])[\p{L}\p{N}])+/gu;
  const LIGATURES = { ß: "ss", œ: "oe", æ: "ae", ø: "o", ł: "l", ς: "σ" };
  const CLAUSE = /(-?)(?:["“”„«»「」＂]([^"“”„«»「」＂]*)["“”„«»「」＂]?|(\S+))/g;

  // Compiling Unicode classes takes longer than a whole search of English text.
  const isAscii = (text) => !/[^\0-\x7f]/.test(text);

  mapsite.foldWord = (word) =>
    isAscii(word)
      ? word.toLowerCase()
      : word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[ßœæøłς]/g, (letter) => LIGATURES[letter]);

  /** A text's folded words, with their places in it. */
  mapsite.words = (text) =>
    Array.from(text.matchAll(isAscii(text) ? /[a-z0-9]+/gi : WORD), ({ 0: word, index }) => ({
      form: mapsite.foldWord(word) || word,
      start: index,
      end: index + word.length,
    }));

  /** A word with each of a language's other endings. */
  mapsite.variants = (word, endings) =>
    ["", ...endings]
      .filter((ending) => word.endsWith(ending) && word.length - ending.length > 2)
      .flatMap((ending) => ["", ...endings].map((other) => word.slice(0, word.length - ending.length) + other));

  /** A function that folds Chinese one character for one, from the table that the build wrote. */
  mapsite.characterFolder = ([from, to]) => {
    const table = new Map(Array.from(from, (character, at) => [character, to[at]]));
    return (text) => text.split("").map((unit) => table.get(unit) ?? unit).join("");
  };

  /** A folded citation or case number, however it is spaced and punctuated. */
  mapsite.referenceKey = (folded) =>
    (folded.match(/[0-9]+|[a-z]+|[\u3400-\u9fff]/g) ?? []).filter((part) => !"年度字第号".includes(part)).join(" ");

  /** Words, "phrases" and -exclusions. */
  mapsite.clauses = (query) =>
    Array.from(query.normalize("NFC").matchAll(CLAUSE), ([, minus, quoted, bare]) => ({
      text: (quoted ?? bare).trim(),
      isExact: quoted !== undefined,
      isExcluded: minus === "-",
    })).filter(({ text }) => text && text !== "-");
})();
