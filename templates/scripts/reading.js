// Aids to reading a document: its citation, links to its paragraphs, and an outline that follows along.

/** A block's number as the source prints it. A block without one is never given one. */
mapsite.numberOf = (block) => block?.querySelector(`a[href="#${block.id}"]`)?.textContent ?? "";

(() => {
  const article = document.querySelector(".reading article");
  if (!article) return;
  const { element, numberOf } = mapsite;
  const status = element("span", { role: "status" });
  const bare = (number) => number.normalize("NFKC").replace(/[^\p{L}\p{N}.]|\.$/gu, "");

  function citation() {
    const number = numberOf(article.querySelector(":target"));
    const title = document.querySelector("h1").textContent;
    const pinpoint = number && (/^\d+\.?$/.test(number) ? ` [${bare(number)}]` : `, ${number}`);
    // An address on the reader's own disk is of no use to anyone else.
    const own = location.protocol.startsWith("http") && location.origin + location.pathname;
    const page = document.querySelector("link[rel=canonical]")?.href || own;
    const address = page ? page + location.hash : document.querySelector(".reading header [rel=noreferrer]")?.href;
    return title + pinpoint + (address ? ` <${address}>` : "");
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(citation());
      status.textContent = WORDS.copied;
    } catch {
      // There is no clipboard on plain http, so the reader copies it.
      status.textContent = citation();
      getSelection().selectAllChildren(status);
    }
  }

  function paragraphFinder() {
    const numbered = [...article.querySelectorAll(':scope > p:not([class]) > a[href^="#"]')];
    if (numbered.filter((link) => /\d/.test(link.textContent)).length < 20) return "";
    const input = element("input", { placeholder: WORDS.goTo, ariaLabel: WORDS.goTo, enterKeyHint: "go" });
    function go(event) {
      event.preventDefault();
      const link = numbered.find((other) => bare(other.textContent) === bare(input.value));
      status.textContent = link ? "" : WORDS.noParagraph;
      link?.click();
    }
    return element("form", { onsubmit: go }, input);
  }

  function offerLinks() {
    const link = element("a", { className: "paragraph-link", title: WORDS.paragraphLink, hidden: true }, "¶");
    article.addEventListener("mouseover", ({ target }) => {
      const block = target.closest("p[id], h2[id]");
      if (!block) return;
      link.style.top = `${block.offsetTop}px`;
      article.append(Object.assign(link, { href: `#${block.id}`, hidden: false }));
    });
    article.addEventListener("mouseleave", () => (link.hidden = true));
  }

  function followOutline(contents) {
    const links = [...contents.querySelectorAll("a")];
    const isBeside = () => getComputedStyle(contents).position === "sticky";
    const isPassed = (link) => document.querySelector(link.hash).getBoundingClientRect().top < innerHeight / 3;
    function follow() {
      if (!isBeside()) return;
      const current = links.findLast(isPassed);
      if (current?.ariaCurrent) return;
      for (const link of links) link.ariaCurrent = link === current ? "location" : null;
      if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
    }
    contents.querySelector("details").open = isBeside();
    addEventListener("scroll", follow, { passive: true });
  }

  const button = (words, onclick) => element("button", { type: "button", onclick }, words);
  const tools = [button(WORDS.copy, copy), button(WORDS.print, () => print()), paragraphFinder(), status];
  document.querySelector(".reading header .details").after(element("div", { className: "tools" }, ...tools));
  addEventListener("hashchange", () => (status.textContent = ""));
  offerLinks();
  document.querySelectorAll(".contents").forEach(followOutline);
})();
