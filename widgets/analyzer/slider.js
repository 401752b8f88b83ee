function render({ model, el }) {
  const name = h("span");
  const readout = h("b", { "aria-hidden": true });
  const input = h("input", {
    type: "range",
    oninput: () => (readout.textContent = input.value),
    onchange: () => model.send({ value: input.valueAsNumber }),
  });
  const draw = () => {
    const { label, min, max, value } = model.get("state");
    name.textContent = label;
    readout.textContent = value;
    Object.assign(input, { min, max, value });
  };
  el.append(h("label", {}, name, input, readout));
  model.on("change:state", draw);
  draw();
}

export default { render };
