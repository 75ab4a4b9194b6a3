//! Writes the tree out again with JavaScript's meaning.

use loopsim_core::{Parameter, unknown};

use super::habits;
use super::lexer::{Fallible, Node, Token, mistake};
use super::names::{self, Names, mentions};
use crate::{api, callable};

/// A scenario as Rhai can compile it, and what was learnt on the way.
pub struct Translation {
    pub source: String,
    pub parameters: Vec<Parameter>,
    /// Lines that will silently do something else than in JavaScript.
    pub traps: Vec<(u32, String)>,
    /// The `fn`s that are used by name as values; `__fn(n)` gives the nth.
    pub functions_by_name: Vec<String>,
    pub awaits: bool,
}

/// Rhai's own forms that look like calls.
const SYNTACTIC: &[&str] =
    &["print", "debug", "type_of", "Fn", "curry", "is_def_var", "is_def_fn", "is_shared"];

/// Rhai's methods that call a closure: those that only read their receiver, and those that may change it.
const READING_METHODS: &[&str] =
    &["map", "filter", "some", "all", "reduce", "reduce_rev", "find", "find_map", "zip", "for_each"];
const CHANGING_METHODS: &[&str] = &["sort", "retain", "drain", "dedup", "for_each"];

fn keeps_its_receiver(method: &str, arguments: &Node) -> bool {
    let uses_this = || mentions(std::slice::from_ref(arguments), "this") != (false, false);
    api::takes_a_copy(method) || (READING_METHODS.contains(&method) && !uses_this())
}

struct Rewriter<'a> {
    names: &'a Names<'a>,
    is_built_in: &'a dyn Fn(&str) -> bool,
    out: Translation,
    /// The node that is the whole callback argument of the scenario function being written.
    direct_callback: *const (),
    /// Whether functions keep the call stack; see `frames`.
    with_frames: bool,
    /// The variable that the next closure is stored in.
    closure_name: String,
}

pub fn rewrite(
    nodes: &[Node],
    names: &Names,
    is_built_in: &dyn Fn(&str) -> bool,
    with_frames: bool,
) -> Fallible<Translation> {
    let out = Translation {
        source: String::new(),
        parameters: Vec::new(),
        traps: Vec::new(),
        functions_by_name: Vec::new(),
        awaits: false,
    };
    let (direct_callback, closure_name) = (std::ptr::null(), String::new());
    let mut rewriter = Rewriter { names, is_built_in, out, direct_callback, with_frames, closure_name };
    rewriter.all(nodes).map(|()| rewriter.out)
}

impl Rewriter<'_> {
    fn write(&mut self, text: &str) {
        self.out.source.push_str(text);
    }

    /// What a function's body begins with.
    fn frame(&self, name: &str) -> String {
        if self.with_frames { format!("let __frame = __enter(\"{name}\"); ") } else { String::new() }
    }

    fn all(&mut self, mut nodes: &[Node]) -> Fallible<()> {
        let mut starts_statement = true;
        while let Some(first) = nodes.first() {
            self.write(first.space);
            let used = if starts_statement { self.statement(nodes)? } else { self.operand(nodes)? };
            starts_statement = nodes[used - 1].is(";") || nodes[used - 1].inside("{").is_some();
            nodes = &nodes[used..];
        }
        Ok(())
    }

    /// Writes the start of a statement, without its leading space, and says how many nodes that took.
    fn statement(&mut self, nodes: &[Node]) -> Fallible<usize> {
        let first = &nodes[0];
        let until_semicolon =
            |from: usize| nodes[from..].split(|node| node.is(";") || node.is("")).next().unwrap_or_default();
        if let [name, equals, value @ ..] = &nodes[usize::from(first.is("let") || first.is("const"))..]
            && equals.is("=")
            && names::is_closure(value)
        {
            self.closure_name = name.word().unwrap_or_default().to_owned();
        }
        match (&first.token, nodes.get(1).and_then(Node::word)) {
            // Rhai's own `global::NAME` does not reach into callbacks.
            (Token::Keyword("const"), Some(name))
                if self.names.globals.contains(name) && nodes.get(2).is_some_and(|next| next.is("=")) =>
            {
                self.write(&format!("const{}{name}{}= __share(\"{name}\",", nodes[1].space, nodes[2].space));
                self.all_operands(until_semicolon(3))?;
                self.write(")");
                return Ok(3 + until_semicolon(3).len());
            }
            // A closure may use the variable that it is being stored in.
            (Token::Keyword("let" | "const"), Some(name))
                if nodes.get(2).is_some_and(|next| next.is("="))
                    && mentions(until_semicolon(3), name) == (true, false) =>
            {
                self.write(&format!("let {name};{}", nodes[1].space));
                return Ok(1 + self.statement(&nodes[1..])?);
            }
            (Token::Word(name), _) if nodes.get(1).is_some_and(|next| next.is("=")) => {
                let value = until_semicolon(2);
                if names::is_closure(value) && mentions(value, name).0 {
                    self.write(&format!("{name}{}= __cyclic(", nodes[1].space));
                    self.all_operands(value)?;
                    self.write(")");
                    return Ok(2 + value.len());
                }
            }
            // Rhai drops the position of a runaway, so each loop leaves its line.
            (Token::Keyword("loop" | "while" | "for"), _)
                if nodes.iter().take_while(|node| !node.is(";")).any(|node| node.inside("{").is_some()) =>
            {
                self.write("__here(()); ");
            }
            _ => {}
        }
        self.operand(nodes)
    }

    fn operand(&mut self, nodes: &[Node]) -> Fallible<usize> {
        let first = &nodes[0];
        if let Some(advice) =
            habits::advice(nodes).filter(|_| !first.word().is_some_and(|word| self.is_declared(word)))
            && !nodes.get(1).is_some_and(|next| next.is(":"))
        {
            return mistake(first.line, advice);
        }
        self.out.traps.extend(self.names.lossy_division(nodes).map(|trap| (first.line, trap)));
        match &first.token {
            Token::Keyword("await") => self.awaited(nodes),
            Token::Keyword("async") => self.asynchronous(nodes),
            Token::Keyword("fn") => self.function(nodes, false),
            Token::Keyword("for") => self.for_loop(nodes),
            Token::Keyword(text) | Token::Symbol(text) => {
                self.write(text);
                Ok(1)
            }
            Token::Closure(head, body) => {
                self.out.traps.extend(names::lost_change(head, body));
                head.iter().for_each(|node| self.verbatim(node));
                let name = std::mem::take(&mut self.closure_name);
                if !self.with_frames {
                    return self.all_operands(body).map(|()| 1);
                }
                self.write(&format!("{{ {}", self.frame(&name)));
                self.all_operands(body)?;
                self.write(" }");
                Ok(1)
            }
            Token::Group("{", items) => self.block("", items).map(|()| 1),
            _ => self.chain(nodes),
        }
    }

    fn is_declared(&self, word: &str) -> bool {
        !["var", "new", "null", "import", "export", "eval"].contains(&word)
            && (self.names.variables.contains(word) || self.names.functions.contains(word))
    }

    fn all_operands(&mut self, mut nodes: &[Node]) -> Fallible<()> {
        while let Some(first) = nodes.first() {
            self.write(first.space);
            nodes = &nodes[self.operand(nodes)?..];
        }
        Ok(())
    }

    fn verbatim(&mut self, node: &Node) {
        self.write(node.space);
        match &node.token {
            Token::Word(text) | Token::Keyword(text) | Token::Symbol(text) | Token::Literal(text) => {
                self.write(text)
            }
            Token::Group(open, items) => {
                self.write(open);
                items.iter().for_each(|item| self.verbatim(item));
            }
            Token::Closure(head, body) => head.iter().chain(body).for_each(|item| self.verbatim(item)),
        }
    }

    /// A final `;` discards the block's value, so that `|| { fetch(p); }` returns nothing.
    fn block(&mut self, preamble: &str, items: &[Node]) -> Fallible<()> {
        let (inside, close) = items.split_at(items.len() - 1);
        self.write("{");
        self.write(preamble);
        self.all(inside)?;
        if inside.last().is_some_and(|last| last.is(";")) {
            self.write("()");
        }
        self.all_operands(close)
    }

    /// `await` binds as tightly as in JavaScript, and takes no lock on any variable.
    fn awaited(&mut self, nodes: &[Node]) -> Fallible<usize> {
        let awaits = nodes.iter().take_while(|node| node.is("await")).count();
        let Some(operand) = nodes.get(awaits).filter(|next| next.ends_operand() || next.is("async")) else {
            return mistake(nodes[0].line, "syntax error: `await` needs a promise or a value after it");
        };
        self.out.awaits = true;
        nodes[1..=awaits].iter().for_each(|next| self.write(&format!("__await({}", next.space)));
        let used = if operand.inside("{").is_some() {
            self.chain(&nodes[awaits..])
        } else {
            self.operand(&nodes[awaits..])
        }?;
        self.write(&")".repeat(awaits));
        Ok(awaits + used)
    }

    fn asynchronous(&mut self, nodes: &[Node]) -> Fallible<usize> {
        match nodes.get(1) {
            Some(next) if next.is("fn") => {
                self.write(next.space);
                Ok(1 + self.function(&nodes[1..], true)?)
            }
            Some(next @ Node { token: Token::Closure(..), .. }) => {
                self.write(&format!("__async({}", next.space));
                self.operand(&nodes[1..])?;
                self.write(")");
                Ok(2)
            }
            _ => mistake(
                nodes[0].line,
                "syntax error: write `async |x| { ... }` or `async fn name(x) { ... }`",
            ),
        }
    }

    fn function(&mut self, nodes: &[Node], is_async: bool) -> Fallible<usize> {
        self.write("fn");
        let [_, name, parameters, body @ Node { token: Token::Group("{", items), .. }, ..] = nodes else {
            return Ok(1);
        };
        self.out.traps.extend(names::lost_change(parameters.inside("(").unwrap_or_default(), items));
        [name, parameters].into_iter().for_each(|node| self.verbatim(node));
        self.write(body.space);
        let name = name.word().unwrap_or_default();
        if is_async {
            self.write(&format!("{{ __spawn(\"{name}\", || "));
        }
        self.block(&self.frame(name), items)?;
        self.write(if is_async { ") }" } else { "" });
        Ok(4)
    }

    /// Each turn of a loop has its own variable, for closures to capture.
    fn for_loop(&mut self, nodes: &[Node]) -> Fallible<usize> {
        self.write("for");
        let Some(at) = nodes.iter().position(|node| node.inside("{").is_some()).filter(|at| *at > 2) else {
            return Ok(1);
        };
        let (Token::Group(_, items), variables) =
            (&nodes[at].token, nodes[1].inside("(").unwrap_or(&nodes[1..2]))
        else {
            return Ok(1);
        };
        let captured = variables.iter().filter_map(Node::word).filter(|name| mentions(items, name).0);
        let copies: String = captured.map(|name| format!("let {name} = {name}; ")).collect();
        self.verbatim(&nodes[1]);
        self.all_operands(&nodes[2..at])?;
        self.write(nodes[at].space);
        self.block(&copies, items).map(|()| at + 1)
    }

    /// A value with the calls, indexes and members that follow it.
    fn chain(&mut self, nodes: &[Node]) -> Fallible<usize> {
        let start = self.out.source.len();
        let (mut used, mut is_unlocked) = (self.head(nodes)?, false);
        loop {
            used += match &nodes[used..] {
                [dot, name, arguments, ..]
                    if dot.is(".") && name.word() == Some("call") && arguments.inside("(").is_some() =>
                {
                    self.write(dot.space);
                    self.write(name.space);
                    self.call_value(start, arguments).map(|()| 3)?
                }
                [dot, name, arguments, ..]
                    if dot.is(".")
                        && name.word() == Some("push")
                        && self.captures_path(arguments, &nodes[..used]) =>
                {
                    // `push` would refuse a closure that has captured the locked variable; an assignment does not.
                    let path: String = nodes[..used].iter().map(|node| node.word().unwrap_or(".")).collect();
                    self.out.source.truncate(start);
                    self.write("{ let __pushed = ");
                    nodes[1..used + 2].iter().for_each(|node| self.write(node.space));
                    self.group(arguments, true)?;
                    self.write(&format!("; {path}.push(()); {path}[-1] = __pushed; }}"));
                    return Ok(used + 3);
                }
                [dot, name, rest @ ..]
                    if (dot.is(".") || dot.is("?.") || dot.is("::"))
                        && (name.word().is_some() || name.is("catch")) =>
                {
                    let arguments = rest.first().filter(|next| next.inside("(").is_some());
                    let member = name.word().unwrap_or("__catch");
                    // A method call locks its receiver, which the callback may also capture: call it on a copy.
                    if arguments.is_some_and(|arguments| keeps_its_receiver(member, arguments))
                        && !std::mem::replace(&mut is_unlocked, true)
                    {
                        self.out.source.insert_str(start, "__copy(");
                        self.write(")");
                    }
                    self.verbatim(dot);
                    self.write(name.space);
                    self.write(member);
                    arguments
                        .map_or(Ok(2), |arguments| self.method_arguments(member, arguments).map(|()| 3))?
                }
                [index, ..] if index.inside("[").or(index.inside("?[")).is_some() => {
                    self.group(index, true).map(|()| 1)?
                }
                [arguments, ..] if arguments.inside("(").is_some() && arguments.space.is_empty() => {
                    self.call_value(start, arguments).map(|()| 1)?
                }
                _ => return Ok(used),
            };
        }
    }

    /// Whether `path` is such as `state.queue`, and `arguments` may hold a closure that uses its variable.
    fn captures_path(&self, arguments: &Node, path: &[Node]) -> bool {
        let (Some(inside), Some(variable)) = (arguments.inside("("), path[0].word()) else { return false };
        let is_named_closure =
            matches!(inside, [only] if only.word().is_some_and(|word| self.names.closures.contains(word)));
        path.iter().all(|node| node.is(".") || node.word().is_some())
            && (is_named_closure || mentions(inside, variable).0)
    }

    fn head(&mut self, nodes: &[Node]) -> Fallible<usize> {
        let (first, next) = (&nodes[0], nodes.get(1));
        let Token::Word(word) = first.token else { return self.group(first, false).map(|()| 1) };
        if let Some(name) = names::global(nodes) {
            self.write(&format!("__global(\"{name}\")"));
            return Ok(3);
        }
        let (is_variable, is_function) =
            (self.names.variables.contains(word), self.names.functions.contains(word));
        let Some((group, arguments)) = next.and_then(|next| Some((next, next.inside("(")?))) else {
            let is_callable = is_function || api::signature(word).is_some();
            if is_callable && !is_variable && !next.is_some_and(|next| next.is(":")) {
                let index = self.out.functions_by_name.len();
                let stand_in = callable::stand_in(index)
                    .filter(|_| std::ptr::from_ref(first).cast() == self.direct_callback);
                self.write(
                    &stand_in.map_or_else(|| format!("__fn({index})"), |letter| format!("'{letter}'")),
                );
                self.out.functions_by_name.push(word.to_owned());
            } else {
                self.write(word);
            }
            return Ok(1);
        };
        let count = arguments.split(|node| node.is(",")).filter(|argument| !argument.is_empty()).count();
        let exists = (self.is_built_in)(word) || SYNTACTIC.contains(&word);
        let wrong_count = api::signature(word).filter(|signature| !signature.accepts(count));
        match word {
            _ if is_function => {}
            _ if is_variable && (!exists || wrong_count.is_some() || self.names.closures.contains(word)) => {
                let start = self.out.source.len();
                self.write(word);
                return self.call_value(start, group).map(|()| 2);
            }
            "call" => {
                self.write("__call_first([");
                self.all_operands(arguments)?;
                self.write("])");
                return Ok(2);
            }
            // Rhai gives no line for a print.
            "print" if self.with_frames && count == 1 => {
                self.write("print(__here");
                self.group(group, true)?;
                self.write(")");
                return Ok(2);
            }
            "param" => self.out.parameters.push(names::parameter(first.line, arguments)?),
            _ if !exists => {
                let known = api::signatures()
                    .map(|signature| signature.name)
                    .chain(self.names.functions.iter().copied())
                    .chain(["print"]);
                return mistake(first.line, unknown("function", word, known));
            }
            _ => wrong_count.map_or(Ok(()), |signature| {
                mistake(first.line, format!("{word} was given {count} arguments; write {signature}"))
            })?,
        }
        if !is_function
            && let Some(at) = api::signature(word).and_then(|signature| signature.callback_position())
        {
            let callback = arguments.split(|node| node.is(",")).nth(at);
            self.direct_callback =
                if let Some([only]) = callback { std::ptr::from_ref(only).cast() } else { std::ptr::null() };
        }
        self.write(word);
        self.group(group, true).map(|()| 2)
    }

    /// Rhai gives no line for a data race, so a method that may have one leaves its own.
    fn method_arguments(&mut self, method: &str, arguments: &Node) -> Fallible<()> {
        match arguments.inside("(") {
            Some(callback @ [_, ..])
                if CHANGING_METHODS.contains(&method) && !callback.iter().any(|node| node.is(",")) =>
            {
                self.write(&format!("{}(__here", arguments.space));
                self.group(arguments, false)?;
                self.write(")");
                Ok(())
            }
            _ => self.group(arguments, true),
        }
    }

    /// Calls what has been written since `start`, with missing or spare arguments forgiven.
    fn call_value(&mut self, start: usize, arguments: &Node) -> Fallible<()> {
        let Token::Group(_, items) = &arguments.token else { return Ok(()) };
        let (inside, close) = items.split_at(items.len() - 1);
        self.out.source.insert_str(start, "__call(");
        self.write(&format!(",{}[", arguments.space));
        self.all_operands(inside)?;
        self.write(&format!("{}])", close[0].space));
        Ok(())
    }

    fn group(&mut self, node: &Node, with_space: bool) -> Fallible<()> {
        self.write(if with_space { node.space } else { "" });
        match &node.token {
            Token::Group("{", items) => self.block("", items),
            Token::Group("`", items) => {
                self.write("`");
                items.iter().try_for_each(|item| self.group(item, true))
            }
            Token::Group(open, items) => {
                self.write(open);
                self.all_operands(items)
            }
            Token::Literal(text) => {
                self.write(text);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
