set_timeout(|| print(if now() >= 100 { "timer late" } else { "timer on time" }), 80);
read_file(500, || {
    work(100);
    set_immediate(|| print("immediate"));
    print("slow read callback ends");
});
