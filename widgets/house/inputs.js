/* global h */
function render({ model, el }) {
  const rows = new Map();

  const make = ({ name, value, options }) => {
    const isSwitch = typeof value === "boolean";
    const send = () => model.send({ name, value: isSwitch ? input.checked : input.value });
    const common = { "data-rule": name, onchange: send };
    const input = options
      ? h("select", common, options.map(([id]) => h("option", { value: id })))
      : h("input", isSwitch ? { ...common, type: "checkbox" } : { ...common, type: "text", inputmode: "numeric" });
    const title = h("span");
    el.append(isSwitch ? h("label", { class: "gin-switch" }, input, title) : h("label", {}, title, input));
    return { input, title };
  };

  // Fields are updated in place: the answer to one entry arrives while the next is being typed.
  const draw = () => {
    for (const field of model.get("state").fields) {
      if (!rows.has(field.name)) rows.set(field.name, make(field));
      const row = rows.get(field.name);
      const { input, title } = row;
      title.textContent = field.label;
      input.disabled = field.disabled;
      field.options?.forEach(([, label], index) => (input.options[index].textContent = label));
      if (field.blank) input.placeholder = field.blank;
      input.setAttribute("aria-invalid", Boolean(field.refused));
      if (typeof field.value === "boolean") input.checked = field.value;
      else if (field.value !== row.value || input !== document.activeElement) input.value = field.value;
      row.value = field.value;
    }
  };
  model.on("change:state", draw);
  draw();
}

export default { render };
