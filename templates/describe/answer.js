// From a description to what the page says of it, and how sure that is.

(() => {
  const NEIGHBOURS = 50;
  const FEWEST_NEIGHBOURS = 6;
  const SHOWN = { documents: 10, shelves: 3, words: 7, sections: 2, offences: 2 };
  const RIVAL = 0.4; // of the first one's votes
  const SURE = { score: 0.15, shared: 2, agreement: 0.6 };
  const LEAST_SCORE = 0.1;
  const CRIMINAL = 0.25;

  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  /** What the hits have, by their share of all the hits' scores, the largest first. */
  function vote(hits, keysOf) {
    const total = sum(hits.map(({ score }) => score));
    const votes = new Map();
    for (const { document, score } of hits) {
      for (const key of new Set(keysOf(document))) {
        const { share, count } = votes.get(key) ?? { share: 0, count: 0 };
        votes.set(key, { key, share: share + score / total, count: count + 1 });
      }
    }
    return [...votes.values()].sort((one, other) => other.share - one.share);
  }

  /** The votes times the odds that the terms themselves give each section. */
  function weighed(votes, leanings) {
    const highest = Math.max(...votes.map(({ key }) => leanings[key]));
    const odds = votes.map(({ key, share }) => share * Math.exp(leanings[key] - highest));
    return votes.map(({ key }, at) => ({ key, share: odds[at] / sum(odds) })).sort((one, other) => other.share - one.share);
  }

  const leading = (votes, most) => votes.filter(({ share }) => share >= RIVAL * votes[0].share).slice(0, most);

  const isPart = (word, other) => other !== word && other.includes(word);

  function sureness(hits, sections) {
    const best = hits.slice(0, 5);
    const [score, shared] = ["score", "shared"].map((name) => sum(best.map((hit) => hit[name])) / best.length);
    if (!hits.length || score < LEAST_SCORE) return "unknown";
    return score >= SURE.score && shared >= SURE.shared && sections[0].share >= SURE.agreement ? "found" : "weak";
  }

  mapsite.answer = ({ catalogue, likeness, groups, model }, text) => {
    const { shelves, shelvesOf, charges } = catalogue;
    const legalTerms = likeness.legalTerms(text);
    const count = mapsite.clamp(Math.round(Math.sqrt(likeness.documents)), FEWEST_NEIGHBOURS, NEIGHBOURS);
    const query = likeness.query(text, legalTerms);
    const { hits, words } = likeness.nearest(query, count);
    const shelfVotes = vote(hits, (document) => shelvesOf[document]);
    const sectionVotes = vote(hits, (document) => shelvesOf[document].map((shelf) => shelves[shelf].section));
    const sections = weighed(sectionVotes, likeness.leanings(query, groups));
    const status = sureness(hits, sections);
    // The model knows only crimes, and would find one in a divorce.
    const isCriminal = vote(hits, (document) => (charges[document].length ? [true] : []))[0]?.share >= CRIMINAL;
    const stated = vote(hits, (document) => charges[document]);
    const likely = (isCriminal && model?.likely(text, legalTerms.flat(), stated[0].key)) || [];
    const offences = isCriminal && status === "found" && !likely.length ? stated : [];
    return {
      status,
      words: words.filter((word) => !words.some((other) => isPart(word, other))).slice(0, SHOWN.words),
      sections: leading(sections, SHOWN.sections).map(({ key: section }) => ({
        section,
        shelves: shelfVotes.map(({ key }) => key).filter((shelf) => shelves[shelf].section === section).slice(0, SHOWN.shelves),
      })),
      shelfVotes,
      likely,
      offences: leading(offences, SHOWN.offences).filter(({ count }) => count > 1),
      neighbours: hits.length,
      documents: hits.slice(0, SHOWN.documents).map(({ document }) => document),
    };
  };
})();
