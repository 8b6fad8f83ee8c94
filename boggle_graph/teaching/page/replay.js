// Reading the recorded trace. Nothing here searches: every step was taken by Python.

/** How many of the sorted numbers are at most `limit`. */
function countUpTo(sorted, limit) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The entries on the way from a tree's root down to `entry`, without the root. */
function lineage(tree, entry) {
  const entries = [];
  for (; entry; entry = tree.parent[entry]) entries.push(entry);
  return entries.reverse();
}

/** One strategy's trace. Time 0 is before the first step, and time t is just after step t. */
class Replay {
  constructor(run, legend) {
    Object.assign(this, run);
    this.kinds = ["start", ...Array.from(run.steps.kind, (digit) => legend[digit].kind)];
    this.length = this.kinds.length - 1;
    this.time = 0;

    // With these indexes, any time can be shown after a few binary searches, without going through
    // the steps before it.
    this.timesOf = Object.fromEntries(legend.map(({ kind }) => [kind, []]));
    this.wordsByPrefix = new Map();
    this.removalsUnder = new Map();
    this.firstVisits = new Map();
    this.largest = [0];
    for (let time = 1; time <= this.length; time++) this.index(time);
    /** Each word that is found or lost, in the order of its first step. */
    this.words = [...this.wordsByPrefix.values()];

    this.children = new Map();
    const { parent, words } = this.prefixes;
    for (let node = 1; node < parent.length; node++) {
      if (words[node]) appendTo(this.children, parent[node], node);
    }
    for (const nodes of this.children.values()) this.sortByLetter(nodes);
  }

  index(time) {
    const { kind, cells, prefix } = this.step(time);
    this.timesOf[kind].push(time);
    if (kind === "enter") {
      // A tile of several letters passes through several nodes.
      for (let node = prefix; node && !this.firstVisits.has(node); node = this.prefixes.parent[node]) {
        this.firstVisits.set(node, time);
      }
    }
    if (kind === "match" || kind === "lose") {
      const word = { kind, prefix, spelling: this.spellings[prefix], times: [] };
      if (!this.wordsByPrefix.has(prefix)) this.wordsByPrefix.set(prefix, word);
      this.wordsByPrefix.get(prefix).times.push(time);
    }
    if (kind === "remove") {
      for (const node of lineage(this.prefixes, prefix)) appendTo(this.removalsUnder, node, time);
    }
    const queued = this.timesOf.enqueue.length - this.timesOf.enter.length;
    const held = this.lesson.holder === "queue" ? queued : kind === "enter" ? cells.length : 0;
    this.largest.push(Math.max(held, this.largest.at(-1)));
  }

  step(time) {
    const path = time ? this.steps.path[time - 1] : 0;
    const prefix = time ? this.steps.prefix[time - 1] : 0;
    const cells = lineage(this.paths, path).map((entry) => this.paths.cell[entry]);
    return { time, kind: this.kinds[time], path, cells, prefix };
  }

  count(kind, time) {
    return countUpTo(this.timesOf[kind], time);
  }

  /** The last tile of each step of this kind, up to this time. */
  cellsOf(kind, time) {
    const times = this.timesOf[kind].slice(0, this.count(kind, time));
    return times.map((each) => this.paths.cell[this.steps.path[each - 1]]);
  }

  /** The kind of step at which a traversal adds a node to its visited set. */
  get markingKind() {
    return this.lesson.holder === "queue" ? "enqueue" : "enter";
  }

  get tree() {
    return (this.grownTree ??= new SearchTree(this));
  }

  /** The number of paths that were skipped, whether because of the trie or of a visited set. */
  pruned(time) {
    return this.count("prune", time) + this.count("refuse", time);
  }

  /**
   * The visited set. In "visit-once", that is the tiles entered since the search began at its
   * current start.
   */
  visitedCells(time) {
    if (data.is_traversal) return this.cellsOf(this.markingKind, time);
    const isBetweenStarts = this.kinds[time] === "prune" && this.step(time).cells.length === 1;
    if (!this.lesson.why.refuse || isBetweenStarts) return [];
    const cells = [];
    for (let i = this.count("enter", time); i > 0; i--) {
      const path = this.steps.path[this.timesOf.enter[i - 1] - 1];
      cells.push(this.paths.cell[path]);
      if (!this.paths.parent[path]) break;
    }
    return cells;
  }

  /**
   * Why the search never tries this neighbour: "used", "mode" or "length". It is null if the search
   * does try it.
   */
  obstacle(path, cells, cell) {
    if (data.is_traversal) return null;
    if (data.mode !== "walk" && cells.includes(cell)) return "used";
    if (this.barred[path]?.includes(cell)) return "mode";
    if (this.lesson.uses_trie) return null;
    const letters = [...cells, cell].reduce((sum, each) => sum + data.board.lengths[each], 0);
    return letters > data.longest_word ? "length" : null;
  }

  letter(node) {
    return this.alphabet[this.prefixes.letter[node]] ?? "";
  }

  sortByLetter(nodes) {
    const { letter } = this.prefixes;
    nodes.sort((a, b) => (letter[a] > letter[b]) - (letter[a] < letter[b]));
  }

  letters(prefix) {
    return lineage(this.prefixes, prefix).map((node) => this.letter(node));
  }

  childrenOf(node) {
    return this.children.get(node) ?? [];
  }

  /** How many words in the trie start with this prefix, at this time. */
  wordsUnder(node, time) {
    return this.prefixes.words[node] - countUpTo(this.removalsUnder.get(node) ?? [], time);
  }

  isVisited(node, time) {
    return this.lesson.uses_trie && this.firstVisits.get(node) <= time;
  }

  endsWord(node, time) {
    const isRemoved = this.timesOf.remove.length && this.wordsByPrefix.get(node)?.times[0] < time;
    return this.prefixes.is_word[node] === "1" && !isRemoved;
  }
}

/** The letters of each tile on a step's path. A wildcard shows the letter that it stands for. */
function tileReadings(board, replay, { cells, prefix }) {
  if (data.is_traversal) return cells.map((cell) => board.labels[cell]);
  const letters = replay.letters(prefix);
  return cells.map((cell) => letters.splice(0, board.lengths[cell]).join(""));
}

/** A path as text. Tiles that are whole words get a separator. A traversal holds only nodes. */
const pathText = (readings) =>
  data.is_traversal ? readings.at(-1) : readings.join(data.board.extra ? " " : "");
