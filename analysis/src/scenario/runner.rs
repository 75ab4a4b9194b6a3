//! Compiles a scenario once per thread, and runs it on a stack of the size that its limits need.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use corosensei::stack::DefaultStack;
use loopsim_core::{Config, EventLoop, Failure, Limit, Limits, Outcome, Parameter, Simulation};

use super::{Language, Text};

enum Compiled {
    Rhai(loopsim_rhai::Script),
    JavaScript(loopsim_js::Script),
}

struct Prepared {
    text: Arc<Text>,
    limits: Limits,
    compiled: Compiled,
    stack: DefaultStack,
}

/// `compare` goes back and forth between two.
const KEPT: usize = 2;

thread_local! {
    static PREPARED: RefCell<Vec<Prepared>> = const { RefCell::new(Vec::new()) };
}

fn prepare(text: &Arc<Text>, limits: &Limits) -> Result<Prepared, Failure> {
    let no_stack = |error| {
        Failure::input(format!("no stack for --{} {}: {error}", Limit::Recursion.flag(), limits.recursion))
    };
    let mut stack = DefaultStack::new(EventLoop::stack_bytes(limits)).map_err(no_stack)?;
    let compiled = corosensei::on_stack(&mut stack, || match text.language {
        Language::Rhai => loopsim_rhai::Script::compile(&text.file, &text.source, limits).map(Compiled::Rhai),
        Language::JavaScript => {
            loopsim_js::Script::compile(&text.file, &text.source, text.folder.clone(), limits)
                .map(Compiled::JavaScript)
        }
    });
    let compiled = compiled.map_err(|mut failure| {
        failure.bad_input = true;
        failure
    })?;
    Ok(Prepared { text: text.clone(), limits: limits.clone(), compiled, stack })
}

fn with_prepared<T>(
    text: &Arc<Text>,
    limits: &Limits,
    work: impl FnOnce(Result<&Compiled, Failure>) -> T,
) -> T {
    let is_it = |known: &mut Prepared| Arc::ptr_eq(&known.text, text) && known.limits == *limits;
    let known = PREPARED.with_borrow_mut(|all| all.extract_if(.., is_it).next());
    let mut prepared = match known.map_or_else(|| prepare(text, limits), Ok) {
        Ok(prepared) => prepared,
        Err(failure) => return work(Err(failure)),
    };
    let result = corosensei::on_stack(&mut prepared.stack, || work(Ok(&prepared.compiled)));
    PREPARED.with_borrow_mut(|all| {
        all.insert(0, prepared);
        all.truncate(KEPT);
    });
    result
}

pub(super) fn parameters(text: &Arc<Text>, limits: &Limits) -> Result<Vec<Parameter>, Failure> {
    with_prepared(text, limits, |compiled| match compiled? {
        Compiled::Rhai(script) => Ok(script.parameters().to_vec()),
        Compiled::JavaScript(script) => Ok(script.parameters().to_vec()),
    })
}

pub(super) fn run(text: &Arc<Text>, config: &Config, simulation: Simulation) -> Outcome {
    let folder = text.folder.clone();
    let simulation = simulation.reading_arrivals_with(Rc::new(move |name| folder.arrivals(name)));
    with_prepared(text, &config.limits, |compiled| match compiled {
        Ok(Compiled::Rhai(script)) => script.run(simulation),
        Ok(Compiled::JavaScript(script)) => script.run(simulation),
        Err(failure) => simulation.run(|_| Err(failure)),
    })
}
