// A 10 ms heartbeat beside a job that works in chunks.
// hosts: node chromium
// until: 2000
let chunk = param("chunk", 25.0);

set_interval(named("heartbeat", busy(0.1)), 10);

spawn_async(|| {
    loop {
        work(lognormal(chunk, 0.3));
        await sleep(0);
    }
});
