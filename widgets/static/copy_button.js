/* global h, copy */
function render({ model, el }) {
  const onclick = async () => {
    const text = model.get("text");
    model.send({ copied: text && (await copy(text)) ? text : null });
  };
  const button = el.appendChild(h("button", { type: "button", class: `gin-button is-${model.get("kind")}`, onclick }));
  const draw = () => (button.textContent = model.get("description"));
  model.on("change:description", draw);
  draw();
}

export default { render };
