// What the browser keeps between visits: the game to resume, and the player's name.
// A tab's own copy comes first, so that two tabs each resume their own game.

const PREFIX = "boggle-graph:";

export function recall(key) {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(PREFIX + key, value);
  } catch {
    // With storage blocked the game still works, but a reload cannot resume it.
  }
}
