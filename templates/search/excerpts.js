// The passage of a hit that shows most of the query.

(() => {
  const LENGTH = 260;
  const CHINESE_LENGTH = 100;
  const MOST_MARKS = 60;

  function characterMarks(collection, line, patterns) {
    const folded = collection.foldCharacters(line);
    return patterns.flatMap((pattern, clause) => {
      const marks = [];
      for (let start = folded.indexOf(pattern); start >= 0; start = folded.indexOf(pattern, start + pattern.length)) {
        marks.push({ start, end: start + pattern.length, clause });
      }
      return marks;
    });
  }

  function wordMarks(line, patterns) {
    // Splitting into words is the slow part, and most lines can be ruled out without it.
    const folded = mapsite.foldWord(line);
    const mayMatch = (pattern) => pattern.every((forms) => forms.some((form) => folded.includes(form)));
    if (!patterns.some(mayMatch)) return [];
    const words = mapsite.words(line);
    return patterns.flatMap((pattern, clause) =>
      [...words.keys()]
        .filter((at) => pattern.every((forms, step) => forms.includes(words[at + step]?.form)))
        .map((at) => ({ start: words[at].start, end: words[at + pattern.length - 1].end, clause })),
    );
  }

  function bestWindow(collection, lines, patterns, length) {
    let best = { line: Math.max(0, lines.findIndex((line) => line.length > length / 3)), marks: [], worth: 0 };
    for (const [line, text] of lines.entries()) {
      const marks = collection.foldCharacters ? characterMarks(collection, text, patterns) : wordMarks(text, patterns);
      marks.sort((one, other) => one.start - other.start);
      for (const [at, first] of marks.slice(0, MOST_MARKS).entries()) {
        const near = marks.slice(at, at + MOST_MARKS).filter(({ start }) => start < first.start + length * 0.7);
        // The rarest clause, which is the first, counts most. A short heading tells the reader nothing new.
        const clauses = new Set(near.map(({ clause }) => clause));
        const worth = clauses.size + 0.6 * clauses.has(0) + (text.length > length / 4 ? 0.5 : 0);
        if (worth > best.worth) best = { line, marks: near, worth };
      }
      if (best.worth > patterns.length + 1) break;
    }
    return best;
  }

  /** The block that the excerpt is from, and its text as pieces, every second one of them a match. */
  mapsite.excerpt = ({ collection, matches }, { firstBlock, lines }) => {
    if (!collection.holdsText) return { block: null, pieces: [] };
    const length = collection.foldCharacters ? CHINESE_LENGTH : LENGTH;
    const { line, marks } = bestWindow(collection, lines, matches.map(({ pattern }) => pattern), length);
    const text = lines[line];
    const atWord = (place) => (collection.foldCharacters ? place : text.lastIndexOf(" ", place) + 1);
    const lead = (marks[0]?.start ?? 0) - Math.round(length * 0.3);
    let at = lead > 0 ? atWord(lead) : 0;
    const end = Math.max(marks.at(-1)?.end ?? 1, at + length < text.length ? atWord(at + length) : text.length);
    const pieces = [at ? "…" : ""];
    for (const mark of marks) {
      if (mark.start < at) continue;
      pieces.push(pieces.pop() + text.slice(at, mark.start), text.slice(mark.start, mark.end), "");
      at = mark.end;
    }
    pieces.push(pieces.pop() + text.slice(at, end) + (end < text.length ? "…" : ""));
    return { block: marks.length ? firstBlock + line : null, pieces };
  };
})();
