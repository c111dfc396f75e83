// Where a phrase stands, from as few bytes of positions as will prove it. search/postings.py writes them.

(() => {
  const CONTEXT = 2;

  function startsIn([gaps, before, after], { offset, nearby }) {
    const hasNearby = (row) =>
      nearby.every(([distance, code]) => {
        const codes = (distance < 0 ? before : after)[row];
        return (Math.abs(distance) === 1 ? codes & 15 : codes >> 4) === code;
      });
    const starts = mapsite.varints(gaps);
    let kept = 0;
    for (let row = 0, position = 0; row < starts.length; row++) {
      position += starts[row];
      if (position >= offset && (!nearby.length || hasNearby(row))) starts[kept++] = position - offset;
    }
    return starts.subarray(0, kept);
  }

  /** Of two sorted lists. The first is overwritten. */
  function inBoth(one, other) {
    let kept = 0;
    for (let row = 0, at = 0; row < one.length; row++) {
      while (at < other.length - 1 && other[at] < one[row]) at++;
      if (other[at] === one[row]) one[kept++] = one[row];
    }
    return one.subarray(0, kept);
  }

  /**
   * Start positions at which every step holds. A step is a term at an offset, and
   * may ask for heavy words nearby: [distance, code].
   */
  async function startsOf(store, steps) {
    const lists = await Promise.all(steps.map(({ key }) => store.get(key)));
    if (lists.includes(null)) return [];
    const candidates = steps.map((step, at) => startsIn(lists[at], step));
    return candidates.sort((one, other) => one.length - other.length).reduce(inBoth);
  }

  /** A light word's positions vouch for the `heavy` words beside it, so theirs are seldom loaded. */
  mapsite.findWords = (store, forms, heavy) => {
    const codes = forms.map((form) => heavy.indexOf(form) + 1);
    const vouched = new Set();
    const steps = forms.map((key, offset) => {
      const nearby = [];
      for (const step of codes[offset] ? [] : [-1, 1]) {
        for (let distance = step; Math.abs(distance) <= CONTEXT && codes[offset + distance]; distance += step) {
          nearby.push([distance, codes[offset + distance]]);
          vouched.add(offset + distance);
        }
      }
      return { key, offset, nearby };
    });
    return startsOf(store, steps.filter(({ offset }) => !vouched.has(offset)));
  };

  mapsite.pairAt = (text, offset) => text.charCodeAt(offset) * 65536 + text.charCodeAt(offset + 1);

  /** The pairs that cover a folded string at the least cost. */
  mapsite.findCharacters = (store, text) => {
    const covers = [];
    for (let offset = 0; offset < text.length - 1; offset++) {
      const key = mapsite.pairAt(text, offset);
      const [best] = covers.slice(-2).sort((one, other) => one.cost - other.cost);
      covers.push({
        cost: (best?.cost ?? 0) + store.cost(key),
        steps: [...(best?.steps ?? []), { key, offset, nearby: [] }],
      });
    }
    return startsOf(store, covers.at(-1).steps);
  };
})();
