// Makes a picture of the current scene to save or print. It has the light theme and a legend.

// These sizes are in pixels.
const PICTURE_SIDE = 1000;
const LEAST_PICTURE_WIDTH = 340;
const PICTURE_MARGIN = 10;
const LEGEND_TEXT = 15;
const NOTE_TEXT = 12;
const LEGEND_LINE = 21;
const LEGEND_GAP = 22;
const PNG_SIDE = 3000;
const PART_NOTE = "Part of the board.";
// Leave extra room for text, since the picture may be opened on a computer with wider fonts.
const FONT_SLACK = 1.08;

// The styles that a file needs, each with the value that it has if it is left out.
const SHAPE_STYLES = {
  fill: "",
  "fill-opacity": "1",
  stroke: "none",
  "stroke-width": "1",
  "stroke-dasharray": "none",
  "stroke-linecap": "butt",
  "stroke-linejoin": "miter",
  "paint-order": "normal",
};
const TEXT_STYLES = { fill: "", "font-size": "", "font-weight": "400", "text-anchor": "start" };

/**
 * Draw a scene into #paper, where the styles are those of the light theme. `crop` is from
 * `partAround`, or null for the whole board.
 */
function drawPicture(board, scene, crop) {
  const scaleOf = ({ width, height }) => Math.min(1, PICTURE_SIDE / Math.max(width, height));
  const part = crop?.box ?? board.bare;
  const box = scene.coords ? board.withCoordRoom(part) : part;
  const scale = scaleOf(box);

  const copy = board.copyOf(crop?.cells);
  if (crop) copy.setAttribute("clip-path", "url(#part)");
  const drawing = svg(
    "g",
    { class: scale < SMALL_SCALE ? "board is-small" : "board", style: board.styleAt(scale) },
    svg("g", { class: "coords" }, ...(scene.coords ? board.drawCoords(box, scale, crop) : [])),
    copy,
    ...nameTags(board, scene.cells, scene.steps, scale, box),
  );

  const notes = [...scene.notes];
  if (board.hasGhosts) notes.push("Dashed tiles repeat those on the opposite side.");
  if (crop) notes.push(PART_NOTE);
  const samples = scene.flow
    ? flowLegend(scene.flow, Math.max(scale, LEAST_KEY_SCALE))
    : scene.groups.map((group) => ({ ...lineSample(group), text: group.name }));
  const room = Math.max(box.width * scale, LEAST_PICTURE_WIDTH);
  const legend = drawLegend(samples, notes, room);

  const top = 2 * PICTURE_MARGIN + box.height * scale;
  const size = { width: room + 2 * PICTURE_MARGIN, height: top + legend.height + PICTURE_MARGIN };
  const { width, height } = size;
  const corner = plus([(width - box.width * scale) / 2, PICTURE_MARGIN], [box.x, box.y], -scale);
  drawing.setAttribute("transform", `translate(${corner}) scale(${scale})`);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, ...size, style: `--picture-width: ${width}px` },
    svg("title", {}, scene.title),
    svg("defs", {}, svg("clipPath", { id: "part" }, svg("rect", part))),
    svg("rect", { class: "sheet", ...size }),
    drawing,
    svg("g", { class: "legend", transform: `translate(${width / 2} ${top})` }, ...legend.parts),
  );
  byId("paper").replaceChildren(picture);
  return picture;
}

/**
 * The legend: rows of samples with their text, above the lines of notes. Its origin is the middle
 * of its top edge.
 */
function drawLegend(samples, notes, room) {
  const widthAt = (size) => (text) => FONT_SLACK * textWidth(text, size);
  const entries = samples.map(({ box, scale = 1, parts, text }) => {
    const indent = box[2] * scale + 6;
    const lines = wrapped(text, room - indent, widthAt(LEGEND_TEXT));
    const width = indent + Math.max(...lines.map(widthAt(LEGEND_TEXT)));
    const transform = `scale(${scale}) translate(${-box[0]} ${-box[1] - box[3] / 2})`;
    const texts = lines.map((line, i) =>
      svg("text", { x: indent, y: i * LEGEND_LINE, "font-size": LEGEND_TEXT }, line),
    );
    const height = lines.length * LEGEND_LINE + 4;
    return { width, height, parts: [svg("g", { transform }, ...parts), ...texts] };
  });

  // As many columns as fit, each as wide as its widest entry.
  const widthsOf = (count) =>
    Array.from({ length: count }, (_, column) =>
      Math.max(...entries.filter((_, i) => i % count === column).map(({ width }) => width)),
    );
  const spanOf = (widths) => widths.reduce((sum, width) => sum + width + LEGEND_GAP, -LEGEND_GAP);
  let count = entries.length;
  while (count > 1 && spanOf(widthsOf(count)) > room) count--;
  // Make the rows about equally long, so that no entry is left alone under a full row.
  const even = Math.ceil(entries.length / Math.ceil(entries.length / count));
  if (spanOf(widthsOf(even)) <= room) count = even;
  const widths = widthsOf(count);

  const parts = [];
  let y = LEGEND_LINE / 2;
  for (let first = 0; first < entries.length; first += count) {
    const row = entries.slice(first, first + count);
    row.forEach((entry, column) => {
      const x = spanOf(widths.slice(0, column)) + LEGEND_GAP - spanOf(widths) / 2;
      parts.push(svg("g", { transform: `translate(${x} ${y})` }, ...entry.parts));
    });
    y += Math.max(...row.map(({ height }) => height));
  }
  for (const line of notes.flatMap((note) => wrapped(note, room, widthAt(NOTE_TEXT)))) {
    parts.push(svg("text", { class: "note", y, "font-size": NOTE_TEXT }, line));
    y += 1.4 * NOTE_TEXT;
  }
  return { parts, height: y - LEGEND_LINE / 2 };
}

/**
 * A computed colour as "#rrggbb". The browser gives the channels of a mixed colour from 0 to 1, and
 * those of other colours from 0 to 255.
 */
function asHex(colour) {
  const scale = colour.startsWith("color(") ? 255 : 1;
  const channels = colour.match(/\d[\d.e-]*/g)?.slice(0, 3);
  const hex = channels?.map((value) => Math.round(value * scale).toString(16).padStart(2, "0"));
  return hex ? `#${hex.join("")}` : colour;
}

function colourOnPaper(colour) {
  if (typeof colour === "string") return colour;
  return getComputedStyle(byId("paper")).getPropertyValue(`--path-${colour}`).trim();
}

/** The text of an SVG file. Styles become plain attributes, since few editors read CSS. */
function svgFile(picture) {
  const copy = picture.cloneNode(true);
  const [shown, copies] = [picture, copy].map((root) => [root, ...root.querySelectorAll("*")]);
  copies.forEach((element, i) => {
    const isText = element instanceof SVGTextElement;
    const isShape = element instanceof SVGGeometryElement;
    const style = getComputedStyle(shown[i]);
    const usual = isText ? TEXT_STYLES : isShape ? SHAPE_STYLES : {};
    for (const name in usual) {
      const computed = style.getPropertyValue(name).replaceAll("px", "");
      const value = ["fill", "stroke"].includes(name) ? asHex(computed) : computed;
      if (value !== usual[name]) element.setAttribute(name, value);
    }
    if (isText) element.setAttribute("dy", 0.35 * parseFloat(style.fontSize));
    for (const name of element.getAttributeNames()) {
      if (/^(style|role|tabindex|aria-)/.test(name)) element.removeAttribute(name);
    }
  });
  copy.setAttribute("font-family", getComputedStyle(picture).fontFamily);
  // XML has no way to hold most control characters, so they are spelled out.
  const spelled = (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\v\f\x0e-\x1f]/g, spelled);
}

const svgBlob = (picture) => new Blob([svgFile(picture)], { type: "image/svg+xml" });

async function pngBlob(picture) {
  const [width, height] = [picture.width, picture.height].map(({ baseVal }) => baseVal.value);
  const image = html("img", { src: URL.createObjectURL(svgBlob(picture)) });
  await image.decode();
  const factor = PNG_SIDE / Math.max(width, height);
  const size = { width: Math.round(width * factor), height: Math.round(height * factor) };
  const canvas = html("canvas", size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}

function download(blob, title, extension) {
  const name = title.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, 8).join("-") ?? "board";
  html("a", { href: URL.createObjectURL(blob), download: `${name}.${extension}` }).click();
}
