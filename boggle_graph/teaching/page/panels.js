// The panels made of text: the sentence, the stack or queue, the pseudocode, counters and words.

const HOLDER_ROWS = 9;
const RECENT_WORDS = 120;

function showSentence(board, replay, { time, kind, cells, prefix }, symbolOf) {
  const bold = (text) => html("b", {}, text);
  const names = {
    prefix: () => bold(replay.letters(prefix).join("")),
    word: () => bold(replay.spellings[prefix]),
    first: () => bold(board.labels[cells[0]]),
    tile: () => bold(board.labels[cells.at(-1)]),
    words_start: () => counted(replay.wordsUnder(prefix, time), "word starts", "words start"),
  };
  // Splitting at the braces leaves the names at the odd places.
  const pieces = (time ? replay.lesson.why[kind] : replay.lesson.idea).split(/[{}]/);
  const parts = pieces.map((piece, i) => (i % 2 ? names[piece]() : piece));
  if (time === replay.length && replay.complete) parts.push(" The search is complete.");
  byId("sentence").replaceChildren(...parts);
  byId("kind").replaceChildren(...(time ? [symbol(symbolOf[kind]), kind] : ["The idea"]));
  byId("why").style.setProperty("--kind", `var(--${time ? kind : "stop"})`);
}

function symbol(text) {
  return html("span", { class: "symbol", "aria-hidden": true }, text);
}

function holderRow(name, remark, attributes = {}) {
  return html("li", attributes, html("b", {}, name), html("span", {}, remark));
}

/** Show `count` rows, or the first and last of them and how many lie between. */
function showRows(count, rowAt) {
  const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => rowAt(start + i));
  const gap = html("li", { class: "aside" }, `${withCommas(count - HOLDER_ROWS + 1)} more`);
  const rows = count > HOLDER_ROWS
    ? [...range(0, HOLDER_ROWS - 4), gap, ...range(count - 3, count)]
    : range(0, count);
  byId("holder").replaceChildren(...(count ? rows : [html("li", { class: "aside" }, "empty")]));
}

function showStack(data, replay, step) {
  const { board } = data;
  const { kind, cells } = step;
  const readings = tileReadings(board, replay, step);
  const beginnings = lineage(replay.paths, step.path);
  const isTaken = !TENTATIVE.has(kind);
  const depth = kind === "pair" ? 0 : Math.max(0, cells.length - (isTaken ? 0 : 1));
  // networkx does not say which tiles it has left to try.
  const knowsUntried = replay.strategy !== "all-pairs";

  function untried(length) {
    const held = cells.slice(0, length);
    const others = board.neighbours[held.at(-1)];
    const letters = held.reduce((sum, cell) => sum + board.lengths[cell], 0);
    const lettersLeft = replay.lesson.uses_trie ? Infinity : data.longest_word - letters;
    const isRefused = kind === "prune" && length === depth;
    // A wildcard is entered once for each letter, so the tile being tried may come again.
    const comesAgain = !isRefused && replay.comesAgain(beginnings[length], step.time);
    return others
      .slice(others.indexOf(cells[length]) + (comesAgain ? 0 : 1))
      .filter((cell) => !held.includes(cell) && board.lengths[cell] <= lettersLeft)
      .map((cell) => board.labels[cell]);
  }

  showRows(depth, (i) => {
    const length = depth - i;
    const remark = knowsUntried ? untried(length).join(" ") || "none" : "";
    const look = i ? {} : lit(isTaken ? kind : "enter");
    return holderRow(readings.slice(0, length).join(""), remark, look);
  });
  byId("holder-note").textContent = knowsUntried ? "tiles left to try" : "";
}

function showQueue(replay, { time }) {
  const front = replay.count("enter", time);
  const size = replay.count("enqueue", time) - front;
  showRows(size, (i) => {
    const joined = replay.timesOf.enqueue[front + i];
    const text = replay.letters(replay.step(joined).prefix).join("");
    const remark = i === 0 ? "front" : i === size - 1 ? "back" : "";
    return holderRow(text, remark, joined === time ? lit("enqueue") : {});
  });
  byId("holder-note").textContent = `${counted(size, "path", "paths")} waiting`;
}

function showCode(replay, { kind }) {
  const lines = replay.lesson.code.map(([text, makes]) =>
    html("li", makes === kind ? { ...lit(kind), "aria-current": "step" } : {}, text),
  );
  byId("code").replaceChildren(...lines);
}

function showCounters(replay, { time }) {
  byId("entered").textContent = withCommas(replay.count("enter", time));
  byId("pruned").textContent = withCommas(replay.count("prune", time));
  byId("matches").textContent = withCommas(replay.count("match", time));
  byId("largest").textContent = withCommas(replay.largest[time]);
}

/** The counters of every strategy at its last step. */
function showWork(replays, chosen) {
  const rows = replays.map((replay) => {
    const totals = ["enter", "prune", "match"].map((kind) => replay.timesOf[kind].length);
    const cells = [...totals, replay.largest.at(-1)].map((total) =>
      html("td", {}, withCommas(total) + (replay.complete ? "" : "+")),
    );
    const name = html("th", { scope: "row" }, replay.strategy);
    return html("tr", { "aria-current": replay === chosen }, name, ...cells);
  });
  byId("work-rows").replaceChildren(...rows);
  byId("work-note").textContent = replays.every((each) => each.complete) ? "" : "+ = cut short";
  byId("work").hidden = replays.length === 1;
}

/** The words found so far, newest first. Only the newest unless `all`, to keep scrubbing quick. */
function showWords(replay, { time, kind, prefix }, all = false) {
  const found = [];
  for (const entry of replay.matchTimes) {
    if (entry[1][0] > time) break;
    found.push(entry);
  }
  const shown = found.slice(all ? 0 : -RECENT_WORDS).reverse();
  const chips = shown.map(([word, times]) => {
    const paths = countUpTo(times, time);
    const look = kind === "match" && word === prefix ? { class: "lit" } : {};
    const chip = html("button", { ...look, "data-time": times[0] }, replay.spellings[word]);
    if (paths > 1) chip.append(html("small", {}, `×${withCommas(paths)}`));
    return chip;
  });
  if (shown.length < found.length) {
    const label = `show ${withCommas(found.length - shown.length)} earlier`;
    chips.push(html("button", { id: "all-words" }, label));
  }
  byId("words").replaceChildren(...chips);
  byId("words-note").textContent = found.length
    ? `${counted(found.length, "word", "words")}, newest first`
    : "none yet";
}
