/* global h, hearsKey, keepingFocus, withCardNames */
// A slip of advice. It lies under the table, so that it covers nothing, and scrolls itself into view.

const FIRST_LINES_PX = 100;

function slipElement({ html, labels, stops }, answer) {
  const buttons = labels.map((label, index) => {
    const attributes = { type: "button", class: `gin-button is-${index ? "plain" : "primary"}`, "data-key": `answer-${index}` };
    // The second half of a double click would land on whatever the first half brought up.
    return h("button", { ...attributes, onclick: (event) => event.detail < 2 && answer({ index }) }, withCardNames(label));
  });
  return h(
    "div",
    { class: `gin-advice${stops ? " is-stop" : ""}`, role: stops ? "alert" : "status" },
    h("div", { class: "gin-advice-words", html }),
    buttons.length > 0 && h("div", { class: "gin-advice-answers" }, buttons),
  );
}

/** Return the felt that the slip speaks of: the nearest one on show. */
function feltNear(el) {
  const felts = el.closest(".gin-screen")?.querySelectorAll(".gin-felt") ?? [];
  return [...felts].find((felt) => felt.offsetParent);
}

/** Show all of the slip. But a long one that can wait leaves the piles in view, if its first lines still show. */
function bringIntoView(el, stops) {
  el.scrollIntoView({ block: "nearest" });
  const felt = feltNear(el);
  if (stops || !felt?.querySelector(".gin-stack")) return;
  const [score, piles] = [".gin-line-top", ".gin-line-middle"].map((part) => felt.querySelector(part));
  const needed = score.offsetHeight + el.getBoundingClientRect().top - piles.getBoundingClientRect().top + FIRST_LINES_PX;
  if (needed > innerHeight) return;
  piles.style.scrollMarginTop = `${score.offsetHeight}px`;
  piles.scrollIntoView({ block: "nearest" });
}

/** Advice may have scrolled the top of the page away. In a notebook it is not the window that scrolls. */
function scrollBack(el, top) {
  const felt = feltNear(el);
  if (felt && scrollY > top) scrollTo({ top });
  if (felt?.getBoundingClientRect().top < 0) felt.scrollIntoView();
}

function render({ model, el }) {
  let shown = null;
  let scrolledBefore = 0;
  const answer = (message) => model.send({ serial: shown, ...message });
  const draw = () => {
    const state = model.get("state");
    const isNew = state.serial !== shown;
    const wasShown = Boolean(shown);
    shown = state.serial;
    if (!wasShown) scrolledBefore = scrollY;
    const lostFocus = keepingFocus(el, () => el.replaceChildren(...(state.serial ? [slipElement(state, answer)] : [])));
    if (state.serial && isNew) bringIntoView(el, state.stops);
    else if (isNew && wasShown) scrollBack(el, scrolledBefore);
    if (state.stops && isNew) el.querySelector("button").focus({ preventScroll: true });
    else if (lostFocus) feltNear(el)?.focus({ preventScroll: true });
  };
  // Before the table hears of it, which would put the selected card down.
  const onKey = (event) => {
    if (event.key !== "Escape" || !shown || !hearsKey(el, event)) return;
    event.stopPropagation();
    answer({ dismiss: true });
  };
  const life = new AbortController();
  document.addEventListener("keydown", onKey, { capture: true, signal: life.signal });
  el.addEventListener("toggle", ({ target }) => target.open && bringIntoView(el, false), { capture: true });
  model.on("change:state", draw);
  draw();
  return () => life.abort();
}

export default { render };
