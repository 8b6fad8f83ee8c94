// The search tree: a node for each path that the search has tried, under the path that it extends.

const TREE_RADIUS = 10;
const TREE_MARGIN = 14;
const [MIN_LEVEL, MAX_LEVEL] = [25, 46];
const DEAD_ENDS = new Set(["prune", "refuse"]);

/**
 * The tree of a whole trace. A node's `born`, `entered` and `matched` are times, so any earlier
 * tree can be read from it. Under "all-pairs", a pair is a node and its paths are its children.
 */
class SearchTree {
  constructor(replay) {
    this.replay = replay;
    this.root = { kind: "enter", born: 0, entered: 0, depth: 0, children: [] };
    this.nodeAt = [this.root];
    this.sizeAt = [0];
    this.depth = 0;
    this.grow();

    this.preorder = [];
    for (const stack = [this.root]; stack.length; ) {
      const node = stack.pop();
      node.order = this.preorder.push(node);
      for (const child of reversed(node.children)) stack.push(child);
    }
  }

  grow() {
    const { kinds, steps, paths, length } = this.replay;
    // A wildcard gives one path several nodes. A step belongs to the one entered last.
    const entered = new Map([[0, this.root]]);
    const queue = [];
    let [front, size, pair] = [0, 0, null];
    for (let time = 1; time <= length; time++) {
      const [kind, path] = [kinds[time], steps.path[time - 1]];
      let node = this.nodeAt[time - 1];
      if (kind === "backtrack") node = entered.get(path);
      else if (kind === "match") node.matched ??= time;
      else if (kind === "lose") node.lost ??= time;
      else if (kind === "enter" && front < queue.length) node = queue[front++];
      else if (kind !== "remove" && kind !== "stop") {
        const parent = kind === "pair" ? this.root : (pair ?? entered.get(paths.parent[path]));
        const cell = paths.cell[path];
        node = { kind, parent, cell, born: time, depth: parent.depth + 1, children: [] };
        if (parent.children.at(-1)?.cell === cell) parent.children.at(-1).comesAgain = true;
        parent.children.push(node);
        this.depth = Math.max(this.depth, node.depth);
        size++;
      }
      if (kind === "pair") pair = node;
      if (kind === "enqueue") queue.push(node);
      if (kind === "enter") entered.set(path, Object.assign(node, { entered: time }));
      this.nodeAt.push(node);
      this.sizeAt.push(size);
    }
  }

  /** The node whose tiles the search is trying, just after this time. */
  head(time) {
    const [kind, node] = [this.replay.kinds[time], this.nodeAt[time]];
    return TENTATIVE.has(kind) || kind === "lose" ? node.parent : node;
  }

  /** The nodes from below the root down to that of this time's step. */
  branch(time) {
    const nodes = [];
    for (let node = this.nodeAt[time]; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  label(node) {
    if (!node.parent) return "•";
    const step = this.replay.step(node.born);
    if (node.kind === "pair") return step.cells.map((cell) => data.board.labels[cell]).join("↔");
    const readings = tileReadings(data.board, this.replay, step);
    return node.parent.kind === "pair" ? readings.join("") : readings.at(-1);
  }

  /** The node's text, shortened if need be, and the width that it needs. */
  face(node) {
    if (!node.face) {
      const letters = [...this.label(node)];
      const text = letters.length > 10 ? `${letters.slice(0, 9).join("")}…` : letters.join("");
      const ems = [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1.5 : 1), 0);
      const width = node.kind === "prune" ? 3 + 9 * ems : 2 * TREE_RADIUS + 9 * (ems - 1);
      node.face = { text, width };
    }
    return node.face;
  }
}

/** As many leaves around the current step as fit the width, of the tree between two depths. */
function nearbyLeaves(tree, time, [top, bottom], width) {
  const grown = tree.preorder.filter(
    ({ born, depth }) => born <= time && top <= depth && depth <= bottom,
  );
  const leaves = grown.filter((node, i) => grown[i + 1]?.parent !== node);
  // On stepping back, stay with the newest leaves, so that the view keeps still.
  let latest = time;
  while (tree.replay.kinds[latest] === "backtrack") latest--;
  const focus = leaves.findLastIndex(({ order }) => order <= tree.nodeAt[latest].order);
  let [start, stop] = [Math.max(focus, 0), Math.max(focus, 0) + 1];
  let used = slotOf(tree, leaves[start]);
  const fits = (leaf) => leaf && used + slotOf(tree, leaf) <= width;
  while (fits(leaves[start - 1]) || fits(leaves[stop])) {
    if (fits(leaves[start - 1])) used += slotOf(tree, leaves[--start]);
    if (fits(leaves[stop])) used += slotOf(tree, leaves[stop++]);
  }
  return [leaves.slice(start, stop), used];
}

/** A leaf's room. A first child also makes room for the nodes above it, which may be wider. */
function slotOf(tree, leaf) {
  let width = tree.face(leaf).width;
  for (let node = leaf; node.parent?.children[0] === node; node = node.parent) {
    width = Math.max(width, tree.face(node.parent).width);
  }
  return width + 2;
}

/** A Map from each node in sight to its x. Leaves are side by side, and parents above them. */
function treeLayout(tree, time, depths, width) {
  const room = Math.max(width - 2 * TREE_MARGIN, 0);
  const [leaves, used] = nearbyLeaves(tree, time, depths, room);
  const stretch = Math.min(room / used, 2);
  let left = (width - used * stretch) / 2;
  const spans = new Map();
  for (const leaf of leaves) {
    const slot = slotOf(tree, leaf) * stretch;
    const x = left + slot / 2;
    left += slot;
    for (let node = leaf; node?.depth >= depths[0]; node = node.parent) {
      spans.set(node, [spans.get(node)?.[0] ?? x, x]);
    }
  }
  return new Map([...spans].map(([node, [first, last]]) => [node, (first + last) / 2]));
}

function treeNode(tree, node, time, [x, y], isCurrent) {
  const { text, width } = tree.face(node);
  let [kind, goal] = [node.kind, node.born];
  if (node.entered <= time) [kind, goal] = ["enter", node.entered];
  if (node.matched <= time) [kind, goal] = ["match", node.matched];
  if (node.lost <= time) [kind, goal] = ["lose", node.lost];
  const classes = `node ${DEAD_ENDS.has(kind) ? "dead-end" : ""} ${isCurrent ? "current" : ""}`;
  const size = { x: -width / 2, y: -TREE_RADIUS, width, height: 2 * TREE_RADIUS, rx: TREE_RADIUS };
  return svg(
    "g",
    { ...lit(kind, classes), "data-time": goal, transform: `translate(${x},${y})` },
    svg("rect", { class: "face", ...size }),
    svg("text", {}, text),
  );
}

function showTree(tree, time, [width, height]) {
  const current = tree.nodeAt[time];
  const room = height - 2 * TREE_MARGIN;
  const levels = Math.min(tree.depth, Math.max(1, Math.floor(room / MIN_LEVEL)));
  const level = Math.min(room / (levels || 1), MAX_LEVEL);
  const top = Math.max(0, Math.min(current.depth + 1, tree.depth) - levels);
  const xs = treeLayout(tree, time, [top, top + levels], width);
  const place = (node) => [xs.get(node), TREE_MARGIN + (node.depth - top) * level];

  const onPath = new Set(tree.branch(time));
  const [links, litLinks, nodes] = [[], [], []];
  for (const node of xs.keys()) {
    const [x, y] = place(node);
    nodes.push(treeNode(tree, node, time, [x, y], node === current));
    if (!node.parent) continue;
    const [fromX, fromY] = xs.has(node.parent) ? place(node.parent) : [x, y - level];
    const waist = (fromY + y) / 2;
    const d = `M${fromX},${fromY}C${fromX},${waist} ${x},${waist - 6} ${x},${y - TREE_RADIUS + 2}`;
    (onPath.has(node) ? litLinks : links).push(d);
  }
  byId("tree").replaceChildren(
    svg("path", { class: "link", d: links.join("") }),
    svg("path", { ...lit("enter", "link"), d: litLinks.join("") }),
    ...nodes,
  );
  const [shown, size] = [xs.size - xs.has(tree.root), tree.sizeAt[time]];
  byId("tree-note").textContent = shown < size
    ? `nearby: ${withCommas(shown)} of ${counted(size, "node")}`
    : `${counted(size, "node")} · a click goes to its step`;
}
