// A move changes two or three cards. Keeping the elements of the others spares the browser their styles and layout.

const cardsIn = (element) => [...element.children].map((child) => child.dataset.card).filter(Boolean);

/** Say whether `old` can stand for `fresh`: the same card, a group with a card in common, or the same fixture. */
function isLike(old, fresh) {
  if (old.tagName !== fresh.tagName || old.classList[0] !== fresh.classList[0]) return false;
  if (fresh.matches(".gin-group:not(.is-hidden)")) return cardsIn(old).some((card) => cardsIn(fresh).includes(card));
  if (old.matches(".gin-group")) return old.matches(".is-hidden");
  return ["card", "chip", "zone", "action"].every((name) => old.dataset[name] === fresh.dataset[name]);
}

function update(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, [...fresh.childNodes]);
}

/** Make `parent` hold what `children` show, changing as little as it can. They must have no listeners. */
export function patch(parent, children) {
  const spare = new Set(parent.childNodes);
  const kept = children.map((fresh) => {
    const whole = !(fresh instanceof HTMLElement);
    const old = [...spare].find((old) => (whole ? old.isEqualNode(fresh) : old instanceof HTMLElement && isLike(old, fresh)));
    spare.delete(old);
    if (old && !whole) update(old, fresh);
    return old ?? fresh;
  });
  for (const old of spare) old.remove();
  kept.forEach((child, at) => parent.childNodes[at] === child || parent.insertBefore(child, parent.childNodes[at] ?? null));
}
