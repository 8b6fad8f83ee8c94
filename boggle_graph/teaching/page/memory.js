// Keeps the player's state across a reload. The address holds the view, as in
// #strategy=bfs&step=12&panel=tree. A quiz's answers are kept in the tab's history entry, so that a
// copied address does not give them away.

// A hash of the page's data. Saved answers are ignored if the file now holds another lesson.
const fingerprint = data.quiz && [...byId("data").textContent].reduce(
  (hash, letter) => (31 * hash + letter.codePointAt(0)) | 0,
  0,
);

function readAddress(url) {
  const fields = addressFields(url);
  const time = Math.max(parseInt(fields.get("step") ?? data.first_step) || 0, 0);
  return { strategy: fields.get("strategy"), time, panel: fields.get("panel") };
}

function rememberStep({ strategy, time }, panel) {
  writeAddress({ strategy, step: time, ...(panel && { panel }) });
}

/** Save the answers. The address gets only the step at which the quiz began. */
function rememberQuiz(quizzes, { replay, attempt }, panel) {
  const fields = { strategy: replay.strategy, step: attempt.start, panel };
  const address = `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
  const attempts = quizzes.map((quiz) => [quiz.attempt, quiz.erased]);
  const state = { fingerprint, address, attempts };
  // Browsers limit how often the history may be written, so write only if something changed.
  if (JSON.stringify(state) === JSON.stringify(history.state)) return;
  try {
    // Write at once. writeAddress may wait, and a reload would then lose the last answer.
    history.replaceState(state, "", hasAddress ? new URL(address, location.href) : undefined);
  } catch {
    // A frame may not be allowed to write its history. The answers are then lost on a reload.
  }
}

function recallQuiz(quizzes) {
  if (history.state?.fingerprint !== fingerprint) return;
  // Work on a copy. Otherwise a new answer would also change `history.state`, and rememberQuiz
  // would think that it was saved already.
  const { attempts } = structuredClone(history.state);
  quizzes.forEach((quiz, i) => ([quiz.attempt, quiz.erased] = attempts[i]));
}
