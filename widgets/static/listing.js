/* global h, keepingFocus */
/** Bring the card table of this screen into view: on a phone it lies a long way from the lists. */
function showTable(el) {
  const table = [...el.closest(".gin-screen").querySelectorAll(".gin-felt")].find((felt) => felt.offsetParent);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  // In one column, what is said of the move lies under the table and needs the rest of the screen.
  const stacked = getComputedStyle(el.closest(".gin-desk").firstElementChild).display === "contents";
  table?.parentElement.scrollIntoView({ block: stacked ? "start" : "nearest", behavior: still ? "auto" : "smooth" });
}

function render({ model, el }) {
  const draw = () => {
    el.classList.toggle("is-blank", !model.get("html"));
    keepingFocus(el, () => el.replaceChildren(h("div", { html: model.get("html") })));
  };
  el.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-key]");
    if (!button) return;
    model.send({ key: button.dataset.key });
    if ("toTable" in button.dataset) showTable(el);
  });
  model.on("change:html", draw);
  draw();
}

export default { render };
