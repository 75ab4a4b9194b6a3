//! From TypeScript and JSX to JavaScript.

use std::path::Path;

use loopsim_core::Failure;
use oxc_allocator::Allocator;
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_sourcemap::SourceMap;
use oxc_span::SourceType;
use oxc_transformer::{TransformOptions, Transformer};

/// The endings of the files that need it.
pub const EXTENSIONS: [&str; 5] = ["ts", "mts", "cts", "tsx", "jsx"];

/// oxc does not watch its stack. Each level of nesting takes at least one sign or space, and at most this much.
const STACK_PER_SIGN: usize = 4 << 10;
const LEAST_STACK: usize = 1 << 20;

/// The JavaScript, and its map back to `source`. A failure has a line but no file.
pub fn to_javascript(name: &str, source: &str) -> Result<(String, Option<SourceMap<'static>>), Failure> {
    let signs = source.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count();
    let thread = std::thread::Builder::new().stack_size(LEAST_STACK + signs * STACK_PER_SIGN);
    std::thread::scope(|scope| match thread.spawn_scoped(scope, || transform(name, source)) {
        Ok(running) => running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => {
            Err(Failure::from_machine(format!("the system refused the stack to compile this: {error}")))
        }
    })
}

fn transform(name: &str, source: &str) -> Result<(String, Option<SourceMap<'static>>), Failure> {
    let (allocator, name) = (Allocator::default(), name.to_lowercase());
    let (path, kind) = (Path::new(&name), SourceType::from_path(&name).unwrap_or_default());
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, source, kind).with_options(options).parse();
    let (mut program, mut mistakes) = (parsed.program, parsed.diagnostics);
    if mistakes.is_empty() {
        let scoping = SemanticBuilder::new().with_enum_eval(true).build(&program).semantic.into_scoping();
        let transformer = Transformer::new(&allocator, path, &TransformOptions::default());
        mistakes = transformer.build_with_scoping(scoping, &mut program).diagnostics;
    }
    if let Some(mistake) = mistakes.errors().next() {
        let offset = mistake.labels.iter().map(|label| label.offset() as usize).max().unwrap_or_default();
        let line = source.bytes().take(offset).filter(|byte| *byte == b'\n').count() as u32 + 1;
        return Err(Failure::input(format!("SyntaxError: {}", mistake.message)).at("", Some(line)));
    }
    let options = CodegenOptions { source_map_path: Some(path.to_owned()), ..CodegenOptions::default() };
    let written = Codegen::new().with_options(options).build(&program);
    Ok((written.code, written.map.map(SourceMap::into_owned)))
}
