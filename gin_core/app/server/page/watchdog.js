// Lifts the loading screen, says when the kernel or the server has gone, and frees the kernel on leaving.
// It stands apart from the widgets because it has to work when they do not.
(() => {
  if (window.ginTooOld) return;

  const STALLED_MS = 45000;
  const HEARTBEAT_MS = 2000;
  const ANSWER_MS = 10000;
  const MISSES_ALLOWED = 1;

  const page = JSON.parse(document.getElementById("gin-page").textContent);
  const dialog = document.getElementById("gin-trouble");
  const button = dialog.querySelector("button");
  let showing = null;
  let misses = 0;

  const text = (name) => page.text[document.documentElement.lang.slice(0, 2)][name];

  function show(trouble, sentence = text(trouble)) {
    showing = trouble;
    dialog.dataset.trouble = trouble;
    dialog.querySelector("h2").textContent = text(`${trouble}_title`);
    dialog.querySelector("p").textContent = sentence;
    button.textContent = text(trouble === "notice" ? "dismiss" : "reconnect");
    if (!dialog.open) dialog.showModal();
  }

  function clear(trouble) {
    if (showing !== trouble) return;
    showing = null;
    dialog.close();
  }

  // Voila's own address for freeing this page's kernel; null until the server has started one.
  function kernelUrl() {
    try {
      const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
      return `${config.baseUrl}voila/api/shutdown/${config.kernelId}`;
    } catch {
      return null;
    }
  }

  async function ask(url) {
    try {
      const answer = await fetch(url, { signal: AbortSignal.timeout(ANSWER_MS) });
      return answer.ok && (await answer.json()).running ? "running" : "lost";
    } catch {
      return "offline";
    }
  }

  async function heartbeat() {
    const url = kernelUrl();
    const state = url ? await ask(url) : "running";
    misses = state === "offline" ? misses + 1 : 0;
    if (state === "running") clear("offline");
    else if (state === "lost" || misses > MISSES_ALLOWED) show(state);
    // Even after a loss: a server that is stopping ends its kernels first.
    setTimeout(heartbeat, HEARTBEAT_MS);
  }

  button.addEventListener("click", async () => {
    if (showing === "notice") clear("notice");
    // Reloading with no server would swap this explanation for the browser's error page.
    else if (showing === "offline" && (await ask(kernelUrl())) === "offline") show("offline", text("still_offline"));
    else location.reload();
  });

  const stalled = setTimeout(() => showing || show("stalled"), STALLED_MS);
  const loading = new MutationObserver(() => {
    if (!document.querySelector('#rendered_cells [data-zone="hand"], #rendered_cells .gin-invitation, #rendered_cells [role="alert"]:not(:empty)')) return;
    // The table is drawn first, whichever screen the address names.
    const named = CSS.escape(location.hash.slice(1).split("/")[0]);
    if (document.querySelector(`.is-nav [data-option="${named}"][aria-pressed="false"]`)) return;
    loading.disconnect();
    clearTimeout(stalled);
    clear("stalled");
    document.getElementById("gin-loading").remove();
    if (page.notice) show("notice", page.notice);
  });
  loading.observe(document.body, { childList: true, subtree: true });

  const retitle = () => (document.title = [document.documentElement.dataset.ginNews, text("title")].filter(Boolean).join(" · "));
  new MutationObserver(retitle).observe(document.documentElement, { attributeFilter: ["lang", "data-gin-news"] });

  // Voila frees the kernel on `beforeunload`, which phones and pages that never finished loading do not get.
  addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    if (kernelUrl()) navigator.sendBeacon(kernelUrl(), form);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  setTimeout(heartbeat, HEARTBEAT_MS);
})();
