// Draws the trie: all of a small one, or the current prefix of a large one with its nearby letters.

const NODE_RADIUS = 13;
const RING_RADIUS = 16.5;
const NODE_TEXT = 15;
const LEVEL = 50;
const SLOT = 35;
const LEAF_GAP = 60;
const TRIE_MARGINS = 56;
// Scales on a laptop: the usual scale for a part of a trie, the smallest scale for a whole trie,
// and the largest scale for either.
const [TRIE_SCALE, ENLARGED_TRIE_SCALE, LEAST_TRIE_SCALE] = [0.8, 1.4, 0.66];
const [MOST_TRIE_SCALE, MOST_ENLARGED_TRIE_SCALE] = [1.2, 3];
// If a `Tray` would need more rows than this, it shows only the letters of the offered tiles.
const TRAY_ROWS = 3;
const TRAY_PADDING = 6;
const ASIDE_SLOT = 120;

/**
 * Lay out the whole trie. A layout is a list of places { node, x, y, from }, where `from` is the
 * parent's place. Instead of a node, a place may have an `aside`, which is a remark about nodes
 * that are left out, or the `frame` of a tray. `spine` lists the nodes of the current prefix from
 * the root. `stray` is the prefix's first letter that is not in the trie, if there is one.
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
    // Nodes on one level are at least LEAF_GAP apart, so there is room to the right of the last
    // child.
    const from = places.get(spine.at(-1));
    const last = places.get(replay.childrenOf(from.node).at(-1));
    layout.push({ node: stray, x: last ? last.x + LEAF_GAP / 2 : from.x, y: from.y + LEVEL, from });
  }
  return [layout, [-20, -22, width + 20 + LEAF_GAP / 2 + 16, height + LEVEL + 44]];
}

/** In a quiz, `tray` holds the children of the spine's last node. */
function nearbyTrie(replay, spine, stray, [width, height], tray) {
  const reach = SLOT * Math.max(1, Math.floor((width / SLOT - 3) / 2));
  const levels = Math.max(2, Math.round((height - TRIE_MARGINS) / LEVEL) - 1);
  const chain = stray ? [...spine, stray] : spine;
  const above = Math.max(0, levels - Math.ceil((tray?.extraHeight ?? 0) / LEVEL));
  const top = Math.max(0, chain.length - 1 - above);
  const layout = [{ node: chain[top], x: 0, y: 0 }];
  if (top > 1) {
    const letters = replay.letters(chain[top - 1]);
    const text = (letters.length > 12 ? "…" : "") + letters.slice(-12).join("");
    layout.push({ aside: text, x: 0, y: -27 });
  }
  let from = layout[0];
  for (let depth = top; depth < chain.length && chain[depth] !== stray; depth++) {
    const row = [...replay.childrenOf(chain[depth])];
    const next = chain[depth + 1];
    if (stray && next === stray) {
      row.push(stray);
      replay.sortByLetter(row);
    }
    const places = tray && !next ? tray.under(from) : rowOfNodes(row, row.indexOf(next), from, reach);
    layout.push(...places);
    from = places.find(({ node }) => node === next);
  }
  const half = Math.max(reach + 1.5 * SLOT, (tray?.width ?? 0) / 2);
  const bottom = Math.max((levels + 1) * LEVEL, ...layout.map(({ y }) => y));
  return [layout, [-half, -36, 2 * half, bottom + TRIE_MARGINS]];
}

/**
 * The letters that can follow the path that a quiz asks about, in as many rows as they need. Every
 * letter that an offered tile could match is shown. For a tile of several letters, one item stands
 * for several trie nodes.
 */
class Tray {
  constructor(replay, head, offered, current, width) {
    const { prefixes } = replay;
    const asked = replay.step(head.born).prefix;
    const depth = lineage(prefixes, asked).length;
    const waysOf = (node) => lineage(prefixes, node).slice(depth);
    const tried = head.children
      .filter(({ cell }) => offered.includes(cell))
      .map(({ born }) => replay.step(born).prefix);
    // The last node that each offered tile reaches, and those that it only passes through.
    const ends = tried.flatMap((prefix) => waysOf(prefix).findLast((node) => prefixes.words[node]) ?? []);
    const passed = new Set(ends.flatMap((node) => waysOf(node).slice(0, -1)));
    const kept = new Set(ends.filter((node) => tried.includes(node) || !passed.has(node)));
    if (waysOf(current).length) kept.add(current);
    const others = replay.childrenOf(asked).filter((node) => !kept.has(node) && !passed.has(node));
    const item = (node) => {
      const text = waysOf(node).map((each) => replay.letter(each)).join("");
      return { node, text, slot: SLOT + 2 * extraWidth(text) };
    };
    const inOrder = (nodes) => nodes.map(item).sort((a, b) => (a.text < b.text ? -1 : 1));
    const slotOf = ({ slot }) => slot;
    this.rows = wrapped(inOrder([...kept, ...others]), slotOf, width - 2 * TRAY_PADDING);
    if (this.rows.length > TRAY_ROWS && others.length > 1) {
      const items = [...inOrder([...kept]), { aside: `+${others.length} not needed`, slot: ASIDE_SLOT }];
      this.rows = wrapped(items, slotOf, width - 2 * TRAY_PADDING);
    }
    this.widths = this.rows.map((row) => row.reduce((sum, { slot }) => sum + slot, 0));
    this.width = Math.max(0, ...this.widths) + 2 * TRAY_PADDING;
    this.extraHeight = Math.max(this.rows.length - 1, 0) * SLOT;
  }

  /**
   * Place the tray under its parent. In a single row, each node gets a line to the parent. Several
   * rows get a frame with one line.
   */
  under(from) {
    const isFramed = this.rows.length > 1;
    const places = this.rows.flatMap((row, i) => {
      let right = -this.widths[i] / 2;
      return row.map((item) => {
        right += item.slot;
        return { ...item, isWay: true, x: right - item.slot / 2, y: from.y + LEVEL + i * SLOT, from: !isFramed && from };
      });
    });
    const frame = [this.width - TRAY_PADDING, this.extraHeight + SLOT + TRAY_PADDING];
    return isFramed ? [{ frame, x: 0, y: from.y + LEVEL - TRAY_PADDING, from }, ...places] : places;
  }
}

/** How much wider on each side than a circle a node must be. */
const extraWidth = (text) => Math.max(0, textWidth(text, NODE_TEXT, 600) / 2 + 5 - NODE_RADIUS);

/** A row of children, with the chosen one (if not -1) straight below its parent. */
function rowOfNodes(row, chosen, from, reach) {
  const middle = chosen >= 0 ? chosen : Math.min((row.length - 1) / 2, reach / SLOT);
  const y = from.y + LEVEL;
  const places = row.map((node, i) => ({ node, x: (i - middle) * SLOT, y, from }));
  const shown = places.filter(({ x }) => Math.abs(x) <= reach);
  for (const side of [-1, 1]) {
    const beyond = places.filter(({ x }) => x * side > reach);
    if (beyond.length === 1) shown.push(beyond[0]);
    if (beyond.length > 1) shown.push({ aside: `+${beyond.length}`, x: side * (reach + SLOT), y });
  }
  return shown;
}

/** The whole trie if it can be read in this room, and else the part that matters now. */
function trieLayout(replay, { time, prefix }, spine, stray, room, offered) {
  const scale = room.unit * (room.isEnlarged ? ENLARGED_TRIE_SCALE : TRIE_SCALE);
  if (replay.is_whole_trie) {
    const [layout, box] = wholeTrie(replay, spine, stray);
    const fit = Math.min(room.width / box[2], room.height / box[3]);
    if (fit >= LEAST_TRIE_SCALE * room.unit) return [layout, box, true];
  }
  const size = [room.width / scale, room.height / scale];
  const head = replay.tree.head(time);
  const asked = replay.step(head.born).prefix;
  const isInTrie = !asked || replay.prefixes.words[asked];
  if (!offered.length || replay.strategy === "all-pairs" || !isInTrie) {
    return nearbyTrie(replay, spine, stray, size);
  }
  const tray = new Tray(replay, head, offered, stray ?? prefix, size[0]);
  return nearbyTrie(replay, [0, ...lineage(replay.prefixes, asked)], undefined, size, tray);
}

/** Draw the trie for a step. `offered` lists the tiles that a quiz asks about. */
function showTrie(replay, step, room, offered) {
  if (!room.width) return;
  const { time, kind, prefix } = step;
  const chain = [0, ...lineage(replay.prefixes, prefix)];
  const spine = chain.filter((node) => !node || replay.prefixes.words[node]);
  // The first letter of the prefix that is not in the trie, if there is one.
  const stray = chain[spine.length];
  const [layout, box, isWhole] = trieLayout(replay, step, spine, stray, room, offered);

  const current = stray ?? prefix;
  const [links, litLinks, nodes] = [[], [], []];
  for (const { node, x, y, from, aside, frame, isWay, text = node ? replay.letter(node) : "•" } of layout) {
    if (aside) {
      nodes.push(svg("text", { class: "aside", x, y }, aside));
      continue;
    }
    const isLit = prefix !== 0 && chain.includes(node);
    const isGone = node && node !== stray && !replay.wordsUnder(node, time);
    const part = kindOfPart(kind, node === current);
    const marks = `${node === current ? "current" : ""} ${node === stray ? "tentative" : ""}`;
    const past = `${isGone ? "gone" : ""} ${replay.isVisited(node, time) ? "visited" : ""}`;
    const look = (name) => (isLit ? lit(part, `${name} ${marks}`) : { class: `${name} ${past}` });
    if (from) {
      const waist = (from.y + y) / 2;
      const d = `M${from.x},${from.y + NODE_RADIUS}C${from.x},${waist} ${x},${waist - 4} ${x},${y - NODE_RADIUS}`;
      (isLit ? litLinks : links).push(svg("path", { ...look("link"), d }));
    }
    if (frame) {
      const [width, height] = frame;
      links.push(svg("rect", { class: "link", x: -width / 2, y: y - NODE_RADIUS, width, height, rx: SLOT / 2 }));
      continue;
    }
    // If the tile has several letters, the later ones may be missing from the trie too.
    const label = text + (node === stray && node !== prefix ? "…" : "");
    const extra = extraWidth(label);
    const parts = [pill("face", NODE_RADIUS + extra, NODE_RADIUS), svg("text", {}, label)];
    if (replay.endsWord(node, time)) parts.push(pill("ring", RING_RADIUS + extra, RING_RADIUS));
    nodes.push(svg("g", { ...look(isWay && node !== stray ? "node way" : "node"), transform: `translate(${x},${y})` }, ...parts));
  }
  const most = room.unit * (room.isEnlarged ? MOST_ENLARGED_TRIE_SCALE : MOST_TRIE_SCALE);
  byId("trie").setAttribute("viewBox", atLeast(box, room.width / most, room.height / most).join(" "));
  byId("trie").replaceChildren(...links, ...litLinks, ...nodes);
  byId("trie-note").textContent = replay.lesson.uses_trie
    ? `${isWhole ? "" : "nearby · "}◎ word · grey: visited`
    : "not used for pruning";
}

/** Widen a view box around its centre, so that a tiny trie is not drawn huge. */
function atLeast([x, y, width, height], leastWidth, leastHeight) {
  const [w, h] = [Math.max(width, leastWidth), Math.max(height, leastHeight)];
  return [x - (w - width) / 2, y - (h - height) / 2, w, h];
}
