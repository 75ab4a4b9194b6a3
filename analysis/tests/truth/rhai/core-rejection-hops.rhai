let ruler = resolved();
for n in 1..=5 { ruler = ruler.then(|| print(`step ${n}`)); }
let fail_at_once = async || { throw "broken"; };
fail_at_once().then(|| print("never")).then(|| print("never")).catch(|error| `recovered from ${error}`).then(|text| print(text));
spawn_async(|| {
    try { await fail_at_once(); } catch (error) { print(`await threw ${error}`); }
});
print("script ends");
