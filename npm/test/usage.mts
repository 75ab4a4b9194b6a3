// What the types must accept and refuse. It is checked against the installed package, and never run.
/// <reference types="loopsim/sim" />
import { LoopsimError, explore, run, sweep } from 'loopsim';

const { metrics, findings, capacity } = await run('server-load', { host: 'node', params: { rate: 100 }, until: '2s' });
export const figures: (number | undefined)[] = [metrics['request.latency'].p99, findings[0].culprit?.ms, capacity?.rate];
export const lines: string[] = (await explore('promise-order', { maxRuns: 10 })).outcomes[0].lines;
export const broken: number = (await sweep('server-load', { vary: { rate: [50, 100], cpu: '1..3' }, reps: 2 })).over_budget;
export const statusOf = (error: unknown) => (error instanceof LoopsimError ? error.status : null);
sim.work(5);

// @ts-expect-error a misspelt option
await run('server-load', { parms: {} });
// @ts-expect-error an option of another command
await run('server-load', { reps: 3 });
// @ts-expect-error no such statistic
export const none = metrics['loop.lag'].p98;
