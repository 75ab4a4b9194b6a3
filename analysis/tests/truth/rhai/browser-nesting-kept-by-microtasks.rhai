for turn in 1..=8 {
    let slept = sleep(0);
    post_message(|| print(`message posted after sleep ${turn}`));
    await slept;
    print(`woke ${turn}`);
}
