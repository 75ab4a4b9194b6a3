// The documents of --json. Times are in ms.

export type Value = number | boolean | string;
/** Why a run ended. `starved` means that one drain of microtasks did not end. */
export type End = 'finished' | 'stopped' | 'horizon' | 'starved' | 'limit' | 'error';
export type Statistic = 'count' | 'censored' | 'mean' | 'min' | 'p50' | 'p90' | 'p95' | 'p99' | 'p999' | 'max' | 'last';

/** The statistics of one metric. `censored` counts work that was due and never ran. */
export type Summary = Record<Statistic, number> & {
  /** The statistics whose true value may be higher, because of such work or because the run starved. */
  lower_bounds: Statistic[];
};

export interface Failure {
  message: string;
  file: string | null;
  line: number | null;
}

export interface Finding extends Failure {
  /** Such as `long-task`, `microtask-starvation` or `race`. */
  kind: string;
  /** The task that suffered most. */
  task: number | null;
  /** The sum of the waits that it caused. */
  delay_ms: number;
  /** What held that task up most. */
  culprit: (Named & { kind: string; ms: number; count: number }) | null;
}

export interface RunResult extends Partial<Forecast & CaptureForecast & TraceForecast> {
  scenario: string;
  host: string;
  seed: number;
  /** The parameters that were given or read, and the host settings that were changed. */
  params: Record<string, Value>;
  end: End;
  /** The simulated process's exit code. */
  exit: number;
  time_ms: number;
  tasks: number;
  microtasks: number;
  /** What the script printed to standard output, and to Node's standard error. */
  lines: string[];
  error_lines: string[];
  /** By name, such as `loop.lag` or `request.latency[GET /orders]`. A metric without samples is absent. */
  metrics: Record<string, Summary>;
  /** In the order of the delay that they caused. */
  findings: Finding[];
  error: Failure | null;
  failed_checks: Failure[];
  interrupted: boolean;
}

/** A prediction, and what it becomes with all costs lower and higher. `high` is null where that would be an overload. */
export interface Band {
  value: number;
  low: number;
  high: number | null;
}

/** A change worth trying. A capture's has `p99` and `capacity`, and a trace's has the other two. */
export interface Fix extends Partial<Record<'p99' | 'capacity' | 'here' | 'four_times_slower', Band>> {
  change: string;
  /** As `NAME=VALUE`. */
  param: string;
}

/** What the run of any recording adds. */
export interface Forecast {
  /** The metrics as they really were. */
  recorded: Record<string, Summary>;
  /** The best first. They come only with `out`, as do the curves. */
  fixes: { rate?: number; unchanged: Fix; changes: Fix[] };
  /** Reasons to trust the prediction less. */
  warnings: { kind: string; message: string }[];
}

export interface CaptureForecast {
  /** In requests a second. */
  capacity: { rate: number; bottleneck: 'loop' | 'pool' | 'cores' | 'limiter'; low: number; high: number } | null;
  routes: { label: string; count: number; loop_ms: number; pool_ms: number; downstream_ms: number }[];
  background: { label: string; period_ms: number | null; count: number; loop_ms: number; loop_ratio: number }[];
  load_curve: { rate: number; p50: Band; p99: Band }[];
}

export interface Interaction extends Record<'at_ms' | 'latency_ms' | 'delay_ms' | 'processing_ms' | 'presentation_ms', number> {
  interaction: number;
  kind: string;
}

/** A callback or a function, and where it is. */
export interface Named {
  label: string;
  file: string | null;
  line: number | null;
}

export interface TraceForecast {
  process: number;
  has_samples: boolean;
  /** The shares of the work whose cause is unknown, and inferred. */
  by_clock_ratio: number;
  inferred_ratio: number;
  /** As recorded. */
  interactions: Interaction[];
  functions: (Named & { total_ms: number; own_ms: number })[];
  watches_clock: string[];
  /** What `typical`, the curve and the fixes measure. */
  forecast_metric: string;
  typical: Band | null;
  /** On how many times slower a machine that passes what counts as good. */
  slowdown: Band | null;
  worst_interaction: (Interaction & { finished: boolean; parts: (Named & { kind: string; ms: number })[]; functions: TraceForecast['functions'] }) | null;
  slowdown_curve: { cost: number; unchanged: Band; best_fix: Band | null }[];
}

/** A run of a sweep that had an error, starved or broke a budget. */
export interface Problem {
  /** In `runs.csv`, from 1. */
  row: number;
  /** As `name=value, …`. */
  point: string;
  rep: number;
  cause: string;
  /** The command that repeats it. */
  replay: string;
}

/** A mean over replications. */
export interface Estimate {
  mean: number;
  /** Half the width of its 95% interval, if there are two runs or more. */
  margin: number | null;
  runs: number;
  lower_bound: boolean;
  /** For a recording, the mean with all costs lower and higher. */
  band?: [number, number];
}

export interface SweepResult {
  runs: number;
  /** How many of them were in `out` already. */
  reused: number;
  failed: number;
  starved: number;
  over_budget: number;
  complete: boolean;
  /** What to know before trusting the figures. */
  notes: string[];
  problems: Problem[];
  causes: { cause: string; runs: number; points: number; examples: Problem[] }[];
  /** For each main figure that differs between points, where it is lowest and highest. */
  extremes: {
    metric: string;
    lowest: { point: string; value: Estimate } | null;
    highest: { point: string; value: Estimate } | null;
    best: 'lowest' | 'highest' | null;
    /** How many points have no full figure. */
    passed_over: number;
  }[];
}

export interface Exploration {
  /** False if there may be more outcomes, because of either of the next two. */
  complete: boolean;
  hit_bound: boolean;
  /** The choices of a real host that came up, and that the search cannot make. */
  left_out: string[];
  runs: number;
  /** The distinct orders of tasks that they had. */
  orders: number;
  seeds: number;
  /** The most frequent first. */
  outcomes: Outcome[];
}

/** One thing that a user could see. */
export interface Outcome {
  lines: string[];
  error_lines: string[];
  exit: number;
  end: End;
  /** For the option `replay` of `run`. */
  replay: string;
  /** The share of seeds that gave it. */
  frequency: number;
  /** What sets it apart from the first outcome. */
  decision: string | null;
  failures: Failure[];
}
