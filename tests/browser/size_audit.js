// What is too small to read or to tap on a phone. Returns a list of sentences; none is a pass.
() => {
  const [TEXT, FIELD, CONTROL] = [14, 16, 44];
  const FIELDS = 'select, textarea, input:not([type="checkbox"], [type="range"], [type="file"])';
  // Eleven cards share the width of one hand, so test_table.py holds them to a measure of their own.
  const CONTROLS = `button:not(.gin-hand *), summary, input[type="range"], label:has([type="checkbox"]), ${FIELDS}`;

  const found = new Set();
  const report = (kind, size, element) => found.add(`${kind}: ${size} px, ${element.outerHTML.slice(0, 130)}`);
  for (const element of document.querySelectorAll(".gin *")) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    // A size of 0 leaves an icon's name to screen readers.
    if (hasText && size > 0 && size < TEXT) report("small text", size, element);
    if (element.matches(FIELDS) && size < FIELD) report("small field", size, element);
    const { width, height } = element.getBoundingClientRect();
    const side = Math.round(Math.min(width, height));
    if (element.matches(CONTROLS) && side < CONTROL) report("small control", side, element);
    if (element.matches("button:not(.gin-card, .gin-stack)") && element.scrollWidth > width + 2) report("spills", width, element);
  }
  return [...found];
};
