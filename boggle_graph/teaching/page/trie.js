// The trie: all of a small one, or the current prefix of a large one with the letters beside it.

const NODE_RADIUS = 13;
const LEVEL = 50;
const SLOT = 35;
const LEAF_GAP = 60;
const LEVELS_SHOWN = 4;
const SIBLINGS_A_SIDE = 3;

/**
 * A layout is a list of { node, x, y, from, aside }, where `from` is the place of the parent,
 * and `aside` is a remark that stands in for nodes left out. `spine` is the nodes of the current
 * prefix from the root, and `stray` is its first letter that is not in the trie, if it has one.
 */
function wholeTrie(replay, spine, stray) {
  const places = new Map();
  let leaves = 0;
  function place(node, depth) {
    const below = replay.childrenOf(node).map((child) => place(child, depth + 1));
    const x = below.length ? (below[0].x + below.at(-1).x) / 2 : LEAF_GAP * leaves++;
    places.set(node, { node, x, y: depth * LEVEL });
    for (const child of below) child.from = places.get(node);
    return places.get(node);
  }
  place(0, 0);
  const layout = [...places.values()];
  const [width, height] = [LEAF_GAP * (leaves - 1), Math.max(...layout.map(({ y }) => y))];
  if (stray) {
    // Nodes on one level are a leaf gap apart, so there is room right of the last child.
    const from = places.get(spine.at(-1));
    const last = places.get(replay.childrenOf(from.node).at(-1));
    layout.push({ node: stray, x: last ? last.x + LEAF_GAP / 2 : from.x, y: from.y + LEVEL, from });
  }
  return [layout, [-20, -22, width + 20 + LEAF_GAP / 2 + 16, height + LEVEL + 44]];
}

function nearbyTrie(replay, spine, stray) {
  const chain = stray ? [...spine, stray] : spine;
  const top = Math.max(0, chain.length - 1 - LEVELS_SHOWN);
  const layout = [{ node: chain[top], x: 0, y: 0 }];
  if (top) {
    const above = replay.letters(chain[top - 1]);
    const text = (above.length > 12 ? "…" : "") + above.slice(-12).join("");
    if (text) layout.push({ aside: text, x: 0, y: -27 });
  }
  let from = layout[0];
  for (let depth = top; depth < chain.length && chain[depth] !== stray; depth++) {
    const row = [...replay.childrenOf(chain[depth])];
    const next = chain[depth + 1];
    if (stray && next === stray) {
      row.push(stray);
      row.sort((a, b) => replay.prefixes.letter[a] - replay.prefixes.letter[b]);
    }
    const places = rowOfNodes(row, row.indexOf(next), from);
    layout.push(...places);
    from = places.find(({ node }) => node === next);
  }
  const half = (SIBLINGS_A_SIDE + 1.5) * SLOT;
  return [layout, [-half, -36, 2 * half, (LEVELS_SHOWN + 1) * LEVEL + 56]];
}

/** A row of children, with the chosen one (if not -1) straight below its parent. */
function rowOfNodes(row, chosen, from) {
  const middle = chosen >= 0 ? chosen : Math.min((row.length - 1) / 2, SIBLINGS_A_SIDE);
  const y = from.y + LEVEL;
  const places = row.map((node, i) => ({ node, x: (i - middle) * SLOT, y, from }));
  const reach = SIBLINGS_A_SIDE * SLOT;
  const shown = places.filter(({ x }) => Math.abs(x) <= reach);
  for (const side of [-1, 1]) {
    const beyond = places.filter(({ x }) => x * side > reach);
    if (beyond.length === 1) shown.push(beyond[0]);
    if (beyond.length > 1) shown.push({ aside: `+${beyond.length}`, x: side * (reach + SLOT), y });
  }
  return shown;
}

function showTrie(replay, { time, kind, prefix }) {
  const chain = [0, ...lineage(replay.prefixes, prefix)];
  const spine = chain.filter((node) => !node || replay.prefixes.words[node]);
  // The first letter that falls off the trie, if one does.
  const stray = chain[spine.length];
  const isWhole = replay.prefixes.is_whole_trie;
  const [layout, box] = (isWhole ? wholeTrie : nearbyTrie)(replay, spine, stray);

  const current = stray ?? prefix;
  const [links, litLinks, nodes] = [[], [], []];
  for (const { node, x, y, from, aside } of layout) {
    if (aside) {
      nodes.push(svg("text", { class: "aside", x, y }, aside));
      continue;
    }
    const isLit = prefix !== 0 && chain.includes(node);
    const isGone = node !== 0 && node !== stray && !replay.wordsUnder(node, time);
    const part = kindOfPart(kind, node === current);
    const marks = `${node === current ? "current" : ""} ${node === stray ? "tentative" : ""}`;
    const past = `${isGone ? "gone" : ""} ${replay.isVisited(node, time) ? "visited" : ""}`;
    const look = (name) => (isLit ? lit(part, `${name} ${marks}`) : { class: `${name} ${past}` });
    if (from) {
      const waist = (from.y + y) / 2;
      const d = `M${from.x},${from.y + NODE_RADIUS}C${from.x},${waist} ${x},${waist - 4} ${x},${y - NODE_RADIUS}`;
      (isLit ? litLinks : links).push(svg("path", { ...look("link"), d }));
    }
    // The rest of a tile of several letters may fall off the trie too.
    const isCut = node === stray && node !== prefix;
    const text = node ? replay.letter(node) + (isCut ? "…" : "") : "•";
    const parts = [
      svg("ellipse", { class: "face", rx: NODE_RADIUS + (isCut ? 3 : 0), ry: NODE_RADIUS }),
      svg("text", isCut ? { class: "cut" } : {}, text),
    ];
    if (replay.endsWord(node, time)) parts.push(svg("circle", { class: "ring", r: NODE_RADIUS + 3.5 }));
    nodes.push(svg("g", { ...look("node"), transform: `translate(${x},${y})` }, ...parts));
  }
  byId("trie").setAttribute("viewBox", atLeast(box, 260, 230).join(" "));
  byId("trie").replaceChildren(...links, ...litLinks, ...nodes);
  byId("trie-note").textContent = replay.lesson.uses_trie
    ? `${isWhole ? "" : "nearby · "}◎ word · grey: visited`
    : "not used for pruning";
}

/** Widen a view box about its centre, so that a tiny trie is not blown up. */
function atLeast([x, y, width, height], leastWidth, leastHeight) {
  const [w, h] = [Math.max(width, leastWidth), Math.max(height, leastHeight)];
  return [x - (w - width) / 2, y - (h - height) / 2, w, h];
}
