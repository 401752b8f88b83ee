// The screen's address is the part after "#", so the path and a sharing token stay as they are.

export const address = () => location.hash.slice(1);

/** Give each screen shown an entry in the browser's history, and tell the kernel of Back and Forward. */
export function keepAddress(model, signal) {
  model.on("change:address", () => {
    const { place, answering } = model.get("address");
    if (place === address()) return;
    const url = location.pathname + location.search + (place && `#${place}`);
    if (answering === null) history.pushState(null, "", url);
    // An address that leads elsewhere is corrected, unless the person has already gone on from it.
    else if (answering === address()) history.replaceState(null, "", url);
  });
  window.addEventListener("hashchange", () => model.send({ type: "address", address: address() }), { signal });
}
