// Shows the passage behind a citation while its link is pointed at or focused.
// A page on file:// can't read another, so the cited page is opened in a hidden frame and sends its passage.

(() => {
  const FRAME = "mapsite-passage";
  const HESITATION = 250;
  const LONGEST = 700;
  if (!document.querySelector(".reading")) return;
  const { element } = mapsite;

  /** Of this page: the block with that anchor, or else what the document is about. */
  function passageAt(hash) {
    const block = document.getElementById(hash.slice(1)) ?? document.querySelector(".keywords") ?? document.querySelector("article > p");
    const text = block?.textContent.trim() ?? "";
    return {
      title: document.querySelector("h1").textContent,
      later: document.querySelector(".later strong")?.textContent ?? "",
      text: text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text,
      lang: document.querySelector("article").closest("[lang]").lang,
    };
  }

  if (window.name === FRAME) return parent.postMessage(passageAt(location.hash), "*");

  const card = element("div", { className: "preview passage", id: "passage", role: "tooltip", hidden: true });
  document.querySelector("main").append(card);
  let link, frame, timer;

  function show({ title, later, text, lang }) {
    const warning = later ? [element("p", {}, element("mark", {}, later))] : [];
    card.replaceChildren(element("strong", {}, title), ...warning, element("p", {}, text));
    Object.assign(card, { lang, hidden: false });
    const box = link.getBoundingClientRect();
    const isAbove = box.bottom + card.offsetHeight > innerHeight && box.top > card.offsetHeight;
    const left = mapsite.clamp(box.left, 8, document.documentElement.clientWidth - card.offsetWidth - 8);
    card.style.left = `${scrollX + left}px`;
    card.style.top = `${scrollY + (isAbove ? box.top - card.offsetHeight - 4 : box.bottom + 4)}px`;
    link.setAttribute("aria-describedby", card.id);
  }

  function hide() {
    clearTimeout(timer);
    link?.removeAttribute("aria-describedby");
    frame?.remove();
    link = frame = null;
    card.hidden = true;
  }

  function open(wanted) {
    hide();
    link = wanted;
    if (link.pathname === location.pathname) return show({ ...passageAt(link.hash), title: "", later: "" });
    if (isDocument(link)) return document.body.append((frame = element("iframe", { name: FRAME, src: link.href, hidden: true })));
    // The library doesn't hold it, so the margin's entry is all that is known.
    const entry = [...document.querySelectorAll(".facts li > a")].find(({ href }) => href === link.href);
    if (entry) show({ title: entry.textContent, text: remarksOn(entry), lang: document.documentElement.lang });
  }

  const isDocument = ({ pathname }) => /\/documents\/[^/]+\/[^/]+$/.test(pathname);
  const remarksOn = (entry) => entry.nextElementSibling.firstChild?.nodeValue?.replace(/ · $/, "") ?? "";

  function follow({ target }) {
    const wanted = target.closest('article a:not([href^="#"]), :is(.facts, .decision, .citing) a[href*="#b"]');
    clearTimeout(timer);
    if (card.contains(target) || (wanted && wanted === link)) return;
    timer = setTimeout(() => (wanted ? open(wanted) : hide()), HESITATION);
  }

  document.addEventListener("mouseover", follow);
  document.addEventListener("focusin", follow);
  addEventListener("hashchange", hide);
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("message", ({ source, data }) => frame && source === frame.contentWindow && show(data));
})();
