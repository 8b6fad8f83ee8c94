// The buttons, the keys and the clock, which all call `goTo(time)`.

const replays = data.runs.map((run) => new Replay(run, data.legend));
const symbolOf = Object.fromEntries(data.legend.map(({ kind, symbol }) => [kind, symbol]));
const boardView = new PathBoard(byId("board"), data.board);
const viewport = new Viewport(boardView);
let replay = replays[0];
let frameRequest = null;

function goTo(wanted) {
  const time = (replay.time = Math.max(0, Math.min(wanted, replay.length)));
  const step = replay.step(time);
  boardView.show(replay, step, symbolOf);
  viewport.follow(step.cells);
  showTrie(replay, step);
  showSentence(data.board, replay, step, symbolOf);
  showCode(replay, step);
  showCounters(replay, step);
  showWords(replay, step);
  // When a trace is cut short, keep showing the stack or queue of the step before.
  const held = step.kind === "stop" ? replay.step(time - 1) : step;
  if (replay.lesson.holder === "queue") showQueue(replay, held);
  else showStack(data, replay, held);

  byId("scrub").value = time;
  byId("position").textContent = positionText(time);
  byId("back").ariaDisabled = time === 0;
  byId("forward").ariaDisabled = time === replay.length;
  byId("next-match").ariaDisabled = nextMatch() === undefined;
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

function choose(chosen) {
  replay = chosen;
  const { title, holder, code } = replay.lesson;
  byId("title").textContent = title;
  replays.forEach((other, i) => (byId("tabs").children[i].ariaPressed = other === replay));
  const kinds = data.legend.filter(({ kind }) => code.some(([, makes]) => makes === kind));
  byId("legend").replaceChildren(
    ...kinds.map(({ kind }) => html("li", lit(kind), symbol(symbolOf[kind]), kind)),
  );
  byId("holder-name").textContent = holder === "queue" ? "Queue" : "Stack";
  const rows = Math.max(1, Math.min(replay.largest.at(-1), HOLDER_ROWS));
  byId("holder").style.setProperty("--rows", rows);
  showWork(replays, replay);
  byId("largest-name").textContent = `largest ${holder}`;
  byId("cut").hidden = replay.complete;
  byId("cut").textContent =
    `This trace is cut short at ${counted(replay.length, "step", "steps")}. ` +
    "The search is unfinished, so there may be more words.";
  byId("scrub").max = replay.length;
  byId("position").style.minWidth = `${positionText(replay.length).length - 2}ch`;
  const ticks = new Set(replay.timesOf.match.map((t) => Math.round((1000 * t) / replay.length)));
  byId("ticks").replaceChildren(svg("path", { d: [...ticks].map((x) => `M${x},0v1`).join("") }));
  jumpTo(replay.time);
}

const KEYS = {
  " ": playOrPause,
  arrowleft: () => jumpTo(replay.time - 1),
  arrowright: () => jumpTo(replay.time + 1),
  home: () => jumpTo(0),
  end: () => jumpTo(replay.length),
  n: () => jumpTo(nextMatch()),
  p: () => jumpTo(previousMatch()),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  // Space still presses a control that was reached with the Tab key.
  const pressesControl = event.key === " " && event.target.matches("button, select");
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
// A button clicked with the mouse gives up the focus, so that space goes on meaning play.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

byId("play").onclick = playOrPause;
byId("back").onclick = KEYS.arrowleft;
byId("forward").onclick = KEYS.arrowright;
byId("next-match").onclick = KEYS.n;
byId("scrub").oninput = (event) => jumpTo(event.target.valueAsNumber);
byId("words").onclick = (event) => {
  const chip = event.target.closest("button");
  if (chip?.id === "all-words") showWords(replay, replay.step(replay.time), true);
  else if (chip) jumpTo(Number(chip.dataset.time));
};

for (const { kind, colour } of data.legend) {
  document.documentElement.style.setProperty(`--${kind}`, colour);
}
for (const each of replays) {
  byId("tabs").appendChild(html("button", {}, each.strategy)).onclick = () => choose(each);
}
byId("tabs").hidden = replays.length === 1;
// Put the tabs before the title, so that they do not move when its length changes.
if (replays.length > 1) byId("title").before(byId("tabs"));
choose(replay);
