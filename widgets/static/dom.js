/** Make an element. Strings among the children become text; null and false are left out. */
function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "html") element.innerHTML = value; // Escaped in Python, by markup.py.
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

/** Run `redraw`, then give the focus back to the element with the same `data-key`. Say if it was lost. */
function keepingFocus(root, redraw) {
  const key = root.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  redraw();
  const again = key && root.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again) again.focus({ preventScroll: true });
  return Boolean(key && !again);
}

/** Return plain text as nodes, with the cards it names in their suits' colours, as `markup.rich` does. */
function withCardNames(text) {
  const suitOf = (name) => "shcd"["♠♥♣♦".indexOf(name.at(-1))];
  return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, at) => (at % 2 ? h("b", { class: `gin-name is-${suitOf(part)}` }, part) : part));
}

const appAround = (element) => element.closest(".gin-app") ?? element.closest(".gin-screen") ?? element;

/** Say whether a key is for `element`: it is on show, and no field, question or notebook has a better claim. */
function hearsKey(element, { key, target, ctrlKey, metaKey, altKey }) {
  if (!element.offsetParent || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return false;
  const inField = target.matches('textarea, select, input:not([type="checkbox"], [type="file"])');
  // A menu needs the arrows and Space, but no letter.
  if (inField && !(target.closest(".gin-menu") && /^([a-z]|Escape)$/i.test(key))) return false;
  if (target === document.body || target.closest(".gin-layer")) return !element.closest(".jp-NotebookPanel");
  return appAround(element).contains(target);
}
