// The player's buttons, keys and timer. They all change the step by calling `goTo(time)`.

// A graph of up to this many nodes is always shown whole.
const MOST_WHOLE = 30;

const replays = data.runs.map((run) => new Replay(run, data.legend));
const quizzes = new Map(data.quiz ? replays.map((each) => [each, new Quiz(each)]) : []);
const boardView = new PathBoard(byId("board"), data.board);
const layout = new Layout(() => {
  viewport.measure();
  goTo(replay.time);
});
const hasDistinctNames =
  (data.board.extra || data.is_traversal) && new Set(data.board.labels).size === data.board.labels.length;
let replay = replays[0];
let frameRequest = null;
const viewport = new Viewport(boardView, { onView: showView, mostWhole: MOST_WHOLE });

function showView(view) {
  if (view.scale) boardView.showMarks(view.scale, view.inSight(), layout.unit);
  const marks = [data.targets && "ringed: target", replay.lesson.why.refuse && "grey: visited"];
  if (data.is_traversal) marks.push("numbers: order of entry");
  byId("board-note").textContent = [...marks, view.note].filter(Boolean).join(" · ");
}

function goTo(wanted) {
  const quiz = quizzes.get(replay);
  const last = quiz ? quiz.reached : replay.length;
  const time = (replay.time = Math.max(0, Math.min(wanted, last)));
  const step = replay.step(time);
  const offered = quiz?.isAsking ? quiz.offeredTiles() : [];
  // If all tiles have different names, the quiz's buttons are enough. Otherwise each offered tile
  // shows its number key on the board.
  const keyed = hasDistinctNames ? [] : offered;
  boardView.show(replay, step, keyed, quiz?.answerAt(time));
  viewport.follow([...offered, ...step.cells], step.kind === "pair" ? [] : pairs(step.cells));
  if (!data.is_traversal) showTrie(replay, step, layout.rooms.trie, offered);
  showTree(replay.tree, time, layout.rooms.tree);
  showSentence(data.board, replay, step);
  showCode(replay, step);
  showCounters(replay, step);
  (data.is_traversal ? showVisited : showWords)(replay, step);
  // A "lose" or "stop" step does not change the stack or queue, so show it as it was before.
  let held = time;
  while (["lose", "stop"].includes(replay.kinds[held])) held--;
  (replay.lesson.holder === "queue" ? showQueue : showStack)(replay, replay.step(held), layout.rooms.holder);
  if (quiz) {
    showQuiz(quiz, offered);
    byId("ticks").replaceChildren(ticks("prune", quiz.mistakes));
  }
  remember();

  byId("scrub").value = time;
  byId("position").textContent = positionText(time);
  byId("back").ariaDisabled = time === 0;
  byId("forward").ariaDisabled = time === last;
  byId("previous-match").ariaDisabled = previousMatch() === undefined;
  byId("next-match").ariaDisabled = nextMatch() === undefined;
}

function remember() {
  if (data.quiz) rememberQuiz([...quizzes.values()], quizzes.get(replay), layout.enlarged);
  else rememberStep(replay, layout.enlarged);
}

const positionText = (time) => `step ${withCommas(time)} of ${withCommas(replay.length)}`;
const nextMatch = () => replay.timesOf.match[replay.count("match", replay.time)];
const previousMatch = () => replay.timesOf.match[replay.count("match", replay.time - 1) - 1];

function jumpTo(time) {
  pause();
  goTo(time ?? replay.time);
}

function pause() {
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  byId("play").textContent = "Play";
  byId("why").ariaLive = "polite";
}

function play() {
  if (replay.time === replay.length) goTo(0);
  byId("play").textContent = "Pause";
  byId("why").ariaLive = "off";
  let stepsDue = 1;
  let before = null;
  frameRequest = requestAnimationFrame(function tick(now) {
    // Cap the time since the last frame, or a tab that was hidden would skip many steps.
    stepsDue += (Math.min(now - (before ?? now), 250) / 1000) * byId("speed").value;
    before = now;
    if (stepsDue >= 1) goTo(replay.time + Math.floor(stepsDue));
    stepsDue %= 1;
    if (replay.time === replay.length) pause();
    else frameRequest = requestAnimationFrame(tick);
  });
}

const playOrPause = () => (frameRequest === null ? play() : pause());

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

function choose(chosen, panel = layout.enlarged) {
  replay = chosen;
  const { title, holder, code, why } = replay.lesson;
  byId("title").textContent = title;
  replays.forEach((other, i) => (byId("tabs").children[i].ariaPressed = other === replay));
  const kinds = data.legend
    .map(({ kind }) => kind)
    .filter((kind) => code.some(([, makes]) => makes === kind) || (kind === "lose" && why.lose));
  byId("legend").replaceChildren(...kinds.map((kind) => html("li", lit(kind), ...kindLabel(kind))));
  const longest = `longest word: ${counted(data.longest_word, "letter")}`;
  byId("code-note").textContent = replay.lesson.uses_trie || data.is_traversal ? "" : longest;
  byId("holder-name").textContent = holder === "queue" ? "Queue" : "Stack";
  document.body.style.setProperty("--largest", replay.largest.at(-1));
  showWork(replays, replay);
  byId("largest-name").textContent = `largest ${holder}`;
  byId("cut").hidden = replay.complete;
  byId("cut").textContent =
    `This trace is cut short at ${counted(replay.length, "step")}. ` +
    `The search is unfinished, so there may be more ${data.is_traversal ? "to visit" : "words"}.`;
  byId("scrub").max = replay.length;
  byId("position").style.minWidth = `${positionText(replay.length).length - 2}ch`;
  byId("ticks").replaceChildren(...["match", "lose"].map((kind) => ticks(kind, replay.timesOf[kind])));
  pause();
  layout.enlarge(panel);
}

function ticks(kind, times) {
  const xs = new Set(times.map((time) => Math.round((1000 * time) / replay.length)));
  return svg("path", { ...lit(kind), d: [...xs].map((x) => `M${x},0v1`).join("") });
}

/**
 * Show the strategy and the step that the address names. A quiz starts at that step, unless this
 * tab has saved answers for a quiz that started there.
 */
function followAddress(url) {
  const { strategy, time, panel } = readAddress(url);
  const chosen = replays.find((each) => each.strategy === strategy) ?? replays[0];
  chosen.time = time;
  if (data.quiz) {
    recallQuiz([...quizzes.values()]);
    // A quiz that started at the last step would have no question, so start it from the beginning.
    const start = time < chosen.length ? time : 0;
    if (start !== quizzes.get(chosen).attempt.start) quizzes.get(chosen).startAt(start);
    for (const quiz of quizzes.values()) quiz.replay.time = quiz.reached;
  }
  choose(chosen, panel);
}

/** Handle a click on a tile or on a button of the quiz. */
function answer(event) {
  const quiz = quizzes.get(replay);
  const choice = event.target.closest("[data-cell], button");
  if (!choice) return;
  const { cell, kind } = choice.dataset;
  if (choice.id === "mistake") {
    return goTo(quiz.mistakes.find((time) => time > replay.time) ?? quiz.mistakes[0]);
  }
  if (choice.id === "restart") quiz.startAt(0);
  else if (choice.id === "bring-back") quiz.bringBack();
  else if (choice.id === "continue") {
    // If the reader was looking at an earlier step, only return to the current question.
    if (replay.time === quiz.reached) quiz.pass();
  } else if (quiz.isAsking) {
    quiz.answer(cell === undefined ? { kind } : { kind: quiz.tileKind, cell: Number(cell) });
  } else return;
  if (event.detail) rest();
  goTo(quiz.reached);
}

const STEP_KEYS = {
  arrowleft: () => jumpTo(replay.time - 1),
  arrowright: () => jumpTo(replay.time + 1),
  home: () => jumpTo(0),
  end: () => jumpTo(replay.length),
  z: () => layout.enlargeNext(),
  escape: () => layout.enlarge(null),
};
const PLAY_KEYS = {
  " ": playOrPause,
  n: () => jumpTo(nextMatch()),
  p: () => jumpTo(previousMatch()),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
  "/": () => byId("find").focus(),
};

function quizKey(key, { repeat }) {
  const button = answerWithKey(key);
  // A key that is held down must not answer the next question too.
  if (repeat && (button || key === "enter")) return () => {};
  return button && (() => button.click());
}

addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.toLowerCase();
  const action = STEP_KEYS[key] ?? (data.quiz ? quizKey(key, event) : PLAY_KEYS[key]);
  // Space still presses a button that was reached with the Tab key.
  const isForControl = target.matches("#find") || (key === " " && target.matches("button"));
  if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // Firefox opens a menu on space even if the event is cancelled.
  if (key === " " && target.matches("select")) target.blur();
  action();
});
// Take the focus off a button after a mouse click, so that the space bar still plays and pauses.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur(), true);
// Use the event's address. A delayed writeAddress may already have changed location.href again.
addEventListener("hashchange", ({ newURL }) => followAddress(newURL));

byId("play").onclick = playOrPause;
byId("back").onclick = STEP_KEYS.arrowleft;
byId("forward").onclick = STEP_KEYS.arrowright;
byId("previous-match").onclick = PLAY_KEYS.p;
byId("next-match").onclick = PLAY_KEYS.n;
byId("scrub").oninput = (event) => jumpTo(event.target.valueAsNumber);
byId("find").oninput = () => showWords(replay, replay.step(replay.time));
byId("find").onkeydown = ({ key }) => {
  if (key === "Enter") byId("words").firstChild?.click();
};
for (const panel of [byId("words"), byId("tree")]) {
  // Pause when the pointer goes down. Each step redraws the panel, and the browser drops a click if
  // the element is replaced before the pointer comes up.
  panel.addEventListener("pointerdown", ({ target }) => target !== panel && pause());
  panel.onclick = ({ target }) => {
    const time = target.closest("[data-time]")?.dataset.time;
    if (target.id === "all-words") showWords(replay, replay.step(replay.time), true);
    else if (time) jumpTo(Number(time));
  };
}

if (data.quiz) {
  byId("quiz").onclick = byId("board").onclick = byId("restart").onclick = answer;
  addEventListener("click", dropHastyClick, true);
  // If the reader enters the same address again, the browser empties the history entry without
  // reloading the page. Save the answers again.
  addEventListener("popstate", ({ state }) => state || remember());
}
document.body.classList.toggle("has-names", data.board.extra > 0);
document.body.classList.toggle("is-tall", boardView.box.height > TALL_BOARD * boardView.box.width);
document.body.classList.toggle("quiz", data.quiz);
document.body.classList.toggle("traversal", data.is_traversal);
for (const element of data.is_traversal ? document.querySelectorAll("[data-traversal]") : []) {
  element.textContent = element.dataset.traversal;
}
for (const { kind, colour } of data.legend) {
  document.documentElement.style.setProperty(`--${kind}`, colour);
}
for (const each of replays) {
  byId("tabs").appendChild(html("button", {}, each.strategy)).onclick = () => choose(each);
}
byId("tabs").hidden = replays.length === 1;
// Put the tabs before the title, so that they do not move when its length changes.
if (replays.length > 1) byId("title").before(byId("tabs"));
if (data.link) byId("legend").after(html("a", { href: data.link[1] }, data.link[0]));
byId("notes").append(...data.notes.map((note) => html("p", { role: "note" }, note)));
followAddress(location.href);
