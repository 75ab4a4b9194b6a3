request_animation_frame(|| print("frame"));
set_timeout(|| print("timer"), 15);
