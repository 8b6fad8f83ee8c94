// What outlasts a reload. The address holds the view, as #strategy=bfs&step=12&panel=tree.
// A quiz's answers are in the tab's history entry, so that a copied address does not carry them.

// Tells this page from another lesson that was saved under the same name.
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

/** The address names only the step at which the quiz began. */
function rememberQuiz(quizzes, { replay, attempt }, panel) {
  const fields = { strategy: replay.strategy, step: attempt.start, panel };
  const address = `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
  const attempts = quizzes.map((quiz) => [quiz.attempt, quiz.erased]);
  const state = { fingerprint, address, attempts };
  // Browsers ration these writes, and looking back over the steps must not use them up.
  if (JSON.stringify(state) === JSON.stringify(history.state)) return;
  try {
    // Not writeAddress, which may wait: a reload must find the last answer too.
    history.replaceState(state, "", hasAddress ? new URL(address, location.href) : undefined);
  } catch {
    // A frame may be denied its history. The quiz then lasts as long as the page.
  }
}

function recallQuiz(quizzes) {
  if (history.state?.fingerprint !== fingerprint) return;
  // A copy, or new answers would change `history.state` and so seem to be kept already.
  const { attempts } = structuredClone(history.state);
  quizzes.forEach((quiz, i) => ([quiz.attempt, quiz.erased] = attempts[i]));
}
