fn frame() { promise(|resolve| request_animation_frame(resolve)) }
for ticks in 0..5 {
    await frame();
    await frame();
    await sleep(17 * ticks + 2);
    let requested = now();
    print(`${ticks} ticks: ${if await frame() < requested { "at once" } else { "next tick" }}`);
}
