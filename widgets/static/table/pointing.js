// Advice names its cards in a <gin-point>. They are lit for as long as that is on show on the table's screen,
// so no screen has to put them out.

/** Each table has its own copy of this script, and the first defines the element for all. */
function definePoint() {
  const announce = () => document.dispatchEvent(new Event("gin-point"));
  const watcher = new ResizeObserver(announce); // Hidden, a point has no size.
  class Point extends HTMLElement {
    connectedCallback() {
      watcher.observe(this);
    }

    disconnectedCallback() {
      watcher.unobserve(this);
      announce();
    }
  }
  customElements.define("gin-point", Point);
}

/** Return the cards pointed at. A slip answers the latest question, so it silences the panels. */
function pointedOn(screen) {
  const points = [...screen.querySelectorAll("gin-point")].filter((point) => point.offsetParent);
  const slips = points.filter((point) => point.closest(".gin-slip"));
  return (slips.length ? slips : points).flatMap((point) => point.dataset.cards.match(/\S+/g) ?? []);
}

/** Light the small cards that stand for the pile and for the opponent's hand. */
function lightNotes(screen, lit) {
  for (const chip of screen.querySelectorAll(":is(.gin-cards-note, .gin-zone, .gin-clues) [data-chip]")) {
    chip.classList.toggle("is-lit", lit.includes(chip.dataset.chip));
  }
}

export function followAdvice(table, signal) {
  let frame;
  const redrawn = new MutationObserver(() => soon());
  const look = () => {
    const screen = table.root.closest(".gin-screen");
    if (!screen || !table.state) return;
    const lit = pointedOn(screen);
    redrawn.disconnect();
    if (!lit.length && !table.lit.length) return;
    table.light(lit);
    lightNotes(screen, lit);
    if (lit.length) redrawn.observe(screen, { subtree: true, childList: true });
  };
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(look);
  };
  // The advice may be there before the table is.
  const placed = new ResizeObserver(soon);
  placed.observe(table.root);
  document.addEventListener("gin-point", soon, { signal });
  signal.addEventListener("abort", () => [redrawn, placed].forEach((observer) => observer.disconnect()));
  if (!customElements.get("gin-point")) definePoint();
}
