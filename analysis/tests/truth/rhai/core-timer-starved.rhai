let start = now();
set_timeout(|| print(if now() - start >= 40 { "timer late" } else { "timer on time" }), 5);
work(20);
print("busy script ends");
fn extend(left) {
    work(0.25);
    if left % 50 == 0 { print(`${left} microtasks left`); }
    if left > 0 { queue_microtask(|| extend(left - 1)); }
}
queue_microtask(|| extend(100));
