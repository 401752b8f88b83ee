/* global h */
function render({ model, el }) {
  const link = el.appendChild(h("a", { class: "gin-guide", target: "_blank" }));
  const draw = () => {
    const html = model.get("html");
    link.textContent = model.get("description");
    link.href = html ? URL.createObjectURL(new Blob([html], { type: "text/html" })) : model.get("address");
  };
  for (const trait of ["description", "address", "html"]) model.on(`change:${trait}`, draw);
  draw();
}

export default { render };
