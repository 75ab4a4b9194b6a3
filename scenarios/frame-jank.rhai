// An animation drops frames behind a periodic task that is too long.
// hosts: chromium
// until: 2000
let script = param("script", 4.0);  // per frame
let layout = param("layout", 3.0);  // per frame
let task = param("task", 60.0);
let every = param("every", 250.0);

let animate = || {
    work(script);
    invalidate(#{ style: 0.5, layout: layout, paint: 1 });
    request_animation_frame(named("animate", animate));
};
request_animation_frame(named("animate", animate));

set_interval(named("refresh_data", busy(task)), every);
