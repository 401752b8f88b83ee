// The order of the person's hand. It is the browser's business alone: no rule depends on it.

const SORT_KEY = "gin-tutor-sort";
const rankOf = (card) => RANKS.indexOf(card[0]);
const suitOf = (card) => SUITS.indexOf(card[1]);
const cardsOf = (hand) => [...hand.melds.flat(), ...hand.loose];

const SORTS = {
  meld: () => 0,
  suit: (a, b) => suitOf(a) - suitOf(b) || rankOf(a) - rankOf(b),
  rank: (a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b),
};

class HandOrder {
  sort = "meld";
  dragged = null;

  constructor() {
    try {
      if (Object.hasOwn(SORTS, localStorage[SORT_KEY])) this.sort = localStorage[SORT_KEY];
    } catch {
      // Storage is off in some private windows; the default will do.
    }
  }

  sortBy(sort) {
    this.sort = sort;
    this.dragged = null;
    try {
      localStorage[SORT_KEY] = sort;
    } catch {
      // As above.
    }
  }

  /** Return the hand's cards in order. A dragged order lasts until the next deal; new cards join on the right. */
  of(hand) {
    const cards = cardsOf(hand);
    const kept = this.dragged?.filter((card) => cards.includes(card)) ?? [];
    this.dragged = kept.length > cards.length - 3 ? [...new Set([...kept, ...cards])] : null;
    return this.dragged ?? cards.sort(SORTS[this.sort]);
  }

  move(hand, card, position) {
    const others = this.of(hand).filter((other) => other !== card);
    others.splice(Math.max(0, position), 0, card);
    this.dragged = others;
  }
}

/** Split cards into groups: each meld that lies together, and the stretches between. */
function groupsOf(cards, melds) {
  const groups = [];
  for (let at = 0; at < cards.length; ) {
    const meld = melds.find((meld) => meld.every((card) => cards.slice(at, at + meld.length).includes(card)));
    if (meld || !groups.length || groups.at(-1).kind) {
      groups.push({ kind: meld && (meld.every((card) => card[0] === meld[0][0]) ? "set" : "run"), cards: [] });
    }
    const length = meld?.length ?? 1;
    groups.at(-1).cards.push(...cards.slice(at, at + length));
    at += length;
  }
  return groups;
}
