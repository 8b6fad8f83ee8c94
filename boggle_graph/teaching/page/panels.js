// The panels made of text: the sentence, the stack or queue, the pseudocode, and the counters.

// The least height of a row of the stack or queue, in pixels on a laptop.
const HOLDER_ROW = 24;
// The fewest and the most rows that a panel shows.
const [FEWEST_ROWS, MOST_ROWS] = [3, 16];

function showSentence(board, replay, { time, kind, cells, prefix }) {
  const bold = (text) => html("b", {}, text);
  const names = {
    prefix: () => bold(pathText(tileReadings(board, replay, { cells, prefix }))),
    word: () => bold(replay.spellings[prefix]),
    first: () => bold(board.labels[cells[0]]),
    tile: () => bold(board.labels[cells.at(-1)]),
    words_start: () => counted(replay.wordsUnder(prefix, time), "word starts", "words start"),
  };
  // After splitting at the braces, the items at odd indexes are the names of fields.
  const pieces = (time ? replay.lesson.why[kind] : replay.lesson.idea).split(/[{}]/);
  const parts = pieces.map((piece, i) => (i % 2 ? names[piece]() : piece));
  if (time === replay.length && replay.complete) {
    const lost = replay.timesOf.lose.length;
    parts.push(` The search is ${lost ? `over, and it lost ${counted(lost, "word")}` : "complete"}.`);
  }
  byId("sentence").replaceChildren(...parts);
  byId("kind").replaceChildren(...(time ? kindLabel(kind) : ["The idea"]));
  byId("why").style.setProperty("--kind", `var(--${time ? kind : "stop"})`);
}

/** Paths differ mostly at their ends, so the style sheet cuts a long row at its start. */
function holderRow(readings, remark, attributes = {}) {
  const text = pathText(readings);
  const name = html("b", { dir: "auto", title: text }, html("span", {}, text));
  return html("li", attributes, name, html("small", { title: remark }, remark));
}

/** Show `count` rows, or the first and last of them and how many lie between. */
function showRows(replay, { height, unit, isEnlarged }, count, rowAt) {
  const fitting = Math.floor(height / unit / HOLDER_ROW / (isEnlarged ? 2 : 1));
  const most = Math.max(FEWEST_ROWS, Math.min(fitting, replay.largest.at(-1), MOST_ROWS));
  const last = Math.floor(most / 3);
  const range = (start, stop) => Array.from({ length: stop - start }, (_, i) => rowAt(start + i));
  const gap = html("li", { class: "aside" }, `${withCommas(count - most + 1)} more`);
  const rows = count > most
    ? [...range(0, most - last - 1), gap, ...range(count - last, count)]
    : range(0, count);
  byId("holder").style.setProperty("--rows", most);
  byId("holder").replaceChildren(...(count ? rows : [html("li", { class: "aside" }, "empty")]));
}

function showStack(replay, step, room) {
  const { board } = data;
  const { kind, cells } = step;
  const readings = tileReadings(board, replay, step);
  const beginnings = lineage(replay.paths, step.path);
  const branch = replay.tree.branch(step.time);
  const isTaken = !TENTATIVE.has(kind);
  const depth = kind === "pair" ? 0 : Math.max(0, cells.length - (isTaken ? 0 : 1));
  // Do not list the untried tiles for "all-pairs", because networkx does not report them, or in a
  // quiz, where they would give the answer away.
  const showsUntried = replay.strategy !== "all-pairs" && !data.quiz;

  function untried(length) {
    const held = cells.slice(0, length);
    const others = board.neighbours[held.at(-1)];
    // A wildcard is tried once for each letter, so the tile being tried may come again.
    const comesAgain = branch[length]?.comesAgain;
    return others
      .slice(others.indexOf(cells[length]) + (comesAgain ? 0 : 1))
      .filter((cell) => !replay.obstacle(beginnings[length - 1], held, cell))
      .map((cell) => board.labels[cell]);
  }

  showRows(replay, room, depth, (i) => {
    const length = depth - i;
    const remark = showsUntried ? untried(length).join(" ") || "none" : "";
    const look = i ? {} : lit(isTaken ? kind : "enter");
    return holderRow(readings.slice(0, length), remark, look);
  });
  byId("holder-note").textContent = showsUntried ? `${TILE}s left to try` : "";
}

function showQueue(replay, { time }, room) {
  const front = replay.count("enter", time);
  const size = replay.count("enqueue", time) - front;
  showRows(replay, room, size, (i) => {
    const joined = replay.timesOf.enqueue[front + i];
    const readings = tileReadings(data.board, replay, replay.step(joined));
    const remark = i === 0 ? "front" : i === size - 1 ? "back" : "";
    return holderRow(readings, remark, joined === time ? lit("enqueue") : {});
  });
  byId("holder-note").textContent = `${counted(size, data.is_traversal ? "node" : "path")} waiting`;
}

function showCode(replay, { kind }) {
  // For a lost word, mark the line of pseudocode that refused its tile.
  const cause = kind === "lose" ? "refuse" : kind;
  const lines = replay.lesson.code.map(([text, makes]) =>
    html("li", makes === cause ? { ...lit(kind), "aria-current": "step" } : {}, text),
  );
  byId("code").style.setProperty("--rows", lines.length);
  byId("code").replaceChildren(...lines);
}

function showCounters(replay, { time }) {
  byId("entered").textContent = withCommas(replay.count("enter", time));
  byId("pruned").textContent = withCommas(replay.pruned(time));
  byId("matches").textContent = withCommas(replay.count("match", time));
  byId("largest").textContent = withCommas(replay.largest[time]);
}

/** The counters of every strategy at its last step. */
function showWork(replays, chosen) {
  const rows = replays.map((replay) => {
    const { timesOf, length, largest } = replay;
    const totals = [timesOf.enter.length, replay.pruned(length), timesOf.match.length];
    const cells = [...totals, largest.at(-1)].map((total) =>
      html("td", {}, withCommas(total) + (replay.complete ? "" : "+")),
    );
    const name = html("th", { scope: "row" }, replay.strategy);
    return html("tr", { "aria-current": replay === chosen }, name, ...cells);
  });
  byId("work-rows").replaceChildren(...rows);
  byId("work-note").textContent = replays.every((each) => each.complete) ? "" : "+ = cut short";
  byId("work").hidden = replays.length === 1 || data.quiz;
}
