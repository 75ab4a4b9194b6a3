// Types for the `sim` global of a loopsim scenario. Times are in milliseconds.
// Save it beside your scenario with `loopsim definitions js > sim.d.ts`.

type SimCost =
  | number
  | { dist: 'uniform' | 'uniformInt'; lo: number; hi: number }
  | { dist: 'exponential'; mean: number }
  | { dist: 'normal'; mean: number; sd: number }
  | { dist: 'lognormal'; median: number; sigma: number }
  | { dist: 'pareto'; min: number; shape: number };

type SimTaskSource =
  | 'input' | 'render_blocking' | 'rendering' | 'timer' | 'nested_timer' | 'message' | 'posted'
  | 'networking' | 'database' | 'dom' | 'idle';

interface SimLoadRoute {
  /** Its part of the mix, in any unit; 1 if left out. */
  share?: number;
  headers?: Record<string, string>;
  /** Text or bytes go as they are, and anything else as JSON. */
  body?: unknown;
}

interface SimSemaphore {
  acquire(): Promise<void>;
  release(): void;
}

declare const sim: {
  /** Virtual milliseconds since the script started. */
  now(): number;
  /** Keeps the thread busy. */
  work(ms: number): void;
  /** A callback that only takes time, which the engine runs without the interpreter. */
  busy(cost: SimCost): () => void;
  /** A parameter that `-p` or a sweep can set. The name must be a literal. */
  param(name: string, fallback: number): number;
  param(name: string, fallback: boolean): boolean;
  param(name: string, fallback: string): string;
  /** Adds a sample to a metric. */
  record(name: string, value: number): void;
  /** Prints a line, at no cost. */
  print(...values: unknown[]): void;
  /** Names a callback, which gives it metrics of its own. */
  named<F extends (...values: never[]) => unknown>(name: string, callback: F): F;
  /** Names the running task. */
  label(name: string): void;
  /** Counts a beat of a series, for `timer.drift`. */
  beat(name: string, period: number): void;
  /** Makes the run fail, at its end, unless the condition holds. */
  check(condition: unknown, message?: string): void;
  /** Ends the run. */
  stop(): never;
  /** The built-in host that is running, such as `node24`. */
  hostName(): string;
  /** Runs microtasks now, until none is left. */
  checkpoint(): void;

  /** Says how `fetch(path)` is answered, and a request by Node's `http` to that path. */
  route(path: string, reply?: { latency?: number | (() => number); status?: number; body?: unknown; bytes?: number }): void;
  /** Calls `handler` for each arrival of a Poisson process. A promise that it returns keeps the request open. */
  arrivals(perSecond: number, handler: (index: number) => unknown): void;
  /** The same at each time in a CSV file, with the row's other columns. */
  arrivalsFrom(csvPath: string, handler: (row: Record<string, number | string | boolean>) => unknown): void;
  /** Lets so many holders in at once. `name` labels its `semaphore.wait`. */
  semaphore(permits: number, name?: string): SimSemaphore;
  acquire(semaphore: SimSemaphore): Promise<void>;
  release(semaphore: SimSemaphore): void;

  random(): number;
  uniform(lo: number, hi: number): number;
  /** A whole number from `lo` to `hi`, both included. */
  uniformInt(lo: number, hi: number): number;
  exponential(mean: number): number;
  normal(mean: number, sd: number): number;
  lognormal(median: number, sigma: number): number;
  pareto(min: number, shape: number): number;
  choose<T>(items: readonly T[]): T;

  /** Browser: the user will click, press a key, type or move the mouse. `target` is an element or a selector. */
  input(type: string, inMs?: number, target?: object | string): void;
  /** Browser: the user does so again and again, at Poisson times, however busy the page is. */
  inputs(type: string, perSecond: number, target?: object | string): void;
  /** Browser: adds these costs to the next frame, and asks for it. */
  invalidate(costs?: { style?: number; layout?: number; paint?: number; composite?: number }): void;
  /** Browser: queues a task on a source, at that source's priority. */
  queueTask(source: SimTaskSource, callback: () => unknown): void;
  /** Browser: hides or shows the page. */
  setVisible(visible: boolean): void;

  /**
   * Node: sends Poisson requests from outside to a server or its port, from when it listens.
   * `routes` maps a route such as `GET /orders` to its share; it is `GET /` if left out.
   */
  load(server: { listening: boolean } | number, options: { rate: number; routes?: Record<string, number | SimLoadRoute> }): void;
  /** Node: computes on a pool thread. */
  poolJob(ms: number): Promise<void>;
  poolJob(ms: number, callback: () => unknown): void;
  /** Node: says what is at a path. Any other path holds 1,024 times `x`. */
  file(path: string, details?: { size?: number; content?: string | Uint8Array; latency?: number }): void;
};
