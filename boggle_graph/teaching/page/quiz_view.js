// Shows the quiz: its question, its buttons, and whether the answer for the shown step was right.

// For this many milliseconds after an answer, a click is ignored as the second half of a double
// click.
const REST = 400;
let restTimer = null;

function rest() {
  clearTimeout(restTimer);
  document.body.classList.add("resting");
  restTimer = setTimeout(() => document.body.classList.remove("resting"), REST);
}

/**
 * Ignore the second click of a double click. A timer is needed because phones do not count taps.
 * The click count is needed because a slow double click ends after the timer does.
 */
function dropHastyClick(event) {
  const isResting = document.body.classList.contains("resting");
  const isHasty = isResting ? event.detail > 0 : event.detail === 2;
  if (!isHasty || !event.target.closest("#quiz, .viewport, #restart")) return;
  event.stopPropagation();
  if (isResting) rest();
}

function answerButton(key, attributes, ...label) {
  const names = { ...attributes, "data-key": key, "aria-keyshortcuts": key };
  return html("button", names, ...label, html("kbd", { "aria-hidden": true }, key.toUpperCase()));
}

const answerWithKey = (key) =>
  [...byId("quiz").querySelectorAll("button")].find((button) => button.dataset.key === key);

function scoreText({ answers }) {
  const asked = answers.filter(Boolean);
  const right = asked.filter(({ isRight }) => isRight);
  return `${withCommas(right.length)} of ${withCommas(asked.length)} right`;
}

function questionText(quiz) {
  const { time, length } = quiz.replay;
  const { start } = quiz.attempt;
  const since = start ? `, from step ${withCommas(start)} on` : "";
  if (time === length) return `That is the end: you got ${scoreText(quiz.attempt)}${since}.`;
  if (time < quiz.reached) return "You are looking back at an earlier step.";
  if (!quiz.isAsking) return "The next step is not a choice.";
  const opening = start && time === start ? `This link starts the quiz at step ${withCommas(start)}. ` : "";
  const choices = quiz.tileKind === "pair"
    ? "Enter this pair's next path, match, or pick a new pair's target."
    : `Pick a ${TILE} to ${quiz.tileKind} (they are tried in this order), or name another step.`;
  return `${opening}What next? ${choices}`;
}

function showVerdict(answer) {
  const { kind, cell, isRight, verdict } = answer ?? {};
  const given = cell === undefined ? `You said ${kind}. ` : `You picked ${data.board.labels[cell]}. `;
  byId("given").textContent = answer ? given : "";
  byId("verdict").className = isRight ? "right" : "wrong";
  byId("verdict").textContent = answer ? `${verdict} ` : "";
}

/** The answer buttons that are not tiles. */
function otherButtons(quiz) {
  const { time, length } = quiz.replay;
  const buttons = (quiz.isAsking ? quiz.otherKinds : []).map((kind) =>
    answerButton(kind[0], lit(kind), ...kindLabel(kind)),
  );
  const mistakes = quiz.mistakes.length;
  if (mistakes && (time < quiz.reached || time === length)) {
    const label = time === length ? `Look at ${counted(mistakes, "mistake")}` : "Next mistake";
    buttons.push(answerButton("l", { id: "mistake" }, label));
  }
  if (!quiz.isAsking && time < length) buttons.push(answerButton("c", { id: "continue" }, "Continue"));
  return buttons;
}

function showQuiz(quiz, offered) {
  showVerdict(quiz.answerAt(quiz.replay.time));
  byId("score").textContent = scoreText(quiz.attempt);
  const visited = quiz.replay.visitedCells(quiz.replay.time);
  const tiles = offered.map((cell, i) => {
    const attributes = { "data-cell": cell, class: visited.includes(cell) ? "visited" : "" };
    return answerButton(String(i + 1), attributes, data.board.labels[cell]);
  });
  const others = otherButtons(quiz);
  const undo = quiz.erased
    ? [answerButton("u", { id: "bring-back" }, `Undo: back to ${scoreText(quiz.erased)}`)]
    : [];
  const focused = byId("quiz").querySelector("button:focus")?.dataset.key;
  byId("question").replaceChildren(questionText(quiz), ...undo);
  byId("tile-answers").replaceChildren(...tiles);
  byId("kind-answers").replaceChildren(...others);
  // At the end, no button gets the focus, so that an extra press of Enter does nothing.
  const isOver = quiz.replay.time === quiz.replay.length;
  if (focused) (isOver ? byId("question") : (answerWithKey(focused) ?? tiles[0] ?? others[0])).focus();
}
