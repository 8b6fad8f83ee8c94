// The homework page: the task, the buttons, and what each of them shows.

import { byId, html } from "../../../web/static/dom.js";
import { data } from "../../../web/static/page.js";
import { Editor } from "./editor.js";
import { Python } from "./python.js";
import { button, drawPicture, showReport } from "./report.js";
import { Stored } from "./storage.js";
import { otherVersions, showVersions } from "./versions.js";

const STATES = {
  loading: "Starting Python…",
  slow: "Python is slow to load. The network may be blocking it.",
  ready: "Python has loaded",
  failed: "Python could not load",
};
const PANELS = ["task", "own", "result"];
// Keys pressed in the player's frame do not reach the dialog around it, so the frame passes Escape
// on. If a panel of the player is enlarged, Escape shrinks that panel instead.
const PASS_ON_ESCAPE = `<script>addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector(".enlarged")) parent.postMessage("close", "*");
}, true)<\/script>`;

/** The code that each report on the page is about. */
const reportedCode = new Map();
const editor = new Editor(markStale);
const python = new Python(showState);

function showState(state, cause) {
  byId("status").textContent = STATES[state];
  byId("no-python").hidden = state !== "failed";
  byId("cause").textContent = `${data.pyodide}: ${cause}`;
}

function showPanel(name) {
  for (const panel of PANELS) {
    byId(panel).hidden = panel !== name;
    byId(`show-${panel}`).setAttribute("aria-pressed", panel === name);
  }
}

function markStale() {
  for (const [element, code] of reportedCode) element.classList.toggle("stale", code !== editor.text);
}

function setBusy(isBusy) {
  for (const id of ["check", "run"]) byId(id).setAttribute("aria-disabled", isBusy);
  byId("stop").setAttribute("aria-disabled", !isBusy);
}

async function ask(request, onCall) {
  setBusy(true);
  const reply = await python.ask(request, onCall);
  setBusy(false);
  return reply;
}

/** Run the student's code, and show the report in a panel. */
async function runCode(panel, request) {
  if (python.job) return;
  const [element, code, isCheck] = [byId(`${panel}-report`), editor.text, request.name === "check"];
  const progress = html("p", { class: "progress" }, python.state === "ready" ? "Running…" : "Waiting for Python…");
  reportedCode.delete(element);
  element.classList.remove("stale");
  element.replaceChildren(progress);
  editor.mark(null);
  byId("other-code").hidden = true;
  showPanel(panel);

  let calls = 0;
  const onCall = () => (progress.textContent = isCheck ? `Checking… (run ${++calls})` : "Running…");
  const reply = await ask({ ...request, code }, onCall);
  if (!isCheck && Object.keys(ownFields).some((name) => request[name] !== byId(name).value)) {
    return clearOwnReport(); // The student changed the board while the code ran.
  }
  if (!reply || reply.refusal) {
    const text = reply?.refusal ?? (python.state === "failed" ? "Nothing was run." : "Stopped.");
    element.replaceChildren(html("p", { role: "alert" }, text));
    return;
  }
  showPanel(panel);
  showReport(element, reply, actionsFor(reply, isCheck), isCheck);
  // On a narrow screen the report is above the code.
  element.closest("section").scrollIntoView({ block: "nearest" });
  byId("spoken").textContent = `${reply.headline} ${reply.diagnosis} ${reply.ending}`;
  reportedCode.set(element, code);
  if (code === editor.text) editor.mark(reply.line);
  markStale();
}

function actionsFor({ line, passed, picture }, isCheck) {
  function copy() {
    for (const [name, text] of Object.entries(asTyped(picture))) replaceOwn(name, text);
    runOwn();
  }
  return [
    line && button(`Go to line ${line}`, () => editor.goTo(line), { class: "go-to" }),
    picture && button("Watch a right search here", () => watch(picture), { class: "watch" }),
    picture && isCheck && button("Make this my board", copy, { class: "copy" }),
    passed && isCheck && button(`Download ${data.file}`, download),
  ].filter(Boolean);
}

async function watch({ rows, words, fault, word }) {
  if (python.job) return;
  const reply = await ask({ name: "watch", rows, words, fault, word });
  if (reply?.refusal) byId("status").textContent = reply.refusal;
  if (!reply?.page) return;
  const srcdoc = reply.page + PASS_ON_ESCAPE;
  const frame = html("iframe", { title: "A right search, step by step", sandbox: "allow-scripts", srcdoc });
  frame.onload = () => frame.focus();
  byId("frame").replaceChildren(frame);
  byId("player").showModal();
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.text], { type: "text/x-python" }));
  html("a", { href, download: data.file }).click();
}

function startAgain() {
  if (confirm("Replace your code with the starter? It stays under Earlier versions.")) editor.replace(data.starter);
}

function chooseVersion() {
  const current = { code: editor.text, board: byId("board").value, words: byId("words").value };
  showVersions(current, ({ name, text }) => {
    byId("other-code").hidden = true;
    if (name === "code") return editor.replace(text);
    replaceOwn(name, text);
    showPanel("own");
  });
}

const check = () => runCode("result", { name: "check" });
const runOwn = () => runCode("own", { name: "run", board: byId("board").value, words: byId("words").value });

/** The stored texts of the student's own board and dictionary, by the ids of their fields. */
const ownFields = Object.fromEntries(
  ["board", "words"].map((name) => [name, new Stored(name, (text) => showOwn(name, text))]),
);
const ownPrompt = byId("own-report").firstChild;

/** A verdict is about one board and one dictionary, so it goes as soon as either changes. */
function clearOwnReport() {
  byId("own-report").replaceChildren(ownPrompt);
}

function showOwn(name, text) {
  byId(name).value = text;
  clearOwnReport();
}

function replaceOwn(name, text) {
  ownFields[name].write(text, true);
  showOwn(name, text);
}

function asTyped({ rows, words }) {
  return { board: rows.map((row) => row.join(" ")).join("\n"), words: words.join(" ") };
}

function showTask() {
  const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));
  const { picture, code, answer, left_out } = data.example;
  byId("rules").append(...data.task.map((rule) => html("li", {}, ...withCode(rule))));
  byId("call").textContent = code;
  byId("answer").textContent = answer;
  for (const [word, why] of Object.entries(left_out)) {
    byId("left-out").append(html("li", {}, "Not ", html("code", {}, word), `: ${why}.`));
  }
  drawPicture(byId("example"), picture);
}

for (const [name, colour] of Object.entries(data.colours)) document.body.style.setProperty(`--${name}`, colour);
showTask();
for (const [name, stored] of Object.entries(ownFields)) {
  byId(name).value = stored.read() ?? asTyped(data.example.picture)[name];
  byId(name).oninput = () => {
    stored.write(byId(name).value);
    clearOwnReport();
  };
}
byId("other-code").hidden = !(editor.stored.mayBeElsewhere && otherVersions("code", [editor.text]).length);
for (const panel of PANELS) byId(`show-${panel}`).onclick = () => showPanel(panel);
const clicks = {
  check,
  run: runOwn,
  stop: () => python.stop(),
  download,
  reset: startAgain,
  earlier: chooseVersion,
  "close-versions": () => byId("versions").close(),
  retry: () => python.start(),
  back: () => byId("player").close(),
};
for (const [id, onclick] of Object.entries(clicks)) byId(id).onclick = onclick;
byId("player").onclose = () => byId("frame").replaceChildren();
addEventListener("message", (event) => event.data === "close" && byId("player").close());
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (event.target.closest("#own")) runOwn();
  else check();
});
