// A move changes two or three cards. Keeping the elements of the others spares the browser their styles and layout.

const cardsIn = (element) => [...element.children].map((child) => child.dataset.card).filter(Boolean);
const nameOf = ({ classList, dataset, tagName }) => [tagName, classList[0], dataset.card, dataset.chip, dataset.face, dataset.zone, dataset.action].join();

/** Return which of `spare` can stand for `fresh`: the same card or fixture, or a group with a card in common. */
function likeOf(fresh, spare) {
  if (!(fresh instanceof HTMLElement)) return [...spare.keys()].find((old) => old.isEqualNode(fresh));
  const [name, cards] = [nameOf(fresh), fresh.matches(".gin-group") ? cardsIn(fresh) : []];
  for (const [old, oldName] of spare) {
    if (oldName === name && (!cards.length || cardsIn(old).some((card) => cards.includes(card)))) return old;
  }
}

function update(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const drawing = fresh.dataset.face ? [old.firstChild] : [];
  patch(old, [...drawing, ...fresh.childNodes]);
}

/** Make `parent` hold what `children` show, changing as little as it can. They must have no listeners. */
export function patch(parent, children) {
  const spare = new Map([...parent.childNodes].map((old) => [old, old instanceof HTMLElement && nameOf(old)]));
  const kept = children.map((fresh) => {
    const old = likeOf(fresh, spare);
    spare.delete(old);
    if (old instanceof HTMLElement) update(old, fresh);
    return old ?? fresh;
  });
  for (const old of spare.keys()) old.remove();
  kept.forEach((child, at) => parent.childNodes[at] === child || parent.insertBefore(child, parent.childNodes[at] ?? null));
}
