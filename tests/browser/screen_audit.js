// What a picky reader would notice in the tutor's own elements. Returns a list of sentences; none is a pass.
async ({ lang, withAxe }) => {
  const SLACK = 2;
  const CHINESE = /[\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e]+/;
  const ENGLISH = /[A-Za-z][a-z]{2,}/;
  const BROKEN = /\ufffd|\{\w+[}:]|\b(undefined|NaN|nan|null|Traceback)\b|\[object /;
  // Names that are the same in both languages.
  const SHARED = /gin-tutor( \w+)?|share-\w+\.\w+|\.png|Gin|English|JupyterLab|Enter|Esc|Shift|Tab|中文/g;

  const found = new Set();
  const report = (kind, text) => found.add(`${kind}: ${text.trim().slice(0, 70)}`);
  const shown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const roots = [...document.querySelectorAll(".gin:not(.gin *)")].filter(shown);

  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });

  function checkWords(text, element) {
    if (BROKEN.test(text)) report("broken text", text);
    const marked = element.closest(".gin [lang], code, pre, kbd, textarea");
    if (marked && !marked.lang.startsWith(lang)) return;
    if ((lang === "zh" ? ENGLISH : CHINESE).test(text.replace(SHARED, ""))) report("stray language", text);
  }

  function checkRoom(node, root) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    // A line's box is taller than its letters.
    const slack = SLACK + parseFloat(getComputedStyle(node.parentElement).fontSize) / 3;
    for (let box = node.parentElement; box !== root.parentElement; box = box.parentElement) {
      const style = getComputedStyle(box);
      const room = box.getBoundingClientRect();
      const meantForScreenReaders = style.overflowX !== "visible" && room.width <= 1;
      const meantToScroll = /auto|scroll/.test(style.overflow) && box.matches("[tabindex], .gin-scroll");
      if (meantForScreenReaders || meantToScroll || style.position === "fixed") return;
      if (style.overflowX === "visible" && box !== root) continue;
      const across = text.left < room.left - SLACK || text.right > room.right + SLACK;
      const down = text.top < room.top - slack || text.bottom > room.bottom + slack;
      if (across || (down && style.overflowY === "hidden")) return report("clipped", node.data);
    }
  }

  /** The parts of a text's lines that can be seen. Cards and floating boxes cover things on purpose. */
  function linesOf(node) {
    if (node.parentElement.closest("[data-card], svg, dialog")) return [];
    const range = document.createRange();
    range.selectNodeContents(node);
    const whole = [...range.getClientRects()];
    let lines = whole;
    for (let box = node.parentElement; box; box = box.parentElement) {
      const { position, overflow } = getComputedStyle(box);
      if (position === "fixed" || position === "sticky") return [];
      if (overflow !== "visible") lines = lines.map((line) => common(line, box.getBoundingClientRect()));
    }
    return lines.map(({ left, right, top, bottom }, at) => ({ left, right, top, bottom, height: whole[at].height, text: node.data }));
  }

  function checkOverlaps(lines) {
    lines.forEach((line, index) => {
      for (const other of lines.slice(0, index)) {
        const { left, right, top, bottom } = common(line, other);
        const deep = bottom - top > Math.max(2 * SLACK, line.height / 2);
        if (deep && right - left > 2 * SLACK) report("overlap", `${other.text.slice(0, 30)} | ${line.text}`);
      }
    });
  }

  function checkGlyphs(text, font) {
    const pen = new OffscreenCanvas(32, 32).getContext("2d", { willReadFrequently: true });
    const ink = (character) => {
      pen.clearRect(0, 0, 32, 32);
      pen.font = `24px ${font}`;
      pen.fillText(character, 2, 26);
      return pen.getImageData(0, 0, 32, 32).data.join();
    };
    const missing = ink("\u0378"); // Unassigned, so that no font has it.
    const lacks = ((window.ginLacks ??= {})[font] ??= {}); // Drawing is slow, and screens share most characters.
    for (const each of new Set(text.match(/[^\s\x00-\x7f]/gu))) {
      if ((lacks[each] ??= ink(each) === missing)) report("no glyph", each);
    }
  }

  for (const root of roots) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const lines = [];
    for (let node; (node = texts.nextNode()); ) {
      if (!node.data.trim() || !shown(node.parentElement)) continue;
      checkWords(node.data, node.parentElement);
      checkRoom(node, root);
      lines.push(...linesOf(node));
    }
    checkOverlaps(lines);
    for (const name of ["aria-label", "title", "alt", "placeholder"]) {
      for (const element of root.querySelectorAll(`[${name}]`)) {
        if (shown(element)) checkWords(element.getAttribute(name), element);
      }
    }
    checkGlyphs(root.innerText, getComputedStyle(root).fontFamily);
  }

  if (document.documentElement.scrollWidth > innerWidth) report("overflow", "the page scrolls sideways");
  if (!roots.length) return ["nothing of ours is on the page"];
  if (!withAxe) return [...found];
  const { violations } = await axe.run({ include: roots }, { resultTypes: ["violations"] });
  for (const { id, nodes } of violations) {
    const grave = nodes.filter(({ impact }) => impact === "serious" || impact === "critical");
    for (const { html } of grave.slice(0, 3)) found.add(`axe ${id}: ${html.slice(0, 160)}`);
  }
  return [...found];
};
