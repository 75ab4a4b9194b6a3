for kind in ["mousemove", "keydown"] {
    on(kind, |event| { print(event.type); queue_microtask(|| print("microtask")); });
}
set_timeout(|| print("timer"), 0);
request_animation_frame(|| print("frame"));
input("mousemove", 10);
input("keydown", 35);
input("keydown", 55);
work(90);
