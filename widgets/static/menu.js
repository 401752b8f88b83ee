/* global h */
function optionElements(label, options) {
  const elements = options.some(({ chosen }) => chosen) ? [] : [h("option", { hidden: "", disabled: "", selected: "" }, label)];
  let group = null;
  options.forEach(({ id, label, chosen, heading }, index) => {
    if (heading) elements.push((group = h("optgroup", { label: heading })));
    const option = h("option", { value: index, "data-option": id, selected: chosen ? "" : null }, label);
    if (group) group.append(option);
    else elements.push(option);
  });
  return elements;
}

function render({ model, el }) {
  let pointed = false;
  const name = h("span", { class: "gin-choice-label", "aria-hidden": true });
  const select = h("select", {
    onpointerdown: () => (pointed = true),
    onkeydown: (event) => {
      pointed = false;
      // On a closed list an arrow would choose each option on the way, and one may start a match or give a hint.
      if (!event.key.startsWith("Arrow") || !select.showPicker) return;
      event.preventDefault();
      select.showPicker();
    },
    // Letters are the table's keys, and S must not pick "Strong".
    onkeypress: (event) => /^[a-z]$/i.test(event.key) && event.preventDefault(),
    onchange: () => {
      model.send({ index: Number(select.value) });
      // While it has the focus, the arrows would pick options and not cards.
      if (pointed) select.blur();
    },
  });
  const draw = () => {
    const { label, options } = model.get("state");
    name.textContent = label;
    select.setAttribute("aria-label", label);
    select.replaceChildren(...optionElements(label, options));
  };
  el.append(name, h("span", { class: "gin-menu" }, select));
  model.on("change:state", draw);
  draw();
}

export default { render };
