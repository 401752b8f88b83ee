// The parts of the table that hold cards: the two rows, the piles and the grid.

const fill = (sentence, slots) => sentence.replace(/\{(\w+)\}/g, (_, name) => slots[name]);

function cardName([rank, suit], words) {
  return fill(words.card, { rank: rank === "T" ? "10" : (words[rank] ?? rank), suit: words[suit] });
}

const cardNames = (cards, words) => cards.map((card) => cardName(card, words)).join(", ");
const cardClasses = (card, { marks }, lit) => `gin-card${marks[card] ? ` is-${marks[card]}` : ""}${lit.includes(card) ? " is-lit" : ""}`;

function cardElement(card, { cards, words, lit }, { picture = face, focusable = false, meld = null } = {}) {
  const mark = cards.marks[card];
  const tag = cards.tags[card] ?? words[`tag_${mark}`];
  const button = focusable || cards.clickable.includes(card);
  const name = [cardName(card, words), meld && words[meld], words[`mark_${mark}`], cards.tags[card], lit.includes(card) && words.lit];
  const attributes = {
    class: cardClasses(card, cards, lit),
    "data-card": card,
    "data-key": card,
    "aria-label": name.filter(Boolean).join(", "),
    ...(button ? { type: "button" } : { role: "img" }),
  };
  const shown = picture(card);
  if (tag) shown.append(h("span", { class: "gin-tag" }, tag));
  return h(button ? "button" : "span", attributes, shown);
}

/** Return how many cards go in the upper row when large cards need two: about half, with no meld parted. */
function upperRow(groups, count) {
  if (count <= 7) return count;
  const cuts = groups.flatMap(({ kind, cards }) => cards.map((_, at) => !kind || at === 0));
  return [6, 5, 7, 4].find((at) => cuts[at] && count - at <= 7) ?? Math.ceil(count / 2);
}

/** Return a row of backs. A card that is known to be among them is turned up while advice speaks of it. */
function hiddenElement({ hidden, known }, { words, lit }) {
  const shown = known.filter((card) => lit.includes(card));
  const backs = Array.from({ length: hidden - shown.length }, () => h("span", { class: "gin-card" }, back()));
  const faces = shown.map((card) => h("span", { class: "gin-card is-lit", "data-chip": card }, face(card)));
  const label = fill(shown.length ? words.hidden_lit : words.hidden, { count: hidden, cards: cardNames(shown, words) });
  return h("div", { class: "gin-group is-hidden", role: "img", "aria-label": label }, backs, faces);
}

function rowElement(zone, hand, order, state) {
  const focusable = zone === "hand" && state.cards.sortable;
  const grouped = groupsOf(order, hand.melds);
  const upper = upperRow(grouped, order.length);
  const groups = grouped.map(({ kind, cards }) =>
    h(
      "div",
      { class: `gin-group${kind ? " is-meld" : ""}`, "data-label": kind ? state.words[kind] : null },
      cards.map((card) => {
        const element = cardElement(card, state, { focusable, meld: kind });
        element.classList.toggle("is-melded", !kind && !hand.loose.includes(card));
        element.classList.toggle("is-lower", order.indexOf(card) >= upper);
        return element;
      }),
    ),
  );
  if (hand.hidden) groups.push(hiddenElement(hand, state));
  const style = `--cards: ${Math.max(2, order.length + hand.hidden)}; --gaps: ${Math.max(0, groups.length - 1)};
    --across: ${Math.max(upper, order.length - upper)}`;
  const crowded = order.length >= 10;
  const open = crowded || (zone === "opponent" && order.length > 0 && !hand.hidden);
  const classes = `gin-hand${crowded ? " is-crowded" : ""}${open ? " is-open" : ""}${order.length > 12 ? " is-packed" : ""}`;
  return h("div", { class: classes, "data-zone": zone, role: "group", "aria-label": state.words[zone], style }, groups);
}

function stackElement(zone, label, name, ...cards) {
  const attributes = { type: "button", class: "gin-stack", "data-zone": zone, "data-key": zone, "aria-label": name };
  return h("button", attributes, h("span", { class: "gin-place" }, cards), h("span", { class: "gin-stack-label" }, label));
}

function stockElement({ cards: { stock, stockHinted }, words }) {
  const label = fill(words.stock, { count: stock });
  const top = stock > 0 && h("span", { class: `gin-card${stockHinted ? " is-hint" : ""}` }, back());
  const element = stackElement("stock", label, stockHinted ? `${label}, ${words.mark_hint}` : label, top);
  element.style.setProperty("--depth", Math.ceil(stock / 6));
  return element;
}

function pileElement({ cards, words, lit }) {
  const { pile, buried } = cards;
  const count = pile.length + buried;
  const label = fill(words.pile, { count });
  const name = pile.length ? fill(words.pile_top, { count, card: cardName(pile.at(-1), words) }) : label;
  const top = [...Array(buried).fill(null), ...pile].slice(-3).map((card, at, shown) => {
    const lean = ((count - shown.length + at) % 3) * 3 - 3;
    const classes = cardClasses(card, cards, card === pile.at(-1) ? lit : []);
    const picture = card ? face(card) : h("span", { class: "gin-face" });
    return h("span", { class: classes, "data-card": card, style: `--lean: ${lean}deg` }, picture);
  });
  return stackElement("pile", label, lit.includes(pile.at(-1)) ? `${name}, ${words.lit}` : name, ...top);
}

/** Return the cards under the pile's top one that advice speaks of, drawn out beside it. */
function dugElement({ cards: { pile }, words, lit }) {
  const dug = pile.slice(0, -1).filter((card) => lit.includes(card));
  const chips = dug.map((card) => h("span", { class: "gin-card is-lit", "data-chip": card }, corner(card)));
  const label = fill(words.dug_lit, { cards: cardNames(dug, words) });
  return dug.length > 0 && h("div", { class: "gin-dug", role: "img", "aria-label": label }, h("span", {}, words.dug), chips);
}

function gridElement(state) {
  const cards = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => cardElement(rank + suit, state, { picture: corner })));
  return h("div", { class: "gin-grid", "data-zone": "grid", role: "group", "aria-label": state.words.grid }, cards);
}
