// The strategy and the step in the page's address, as #strategy=bfs&step=12.

// Browsers refuse to rewrite the address more often than this, in milliseconds.
const ADDRESS_DELAY = 350;
// A page inside a notebook has no address of its own.
const hasAddress = location.protocol !== "about:";
let addressTimer = null;
let pendingAddress = null;

function readAddress(url) {
  const fields = new URLSearchParams(new URL(url).hash.slice(1));
  return { strategy: fields.get("strategy"), time: parseInt(fields.get("step")) || 0 };
}

/** `state` is kept over a reload too, but is not part of the link. */
function writeAddress({ strategy, time }, state) {
  if (!hasAddress) return;
  pendingAddress = [state, "", `#${new URLSearchParams({ strategy, step: time })}`];
  if (addressTimer === null) flushAddress();
}

function flushAddress() {
  addressTimer = pendingAddress && setTimeout(flushAddress, ADDRESS_DELAY);
  if (pendingAddress) history.replaceState(...pendingAddress);
  pendingAddress = null;
}
