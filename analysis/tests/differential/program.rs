//! Random programs, as trees that can be shrunk.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::form::{Form, form, settled};
use crate::streams;

const COMMON: &[Form] = &[
    form(4, "queueMicrotask(() => {BODY});"),
    form(4, "Promise.resolve().then(() => {BODY});"),
    form(1, "Promise.resolve().then(() => Promise.resolve()).finally(() => {BODY});"),
    form(2, "(async () => { await null; await null;BODY})();"),
    form(2, "held[@] = setTimeout(() => {BODY}, 120);"),
    form(1, "held[@] = setTimeout(() => {BODY}, 200);"),
    form(2, "clear(held[#]);"),
    form(3, "send(0, () => {BODY});"),
    form(2, "send(1, () => {BODY});"),
    form(2, "throw new Error('@');"),
    form(1, "Promise.reject(new Error('@'));"),
    form(
        1,
        "{ const late = Promise.reject(new Error('@')); queueMicrotask(() => late.catch(() => {BODY})); }",
    ),
];

const NODE: &[Form] = &[
    settled(6, "held[@] = setTimeout(() => {BODY}, 0);"),
    settled(2, "held[@] = setTimeout(() => {BODY}, 2);"),
    settled(1, "held[@] = setTimeout(() => {BODY}, 1).unref();"),
    settled(
        2,
        "{ let left = 2; const own = held[@] = setInterval(() => { if (--left === 0) clear(own); sim.work(3);BODY}, 1); }",
    ),
    settled(1, "if (!refreshed.has(@) && refreshed.add(@)) held[#]?.refresh?.();"),
    form(6, "held[@] = setImmediate(() => {BODY});"),
    form(1, "held[@] = setImmediate(() => {BODY}).unref();"),
    form(5, "process.nextTick(() => {BODY});"),
    settled(1, "(async () => { await timers.setTimeout(1);BODY})();"),
    form(1, "(async () => { await timers.setImmediate();BODY})();"),
    settled(3, "fs.stat('.', () => {BODY});"),
    settled(1, "fs.promises.stat('.').then(() => {BODY});"),
    settled(1, "crypto.pbkdf2('a', 'b', 1, 8, 'sha256', () => {BODY});"),
    form(1, "{ const { port1 } = new MessageChannel(); port1.on('close', () => {BODY}); port1.close(); }"),
    form(1, "process.once('beforeExit', () => {BODY});"),
];

const BROWSER: &[Form] = &[
    form(6, "held[@] = setTimeout(() => {BODY}, 0);"),
    settled(2, "held[@] = setTimeout(() => {BODY}, 1);"),
    form(
        1,
        "{ let left = 2; const own = held[@] = setInterval(() => { if (--left === 0) clear(own);BODY}, 0); }",
    ),
    form(3, "send(2, () => {BODY});"),
    form(2, "scheduler.postTask(() => {BODY});"),
    form(2, "scheduler.postTask(() => {BODY}, { priority: 'user-blocking' });"),
    form(2, "scheduler.postTask(() => {BODY}, { priority: 'background' });"),
    settled(1, "scheduler.postTask(() => {BODY}, { delay: 1 });"),
    form(2, "scheduler.postTask(() => {BODY}, { signal: controller.signal });"),
    form(1, "controller.setPriority('background');"),
    form(1, "controller.setPriority('user-blocking');"),
    form(3, "(async () => { await scheduler.yield();BODY})();"),
    form(1, "scheduler.yield().then(() => {BODY});"),
    form(3, "{ const id = requestAnimationFrame(() => {BODY}); held[@] = () => cancelAnimationFrame(id); }"),
    form(1, "requestAnimationFrame(() => {BODY}); sim.work(22);"),
    form(2, "{ const id = requestIdleCallback(() => {BODY}); held[@] = () => cancelIdleCallback(id); }"),
];

const NODE_HEAD: &str = "\
const held = [], refreshed = new Set(), log = console.log;
const clear = (it) => (it?.refresh ? clearTimeout(it) : clearImmediate(it));
const channels = [0, 1].map(() => ({ ...new MessageChannel(), waiting: [] }));
for (const { port1, waiting } of channels) {
  port1.on('message', () => { if (waiting.length === 1) port1.unref(); waiting.shift()(); }).unref();
}
const send = (n, f) => { channels[n].waiting.push(f); channels[n].port1.ref(); channels[n].port2.postMessage(0); };
process.on('uncaughtException', (error) => log('threw', error.message));
process.on('unhandledRejection', (error) => log('rejected', error.message));
";
const REQUIRES: &str =
    "const fs = require('fs'), crypto = require('crypto'), timers = require('timers/promises');\n";
const IMPORTS: &str =
    "import fs from 'fs'; import crypto from 'crypto'; import timers from 'timers/promises';\n";

const BROWSER_HEAD: &str = "\
const held = [], controller = new TaskController(), log = console.log, waiting = [[], [], []];
const clear = (it) => (typeof it === 'function' ? it() : clearTimeout(it));
const channels = [new MessageChannel(), new MessageChannel(), { port1: window, port2: window }];
channels.forEach(({ port1 }, n) => (port1.onmessage = () => waiting[n].shift()()));
const send = (n, f) => { waiting[n].push(f); channels[n].port2.postMessage(0); };
addEventListener('error', ({ error }) => log('threw', error.message));
addEventListener('unhandledrejection', ({ reason }) => log('rejected', reason.message));
";

const MOST_STATEMENTS: usize = 24;
const DEEPEST: usize = 4;
const SETTLING_MS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Topic {
    Node,
    Streams,
    Browser,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    CommonJs,
    Module,
    Page,
    Streams,
}

#[derive(Clone)]
struct Statement {
    form: &'static Form,
    number: usize,
    earlier: usize,
    body: Vec<Statement>,
}

#[derive(Clone)]
pub struct Program {
    dialect: Dialect,
    main: Vec<Statement>,
}

struct Generator {
    rng: TestRng,
    forms: Vec<&'static Form>,
    made: usize,
}

impl Generator {
    fn block(&mut self, depth: usize) -> Vec<Statement> {
        let length =
            if depth == 0 { self.rng.random_range(3..8) } else { self.rng.random_range(0..=DEEPEST - depth) };
        (0..length).map_while(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> Option<Statement> {
        self.made += 1;
        let (number, form) = (self.made, self.forms[self.rng.random_range(0..self.forms.len())]);
        let earlier = self.rng.random_range(number.saturating_sub(5)..number);
        (number <= MOST_STATEMENTS).then(|| {
            let body = if form.text.contains("BODY") { self.block(depth + 1) } else { Vec::new() };
            Statement { form, number, earlier, body }
        })
    }
}

impl Program {
    pub fn generate(topic: Topic, seed: u64) -> Program {
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let dialect = match topic {
            Topic::Node if rng.random_ratio(1, 5) => Dialect::Module,
            Topic::Node => Dialect::CommonJs,
            Topic::Streams => Dialect::Streams,
            Topic::Browser => Dialect::Page,
        };
        let groups: &[&[Form]] = match topic {
            Topic::Node => &[COMMON, NODE],
            Topic::Streams => &[streams::FORMS],
            Topic::Browser => &[COMMON, BROWSER],
        };
        // Leaving out some forms makes the others meet more often.
        let all = groups.iter().copied().flatten();
        let chosen = all.filter(|form| form.weight >= 6 || rng.random_ratio(2, 3));
        let forms = chosen.flat_map(|form| std::iter::repeat_n(form, form.weight as usize)).collect();
        Program { dialect, main: Generator { rng, forms, made: 0 }.block(0) }
    }

    pub fn file_name(&self) -> &'static str {
        if self.dialect == Dialect::Module { "program.mjs" } else { "program.js" }
    }

    pub fn source(&self) -> String {
        let head = match self.dialect {
            Dialect::CommonJs => [REQUIRES, NODE_HEAD],
            Dialect::Module => [IMPORTS, NODE_HEAD],
            Dialect::Page => ["", BROWSER_HEAD],
            Dialect::Streams => ["", streams::HEAD],
        };
        format!("{}{}", head.concat(), self.main_source())
    }

    /// Without the helpers that all programs share.
    pub fn main_source(&self) -> String {
        write_block(0, &self.main, 0)
    }

    /// Every program that lacks one statement, or has a callback's body in the place of its statement.
    pub fn smaller(&self) -> Vec<Program> {
        smaller_blocks(&self.main).into_iter().map(|main| Program { dialect: self.dialect, main }).collect()
    }
}

fn write_block(number: usize, block: &[Statement], depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let (mut text, mut unsettled) = (format!("{indent}log('{number}');\n"), false);
    let settle = |unsettled: bool| {
        if unsettled { format!("{indent}sim.work({SETTLING_MS});\n") } else { String::new() }
    };
    for Statement { form, number, earlier, body } in block {
        let line = form.text.replace('@', &number.to_string()).replace('#', &earlier.to_string());
        if line.starts_with("throw") {
            return format!("{text}{}{indent}{line}\n", settle(unsettled));
        }
        let body = format!("\n{}{indent}", write_block(*number, body, depth + 1));
        text.push_str(&format!("{indent}{}\n", line.replace("BODY", &body)));
        unsettled |= form.settles;
    }
    text + settle(unsettled).as_str()
}

fn smaller_blocks(block: &[Statement]) -> Vec<Vec<Statement>> {
    let replacing = |at: usize, with: &[Statement]| [&block[..at], with, &block[at + 1..]].concat();
    let mut blocks: Vec<_> = (0..block.len()).map(|at| replacing(at, &[])).collect();
    for (at, statement) in block.iter().enumerate().filter(|(_, statement)| !statement.body.is_empty()) {
        blocks.push(replacing(at, &statement.body));
        let inner = smaller_blocks(&statement.body).into_iter();
        blocks.extend(inner.map(|body| replacing(at, &[Statement { body, ..statement.clone() }])));
    }
    blocks
}
