// Talking to the server. A failure is an Error with a sentence for the player, and a `code`.

const PATIENCE_MS = 20000;

export const classCode = location.pathname.match(/^\/class\/([^/]+)/)?.[1].toLowerCase();

async function call(path, options) {
  let response, reply;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    response = await fetch(`/api/${path}`, { ...options, signal });
    reply = await response.json();
  } catch {
    throw Object.assign(new Error("The server is not answering."), { code: "no-answer" });
  }
  if (!response.ok) throw Object.assign(new Error(reply.message), { code: reply.error });
  return reply;
}

export function get(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return call(`${path}?${query}`.replace(/\?$/, ""));
}

export const post = (path, body = {}) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
