let ruler = resolved();
for n in 1..=5 { ruler = ruler.then(|| print(`step ${n}`)); }
resolved("kept").finally(|| { print("cleanup after value"); "ignored" }).then(|value| print(`value ${value}`));
rejected("kept").finally(|| print("cleanup after rejection")).catch(|reason| print(`reason ${reason}`));
resolved("lost").finally(|| { throw "replaced"; }).catch(|reason| print(`reason ${reason}`));
