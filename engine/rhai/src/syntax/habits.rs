//! JavaScript that Rhai has another way to write.

use super::lexer::{Node, Token};

/// Rhai's own `for (item, index) in` has only names there.
fn is_c_like_head(head: &[Node]) -> bool {
    head.iter().any(|node| node.is(";") || node.is("let") || node.is("const"))
}

/// What to write in Rhai for a piece of JavaScript.
pub fn advice(nodes: &[Node]) -> Option<&'static str> {
    let next = nodes.get(1);
    Some(match nodes[0].token {
        Token::Word("function") => {
            "Rhai has no `function`: write `fn name(x) { ... }`, or `|x| { ... }` for a closure"
        }
        Token::Word("var") => "Rhai has no `var`: write `let`",
        Token::Word("null" | "undefined") => "Rhai has no null or undefined: write `()`",
        Token::Word("new") => {
            "Rhai has no `new`: write `promise(|resolve, reject| ...)` for a promise, or `throw \"text\"` for an error"
        }
        Token::Word("console") => "Rhai has no `console`: write `print(x)`",
        Token::Word("Promise") => {
            "Rhai has no `Promise`: write `resolved(v)`, `rejected(e)`, `promise(f)` or `promise_all(list)`"
        }
        Token::Word("performance" | "Date") => "write `now()` for the time in milliseconds",
        Token::Word("timestamp") if next.is_some_and(|next| next.inside("(").is_some()) => {
            "`timestamp` is real time: write `now()`"
        }
        Token::Word("Math") => "Rhai has no `Math`: write `random()`, `floor(x)`, `max(a, b)` and so on",
        Token::Word("import" | "export" | "eval") => {
            "a Rhai scenario is one file: `import`, `export` and `eval` are not available"
        }
        Token::Symbol("++" | "--") => "Rhai has no `++` or `--`: write `n += 1`",
        Token::Group("(", ref items) if items.len() == 1 && next.is_some_and(|next| next.is("=>")) => {
            "Rhai has no arrow functions: write `|| ...` or `|x| ...`"
        }
        Token::Symbol("?") => "Rhai has no `a ? b : c`: write `if a { b } else { c }`",
        Token::Word("finally") if next.is_some_and(|next| next.inside("{").is_some()) => {
            "Rhai's `try` has no `finally`: put that code after the `catch` block"
        }
        Token::Keyword("for") if next.and_then(|next| next.inside("(")).is_some_and(is_c_like_head) => {
            "write a loop as `for i in 0..n { ... }` or `for item in list { ... }`"
        }
        Token::Group("{", ref items) if items.get(1).is_some_and(|second| second.is(":")) => {
            "a map starts with `#`: write `#{ key: value }`"
        }
        _ => return None,
    })
}
