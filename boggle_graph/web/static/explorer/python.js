// The Python that draws what the board shows. The graph's part of it comes from web/source.py.

// Show only this many lines of code. A text box would take seconds to show all the matches of a
// flow.
const MOST_SHOWN_LINES = 2000;
const CODE_LINE_LENGTH = 88;

// A JSON string is also a Python string.
const pythonText = JSON.stringify;

/** Items between brackets, with as many on each line as fit. */
function pythonListed(opening, items, closing) {
  const lines = [];
  for (const item of items) {
    const isFull = !lines.length || lines.at(-1).length + item.length + 2 > CODE_LINE_LENGTH;
    if (isFull) lines.push("   ");
    lines[lines.length - 1] += ` ${item},`;
  }
  return [opening, ...lines, closing];
}

const PART_COMMENT = "# Keep only the part of the board that the picture shows.";
const NETWORK_PART_CODE = [PART_COMMENT, "G.remove_nodes_from(set(G) - set(pos))"];

/** The statements that cut a grid down to the `spans` of some rows and columns. */
const gridPartCode = ([rows, cols]) => [
  PART_COMMENT,
  `rows, cols = range(${rows.join(", ")}), range(${cols.join(", ")})`,
  'part = [n for n, at in G.nodes.items() if at["row"] in rows and at["col"] in cols]',
  "G = G.subgraph(part).copy()",
  "G.graph.update(rows=len(rows), cols=len(cols))",
  "for at in G.nodes.values():",
  '    at.update(row=at["row"] - rows.start, col=at["col"] - cols.start)',
];

const RENUMBERING_CODE = [
  "# Number the rows and columns as on the whole board.",
  "for text in ax.texts:",
  '    for name, first in ("row-", rows.start), ("column-", cols.start):',
  "        if str(text.get_gid()).startswith(name):",
  "            text.set(text=int(text.get_text()) + first, clip_on=False, in_layout=True)",
];

/** The positions of some nodes on the page. In a figure, y points up. */
function positionsCode(board, cells) {
  const taken = new Set();
  const items = cells.map((cell) => {
    let [x, y] = board.centres[cell];
    // The page's positions are rounded, and a figure refuses two nodes at the same position.
    while (taken.has(`${x},${y}`)) x += 0.01;
    taken.add(`${x},${y}`);
    return `${data.source.nodes[cell]}: (${x}, ${-y})`;
  });
  return pythonListed("pos = {", items, "}");
}

/** The labels of some nodes, with the keys that the page writes beside the nodes of the paths. */
function labelsCode(board, cells, keyed) {
  const items = cells.map((cell) => {
    const key = keyed.includes(cell) ? `\n${board.keys[cell]}` : "";
    return `${data.source.nodes[cell]}: ${pythonText(board.labels[cell] + key)}`;
  });
  return pythonListed("labels = {", items, "}");
}

/**
 * The code leaves nothing to the figure's defaults, since they may choose another layout, crop or
 * style. `crop` is from `partAround`, or null for the whole board.
 */
function figureCode(board, scene, crop) {
  const { groups, parts, cells, tile, coords } = scene;
  const { setup, options, nodes } = data.source;
  const shown = crop?.cells ?? [...nodes.keys()];
  const keyed = groups.length ? cells.filter((cell) => board.needsKey(cell)) : [];
  const matches = parts.flatMap(({ word, numbers, name = word.text }) =>
    pathsOf(word, numbers).map(
      (path) => `    (${pythonText(name)}, [${path.map((cell) => nodes[cell]).join(", ")}]),`,
    ),
  );
  const colours = groups.map(({ colour }) => pythonText(colourOnPaper(colour)));
  // With these options, the n-th name gets the n-th colour and the n-th pattern, as on the page.
  const forLines = [
    'style="lines"',
    'color_by="word"',
    `colors=[${colours.join(", ")}]`,
    ...(matches.length > MOST_LINES ? ["limit=None"] : []),
  ];
  // The figure's own note cannot know that the matches were chosen, or that the board was cut.
  const notes = scene.notes.filter((text) => !text.startsWith("All "));
  const note = [...notes, ...(crop ? [PART_NOTE] : [])].join("\n");
  const keywords = [
    ...(groups.length ? forLines : []),
    ...(coords ? ["coords=True"] : []),
    ...(shown.includes(tile) ? [`highlight=[${nodes[tile]}]`] : []),
    ...(keyed.length ? ["labels=labels"] : options),
    ...(board.cells ? [] : ["pos=pos"]),
  ];
  return [
    setup,
    ...(board.cells ? [] : positionsCode(board, shown)),
    ...(keyed.length ? labelsCode(board, shown, keyed) : []),
    ...(!crop ? [] : crop.spans ? gridPartCode(crop.spans) : NETWORK_PART_CODE),
    ...(data.cut && !groups.length ? [`# ${data.cut.banner}`] : []),
    "matches = [",
    ...matches,
    "]",
    `ax = bg.${groups.length ? "draw_matches" : "draw_flow"}(`,
    ...["G", "matches", ...keywords].map((argument) => `    ${argument},`),
    ")",
    ...(crop && coords ? RENUMBERING_CODE : []),
    ...(note ? [`ax.figure.supxlabel(${pythonText(note)}, fontsize="small", wrap=True)`] : []),
    '# ax.figure.savefig("figure.pdf")\n',
  ].join("\n");
}

/** Copy the code, and show it. Some notebooks and insecure pages refuse the clipboard. */
async function copyCode(code) {
  const copying = navigator.clipboard?.writeText(code).then(() => true, () => false);
  const lines = code.split("\n");
  const unshown = lines.length - MOST_SHOWN_LINES;
  if (unshown > 0) lines.splice(-unshown, unshown, `… and ${counted(unshown, "more line")}`);
  byId("code").value = lines.join("\n");
  byId("copied").textContent = "";
  byId("python").showModal();
  const isCopied = await copying;
  byId("copied").textContent = isCopied ? "Copied" : "Press Ctrl+C or ⌘C to copy it";
  if (isCopied) return;
  byId("code").value = code;
  byId("code").select();
}
