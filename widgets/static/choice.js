function render({ model, el }) {
  const option = ({ id, label, chosen }, index) =>
    h(
      "button",
      {
        type: "button",
        "data-key": id,
        "data-option": id,
        "aria-pressed": chosen,
        onclick: () => model.send({ index }),
      },
      withCardNames(label),
    );
  const draw = () => {
    const { label, options } = model.get("state");
    keepingFocus(el, () =>
      el.replaceChildren(
        label ? h("span", { class: "gin-choice-label", "aria-hidden": true }, label) : "",
        h("div", { class: "gin-options", role: "group", "aria-label": label || null }, options.map(option)),
      ),
    );
  };
  model.on("change:state", draw);
  draw();
}

export default { render };
