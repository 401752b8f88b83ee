/** Copy from a field made for the purpose. Only this works without HTTPS, as on a page shared with a class. */
function copyBySelecting(text) {
  const focused = document.activeElement;
  // Read-only and 16 px, or a phone would raise its keyboard and zoom in.
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position: fixed; top: 0; opacity: 0; font-size: 16px";
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}

/** Put text on the clipboard, and say whether it got there. Safari allows that only from within a click. */
export async function copy(text) {
  if (copyBySelecting(text)) return true;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
