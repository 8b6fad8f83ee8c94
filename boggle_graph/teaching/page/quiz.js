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
    /** There is an answer for each step after `start`, or null if the step was not asked. */
    this.attempt = { start: 0, answers: [] };
    /** The previous attempt. The reader can restore it until the new attempt has an answer. */
    this.erased = null;
  }

  startAt(start) {
    if (this.attempt.answers.length) this.erased = this.attempt;
    this.attempt = { start, answers: [] };
  }

  bringBack() {
    [this.attempt, this.erased] = [this.erased, null];
  }

  /** The last step that may be shown. The current question is about the step after it. */
  get reached() {
    return this.attempt.start + this.attempt.answers.length;
  }

  answerAt(time) {
    return this.attempt.answers[time - this.attempt.start - 1];
  }

  /** The times of the steps that were answered wrongly. */
  get mistakes() {
    const { start, answers } = this.attempt;
    return answers.flatMap((answer, i) => (answer && !answer.isRight ? start + i + 1 : []));
  }

  get isAsking() {
    const { time, length, kinds } = this.replay;
    return time === this.reached && time < length && !NOT_ASKED.has(kinds[time + 1]);
  }

  /** The node of the search tree that the next step tries to extend. */
  get head() {
    const { tree, time, kinds } = this.replay;
    // When its queue runs empty, a breadth-first traversal goes back to the starts.
    const isNewStart = kinds[time + 1] === "enqueue" && tree.nodeAt[time + 1].parent === tree.root;
    return isNewStart ? tree.root : tree.head(time);
  }

  /** Every tile that could come next, free or not, in the order that the search tries them. */
  tiles() {
    if (this.tileKind === "pair") return data.targets ?? [...data.board.labels.keys()];
    const { parent, cell } = this.head;
    return parent ? data.board.neighbours[cell] : data.starts;
  }

  /** The group of up to nine `tiles` that contains the one that the search tries next. */
  offeredTiles() {
    const { tree, time } = this.replay;
    const { children } = this.tileKind === "pair" ? tree.root : this.head;
    const due = children.find(({ born }) => born > time) ?? children.at(-1);
    const place = Math.max(0, this.tiles().indexOf(due?.cell));
    const start = place - (place % TILE_KEYS);
    return this.tiles().slice(start, start + TILE_KEYS);
  }

  answer({ kind, cell }) {
    const next = this.replay.step(this.replay.time + 1);
    const isRight = kind === next.kind && (cell === undefined || cell === next.cells.at(-1));
    const verdict = isRight ? "Right." : `No. ${this.objection(kind, cell, next)}`;
    this.attempt.answers.push({ kind, cell, isRight, verdict });
    this.erased = null;
  }

  /** Go past a step that is not asked. */
  pass() {
    this.attempt.answers.push(null);
  }

  /** Why a wrong answer is wrong. The step's own sentence then says what happens instead. */
  objection(kind, cell, next) {
    const head = this.head;
    if (kind === "match") return this.objectionToMatch(head);
    if (kind === "remove") return "Only a word that was just reported leaves the trie.";
    if (next.kind === "match" || next.kind === "remove") return "The path's word comes first.";
    if (this.tileKind === "pair") {
      if (kind === "enter") return head.parent ? "This pair has no path left." : "It needs a pair.";
      return next.kind === "pair" ? "Targets are taken in order." : "This pair has another path.";
    }
    if (data.is_traversal) return this.objectionInTraversal(head, kind, cell, next);
    if (cell !== undefined) return this.objectionToTile(head, cell, next);
    if (!DEAD_ENDS.has(kind)) return "There is still a tile to try.";
    if (next.kind === "prune") return "The trie is asked first.";
    if (!head.children.some(({ born }) => born === next.time)) return "No tile is left to try.";
    return kind === "prune" ? "The next tile continues a word." : "The next tile has not been visited yet.";
  }

  objectionInTraversal(head, kind, cell, next) {
    const { replay } = this;
    const name = data.board.labels[cell];
    const triesNext = head.children.some(({ born }) => born === next.time);
    if (cell === undefined) {
      if (kind === "refuse" && triesNext) return "The next node has not been visited yet.";
      if (kind === "refuse") return "No neighbour is left to try.";
      if (head.parent) return "There is still a neighbour to try.";
      return `The ${replay.lesson.holder} is empty.`;
    }
    if (replay.visitedCells(replay.time).includes(cell)) return `${name} is visited already.`;
    if (!head.parent && !triesNext) return "The queue comes before another start.";
    if (this.tiles().includes(cell)) return `Another node comes before ${name}.`;
    if (!head.parent) return `${name} is not a start.`;
    return `No edge leads from ${data.board.labels[head.cell]} to ${name}.`;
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
