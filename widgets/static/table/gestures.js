// Mouse, touch and keyboard, turned into calls on the table.

const DRAG_PIXELS = 9;
const STACK_ACTIONS = { stock: "draw", pile: "take" };

function listenForClicks(table, signal) {
  let lastCard;
  const onClick = (event) => {
    const target = event.target.closest("[data-action], button.gin-card, .gin-grid .gin-card, .gin-stack");
    if (!target || !table.root.contains(target)) return;
    const { action, card, zone } = target.dataset;
    // Quick taps on neighbouring cards are reported as a double click, but are meant one by one.
    const nextCard = card && lastCard && card !== lastCard;
    lastCard = card;
    // The second half of a double click would land on whatever the first half brought up.
    const repeats = table.state.actions.some(({ id, repeatable }) => id === action && repeatable);
    if (event.detail > 1 && !nextCard && !repeats) return;
    if (card && table.state.cards.clickable.includes(card)) table.touch(card);
    else if (card && table.state.notOffered) table.refuse(table.state.notOffered);
    else if (card) table.nudge();
    else if (zone === "pile" && table.state.cards.clickable.includes(table.pileTop)) table.touch(table.pileTop);
    else table.press(action ?? table.stackAction(zone));
  };
  table.root.addEventListener("click", onClick, { signal });
}

function drop(table, element, { clientX, clientY }) {
  const { card } = element.dataset;
  const pile = table.root.querySelector('[data-zone="pile"]')?.getBoundingClientRect();
  const onPile = pile && clientX > pile.left && clientX < pile.right && clientY > pile.top && clientY < pile.bottom;
  if (onPile || !table.state.cards.sortable) {
    table.drawCards(true);
    if (onPile && table.state.cards.clickable.includes(card)) table.press("discard", [card]);
    return;
  }
  const others = [...element.closest(".gin-hand").querySelectorAll(".gin-card")].filter((other) => other !== element);
  // Large cards lie in two rows on a phone. The card joins the row that it is nearest to.
  const { x, y } = boxOf(element);
  const topOf = (other) => other.getBoundingClientRect().y;
  const [row] = others.map(topOf).sort((a, b) => Math.abs(a - y) - Math.abs(b - y));
  const comesBefore = (other) => (topOf(other) === row ? boxOf(other).x < x : topOf(other) < row);
  table.reorder(card, others.filter(comesBefore).length);
}

/** A card can be dragged along a sortable hand, or onto the pile to discard it. */
function listenForDrags(table, signal) {
  const onDown = (down) => {
    const element = down.target.closest('[data-zone="hand"] .gin-card');
    if (!element || !table.draggable || down.button !== 0) return;
    const gesture = new AbortController();
    const during = (type, handler) => window.addEventListener(type, handler, { signal: gesture.signal });
    const end = (finish) => (event) => {
      gesture.abort();
      if (element.isConnected && element.classList.contains("is-dragged")) finish(event);
    };
    during("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if (Math.hypot(dx, dy) > DRAG_PIXELS) element.classList.add("is-dragged");
      if (element.classList.contains("is-dragged")) element.firstChild.style.transform = `translate(${dx}px, ${dy}px)`;
    });
    during("pointerup", end((event) => drop(table, element, event)));
    during("pointercancel", end(() => table.drawCards(true)));
  };
  table.root.addEventListener("pointerdown", onDown, { signal });
}

/** Arrows move along the cards, and with Shift carry the card along. Say whether the key was used. */
function useArrow(table, { key, shiftKey }) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[key];
  const zone = document.activeElement.closest(".gin-grid, .gin-hand") ?? table.root.querySelector('[data-zone="hand"]');
  if (!step || !zone || (Math.abs(step) > 1 && !zone.matches(".gin-grid"))) return false;
  const cards = [...zone.querySelectorAll("button.gin-card")];
  const at = cards.indexOf(document.activeElement);
  if (shiftKey && at >= 0 && table.state.cards.sortable) table.reorder(cards[at].dataset.card, at + step);
  else cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length)?.focus();
  return true;
}

function useKey(table, event) {
  if (event.key === "Escape") return table.putDown();
  const action = table.state.actions.find(({ key }) => key === event.key.toLowerCase());
  if (action && (action.repeatable || !event.repeat)) table.press(action.id);
  return Boolean(action) || useArrow(table, event);
}

function listenForKeys(table, signal) {
  const onKey = (event) => {
    if (table.state && hearsKey(table.root, event) && useKey(table, event)) event.preventDefault();
  };
  // JupyterLab would take the same keys as commands, and D twice deletes a cell. It asks the focused element.
  const claimKeys = ({ target }) => {
    if (appAround(table.root).contains(target)) target.setAttribute("data-lm-suppress-shortcuts", true);
  };
  document.addEventListener("focusin", claimKeys, { signal });
  document.addEventListener("keydown", onKey, { signal });
}
