// Draws the search tree: all of it if that is readable, and otherwise the part near the current
// step.

const TREE_RADIUS = 10;
const TREE_MARGIN = 14;
const [MIN_LEVEL, MAX_LEVEL, MAX_ENLARGED_LEVEL] = [25, 46, 120];
const LONGEST_TREE_LABEL = 15;
// The side of the smallest square that a finger can hit, in pixels.
const FINGER = 36;
// The scales at which a whole tree may be shown, on a laptop.
const [LEAST_TREE_SCALE, MOST_TREE_SCALE, MOST_ENLARGED_SCALE] = [0.8, 1.3, 2.4];
const SCALE_STEP = 0.97;
// A tree with more nodes than this is too large for any screen.
const MOST_WHOLE_NODES = 2000;

/** Shorten a long label in the middle, because paths differ at their ends. */
function shortened(text) {
  const letters = [...text];
  if (letters.length <= LONGEST_TREE_LABEL) return text;
  return [...letters.slice(0, 4), "…", ...letters.slice(5 - LONGEST_TREE_LABEL)].join("");
}

function treeLabel(replay, node) {
  if (!node.parent) return "•";
  const step = replay.step(node.born);
  if (node.kind === "pair") return step.cells.map((cell) => shortened(data.board.labels[cell])).join("↔");
  const readings = tileReadings(data.board, replay, step);
  return shortened(node.parent.kind === "pair" ? pathText(readings) : readings.at(-1));
}

/** A node's text, and the width that it needs. */
function faceOf(tree, node) {
  if (!node.face) {
    const text = treeLabel(tree.replay, node);
    const ems = [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1.5 : 1), 0);
    const width = node.kind === "prune" ? 3 + 9 * ems : 2 * TREE_RADIUS + 9 * (ems - 1);
    node.face = { text, width };
  }
  return node.face;
}

/**
 * The width that a leaf needs. A first child also makes room for its ancestors, which may be wider.
 */
function slotOf(tree, leaf, least) {
  let { width } = faceOf(tree, leaf);
  for (let node = leaf; node.parent?.children[0] === node; node = node.parent) {
    width = Math.max(width, faceOf(tree, node.parent).width);
  }
  return Math.max(width + 2, least);
}

/**
 * The panel's size at a scale, in the tree's units. `least` is the smallest side of a node's
 * clickable area.
 */
function treePlan({ width, height, byFinger, isEnlarged }, scale) {
  const least = byFinger ? FINGER / scale : 0;
  const levels = [Math.max(MIN_LEVEL, least), isEnlarged ? MAX_ENLARGED_LEVEL : MAX_LEVEL];
  return { width: width / scale, height: height / scale, least, levels, bands: [[1, Infinity]] };
}

/**
 * A plan in which the finished tree fits at this scale, or null. An enlarged tree may be split into
 * bands, one under another, each with some of the starts. A band is a range of the nodes' `order`.
 */
function wholePlan(tree, room, scale, mostBands) {
  const plan = treePlan(room, scale);
  const width = plan.width - 2 * TREE_MARGIN;
  const widthOf = (node) =>
    node.children.reduce((sum, child) => sum + widthOf(child), 0) || slotOf(tree, node, plan.least);
  const fitting = Math.floor(plan.height / (tree.depth * plan.levels[0] + 2 * TREE_MARGIN));
  if (!fitting || tree.root.children.some((start) => widthOf(start) > width)) return null;
  const rows = wrapped(tree.root.children, widthOf, width);
  if (!rows.length || rows.length > Math.min(fitting, mostBands)) return null;
  return { ...plan, bands: rows.map((row, i) => [row[0].order, rows[i + 1]?.[0].order ?? Infinity]) };
}

/** Choose the scale for the finished tree, so that it does not change as the tree grows. */
function bestPlan(tree, room) {
  const { unit, isEnlarged } = room;
  const most = unit * (isEnlarged ? MOST_ENLARGED_SCALE : MOST_TREE_SCALE);
  const least = LEAST_TREE_SCALE * (isEnlarged ? 1 : unit);
  const tries = [[room, 1]];
  // The reader enlarges the tree to see all of it, so allow nodes that are too small to tap.
  if (isEnlarged) tries.push([room, Infinity], [{ ...room, byFinger: false }, Infinity]);
  for (const [tried, mostBands] of tree.preorder.length > MOST_WHOLE_NODES ? [] : tries) {
    for (let scale = most; scale >= least; scale *= SCALE_STEP) {
      const plan = wholePlan(tree, tried, scale, mostBands);
      if (plan) return plan;
    }
  }
  return treePlan(room, unit * (isEnlarged || room.byFinger ? MOST_TREE_SCALE : 1));
}

/** As many leaves around the current step as fit the width. */
function nearbyLeaves(tree, time, nodes, width, slot) {
  const leaves = nodes.filter((node, i) => nodes[i + 1]?.parent !== node);
  // During backtracking, stay at the newest leaves, so that the view does not jump.
  let latest = time;
  while (tree.replay.kinds[latest] === "backtrack") latest--;
  const focus = leaves.findLastIndex(({ order }) => order <= tree.nodeAt[latest].order);
  let [start, stop] = [Math.max(focus, 0), Math.max(focus, 0) + 1];
  let used = slot(leaves[start]);
  const fits = (leaf) => leaf && used + slot(leaf) <= width;
  while (fits(leaves[start - 1]) || fits(leaves[stop])) {
    if (fits(leaves[start - 1])) used += slot(leaves[--start]);
    if (fits(leaves[stop])) used += slot(leaves[stop++]);
  }
  return [leaves.slice(start, stop), used];
}

/** A Map from each visible node to its x. Leaves are side by side, and parents are above them. */
function treeLayout(tree, time, nodes, top, { width, least }) {
  const room = Math.max(width - 2 * TREE_MARGIN, 0);
  const slot = (leaf) => slotOf(tree, leaf, least);
  const [leaves, used] = nearbyLeaves(tree, time, nodes, room, slot);
  const stretch = Math.min(room / used, 2);
  let left = (width - used * stretch) / 2;
  const spans = new Map();
  for (const leaf of leaves) {
    const x = left + (slot(leaf) * stretch) / 2;
    left += slot(leaf) * stretch;
    for (let node = leaf; node?.depth >= top; node = node.parent) {
      spans.set(node, [spans.get(node)?.[0] ?? x, x]);
    }
  }
  return new Map([...spans].map(([node, [first, last]]) => [node, (first + last) / 2]));
}

function treeNode(tree, node, time, [x, y], least) {
  const { text, width } = faceOf(tree, node);
  let [kind, goal] = [node.kind, node.born];
  if (node.entered <= time) [kind, goal] = ["enter", node.entered];
  if (node.matched <= time) [kind, goal] = ["match", node.matched];
  if (node.lost <= time) [kind, goal] = ["lose", node.lost];
  const isCurrent = node === tree.nodeAt[time];
  const classes = `node ${DEAD_ENDS.has(kind) ? "dead-end" : ""} ${isCurrent ? "current" : ""}`;
  return svg(
    "g",
    { ...lit(kind, classes), "data-time": goal, transform: `translate(${x},${y})` },
    least ? pill("reach", least / 2, least / 2) : "",
    pill("face", width / 2, TREE_RADIUS),
    svg("text", {}, text),
  );
}

function showTree(tree, time, room) {
  if (!room.width) return;
  if (tree.planned !== room) [tree.plan, tree.planned] = [bestPlan(tree, room), room];
  const { width, height, least, bands, levels: [minLevel, maxLevel] } = tree.plan;
  const depthRoom = height / bands.length - 2 * TREE_MARGIN;
  const levels = Math.min(tree.depth, Math.max(1, Math.floor(depthRoom / minLevel)));
  const level = Math.min(depthRoom / (levels || 1), maxLevel);
  const top = Math.max(0, Math.min(tree.nodeAt[time].depth + 1, tree.depth) - levels);
  const grown = tree.preorder.filter(
    ({ born, depth }) => born <= time && top <= depth && depth <= top + levels,
  );

  const onPath = new Set(tree.branch(time));
  const [links, litLinks, nodes] = [[], [], []];
  let shown = 0;
  bands.forEach(([first, stop], band) => {
    const inBand = grown.filter(({ order }) => (first <= order || !band) && order < stop);
    if (!inBand.length) return;
    const xs = treeLayout(tree, time, inBand, top, tree.plan);
    const above = TREE_MARGIN + (band * height) / bands.length;
    const place = (node) => [xs.get(node), above + (node.depth - top) * level];
    for (const node of xs.keys()) {
      const [x, y] = place(node);
      nodes.push(treeNode(tree, node, time, [x, y], least));
      if (!node.parent) continue;
      shown++;
      const [fromX, fromY] = xs.has(node.parent) ? place(node.parent) : [x, y - level];
      const waist = (fromY + y) / 2;
      const d = `M${fromX},${fromY}C${fromX},${waist} ${x},${waist - 6} ${x},${y - TREE_RADIUS + 2}`;
      (onPath.has(node) ? litLinks : links).push(d);
    }
  });
  byId("tree").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("tree").replaceChildren(
    svg("path", { class: "link", d: links.join("") }),
    svg("path", { ...lit("enter", "link"), d: litLinks.join("") }),
    ...nodes,
  );
  const size = tree.sizeAt[time];
  const takesClicks = least > 0 || !room.byFinger;
  byId("tree").classList.toggle("too-fine", !takesClicks);
  const rows = bands.length > 1 ? `, one tree in ${bands.length} rows` : "";
  byId("tree-note").textContent = shown < size
    ? `nearby: ${withCommas(shown)} of ${counted(size, "node")}`
    : `${counted(size, "node")}${rows}${takesClicks ? " · a click goes to its step" : ""}`;
}
