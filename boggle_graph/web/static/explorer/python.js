// The Python that draws what the board shows. The graph's part of it comes from web/source.py.

// Show only this many lines of code. A text box would take seconds to show all the matches of a
// flow.
const MOST_SHOWN_LINES = 2000;

// A JSON string is also a Python string.
const pythonText = JSON.stringify;
const pythonTuple = (items) => `(${items.join(", ")}${items.length === 1 ? "," : ""})`;

function figureCode({ groups, parts, tile, coords }) {
  const { setup, options, nodes } = data.source;
  const matches = parts.flatMap(({ word, numbers, name = word.text }) => {
    // Pass labels as a tuple. A figure wraps a long tuple over several lines, but it shortens a
    // long string.
    const label = word.isTuple ? pythonTuple(name.split("–").map(pythonText)) : pythonText(name);
    return pathsOf(word, numbers).map(
      (path) => `    (${label}, [${path.map((cell) => nodes[cell]).join(", ")}]),`,
    );
  });
  const colours = groups.map(({ colour }) => pythonText(colourOnPaper(colour)));
  const forLines = [
    'style="lines"',
    'color_by="word"',
    `colors=[${colours.join(", ")}]`,
    ...(matches.length > MOST_LINES ? ["limit=None"] : []),
  ];
  const keywords = [
    ...(groups.length ? forLines : []),
    ...(coords ? ["coords=True"] : []),
    ...(tile === null ? [] : [`highlight=[${nodes[tile]}]`]),
    ...options,
  ];
  return [
    setup,
    ...(data.cut && !groups.length ? [`# ${data.cut.banner}`] : []),
    "matches = [",
    ...matches,
    "]",
    `ax = bg.${groups.length ? "draw_matches" : "draw_flow"}(`,
    ...["G", "matches", ...keywords].map((argument) => `    ${argument},`),
    ")",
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
