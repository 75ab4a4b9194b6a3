// The classic quiz: the script, then microtasks link by link, and only then a timer.
// hosts: chromium node html
let links = param("links", 2);

async fn inner() { print("inner"); }
async fn outer() {
    print("outer starts");
    await inner();
    print("outer ends");
}

print("script starts");
set_timeout(|| print("timeout"), 0);
outer();

let chain = resolved();
for link in 1..=links {
    chain = chain.then(|| print(`then ${link}`));
}
queue_microtask(|| print("microtask"));
print("script ends");
