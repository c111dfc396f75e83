// Marks the words that a search found, which its link gives as ?mark=...

(() => {
  const wanted = new URLSearchParams(location.search).getAll("mark").filter(Boolean);
  const article = document.querySelector("article");
  if (!wanted.length || !article) return;
  const literals = wanted.sort((one, other) => other.length - one.length).map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const anywhere = `(?:${literals.join("|")})`;
  const isChinese = wanted.some((text) => /[\u3400-\u9fff]/.test(text)) || article.lang.startsWith("zh");
  const pattern = new RegExp(isChinese ? anywhere : `(?<![\\p{L}\\p{Nd}])${anywhere}(?![\\p{L}\\p{Nd}])`, "giu");

  // A phrase may run across a link, so each block is matched whole and its text nodes are cut to fit.
  for (const block of article.querySelectorAll("[id]")) {
    const matches = [...block.textContent.matchAll(pattern)];
    if (!matches.length) continue;
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const nodes = [];
    for (let start = 0; walker.nextNode(); start += walker.currentNode.length) nodes.push([walker.currentNode, start]);
    for (const { 0: text, index } of matches.reverse()) {
      for (const [node, start] of nodes) {
        const from = Math.max(index - start, 0);
        const to = Math.min(index + text.length - start, node.length);
        if (from >= to) continue;
        const range = new Range();
        range.setStart(node, from);
        range.setEnd(node, to);
        range.surroundContents(document.createElement("mark"));
      }
    }
  }
})();
