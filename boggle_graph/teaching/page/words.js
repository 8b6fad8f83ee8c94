// The panel of words. It lists those found or lost so far. With text in the search box, it lists
// the matching words of the whole trace.

const RECENT_WORDS = 120;

/** The words that contain the text. An equal word comes first, then those that start with it. */
function wordsHolding(replay, text) {
  const key = (word) => (word.key ??= plainText(word.spelling));
  const rank = (word) => (key(word) === text ? 0 : key(word).startsWith(text) ? 1 : 2);
  return replay.words.filter((word) => key(word).includes(text)).sort((a, b) => rank(a) - rank(b));
}

function wordChip({ kind, prefix, spelling, times }, step) {
  const paths = countUpTo(times, step.time);
  const isCurrent = step.kind === kind && step.prefix === prefix;
  const classes = `${kind} ${isCurrent ? "lit" : ""} ${paths ? "" : "later"}`;
  const chip = html("button", { class: classes, "data-time": times[0] }, spelling);
  const when = `at step ${withCommas(times[0])}`;
  if (kind === "lose") chip.append(html("small", {}, `lost ${when}`));
  else if (!paths) chip.append(html("small", {}, when));
  else if (paths > 1) chip.append(html("small", {}, `×${withCommas(paths)}`));
  return chip;
}

/**
 * The words of a short list that are not found yet. If the search has no trie, the reader needs
 * them to answer the quiz.
 */
function soughtChips(replay, shown) {
  if (!replay.is_whole_trie) return [];
  const isLeft = (node) => replay.endsWord(node, 0) && !shown.some(({ prefix }) => prefix === node);
  const left = [...replay.prefixes.parent.keys()].filter(isLeft);
  // Sort them, or their order would tell the reader which word is found next.
  const texts = left.map((node) => replay.letters(node).join("")).sort();
  const chips = texts.map((text) => html("span", { class: "later" }, text));
  return chips.length ? [html("small", {}, "Looking for"), ...chips] : [];
}

function wordsNote(replay, time, sought, count) {
  if (sought) return `${withCommas(count)} of ${counted(replay.words.length, "word")} in the trace`;
  const lost = replay.count("lose", time);
  const found = `${counted(count - lost, "word")}${lost ? `, ${withCommas(lost)} lost` : ""}`;
  return count ? found : "none yet";
}

/** A traversal finds no words, so the panel lists its visited set instead. */
function showVisited(replay, { time }) {
  const times = replay.timesOf[replay.markingKind];
  const chips = replay.visitedCells(time).map((cell, i) => {
    const look = times[i] === time ? lit(replay.markingKind) : {};
    return html("button", { ...look, "data-time": times[i] }, data.board.labels[cell]);
  });
  showChips(chips.reverse());
  byId("words-note").textContent = `${counted(chips.length, "node")}, newest first`;
}

function showChips(chips) {
  const focused = byId("words").querySelector(":focus")?.dataset.time;
  byId("words").replaceChildren(...chips);
  if (focused) chips.find((chip) => chip.dataset.time === focused)?.focus();
}

/** Unless `all` is set, show only the first few words, so that dragging the slider stays quick. */
function showWords(replay, step, all = false) {
  const sought = plainText(byId("find").value.trim());
  const words = sought
    ? wordsHolding(replay, sought)
    : replay.words.filter(({ times }) => times[0] <= step.time).reverse();
  const chips = (all ? words : words.slice(0, RECENT_WORDS)).map((word) => wordChip(word, step));
  if (chips.length < words.length) {
    const label = `show ${withCommas(words.length - chips.length)} ${sought ? "more" : "earlier"}`;
    chips.push(html("button", { id: "all-words" }, label));
  }
  if (data.quiz) chips.push(...soughtChips(replay, words));
  showChips(chips);
  byId("words-note").textContent = wordsNote(replay, step.time, sought, words.length);
}
