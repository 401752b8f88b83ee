/* global h, copy */
// Taking something away from the page: as a file, on the clipboard, or by hand where the browser allows neither.

// The browsers within apps: those that name themselves, Android's WebView, and iOS's, which leaves out "Safari".
const EMBEDDED = /MicroMessenger|\bQQ\/|DingTalk|Weibo|AlipayClient|Lark\/|FBAN|Instagram|; wv\)|\((iPhone|iPad)(?!.*Safari)/;
const PICTURES = { png: "image/png", svg: "image/svg+xml" };

function saveFile(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Return a picture as the address of a PNG, the only kind that every app saves on a long press. */
async function asPng(src, type) {
  const picture = h("img", { src });
  await picture.decode();
  const scale = type === PICTURES.svg ? 3 : 1;
  const canvas = h("canvas", { width: picture.naturalWidth * scale, height: picture.naturalHeight * scale });
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(picture.src);
  return canvas.toDataURL();
}

/** People press the chart itself, without looking for a button. */
async function makeSavable({ target }) {
  const src = target.src;
  if (!src?.startsWith(`data:${PICTURES.svg}`) || !target.closest(".gin")) return;
  const png = await asPng(src, PICTURES.svg);
  if (target.src === src) target.src = png;
}

/** Return the page's `copy`, `download` and `pictures`. `notify` shows a passing sentence. */
export function keeper(model, layer, notify) {
  if (EMBEDDED.test(navigator.userAgent)) document.addEventListener("load", makeSavable, true);
  const word = (name) => model.get("words")[name];
  const button = (kind, name, onclick) => h("button", { type: "button", class: `gin-button is-${kind}`, onclick }, word(name));

  function show(sentence, content, ...buttons) {
    layer.querySelector(".gin-keep")?.remove();
    const dialog = h(
      "dialog",
      { class: "gin-dialog gin-keep", "aria-labelledby": "gin-keep", onclose: () => dialog.remove() },
      h("p", { id: "gin-keep", "aria-live": "polite" }, word(sentence)),
      content,
      h("div", { class: "gin-dialog-buttons" }, buttons, button("plain", "close", () => dialog.close())),
    );
    layer.appendChild(dialog).showModal();
    return dialog;
  }

  function showText(sentence, text, ...buttons) {
    const field = h("textarea", { readonly: "", rows: 6, "aria-labelledby": "gin-keep" }, text);
    const select = () => {
      field.focus();
      field.setSelectionRange(0, field.value.length, "backward");
      field.scrollTop = 0;
    };
    const copyNow = async () => {
      if (await copy(text)) {
        dialog.close();
        notify(word("copied"));
      } else {
        dialog.querySelector("p").textContent = word("copy_by_hand");
        select();
      }
    };
    const dialog = show(sentence, field, button("primary", "copy", copyNow), ...buttons);
    select();
  }

  return {
    async copy(text) {
      if (await copy(text)) notify(word("copied"));
      else showText("copy_by_hand", text);
    },
    async download(name, data) {
      if (!EMBEDDED.test(navigator.userAgent)) return saveFile(name, data);
      const anyway = button("quiet", "download_anyway", () => saveFile(name, data));
      if (name.endsWith(".pdf")) return show("keep_pdf", null, anyway);
      const type = PICTURES[name.split(".").at(-1)];
      if (!type) return showText("keep_text", new TextDecoder().decode(data), anyway);
      const src = await asPng(URL.createObjectURL(new Blob([data], { type })), type);
      show("keep_picture", h("img", { src, alt: name }), anyway);
    },
    async pictures(names, buffers, note) {
      const figure = async (name, at) => {
        const src = await asPng(URL.createObjectURL(new Blob([buffers[at]], { type: PICTURES.png })), PICTURES.png);
        const save = EMBEDDED.test(navigator.userAgent) ? null : button("plain", "download", () => saveFile(name, buffers[at]));
        return h("figure", {}, save, h("img", { src, alt: name }));
      };
      const figures = await Promise.all(names.map(figure));
      const dialog = show("keep_pictures", h("div", { class: "gin-pictures" }, note ? h("p", { class: "gin-muted" }, note) : null, figures));
      dialog.classList.add("is-wide");
      dialog.querySelector(".gin-dialog-buttons button").focus({ preventScroll: true });
      dialog.scrollTop = 0;
    },
  };
}
