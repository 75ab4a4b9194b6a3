async fn contest(hashes) {
    let jobs = [];
    for n in 0..hashes { jobs.push(pool_job(60).then(|| "a hash")); }
    jobs.push(stat().then(|| "the stat"));
    print(`with ${hashes} hashes ${await promise_race(jobs)} finishes first`);
    await promise_all(jobs);
}
contest(3).then(|| contest(4));
