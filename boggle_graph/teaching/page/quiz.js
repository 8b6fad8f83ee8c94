// The quiz: it asks for the next step of the trace, and says what is wrong with another answer.

// The keys 1 to 9 pick a tile, so a longer list of tiles is offered nine at a time.
const TILE_KEYS = 9;
// These steps are not choices that the search makes, so they are shown without a question.
const NOT_ASKED = new Set(["lose", "stop"]);

/** One strategy's quiz. An answer is { kind }, or { kind, cell } for a tile. */
class Quiz {
  constructor(replay) {
    this.replay = replay;
    const kinds = replay.lesson.code.map(([, makes]) => makes).filter(Boolean);
    this.tileKind = ["pair", "enqueue", "enter"].find((kind) => kinds.includes(kind));
    this.otherKinds = kinds.filter((kind) => kind !== this.tileKind);
    this.restart();
  }

  restart() {
    /** The question is about the step after `reached`, and nothing later may be shown. */
    this.score = { reached: 0, asked: 0, right: 0 };
    this.verdict = null;
  }

  get isAsking() {
    const { time, length, kinds } = this.replay;
    return time === this.score.reached && time < length && !NOT_ASKED.has(kinds[time + 1]);
  }

  /** Every tile that could come next, free or not, in the order that the search tries them. */
  tiles() {
    if (this.tileKind === "pair") return data.targets ?? [...data.board.labels.keys()];
    const { parent, cell } = this.replay.tree.head(this.replay.time);
    return parent ? data.board.neighbours[cell] : data.starts;
  }

  /** The nine of `tiles` that the search has come to. */
  offeredTiles() {
    const { tree, time } = this.replay;
    const { children } = this.tileKind === "pair" ? tree.root : tree.head(time);
    const due = children.find(({ born }) => born > time) ?? children.at(-1);
    const place = Math.max(0, this.tiles().indexOf(due?.cell));
    const start = place - (place % TILE_KEYS);
    return this.tiles().slice(start, start + TILE_KEYS);
  }

  answer({ kind, cell }) {
    const next = this.replay.step(this.replay.time + 1);
    const isRight = kind === next.kind && (cell === undefined || cell === next.cells.at(-1));
    const text = isRight ? "Right." : `No. ${this.objection(kind, cell, next)}`;
    this.verdict = { time: next.time, isRight, text };
    this.score.asked++;
    this.score.right += isRight;
    this.score.reached++;
  }

  /** Why a wrong answer is wrong. The step's own sentence then says what happens instead. */
  objection(kind, cell, next) {
    const head = this.replay.tree.head(this.replay.time);
    if (kind === "match") return this.objectionToMatch(head);
    if (kind === "remove") return "Only a word that was just reported leaves the trie.";
    if (next.kind === "match" || next.kind === "remove") return "The path's word comes first.";
    if (this.tileKind === "pair") {
      if (kind === "enter") return head.parent ? "This pair has no path left." : "It needs a pair.";
      return next.kind === "pair" ? "Targets are taken in order." : "This pair has another path.";
    }
    if (cell !== undefined) return this.objectionToTile(head, cell, next);
    if (!DEAD_ENDS.has(kind)) return "There is still a tile to try.";
    if (next.kind === "prune") return "The trie is asked first.";
    if (!head.children.some(({ born }) => born === next.time)) return "No tile is left to try.";
    return kind === "prune" ? "The next tile continues a word." : "The next tile is not visited.";
  }

  objectionToMatch(head) {
    const { replay } = this;
    if (!head.parent || head.kind === "pair") return "The path is empty.";
    const { prefix } = replay.step(head.born);
    const text = replay.letters(prefix).join("");
    if (head.matched <= replay.time) return `${text} has been reported already.`;
    if (data.targets?.includes(head.cell) === false) return "The path does not end at a target.";
    if (replay.timesOf.remove.length && replay.prefixes.is_word[prefix] === "1") {
      return `${text} has left the trie.`;
    }
    const mayBreakRule = this.tileKind === "pair" && data.mode !== "simple";
    return `${text} is not one of the words${mayBreakRule ? `, or is not ${data.mode}` : ""}.`;
  }

  objectionToTile(head, cell, next) {
    const { replay } = this;
    const { labels } = data.board;
    const { path, cells } = replay.step(head.born);
    const tile = labels[cell];
    const tries = head.children.filter((child) => child.cell === cell);
    if (!this.tiles().includes(cell)) {
      const from = head.parent ? `step leads from ${labels[head.cell]} to` : "path starts at";
      return `No ${from} that ${tile}.`;
    }
    if (tries.some(({ born }) => born === next.time)) return `${tile} is next, but it fails.`;
    if (tries.length && tries.at(-1).born <= replay.time) return `That ${tile} has been tried.`;
    const obstacle = replay.obstacle(path, cells, cell);
    return {
      used: `That ${tile} is in the path already.`,
      mode: `With that ${tile}, the path would not be ${data.mode}.`,
      length: `With ${tile}, the path would be longer than any word.`,
    }[obstacle] ?? `Another tile comes before that ${tile}.`;
  }
}

function answerButton(key, attributes, ...label) {
  const names = { ...attributes, "data-key": key, "aria-keyshortcuts": key };
  return html("button", names, ...label, html("kbd", { "aria-hidden": true }, key.toUpperCase()));
}

const scoreText = ({ right, asked }) => `${withCommas(right)} of ${withCommas(asked)} right`;

function questionText(quiz) {
  const { time, length } = quiz.replay;
  if (time === length) return `That is the end: you got ${scoreText(quiz.score)}.`;
  if (time < quiz.score.reached) return "You are looking back at an earlier step.";
  if (!quiz.isAsking) return "The next step is not a choice.";
  if (quiz.tileKind === "pair") {
    return "What next? Enter this pair's next path, match, or pick a new pair's target.";
  }
  return `What next? Pick a tile to ${quiz.tileKind} (they are tried in this order), or name another step.`;
}

function showQuiz(quiz, boardView) {
  const { replay, verdict, score } = quiz;
  const isJudged = verdict?.time === replay.time;
  byId("verdict").className = verdict?.isRight ? "right" : "wrong";
  byId("verdict").textContent = isJudged ? `${verdict.text} ` : "";
  byId("score").textContent = scoreText(score);
  byId("question").textContent = questionText(quiz);

  const offered = quiz.isAsking ? quiz.offeredTiles() : [];
  boardView.showKeys(offered);
  const tiles = offered.map((cell, i) =>
    answerButton(String(i + 1), { "data-cell": cell }, data.board.labels[cell]),
  );
  const kinds = (quiz.isAsking ? quiz.otherKinds : []).map((kind) =>
    answerButton(kind[0], lit(kind), ...kindLabel(kind)),
  );
  if (!quiz.isAsking && replay.time < replay.length) {
    kinds.push(answerButton("c", { id: "continue" }, "Continue"));
  }
  const focused = byId("quiz").querySelector(":focus")?.dataset.key;
  byId("tile-answers").replaceChildren(...tiles);
  byId("kind-answers").replaceChildren(...kinds);
  if (focused) (answerWithKey(focused) ?? tiles[0] ?? kinds[0] ?? byId("restart")).focus();
}

const answerWithKey = (key) =>
  [...byId("quiz").querySelectorAll("button")].find((button) => button.dataset.key === key);
