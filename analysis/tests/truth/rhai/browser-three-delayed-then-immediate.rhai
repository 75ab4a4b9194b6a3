for n in 0..10 {
    set_timeout(|| {
        print(`delayed ${n}`);
        if n == 0 { for name in ["a", "b", "c"] { set_timeout(|| print(`immediate ${name}`), 0); } }
    }, 1);
}
work(4);
