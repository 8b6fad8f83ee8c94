// The homework page: the task, the buttons, and what each of them shows.

import { byId, html } from "../../../web/static/dom.js";
import { data } from "../../../web/static/page.js";
import { Editor, Stored } from "./editor.js";
import { Python } from "./python.js";
import { button, drawPicture, showReport } from "./report.js";

const STATES = {
  loading: "Starting Python…",
  slow: "Python is slow to load. The network may be blocking it.",
  ready: "Python has loaded",
  failed: "Python could not load",
};
const PANELS = ["task", "own", "result"];
// Keys pressed in a frame do not reach the dialog around it. Escape first shrinks a large panel.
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
  showPanel(panel);

  let calls = 0;
  const onCall = () => (progress.textContent = isCheck ? `Checking… (run ${++calls})` : "Running…");
  const reply = await ask({ ...request, code }, onCall);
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

function actionsFor({ line, rows, words, passed }, isCheck) {
  function copy() {
    fillOwn({ rows, words });
    storeOwn();
    runOwn();
  }
  return [
    line && button(`Go to line ${line}`, () => editor.goTo(line), { class: "go-to" }),
    rows && button("Watch a right search here", () => watch(rows, words), { class: "watch" }),
    rows && isCheck && button("Make this my board", copy, { class: "copy" }),
    passed && isCheck && button(`Download ${data.file}`, download),
  ].filter(Boolean);
}

async function watch(rows, words) {
  if (python.job) return;
  const reply = await ask({ name: "watch", rows, words });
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
  if (!confirm("Replace your code with the starter?")) return;
  editor.replace(data.starter);
  editor.changed();
}

const check = () => runCode("result", { name: "check" });
const runOwn = () => runCode("own", { name: "run", board: byId("board").value, words: byId("words").value });

const ownFields = ["board", "words"].map((id) => [byId(id), new Stored(id, (text) => (byId(id).value = text))]);
const storeOwn = () => ownFields.forEach(([field, stored]) => stored.write(field.value));

function fillOwn({ rows, words }) {
  byId("board").value = rows.map((row) => [...row].join(" ")).join("\n");
  byId("words").value = words.join(" ");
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
fillOwn(data.example);
for (const [field, stored] of ownFields) {
  field.value = stored.read() ?? field.value;
  field.oninput = storeOwn;
}
for (const panel of PANELS) byId(`show-${panel}`).onclick = () => showPanel(panel);
const clicks = {
  check,
  run: runOwn,
  stop: () => python.stop(),
  download,
  reset: startAgain,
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
