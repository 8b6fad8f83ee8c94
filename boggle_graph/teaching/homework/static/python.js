// Python in a Web Worker: starting it, giving it one job at a time, and ending it if it is stuck.

import { data } from "../../../web/static/page.js";

// Python stops a call that runs too long by itself, and can then name the line. If it has not done
// so after this much more time, the whole worker is ended.
const GRACE_SECONDS = 3;
const SLOW_START_SECONDS = 30;

// A worker from a blob has the page's origin, so it can load a school's own files without CORS
// headers. But if the page is a local file, Chromium starts a module worker only from a data URL.
const workerAddress = origin.startsWith("http")
  ? URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" }))
  : `data:text/javascript,${encodeURIComponent(data.worker)}`;

export class Python {
  /** `onState` is called with "loading", "slow", "ready", or "failed" with the cause. */
  constructor(onState) {
    this.onState = onState;
    this.start();
  }

  start() {
    this.end();
    this.enter("loading");
    this.timer = setTimeout(() => this.enter("slow"), 1000 * SLOW_START_SECONDS);
    try {
      this.worker = new Worker(workerAddress, { type: "module" });
      this.worker.onmessage = ({ data: message }) => this.hear(message);
      this.worker.onerror = (event) => this.fail({ text: event.message ?? "no worker can start" });
      const folder = new URL(data.pyodide, location.href).href;
      this.worker.postMessage({ folder, archive: data.archive, rules: data.rules });
    } catch (error) {
      this.fail({ text: error.message });
    }
  }

  end() {
    clearTimeout(this.timer);
    this.call = null;
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
  }

  enter(state, cause) {
    this.state = state;
    this.onState(state, cause);
  }

  /** The reply to a job, or null if it was stopped or Python did not load. */
  ask(request, onCall) {
    return new Promise((resolve) => {
      this.job = { request: { ...request, rules: data.rules, lost: {} }, resolve, onCall };
      if (this.state === "ready") this.worker.postMessage(this.job.request);
      else if (this.state === "failed") this.start();
    });
  }

  stop() {
    if (!this.job) return;
    this.finish(null);
    if (this.state === "ready") this.start();
  }

  finish(reply) {
    this.job?.resolve(reply);
    this.job = null;
  }

  hear(message) {
    clearTimeout(this.timer);
    if (message.type === "ready") {
      this.enter("ready");
      if (this.job) this.worker.postMessage(this.job.request);
    } else if (message.type === "call") {
      this.call = message.name ? { name: message.name, seconds: message.seconds + GRACE_SECONDS } : null;
      if (!this.call) return;
      this.timer = setTimeout(() => this.lose({ stopped: "out of time" }), 1000 * this.call.seconds);
      this.job.onCall();
    } else if (message.type === "reply") this.finish(message.reply);
    else this.fail(message);
  }

  /** Start a new Python and repeat the job. The call that was running is skipped, and gets `outcome`. */
  lose(outcome) {
    this.job.request.lost[this.call.name] = { ...outcome, seconds: this.call.seconds };
    this.start();
  }

  fail({ text, isOverflow }) {
    if (this.call) {
      const error = isOverflow ? "raised RecursionError: the browser's stack is full" : `ended Python: ${text}`;
      this.lose({ error, is_fatal: true });
    } else if (this.state === "ready") {
      this.finish({ refusal: `The checker itself failed, so there is no result: ${text}` });
      this.start();
    } else {
      this.end();
      this.finish(null);
      this.enter("failed", text);
    }
  }
}
