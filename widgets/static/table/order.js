// The order of the person's hand. It is the browser's business alone: no rule depends on it.

const SORT_KEY = "gin-tutor-sort";
const ORDER_KEY = "gin-tutor-order";
const ORDER_VERSION = 1;
const rankOf = (card) => RANKS.indexOf(card[0]);
const suitOf = (card) => SUITS.indexOf(card[1]);
const cardsOf = (hand) => [...hand.melds.flat(), ...hand.loose];

const SORTS = {
  meld: () => 0,
  suit: (a, b) => suitOf(a) - suitOf(b) || rankOf(a) - rankOf(b),
  rank: (a, b) => rankOf(a) - rankOf(b) || suitOf(a) - suitOf(b),
};

// Storage is off in some private windows. The hand is then in its usual order after a reload.
function recall(key) {
  try {
    return localStorage[key];
  } catch {
    return undefined;
  }
}

function store(key, text) {
  try {
    localStorage[key] = text;
  } catch {
    // As above.
  }
}

function storedOrder() {
  try {
    const { version, cards } = JSON.parse(recall(ORDER_KEY));
    return version === ORDER_VERSION && Array.isArray(cards) ? cards : null;
  } catch {
    return null;
  }
}

class HandOrder {
  /** An order that is `kept` outlasts a reload. */
  constructor(kept) {
    const sort = recall(SORT_KEY);
    this.kept = kept;
    this.sort = Object.hasOwn(SORTS, sort) ? sort : "meld";
    this.dragged = kept ? storedOrder() : null;
  }

  /** What the one button does: it goes round the ways to sort, after first tidying a dragged hand. */
  get nextSort() {
    const sorts = Object.keys(SORTS);
    return this.dragged ? this.sort : sorts[(sorts.indexOf(this.sort) + 1) % sorts.length];
  }

  sortBy(sort) {
    this.sort = sort;
    this.dragged = null;
    store(SORT_KEY, sort);
  }

  /** Return the hand's cards in order. A dragged order lasts until the next deal; new cards join on the right. */
  of(hand) {
    const cards = cardsOf(hand);
    const staying = this.dragged?.filter((card) => cards.includes(card)) ?? [];
    this.dragged = staying.length > cards.length - 3 ? [...new Set([...staying, ...cards])] : null;
    // Written only when it changes, or a tab left open would wipe out what another has dragged.
    const text = JSON.stringify({ version: ORDER_VERSION, cards: this.dragged });
    if (this.kept && this.written && text !== this.written) store(ORDER_KEY, text);
    this.written = text;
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
