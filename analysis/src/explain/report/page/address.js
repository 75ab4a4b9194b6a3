/* global clearTimeout, history, location, performance, setTimeout, URLSearchParams */
// The reader's view lives in the page's address, so that a reload or a copied link keeps it.

/** Browsers refuse more frequent changes of the address. */
const ADDRESS_EVERY_MS = 100;
const address = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
let addressWritten = -Infinity;
let addressTimer;

/**
 * @param {string} name
 * @returns {?string}
 */
export function recall(name) {
  return address.get(name);
}

/** @param {Record<string, string | number | undefined>} values */
export function remember(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) address.delete(name);
    else address.set(name, String(value));
  }
  const write = () => {
    addressWritten = performance.now();
    history.replaceState(null, "", `#${address}`);
  };
  clearTimeout(addressTimer);
  const wait = addressWritten + ADDRESS_EVERY_MS - performance.now();
  addressTimer = setTimeout(write, wait);
}
