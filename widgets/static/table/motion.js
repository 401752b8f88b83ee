// Movement is worked out by comparing where cards were with where they are, so a scene need not describe it.

const MOVE_MS = 300;
const LAYOFF_MS = 650;

const boxOf = (element) => element?.querySelector(".gin-face, .gin-place")?.getBoundingClientRect();
const zoneOf = (element) => element.closest("[data-zone]")?.dataset.zone;

/** Note where everything lies. Measuring it all at once spares the browser a layout between every two slides. */
function survey(root) {
  const cards = new Map();
  for (const element of root.querySelectorAll(":is(.gin-hand, .gin-stack) [data-card]")) {
    cards.set(element.dataset.card, { element, zone: zoneOf(element), box: boxOf(element) });
  }
  const backs = [...root.querySelectorAll(".gin-hand .is-hidden .gin-card")].map((element) => ({ element, box: boxOf(element) }));
  const place = (zone) => boxOf(root.querySelector(`[data-zone="${zone}"]`));
  const lastOf = (zone) => boxOf([...root.querySelectorAll(`[data-zone="${zone}"] .gin-card`)].at(-1));
  const rowEnds = { hand: lastOf("hand"), opponent: lastOf("opponent") };
  return { cards, backs, stock: place("stock"), pile: place("pile"), rowEnds };
}

function slide({ element, box: to }, from, { delay = 0, duration = MOVE_MS, lifted = false } = {}) {
  if (!from?.width || !to?.width) return;
  const dx = from.x + from.width / 2 - to.x - to.width / 2;
  const dy = from.y + from.height / 2 - to.y - to.height / 2;
  if (Math.abs(dx) + Math.abs(dy) < 1) return;
  const above = lifted ? { zIndex: 5 } : {};
  const start = { transform: `translate(${dx}px, ${dy}px) scale(${lifted ? from.width / to.width : 1})`, ...above };
  const timing = { delay, duration, easing: "cubic-bezier(.3, .7, .3, 1)", fill: "backwards" };
  element.querySelector(".gin-face").animate([start, { transform: "none", ...above }], timing);
}

function dealOut(now) {
  const mine = [...now.cards.values()].filter(({ zone }) => zone === "hand");
  for (const row of [mine, now.backs]) {
    row.forEach((card, at) => slide(card, now.stock, { delay: at * 25, lifted: true }));
  }
}

function moveCards(before, now, scene, earlier) {
  const hiddenHand = before.backs[before.backs.length >> 1]?.box;
  for (const [card, place] of now.cards) {
    const { zone } = place;
    const was = before.cards.get(card);
    const layoff = scene.layoffs.indexOf(card);
    if (layoff >= 0 && !earlier?.layoffs.includes(card)) {
      const from = was && was.zone !== zone ? was.box : now.rowEnds[zone === "hand" ? "opponent" : "hand"];
      slide(place, from, { delay: (layoff + 1) * LAYOFF_MS, duration: LAYOFF_MS * 0.8, lifted: true });
    } else if (was) {
      slide(place, was.box, { lifted: was.zone !== zone });
    } else if (zone === "pile") {
      const uncovered = scene.buried < earlier?.buried;
      if (earlier?.pile && card === scene.pile.at(-1) && !uncovered) slide(place, hiddenHand, { duration: 420, lifted: true });
    } else {
      slide(place, zone === "opponent" && hiddenHand ? hiddenHand : before.stock, { lifted: true });
    }
  }
}

function moveBacks(before, now, scene, earlier) {
  now.backs.forEach((place, at) => {
    if (at < before.backs.length) return slide(place, before.backs[at].box);
    if (!before.backs.length) return;
    const taken = scene.stock === earlier.stock && earlier.pile?.at(-1);
    slide(place, taken ? before.pile : before.stock, { duration: 420, lifted: true });
    if (taken) {
      // A card taken from the pile is public, so it travels face up and turns over in the hand.
      const shown = place.element.querySelector(".gin-face").appendChild(face(taken));
      drawFaces(place.element);
      shown.animate({ opacity: [1, 1, 1, 0] }, 700).finished.finally(() => shown.remove());
    }
  });
}

/** Slide each card from where `before` had it. `scene` and `earlier` are the cards now and then. */
function animate(root, before, scene, earlier) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const now = survey(root);
  const fresh = scene.hand && earlier?.hand && cardsOf(scene.hand).filter((card) => !cardsOf(earlier.hand).includes(card));
  if (fresh?.length > 3 && now.backs.length) return dealOut(now);
  moveCards(before, now, scene, earlier);
  moveBacks(before, now, scene, earlier);
}
