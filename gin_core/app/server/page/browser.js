// Tells a browser that is too old for the app so, in every language, and sets `window.ginTooOld`.
// It has to run in that browser, so it keeps to ES5 and styles its own words.
(function () {
  function canDrawTheTable() {
    if (!(window.CSS && CSS.supports && window.AbortSignal && AbortSignal.timeout && window.HTMLDialogElement)) return false;
    return CSS.supports("container-type", "inline-size") && CSS.supports("selector(:has(a))");
  }
  if (canDrawTheTable()) return;
  window.ginTooOld = true;

  var page = JSON.parse(document.getElementById("gin-page").textContent);
  var screen = document.getElementById("gin-loading");

  function add(parent, tag, style, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.style.cssText = style;
    element.textContent = text;
    return element;
  }

  function explain(lang) {
    var part = add(screen, "div", "max-width: 30em; margin: 40px auto", "");
    part.lang = lang;
    add(part, "h2", "margin: 0; font-size: 24px; line-height: 1.4", page.text[lang].too_old_title);
    add(part, "p", "margin: 12px 0", page.text[lang].too_old);
    add(part, "p", "margin: 12px 0", page.text[lang].too_old_needs);
  }

  screen.textContent = "";
  screen.setAttribute("role", "alert");
  screen.style.cssText =
    "display: block; position: fixed; top: 0; right: 0; bottom: 0; left: 0; overflow: auto; padding: 0 24px;" +
    "background: #175a43; font-size: 17px; text-align: left";
  explain(page.lang);
  for (var lang in page.text) if (lang !== page.lang) explain(lang);
})();
