/* global h, hearsKey */
const STEPS = {
  ArrowRight: "forward",
  PageDown: "forward",
  " ": "forward",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowDown: "next",
  ArrowUp: "previous",
  Home: "first",
  End: "last",
  Escape: "leave",
};

// A browser refuses unless the person has just pressed something, and an iPhone always. The view still fills the window.
const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});

function render({ model, el }) {
  const life = new AbortController();
  let on = false;
  const draw = () => {
    const words = model.get("words");
    const button = (name, onclick = () => model.send({ step: name })) =>
      h("button", { type: "button", class: "gin-button is-plain", "data-step": name, onclick }, words[name]);
    if (words.keys && !on) fillScreen();
    if (!words.keys && on && document.fullscreenElement) document.exitFullscreen();
    on = Boolean(words.keys);
    const parts = on ? [h("p", {}, words.keys), button("back"), button("forward"), button("full", fillScreen), button("leave")] : [];
    el.replaceChildren(...parts);
  };
  const onKey = (event) => {
    const step = STEPS[event.key];
    if (!on || !step || !hearsKey(el, event)) return;
    event.preventDefault();
    event.stopPropagation(); // The table would take the arrows for its cards.
    if (!event.repeat) model.send({ step });
  };
  window.addEventListener("keydown", onKey, { capture: true, signal: life.signal });
  model.on("change:words", draw);
  draw();
  return () => life.abort();
}

export default { render };
