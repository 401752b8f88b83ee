// The words and buttons around the cards.

function plateElement(hand, words) {
  if (!hand?.name && !hand?.note) return "";
  return h(
    "div",
    { class: `gin-plate${hand.onTurn ? " is-on-turn" : ""}` },
    hand.name && h("span", { class: "gin-player" }, hand.name),
    hand.dealer && h("span", { class: "gin-dealer" }, words.dealer),
    hand.note && h("span", { class: "gin-note" }, hand.note),
  );
}

function scoreElements({ score, badges }) {
  const elements = badges.map((html) => h("span", { class: "gin-badge", html }));
  return score ? [h("span", { class: "gin-score", html: score }), ...elements] : elements;
}

function sheetElement({ title, lines, tone }) {
  const paragraphs = lines.map((html) => h("p", { html }));
  return h("div", { class: `gin-sheet is-${tone}`, role: "status" }, h("p", { class: "gin-sheet-title", html: title }), paragraphs);
}

/** Return small cards, as `chips.spread_html` does. */
function spreadElement({ melds, loose }) {
  const chip = ([rank, suit]) => h("span", { class: `gin-chip is-${suit}` }, rank.replace("T", "10"), h("i", {}, "♠♥♣♦"[SUITS.indexOf(suit)]));
  const row = (cards, kind) => cards.length > 0 && h("span", { class: `gin-chips${kind}` }, cards.map(chip));
  return h("span", { class: "gin-spread" }, melds.map((meld) => row(meld, " is-meld")), row(loose, ""));
}

function countElement(count, words, open, toggle) {
  const attributes = { type: "button", class: "gin-link", "data-key": "view", "aria-expanded": open, onclick: toggle };
  return h(
    "div",
    { class: "gin-count" },
    h("span", { class: "gin-note" }, count.label),
    h("button", attributes, words.view),
    open && h("div", { class: "gin-arrangement", onclick: toggle }, h("p", {}, withCardNames(count.sentence)), spreadElement(count)),
  );
}

function sortElement(sort, words, sortBy) {
  const attributes = { type: "button", class: "gin-sort", "data-key": "sort", title: words.sort, onclick: () => sortBy(sort) };
  return h("button", attributes, words[`by_${sort}`]);
}

/** Return why an action cannot be taken with these cards selected, or nothing if it can. */
function refusalOf(action, selected, { words, cards, counts }) {
  if (action.refusal) return action.refusal;
  if (selected.length || !action.needsCards) return selected.map((card) => action.cardRefusals[card]).find(Boolean);
  // When no card would do, the best discard's refusal says how far off it is.
  const hopeless = cards.clickable.every((card) => action.cardRefusals[card]);
  return (hopeless && action.cardRefusals[counts[""]?.discard]) || words.select_first;
}

function actionElement(action, selected, state) {
  const refusal = refusalOf(action, selected, state);
  const attributes = {
    type: "button",
    class: `gin-action is-${action.kind}${action.kind === "aside" ? " is-minor" : ""}`,
    "data-action": action.id,
    "data-key": `do-${action.id}`,
    "aria-disabled": refusal ? true : null,
    "aria-keyshortcuts": action.key,
    title: refusal || action.key?.toUpperCase(),
  };
  return h("button", attributes, withCardNames(action.label));
}
