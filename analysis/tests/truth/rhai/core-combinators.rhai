let ruler = resolved();
for n in 1..=4 { ruler = ruler.then(|| print(`step ${n}`)); }
let slow = resolved().then(|| "slow");
let failed = rejected("failed");
promise_all([slow, "plain"]).then(|values| print(`all ${values.join()}`));
promise_all([slow, failed]).catch(|reason| print(`all ${reason}`));
promise_all_settled([failed, slow]).then(|list| print(`allSettled ${list.map(|r| r.status).join()}`));
promise_race([slow, "plain"]).then(|value| print(`race ${value}`));
promise_any([failed, slow]).then(|value| print(`any ${value}`));
promise_any([failed, failed]).catch(|error| print(`any ${error.name} ${error.errors.len()}`));
promise_all([]).then(|| print("all of nothing"));
promise_race([]).then(|| print("never"));
