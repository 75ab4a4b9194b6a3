import type { Exploration, RunResult, SweepResult, Value } from './results';

export * from './results';

/**
 * Simulates once, and resolves to the document of `loopsim run --json`.
 *
 * ```js
 * await run('server-load', { params: { rate: 100 }, budget: 'request.latency.p99 < 100' });
 * ```
 * @param scenario a file, a recording, or a name from `loopsim list`
 * @throws {LoopsimError} for bad input, if the script throws fatally or hits a limit, or if a check or a budget fails
 */
export function run(scenario: Place, options?: RunOptions): Promise<RunResult>;

/**
 * Runs at many points, several times each, and resolves to the document of `loopsim sweep --json`.
 * @throws {LoopsimError} for bad input, or if any run fails or breaks a budget
 */
export function sweep(scenario: Place, options?: SweepOptions): Promise<SweepResult>;

/**
 * Finds every output that the host allows, and resolves to the document of `loopsim explore --json`. There is no race
 * if it is `complete` and has one outcome.
 * @throws {LoopsimError} for bad input, or if in any order the script throws fatally or a check or a budget fails
 */
export function explore(scenario: Place, options?: ExploreOptions): Promise<Exploration>;

/** Its message is what the command printed to standard error. */
export class LoopsimError extends Error {
  private constructor();
  /** 1 if the scenario or a budget failed, 2 for bad input, and null if a signal ended the binary. */
  readonly status: number | null;
  /** The document, if there was one. */
  readonly result: RunResult | SweepResult | Exploration | undefined;
}

/** A path from `cwd`, or a `file:` URL such as `new URL('./mine.js', import.meta.url)`. */
export type Place = string | { readonly href: string };
/** In ms, or with a unit, as in `'2s'`. */
export type Duration = number | string;
export type Host = 'chromium' | 'node' | 'node18' | 'node20' | 'node22' | 'node24' | 'html' | `${string}.toml`;

export interface Options {
  /** By default the scenario's own, else Chromium, or Node for a script that needs it. */
  host?: Host | (string & {});
  /** The scenario's parameters, a recording's what-ifs, and host settings such as `'host.pool_size'`. */
  params?: Readonly<Record<string, Value | undefined>>;
  /** The source of all chance. By default 1. */
  seed?: number | bigint;
  /** The virtual time at which a run ends. By default the scenario's, else 60 s. */
  until?: Duration;
  /** Samples before this time stay out of the metrics. */
  warmup?: Duration;
  /** Makes phases, jitter and host overheads zero. */
  ideal?: boolean;
  /** What must hold, as in `'request.latency.p99 < 100'`. Unlike a comparison of your own, it fails if the run starved. */
  budget?: string | readonly string[];
  /** The `--max-…` flags, as in `{ operations: 1e6, heapMb: 1024 }`. */
  limits?: Readonly<Record<string, number>>;
  /** More words for the command line. */
  args?: readonly string[];
  /** The folder from which paths count. */
  cwd?: Place;
  /** An `AbortSignal`. It ends the binary, and the promise rejects with its reason. */
  signal?: typeof globalThis extends { AbortSignal: { prototype: infer Signal } } ? Signal : unknown;
  /** With `false`, a failed script, check or budget resolves to its document. Bad input always rejects. */
  reject?: boolean;
}

export interface RunOptions extends Options {
  /** The folder for the report, the charts and the tables. Without it, no file is written. */
  out?: Place;
  /** The `replay` of one outcome of `explore`. */
  replay?: string;
}

export interface SweepOptions extends Options {
  /** The values of each parameter, as a list or as a range such as `'50..300:50'`. */
  vary?: Readonly<Record<string, string | readonly Value[]>>;
  /** A CSV file with a column for each parameter and a row for each point. */
  grid?: Place;
  /** The runs at each point. By default 1. */
  reps?: number;
  /** Replicates until the first metric's 95% interval is within this share of its mean, as in `'2%'` or `0.02`. */
  precision?: number | `${number}%`;
  /** What `extremes` is about, as in `'request.latency.p99'`. */
  metric?: string | readonly string[];
  /** Metrics to keep over time, for `series.csv`. */
  series?: string | readonly string[];
  /** How many runs to do at once. By default the number of cores. */
  jobs?: number;
  /** The folder for the tables, the charts and the report. A sweep resumes from it. Without it, no file is kept. */
  out?: Place;
  /** Replaces the results of another sweep in `out`. */
  force?: boolean;
}

export interface ExploreOptions extends Options {
  /** On how many seeds the frequencies are measured. By default 200. */
  seeds?: number;
  /** Where the search stops. By default after 5,000 runs, or 10,000,000 tasks and microtasks. */
  maxRuns?: number;
  maxSteps?: number;
}
