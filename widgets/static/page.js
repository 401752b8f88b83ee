const BEAT_MS = 2000;
const BEATS_UNTIL_DEAD = 6;
const NOTICE_MS = 4000;
const SETTLE_MS = 80; // For the widgets sent just before a message to be drawn.
const PHONE = "(max-width: 560px), (max-height: 500px)"; // As in controls.css.

const button = (kind, label, onclick) => h("button", { type: "button", class: `gin-button is-${kind}`, onclick }, withCardNames(label));

/** Voila names its one kernel in the page. In JupyterLab the page is not ours to change. */
function servedByVoila() {
  const config = document.getElementById("jupyter-config-data");
  return Boolean(config && JSON.parse(config.textContent).kernelId);
}

function showStyles(model, layer) {
  const sheet = layer.appendChild(h("style"));
  return () => {
    sheet.textContent = Object.values(model.get("styles")).join("\n");
  };
}

function showNotices(model, layer) {
  const shelf = layer.appendChild(h("div", { class: "gin-notices", "aria-live": "polite" }));
  return ({ html, text, tone } = model.get("notice")) => {
    if (!html && !text) return;
    const notice = h("div", { class: `gin-notice is-${tone}`, role: tone === "bad" ? "alert" : null }, h("p", html ? { html } : {}, text));
    if (tone === "bad") notice.append(button("plain", model.get("words").close, () => notice.remove()));
    else setTimeout(() => notice.remove(), NOTICE_MS);
    shelf.replaceChildren(notice);
  };
}

function showQuestions(model, layer) {
  let dialog = null;
  const close = () => {
    dialog?.close();
    dialog?.remove();
    dialog = null;
  };
  return () => {
    close();
    const { id, html, labels, escape } = model.get("question");
    if (!id) return;
    const answer = (index) => {
      close();
      model.send({ type: "answer", id, index });
    };
    // The second half of the double click that raised the question must not answer it.
    const buttons = labels.map((label, index) =>
      button(index ? "plain" : "primary", label, (event) => event.detail < 2 && answer(index)),
    );
    dialog = h(
      "dialog",
      { class: "gin-dialog", "aria-labelledby": "gin-question", oncancel: () => answer(escape) },
      h("p", { id: "gin-question", html }),
      h("div", { class: "gin-dialog-buttons" }, buttons),
    );
    layer.append(dialog);
    dialog.showModal();
    buttons[escape ?? 0]?.focus();
  };
}

/** Ping the kernel, and offer a reload while it does not answer. Beats are counted, as a hidden tab's clock crawls. */
function watchKernel(model, layer, signal) {
  let unanswered = 0;
  let alarm = null;
  const send = (message) => {
    try {
      model.send(message);
    } catch {
      // A closed connection is one more ping without an answer.
    }
  };
  const ping = () => send({ type: "ping", hidden: document.hidden });
  model.on("msg:custom", ({ type }) => {
    if (type !== "pong") return;
    unanswered = 0;
    alarm?.remove();
    alarm = null;
  });
  window.addEventListener("focus", ping, { signal });
  document.addEventListener("visibilitychange", ping, { signal });
  // JupyterLab reports a dead kernel itself, and a reload would not help there.
  if (!servedByVoila()) return;
  // Searches take a moment to pause for a click, and a finger gives them that moment.
  window.addEventListener("pointerdown", () => send({ type: "press" }), { signal, capture: true, passive: true });
  const timer = setInterval(() => {
    if (++unanswered > BEATS_UNTIL_DEAD && !alarm) {
      const { lost, reconnect } = model.get("words");
      const reload = button("primary", reconnect, () => location.reload());
      alarm = layer.appendChild(h("div", { class: "gin-notice gin-lost", role: "alert" }, h("p", {}, lost), reload));
    }
    ping();
  }, BEAT_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Tell the kernel when a widget is on the page. All within it then exist, and hear of their changes. */
function reportShown(model, signal) {
  if (document.querySelector(".gin.jupyter-widgets")) {
    model.send({ type: "shown", phone: matchMedia(PHONE).matches, address: servedByVoila() ? address() : null });
  } else if (!signal.aborted) setTimeout(() => reportShown(model, signal), SETTLE_MS);
}

/** Esc presses the first button on show that closes something, unless a table has had a use for it. */
function closeOnEscape(signal) {
  const onKey = (event) => {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    const closes = (button) => hearsKey(button, event) || (event.target === document.body && button.offsetParent);
    const button = [...document.querySelectorAll(".gin-escape")].find(closes);
    if (!button) return;
    event.preventDefault();
    button.click();
  };
  window.addEventListener("keydown", onKey, { signal });
}

function reveal(name) {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  const element = [...document.getElementsByClassName(name)].find((element) => element.offsetParent);
  // Closing the rules loses the focus, without which JupyterLab keeps the keys from the table.
  if (document.activeElement === document.body) element?.querySelector(":scope > .gin-felt")?.focus({ preventScroll: true });
  const column = element?.closest(".gin-beside");
  // A column that scrolls by itself does so alone, and the table beside it stays still.
  if (column && getComputedStyle(column).overflowY === "auto") {
    column.scrollBy({ top: element.getBoundingClientRect().top - column.getBoundingClientRect().top, behavior });
  } else {
    element?.scrollIntoView({ block: "nearest", behavior });
  }
}

function initialize({ model }) {
  const layer = document.body.appendChild(h("div", { class: "gin gin-layer" }));
  const life = new AbortController();
  const showLanguage = () => {
    layer.lang = model.get("words").lang ?? "";
    if (servedByVoila() && layer.lang) document.documentElement.lang = layer.lang;
  };
  const painters = {
    words: showLanguage,
    effects: () => (document.documentElement.dataset.ginEffects = model.get("effects").join(" ")),
    news: () => (document.documentElement.dataset.ginNews = model.get("news")),
    styles: showStyles(model, layer),
    notice: showNotices(model, layer),
    question: showQuestions(model, layer),
  };
  for (const [trait, paint] of Object.entries(painters)) {
    model.on(`change:${trait}`, () => paint());
    paint();
  }
  const keep = keeper(model, layer, (text) => painters.notice({ text, tone: "info" }));
  model.on("msg:custom", (message, buffers) => {
    if (message.type === "download") keep.download(message.name, buffers[0]);
    if (message.type === "pictures") keep.pictures(message.names, buffers, message.note);
    if (message.type === "copy") keep.copy(message.text);
    if (message.type === "reveal") setTimeout(() => reveal(message.name), SETTLE_MS);
  });
  watchKernel(model, layer, life.signal);
  playSounds(model, life.signal);
  closeOnEscape(life.signal);
  if (servedByVoila()) keepAddress(model, life.signal);
  reportShown(model, life.signal);
  return () => {
    life.abort();
    layer.remove();
  };
}

export default { initialize };
