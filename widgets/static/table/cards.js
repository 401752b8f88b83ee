// The parts of the table that hold cards: the two rows, the piles and the grid.

const fill = (sentence, slots) => sentence.replace(/\{(\w+)\}/g, (_, name) => slots[name]);

function cardName([rank, suit], words) {
  return fill(words.card, { rank: rank === "T" ? "10" : (words[rank] ?? rank), suit: words[suit] });
}

function cardElement(card, { cards, words }, { picture = face, focusable = false, meld = null } = {}) {
  const mark = cards.marks[card];
  const tag = cards.tags[card] ?? words[`tag_${mark}`];
  const button = focusable || cards.clickable.includes(card);
  const name = [cardName(card, words), meld && words[meld], words[`mark_${mark}`], cards.tags[card]];
  const attributes = {
    class: `gin-card${mark ? ` is-${mark}` : ""}`,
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
  if (hand.hidden) {
    const backs = Array.from({ length: hand.hidden }, () => h("span", { class: "gin-card" }, back()));
    const label = fill(state.words.hidden, { count: hand.hidden });
    groups.push(h("div", { class: "gin-group is-hidden", role: "img", "aria-label": label }, backs));
  }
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

function stockElement({ cards: { stock }, words }) {
  const label = fill(words.stock, { count: stock });
  const element = stackElement("stock", label, label, stock > 0 && h("span", { class: "gin-card" }, back()));
  element.style.setProperty("--depth", Math.ceil(stock / 6));
  return element;
}

function pileElement({ cards: { pile, buried, marks }, words }) {
  const count = pile.length + buried;
  const label = fill(words.pile, { count });
  const name = pile.length ? fill(words.pile_top, { count, card: cardName(pile.at(-1), words) }) : label;
  const top = [...Array(buried).fill(null), ...pile].slice(-3).map((card, at, shown) => {
    const lean = ((count - shown.length + at) % 3) * 3 - 3;
    const mark = marks[card] ? ` is-${marks[card]}` : "";
    const picture = card ? face(card) : h("span", { class: "gin-face" });
    return h("span", { class: `gin-card${mark}`, "data-card": card, style: `--lean: ${lean}deg` }, picture);
  });
  return stackElement("pile", label, name, ...top);
}

function gridElement(state) {
  const cards = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => cardElement(rank + suit, state, { picture: corner })));
  return h("div", { class: "gin-grid", "data-zone": "grid", role: "group", "aria-label": state.words.grid }, cards);
}
