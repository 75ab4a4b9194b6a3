import { byId } from "../../explain/report/page/dom.js";
import { job } from "./api.js";

/** A newer request gives a run this long to end before it cancels it, or a dragged slider would show nothing. */
const GRACE_MS = 120;
/** A run that takes longer says so, and can be stopped. */
const SLOW_MS = 300;

/** Keeps one run going at most, and that for the latest request. */
export class Runner {
  /** @type {?{cancel: AbortController, started: number, hasShown: boolean}} */
  #current = null;
  #isWanted = false;
  #timer;

  /** @param {() => {experiment: object, handlers: Record<string, (content: any) => void>}} prepare */
  constructor(prepare) {
    this.prepare = prepare;
    byId("run").onclick = () => (byId("results").classList.contains("slow") ? this.stop() : this.request());
  }

  /** @param {number} [quietMs] how long nothing more must be asked for, as while someone types */
  request(quietMs = 0) {
    const current = this.#current;
    const grace = current && !current.hasShown ? current.started + GRACE_MS - performance.now() : 0;
    clearTimeout(this.#timer);
    this.#isWanted = quietMs === 0;
    byId("results").ariaBusy = "true";
    if (Math.max(quietMs, grace) > 0) this.#timer = setTimeout(() => this.#start(), Math.max(quietMs, grace));
    else this.#start();
  }

  stop() {
    const hasShown = this.#current?.hasShown;
    this.cancel();
    byId("status").textContent = "Stopped";
    if (!hasShown) byId("shown").classList.add("stale");
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#current?.cancel.abort();
    [this.#current, this.#isWanted] = [null, false];
    this.#setSlow(false);
    byId("results").ariaBusy = "false";
  }

  async #start() {
    this.cancel();
    const run = (this.#current = { cancel: new AbortController(), started: performance.now(), hasShown: false });
    const { experiment, handlers } = this.prepare();
    byId("results").ariaBusy = "true";
    const ticker = setInterval(() => {
      if (this.#current !== run) return;
      this.#setSlow(true);
      if (!run.hasShown) byId("shown").classList.add("stale");
      byId("status").textContent = `${run.hasShown ? "Adding details" : "Running"}… ${Math.floor((performance.now() - run.started) / 1000)} s`;
    }, SLOW_MS);
    let verdict = "Failed";
    const views = (shown) => {
      handlers.views(shown);
      if (!run.hasShown) verdict = `Ran in ${Math.round(performance.now() - run.started)} ms`;
      [run.hasShown, byId("status").textContent] = [true, verdict];
      if (this.#isWanted) this.#start();
    };
    await job("/run", experiment, run.cancel.signal, { ...handlers, views });
    clearInterval(ticker);
    if (this.#current !== run) return;
    [this.#current, byId("status").textContent] = [null, verdict];
    this.#setSlow(false);
    if (this.#isWanted) this.#start();
    else byId("results").ariaBusy = "false";
  }

  /** @param {boolean} isSlow */
  #setSlow(isSlow) {
    byId("results").classList.toggle("slow", isSlow);
    byId("run").textContent = isSlow ? "Stop" : "Run";
  }
}
