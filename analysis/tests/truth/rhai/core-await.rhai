async fn inner() { print("inner body"); 7 }
async fn outer() {
    print("outer body");
    print(`async call gave ${await inner()}`);
    print(`plain value gave ${await 8}`);
    print(`promise gave ${await resolved(9)}`);
}
let ruler = resolved();
for n in 1..=4 { ruler = ruler.then(|| print(`step ${n}`)); }
outer().then(|| print("outer done"));
print("script ends");
