// What anywidget needs in place before its first widget starts, which is earlier than any widget's own code runs.
// The app's page includes this file, and JupyterLab loads it as the extension that package.json describes.
(() => {
  // Missing before Safari 17.4, Chromium 116 and Firefox 124.
  AbortSignal.any ??= (signals) => {
    const either = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) either.abort(signal.reason);
      else signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
    }
    return either.signal;
  };

  // anywidget gives up for good on a widget that takes 2 s to start, as one may on a slow or busy machine.
  // Other extensions keep the timeouts that they ask for.
  const ANYWIDGET_MS = 2000;
  const PATIENT_MS = 600000;
  const timeout = AbortSignal.timeout?.bind(AbortSignal);
  const fromAnywidget = () => new Error().stack.includes("/anywidget/");
  if (timeout) AbortSignal.timeout = (ms) => timeout(ms === ANYWIDGET_MS && fromAnywidget() ? PATIENT_MS : ms);

  // JupyterLab expects a federated module of each extension. This one has no plugins.
  (window._JUPYTERLAB ??= {})["gin-tutor"] = { init() {}, get: async () => () => [] };
})();
