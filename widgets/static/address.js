// The screen's address is the part after "#", so the path and a sharing token stay as they are.

export const address = () => location.hash.slice(1);

/** Give each screen shown an entry in the browser's history, and tell the kernel of Back and Forward. */
export function keepAddress(model, signal) {
  let known = address();
  let told = null;
  model.on("change:address", () => {
    const { place, answering } = model.get("address");
    // "hashchange" comes a moment late, and the address that the person went to must still be there for it.
    if (place === address() || known !== address()) return;
    const url = location.pathname + location.search + (place && `#${place}`);
    if (answering === null) history.pushState(null, "", url);
    // An address that leads elsewhere is corrected, unless the person has already gone on from it.
    else if (answering === address() || answering === told) history.replaceState(null, "", url);
    known = address();
  });
  const tell = () => {
    known = told = address();
    model.send({ type: "address", address: told });
  };
  window.addEventListener("hashchange", tell, { signal });
}
