//! When the body of a `for await` throws, QuickJS closes the iterator without waiting for that, against step 4 of the
//! standard's AsyncIteratorClose. After a `break` it does wait, so a throw is turned into one, and thrown again.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};

use super::outline::DEEPEST;

const BEFORE_LOOP: &str = "{let __thrown;try{";
const BEFORE_BODY: &str = "try{";
const AFTER_BODY: &str = "}catch(__error){__thrown=[__error];break}}finally{if(__thrown)throw __thrown[0]}}";

/// The same code, line for line, if it has such a loop. It must have passed QuickJS's parser.
pub fn with_closing_awaited(code: &str, is_module: bool) -> Option<String> {
    if !code.match_indices("await").any(|(at, _)| code[..at].trim_end().ends_with("for")) {
        return None;
    }
    let (allocator, kind) =
        (Allocator::default(), if is_module { SourceType::mjs() } else { SourceType::cjs() });
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let mut loops = Loops { depth: 0, insertions: Vec::new() };
    loops.visit_program(&Parser::new(&allocator, code, kind).with_options(options).parse().program);
    loops.insertions.sort_by_key(|(at, _)| *at);
    let (mut changed, mut copied) = (String::new(), 0);
    for (at, text) in &loops.insertions {
        changed.extend([&code[copied..*at as usize], text]);
        copied = *at as usize;
    }
    (!changed.is_empty()).then(|| changed + &code[copied..])
}

struct Loops {
    depth: u32,
    insertions: Vec<(u32, &'static str)>,
}

impl<'a> Visit<'a> for Loops {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        if self.depth < DEEPEST {
            self.depth += 1;
            walk::walk_expression(self, expression);
            self.depth -= 1;
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        // Labels stay on their loop, for `continue`.
        let mut inner = statement;
        while let Statement::LabeledStatement(labelled) = inner {
            inner = &labelled.body;
        }
        match inner {
            Statement::ForOfStatement(each) if each.r#await => {
                self.insertions
                    .extend([(statement.span().start, BEFORE_LOOP), (each.body.span().start, BEFORE_BODY)]);
                walk::walk_for_of_statement(self, each);
                self.insertions.push((each.body.span().end, AFTER_BODY));
            }
            _ => walk::walk_statement(self, inner),
        }
    }
}
