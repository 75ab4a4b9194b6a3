//! The names that a script declares, and what can be told from them alone.

use loopsim_core::{Parameter, Value};
use rustc_hash::FxHashSet;

use super::lexer::{Fallible, Node, Token, mistake};

const MUTATING_METHODS: &[&str] = &["push", "append", "insert", "clear", "set"];

/// Scopes are ignored: a name is a variable if it is one anywhere.
#[derive(Default)]
pub struct Names<'s> {
    pub variables: FxHashSet<&'s str>,
    /// The variables that are declared with a closure in them.
    pub closures: FxHashSet<&'s str>,
    /// Those that are declared as a parameter with a whole number for its default.
    whole_parameters: FxHashSet<&'s str>,
    pub functions: FxHashSet<&'s str>,
    /// The constants that are read as `global::NAME`.
    pub globals: FxHashSet<&'s str>,
}

impl<'s> Names<'s> {
    pub fn of(nodes: &[Node<'s>]) -> Names<'s> {
        let mut names = Names::default();
        names.gather(nodes);
        names
    }

    /// A warning for a division of whole numbers that has a remainder, or may have one by a parameter.
    pub fn lossy_division(&self, nodes: &[Node]) -> Option<String> {
        let [left, slash, right, rest @ ..] = nodes else { return None };
        if !slash.is("/") || rest.first().is_some_and(|next| next.is(".")) {
            return None;
        }
        let parameter = |node: &Node| node.word().and_then(|name| self.whole_parameters.get(name).copied());
        if let Some((left, right)) = whole(left).zip(whole(right)) {
            return (left.checked_rem(right)? != 0).then(|| {
                format!(
                    "{left} / {right} is {} in Rhai; write {left}.0 / {right} to keep the fraction",
                    left / right
                )
            });
        }
        let are_whole = [left, right].iter().all(|node| whole(node).is_some() || parameter(node).is_some());
        let name = parameter(left).or(parameter(right)).filter(|_| are_whole)?;
        Some(format!(
            "this division drops its fraction whenever `{name}` is a whole number; give that parameter a default with a point, such as 1.0, to keep it"
        ))
    }

    fn gather(&mut self, nodes: &[Node<'s>]) {
        let words = |node: Option<&Node<'s>>| match node.map(|node| &node.token) {
            Some(Token::Word(word)) => vec![*word],
            Some(Token::Group("(", items)) => items.iter().filter_map(Node::word).collect(),
            _ => Vec::new(),
        };
        for (at, node) in nodes.iter().enumerate() {
            match &node.token {
                Token::Keyword("catch") if at > 0 && nodes[at - 1].is(".") => {}
                Token::Keyword("let" | "const" | "for" | "catch") => {
                    self.variables.extend(words(nodes.get(at + 1)));
                    match &nodes[at + 1..] {
                        [name, equals, value @ ..] if equals.is("=") && is_closure(value) => {
                            self.closures.extend(name.word())
                        }
                        [name, equals, value @ ..] if equals.is("=") && is_whole_parameter(value) => {
                            self.whole_parameters.extend(name.word())
                        }
                        _ => {}
                    }
                }
                Token::Keyword("fn") => {
                    self.functions.extend(words(nodes.get(at + 1)));
                    self.variables.extend(words(nodes.get(at + 2)));
                }
                Token::Group(_, items) => self.gather(items),
                Token::Closure(head, body) => {
                    self.variables.extend(head.iter().filter_map(Node::word));
                    self.gather(body);
                }
                _ => self.globals.extend(global(&nodes[at..])),
            }
        }
    }
}

fn whole(node: &Node) -> Option<i64> {
    if let Token::Literal(text) = node.token { text.replace('_', "").parse().ok() } else { None }
}

fn is_whole_parameter(value: &[Node]) -> bool {
    let [name, arguments, end, ..] = value else { return false };
    let default = arguments.inside("(").and_then(|arguments| arguments.get(2));
    name.word() == Some("param") && end.is(";") && default.and_then(whole).is_some()
}

pub fn is_closure(value: &[Node]) -> bool {
    value.iter().find(|node| !node.is("async")).is_some_and(|node| matches!(node.token, Token::Closure(..)))
}

pub fn global<'s>(nodes: &[Node<'s>]) -> Option<&'s str> {
    let [module, colons, name, ..] = nodes else { return None };
    name.word().filter(|_| module.word() == Some("global") && colons.is("::"))
}

/// Whether `name` stands in `nodes` as a variable: in a closure, and outside all closures.
pub fn mentions(nodes: &[Node], name: &str) -> (bool, bool) {
    let each = nodes.iter().enumerate().map(|(at, node)| match &node.token {
        Token::Word(word) => (
            false,
            *word == name
                && !(at > 0 && nodes[at - 1].is("."))
                && !nodes.get(at + 1).is_some_and(|next| next.is(":")),
        ),
        Token::Group(_, items) => mentions(items, name),
        Token::Closure(head, body) => (
            mentions(body, name) != (false, false) && !head.iter().any(|node| node.word() == Some(name)),
            false,
        ),
        _ => (false, false),
    });
    each.fold((false, false), |all, one| (all.0 || one.0, all.1 || one.1))
}

/// The parameter that a call of `param` declares.
pub fn parameter(line: u32, arguments: &[Node]) -> Fallible<Parameter> {
    let text =
        |literal: &str| literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(str::to_owned);
    let number = |literal: &str| literal.replace('_', "").parse::<f64>().ok();
    let tokens: Vec<_> = arguments.iter().map(|node| &node.token).collect();
    let (name, default) = match tokens[..] {
        [Token::Literal(name), Token::Symbol(","), ref default @ ..] => (text(name), default),
        _ => (None, &[][..]),
    };
    let Some(name) = name else {
        return mistake(
            line,
            "param needs a literal name and a default, as in param(\"chunk\", 25), so that all parameters are known before a run",
        );
    };
    let default = match default {
        [Token::Literal(literal)] => {
            text(literal).map(Value::Text).or_else(|| number(literal).map(Value::Number))
        }
        [Token::Symbol("-"), Token::Literal(literal)] => number(literal).map(|size| Value::Number(-size)),
        [Token::Word(word)] => word.parse().ok().map(Value::Bool),
        _ => None,
    };
    Ok(Parameter { name, default })
}

/// A warning if a function's last use of a parameter is to change it, which its caller will not see.
pub fn lost_change(parameters: &[Node], body: &[Node]) -> Option<(u32, String)> {
    fn last_use(nodes: &[Node], name: &str) -> Option<(u32, bool)> {
        nodes.iter().enumerate().rev().find_map(|(at, node)| match &node.token {
            Token::Word(word) if *word == name => Some((node.line, is_change(&nodes[at + 1..]))),
            Token::Group(_, items) => last_use(items, name),
            Token::Closure(_, items) => last_use(items, name).map(|(line, _)| (line, false)),
            _ => None,
        })
    }
    fn is_change(after: &[Node]) -> bool {
        let assigns = |node: &Node| ["=", "+=", "-=", "*=", "/="].iter().any(|symbol| node.is(symbol));
        match after {
            [dot, member, next, ..] if dot.is(".") => {
                assigns(next) || member.word().is_some_and(|word| MUTATING_METHODS.contains(&word))
            }
            [index, next, ..] => index.inside("[").is_some() && assigns(next),
            _ => false,
        }
    }
    parameters.iter().filter_map(Node::word).find_map(|name| {
        let (line, _) = last_use(body, name).filter(|(_, changes)| *changes)?;
        Some((line, format!("`{name}` is a copy, so the caller will not see this change; return it, or capture the variable in a closure")))
    })
}
