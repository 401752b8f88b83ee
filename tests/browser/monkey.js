// Picks a control that a person could reach now, brings it into view, and says where it is.
([dice, within]) => {
  const CONTROLS = "button, a.gin-guide, summary, select, textarea, input:not([type=file]), label:has(> input[type=checkbox])";
  const root = document.querySelector("dialog[open]") ?? document.querySelector(within);
  // A menu can be shown a moment before its options come.
  const isEmpty = (each) => each.matches("select") && !each.querySelector("option:enabled");
  const controls = [...root.querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility() && !isEmpty(each));
  if (!controls.length) return null;

  // All cards count as one control, or they would take most of the presses.
  const nameOf = ({ dataset, textContent, tagName }) =>
    dataset.card ? "card" : (dataset.key ?? (textContent.trim() || tagName));
  const presses = (window.monkeyPresses ??= {});
  const names = [...new Set(controls.map(nameOf))];
  const pick = (items) => items[Math.floor(dice.pop() * items.length)];
  const [name] = [pick(names), pick(names), pick(names)].sort((a, b) => (presses[a] ?? 0) - (presses[b] ?? 0));
  presses[name] = (presses[name] ?? 0) + 1;

  const control = pick(controls.filter((each) => nameOf(each) === name));
  control.scrollIntoView({ block: "center", inline: "center" });
  if (control.matches("select")) {
    // The mouse cannot reach into the browser's own list.
    control.selectedIndex = pick([...control.options].filter((each) => !each.disabled)).index;
    control.dispatchEvent(new Event("change"));
    return { name, chosen: true };
  }
  const { x, y, width, height } = control.getBoundingClientRect();
  const takesText = control.matches("textarea, input:not([type=checkbox])");
  return { name, takesText, x: x + Math.min(width / 2, 12), y: y + height / 2 };
};
