set_timeout(|| print("10 ms list, due at 10"), 10);
set_timeout(|| print("20 ms list, due at 20"), 20);
work(25);
set_timeout(|| print("10 ms list, due at 35"), 10);
set_timeout(|| print("5 ms list, due at 30"), 5);
work(15);
