// Deduplication, a retry and an observer.
import { QueryClient, QueryObserver } from '@tanstack/query-core';
const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));
const client = new QueryClient();
let calls = 0;
const query = { queryKey: ['a'], retry: 1, retryDelay: 30, queryFn: async () => { await sleep(20); if (++calls < 2) throw new Error('no'); return calls; } };
const stop = new QueryObserver(client, query).subscribe((result) => console.log(result.status, result.failureCount, result.data));
console.log(await Promise.all([client.fetchQuery(query), client.fetchQuery(query)]));
stop();
client.clear();
