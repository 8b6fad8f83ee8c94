// Keeping a view in the page's address, after the #, so that it survives a reload and can be sent.

// Browsers allow a burst of changes to the address, and then one in this many milliseconds.
const ADDRESS_BURST = 20;
const ADDRESS_DELAY = 400;
// A page inside a notebook has no address of its own.
const hasAddress = location.protocol !== "about:";
let addressTimer = null;
let addressBusyUntil = 0;

export const addressFields = (url) => new URLSearchParams(new URL(url).hash.slice(1));

/** `fields` are as for URLSearchParams. `state` survives a reload too, but is not in the link. */
export function writeAddress(fields, state = null) {
  if (!hasAddress) return;
  const url = new URL(location.href);
  url.hash = new URLSearchParams(fields);
  function write() {
    addressBusyUntil = Math.max(addressBusyUntil, performance.now()) + ADDRESS_DELAY;
    try {
      history.replaceState(state, "", url);
    } catch {
      // A page in a sandboxed frame may not be allowed to change its address. It works without
      // that.
    }
  }
  clearTimeout(addressTimer);
  const wait = addressBusyUntil - ADDRESS_BURST * ADDRESS_DELAY - performance.now();
  if (wait > 0) addressTimer = setTimeout(write, wait);
  else write();
}
