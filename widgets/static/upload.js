function render({ model, el }) {
  const input = h("input", { type: "file", hidden: "" });
  const button = h("button", { type: "button", class: "gin-button is-plain", onclick: () => input.click() });
  input.addEventListener("change", () => {
    const reader = new FileReader();
    reader.onload = () => model.send({ base64: reader.result.split(",")[1] ?? "" });
    if (input.files.length) reader.readAsDataURL(input.files[0].slice(0, model.get("most")));
    input.value = ""; // Or choosing the same file again, once it is mended, would do nothing.
  });
  const draw = () => button.replaceChildren(model.get("label"));
  model.on("change:label", draw);
  draw();
  el.append(button, input);
}

export default { render };
