// The table's view. It keeps only what no rule depends on: the selection, the hand's order, the open popover
// and the cards that advice has lit.

const PARTS = "rival standing opponent aside piles caption sheet prompt hand grid player count sort actions minor".split(" ");
const PATCHED = "rival player hand opponent piles actions minor aside".split(" ");

class Table {
  order = null;
  selected = [];
  lit = [];
  arrangementOpen = false;
  state = null;
  painted = {};

  constructor(model, el) {
    this.model = model;
    const parts = Object.fromEntries(PARTS.map((name) => [name, h("div", { class: `gin-at-${name}` })]));
    parts.prompt.setAttribute("aria-live", "polite");
    parts.caption.setAttribute("aria-live", "polite");
    const line = (name, ...children) => h("div", { class: `gin-line-${name}` }, children);
    this.parts = parts;
    this.root = h(
      "div",
      { class: "gin-felt", role: "group", tabindex: -1 },
      line("top", parts.rival, parts.standing),
      parts.opponent,
      line("middle", parts.aside, parts.piles, parts.caption, parts.sheet),
      line("cue", parts.prompt, parts.sort),
      parts.hand,
      parts.grid,
      line("bottom", line("mine", parts.player, parts.count), parts.actions, parts.minor),
    );
    el.append(this.root);
  }

  get pileTop() {
    return this.state.cards.pile?.at(-1);
  }

  /** Whether the hand's cards can be dragged anywhere: along the hand, or onto the pile. */
  get draggable() {
    const { cards, actions } = this.state;
    return cards.sortable || Boolean(cards.pile && actions.some(({ id }) => id === "discard"));
  }

  /** Draw the model's scene. */
  update() {
    const state = this.model.get("state");
    if (!state.cards) return;
    if (state.selection.id !== this.state?.selection.id) {
      this.selected = state.selection.cards;
      this.arrangementOpen = false;
    }
    this.order ??= new HandOrder(state.keepsOrder);
    this.sound(this.state, state);
    this.letGo(state);
    this.state = state;
    // Setting the language restyles all that is on the table, even when it is the same.
    if (this.root.lang !== state.lang) {
      this.root.lang = state.lang;
      this.root.setAttribute("aria-label", state.words.table);
    }
    // With :has() in their place, each card that came or went would restyle the others.
    this.root.classList.toggle("has-grid", state.cards.grid);
    this.root.classList.toggle("has-count", "" in state.counts);
    this.root.classList.toggle("has-sheet", Boolean(state.sheet));
    this.root.classList.toggle("has-deal", Boolean(state.cards.opponent || state.cards.pile || state.cards.stock !== null));
    this.root.classList.toggle("is-draggable", this.draggable);
    this.drawCards();
  }

  /** Take the focus from a button or card that is about to go. Removed with it, that costs a layout of the page. */
  letGo({ actions, cards: { hand } }) {
    const focused = document.activeElement;
    if (!this.root.contains(focused)) return;
    const { action, card } = focused.dataset;
    const played = card && this.parts.hand.contains(focused) && !(hand && cardsOf(hand).includes(card));
    if (played || (action && !actions.some(({ id }) => id === action))) this.root.focus({ preventScroll: true });
  }

  /** Ask for the sound of a result, or of a card on the move. The page knows whether sounds are wanted. */
  sound(before, now) {
    if (!before || !this.root.offsetParent) return;
    const piles = ({ cards }) => String([cards.stock, cards.pile]);
    const detail = now.sheet && !before.sheet ? now.sheet.tone : piles(now) !== piles(before) && "card";
    if (detail) document.dispatchEvent(new CustomEvent("gin-sound", { detail }));
  }

  /** Redraw a part only if what it shows has changed, which leaves its animations and announcements alone. */
  paint(part, content, build) {
    const key = JSON.stringify([this.state.lang, content]);
    if (this.painted[part] === key) return;
    this.painted[part] = key;
    const children = [content ? build() : []].flat().filter(Boolean);
    if (PATCHED.includes(part)) patch(this.parts[part], children);
    else this.parts[part].replaceChildren(...children);
  }

  /** Draw everything. A hand that has been dragged about is drawn `afresh`. */
  drawCards(afresh = false) {
    const before = survey(this.root);
    const earlier = this.cards;
    this.cards = this.state.cards;
    let moved;
    this.keepingFocus(() => {
      if (afresh) {
        delete this.painted.hand;
        this.parts.hand.replaceChildren();
      }
      const painted = JSON.stringify(this.painted);
      this.paintCards();
      drawFaces(this.root);
      moved = painted !== JSON.stringify(this.painted);
      this.paintWords();
      this.paintControls();
    });
    if (moved) animate(this.root, before, this.cards, earlier);
  }

  paintCards() {
    const { lit } = this;
    const state = { ...this.state, lit };
    const { hand, opponent, stock, pile, buried, grid, sortable, ...looks } = state.cards;
    const order = hand && (sortable ? this.order.of(hand) : cardsOf(hand));
    this.paint("hand", hand && [order, hand.melds, hand.hidden, sortable, looks, lit], () => rowElement("hand", hand, order, state));
    const his = opponent && cardsOf(opponent);
    this.paint("opponent", opponent && [opponent.melds, his, opponent.hidden, opponent.known, his.length && looks, lit], () =>
      rowElement("opponent", opponent, his, state),
    );
    this.paint("piles", (stock !== null || pile) && [stock, pile, buried, looks.marks, looks.stockHinted, lit], () => [
      stock !== null && stockElement(state),
      pile && pileElement(state),
      pile && dugElement(state),
    ]);
    this.paint("grid", grid && looks, () => gridElement({ ...state, lit: [] }));
  }

  paintWords() {
    const { cards, words, score, badges, caption, sheet } = this.state;
    const plate = (hand) => hand && [hand.name, hand.note, hand.dealer, hand.onTurn];
    this.paint("rival", plate(cards.opponent), () => plateElement(cards.opponent, words));
    this.paint("player", plate(cards.hand), () => plateElement(cards.hand, words));
    this.paint("standing", [score, badges], () => scoreElements(this.state));
    this.paint("caption", caption, () => h("p", { html: caption }));
    this.paint("sheet", sheet, () => sheetElement(sheet));
  }

  /** Draw all that depends on the selection. */
  drawControls() {
    this.keepingFocus(() => this.paintControls());
  }

  paintControls() {
    const { state, selected, order, arrangementOpen } = this;
    const { words, actions, prompt } = state;
    const count = state.counts[selected.length === 1 ? selected[0] : ""] ?? state.counts[""];
    const buttons = (part, ...kinds) => {
      const chosen = actions.filter(({ kind }) => kinds.includes(kind));
      const looks = chosen.map((action) => [action.id, action.label, action.kind, refusalOf(action, selected, state)]);
      this.paint(part, looks, () => chosen.map((action) => actionElement(action, selected, state)));
    };
    this.paint("prompt", prompt, () => h("p", { html: prompt }));
    this.paint("count", count && [count, arrangementOpen], () =>
      countElement(count, words, arrangementOpen, () => this.toggleArrangement()),
    );
    this.paint("sort", state.cards.sortable && order.nextSort, () => sortElement(order.nextSort, words, (sort) => this.sortBy(sort)));
    buttons("actions", "primary", "plain");
    buttons("minor", "minor");
    buttons("aside", "aside");
    for (const element of this.root.querySelectorAll("[data-card]")) {
      const { card } = element.dataset;
      element.classList.toggle("is-selected", selected.includes(card));
      if (element.matches("button") && state.select) element.setAttribute("aria-pressed", selected.includes(card));
    }
    for (const element of this.root.querySelectorAll(".gin-stack")) {
      const action = actions.find(({ id }) => id === this.stackAction(element.dataset.zone));
      const offered = action ? !refusalOf(action, selected, state) : element.dataset.zone === "pile" && state.cards.clickable.includes(this.pileTop);
      element.classList.toggle("is-offered", offered);
      element.setAttribute("aria-disabled", !offered);
    }
  }

  keepingFocus(redraw) {
    if (keepingFocus(this.root, redraw)) this.root.focus({ preventScroll: true });
  }

  send(action, cards) {
    this.model.send({ serial: this.state.serial, action, cards });
  }

  /** A click on a card: pick it from the grid, or change the selection. */
  touch(card) {
    const { select, words, cards } = this.state;
    if (cards.grid) return this.send("pick", [card]);
    if (this.selected.includes(card)) this.selected = this.selected.filter((other) => other !== card);
    else if (select === 1) this.selected = [card];
    else if (this.selected.length < select) this.selected = [...this.selected, card];
    else return this.refuse(fill(words.select_most, { count: select }));
    this.drawControls();
    this.send("select", this.selected);
  }

  press(id, cards = this.selected) {
    const action = this.state.actions.find((action) => action.id === id);
    const refusal = action && refusalOf(action, cards, this.state);
    if (!action) this.nudge();
    else if (refusal) this.refuse(refusal);
    else this.send(id, cards);
  }

  /** Return what a click on the stock or the pile does. With a card selected, the pile takes it as the discard. */
  stackAction(zone) {
    const discarding = zone === "pile" && this.selected.length && this.state.actions.some(({ id }) => id === "discard");
    return discarding ? "discard" : STACK_ACTIONS[zone];
  }

  /** Say why not, in place of the prompt, until something else happens. */
  refuse(reason) {
    this.paint("prompt", [reason, performance.now()], () => h("p", { class: "is-refusal" }, withCardNames(reason)));
  }

  /** Draw the eye to the prompt. */
  nudge() {
    const { prompt } = this.state;
    this.paint("prompt", prompt && [prompt, performance.now()], () => h("p", { class: "is-refusal", html: prompt }));
  }

  putDown() {
    if (this.arrangementOpen) this.toggleArrangement();
    else if (this.selected.length) this.touch(this.selected.at(-1));
    else return false;
    return true;
  }

  toggleArrangement() {
    this.arrangementOpen = !this.arrangementOpen;
    this.drawControls();
  }

  light(cards) {
    if (String(cards) === String(this.lit)) return;
    this.lit = cards;
    this.drawCards();
  }

  sortBy(sort) {
    this.order.sortBy(sort);
    this.drawCards();
  }

  reorder(card, position) {
    this.order.move(this.state.cards.hand, card, position);
    this.drawCards(true);
  }
}

function render({ model, el }) {
  const table = new Table(model, el);
  const life = new AbortController();
  model.on("change:state", () => table.update());
  table.update();
  for (const listen of [listenForClicks, listenForDrags, listenForKeys, followAdvice]) listen(table, life.signal);
  return () => life.abort();
}

export default { render };
