fn arm(depth) {
    set_timeout(|| {
        print(`timeout ${depth}`);
        if depth < 8 { arm(depth + 1); }
    }, 0);
    post_message(|| print(`message posted after timeout ${depth}`));
}
arm(1);
