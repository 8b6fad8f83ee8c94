// Talking to the server. A failure is an Error with a sentence for the player, and a `code`.

const PATIENCE_MS = 20000;
const RETRY_MS = 3000;

export const classCode = location.pathname.match(/^\/class\/([^/]+)/)?.[1].toLowerCase();

async function call(path, options, patienceMs = PATIENCE_MS) {
  let response, reply;
  try {
    const signal = AbortSignal.timeout(patienceMs);
    response = await fetch(`/api/${path}`, { ...options, signal });
    reply = await response.json();
  } catch {
    throw Object.assign(new Error("The server is not answering."), { code: "no-answer" });
  }
  if (!response.ok) {
    throw Object.assign(new Error(reply.message), { code: reply.error, savedAs: reply.saved_as });
  }
  return reply;
}

export function get(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return call(`${path}?${query}`.replace(/\?$/, ""));
}

export function post(path, body = {}, patienceMs = PATIENCE_MS) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) }, patienceMs);
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Whether the server or its database is down, so that trying again later may work. */
export const isOutage = (error) => ["database-down", "no-answer"].includes(error.code);

/** Call `onBack` when the server and its database work again, if `matters()` is still true. */
export async function afterOutage(matters, onBack) {
  do {
    await pause(RETRY_MS);
  } while (matters() && (await get("leaderboard").then(() => false, isOutage)));
  if (matters()) onBack();
}
