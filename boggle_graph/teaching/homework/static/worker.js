// The Web Worker in which Python runs. python.js is its other end, and ../jobs.py does the work.

const SIGALRM = 14;
const TICK_MILLISECONDS = 30;

let serve;

/**
 * Pyodide reads item 0 of this object to learn whether a signal has come. It is meant to be a
 * SharedArrayBuffer, but that needs HTTP headers, which a local file cannot have. So this object
 * gives a signal at regular times, and Python then checks the clock.
 */
const ticker = {
  due: 0,
  get 0() {
    if (performance.now() < this.due) return 0;
    this.due = performance.now() + TICK_MILLISECONDS;
    return SIGALRM;
  },
  set 0(_) {},
};

async function start({ folder, archive, rules }) {
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const pyodide = await new Promise((resolve, reject) => {
    // If one of its files is missing or has the wrong type, Pyodide only logs why, and may hang.
    console.warn = console.error = (logged) => logged instanceof Error && reject(logged);
    const ignore = () => {};
    const options = { indexURL: folder, env: { PYTHONHASHSEED: "0" }, stdout: ignore, stderr: ignore };
    loadPyodide(options).then(resolve, reject);
  });
  const bytes = await (await fetch(`data:application/zip;base64,${archive}`)).arrayBuffer();
  pyodide.unpackArchive(bytes, "zip");
  const jobs = pyodide.pyimport("boggle_graph.teaching.homework.jobs");
  jobs.prepare(JSON.stringify(rules));
  pyodide.setInterruptBuffer(ticker);
  serve = jobs.serve;
}

const announce = (name, seconds) => postMessage({ type: "call", name, seconds });

onmessage = async ({ data }) => {
  try {
    if (serve) postMessage({ type: "reply", reply: JSON.parse(serve(JSON.stringify(data), announce)) });
    else await start(data).then(() => postMessage({ type: "ready" }));
  } catch (error) {
    // The last line of a Python traceback names the error.
    const text = String(error?.message ?? error).trim().split("\n").at(-1);
    postMessage({ type: "error", text, isOverflow: /call stack size|too much recursion/.test(text) });
  }
};
