//! Compiles a scenario, and runs it any number of times on one thread.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Once;

use loopsim_core::{
    Abrupt, Callback, Completion, Concern, EventLoop, Failure, Limit, Limits, Outcome, Parameter, Program,
    Simulation, Site,
};
use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, FnPtr, ImmutableString, ParseErrorType, Scope, Token};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compiled::{Compiled, Function, ScenarioFunction};
use crate::realm::Realm;
use crate::syntax::{Translation, translate};
use crate::{api, callable, meter, stacks};

/// Rhai reserves these and gives them no meaning, so scenarios may use them as names.
const FREED_WORDS: &str = "go default static spawn yield match case with is use thread sync shared super module package public protected void nil goto";

/// A Rhai scenario.
pub struct Script {
    plain: Rc<Compiled>,
    translation: Translation,
    /// The slower translation that keeps the call stack, made when an observer first wants that.
    with_frames: OnceCell<Option<Rc<Compiled>>>,
    source: String,
}

fn new_engine(limits: &Limits) -> Engine {
    // Closures are named by a hash, and a script can print their names.
    static SEED: Once = Once::new();
    SEED.call_once(|| _ = rhai::config::hashing::set_hashing_seed(Some([1, 2, 3, 4])));
    let mut engine = Engine::new_raw();
    StandardPackage::new().register_into_engine(&mut engine);
    api::register(&mut engine);
    engine.set_strict_variables(true);
    // Rhai counts several levels for each bracket; the translation has checked the true depth.
    let depth = limits.nesting.saturating_mul(5) as usize;
    engine.set_max_expr_depths(depth, depth).set_max_call_levels(limits.recursion as usize);
    #[expect(deprecated, reason = "Rhai marks its internals so, to warn that they may change")]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if FREED_WORDS.split(' ').any(|freed| freed == word.as_str()) => {
            Token::Identifier(word)
        }
        other => other,
    });
    engine.on_progress(|_| {
        meter::count_operation(|| Realm::current().map(|realm| realm.event_loop.clone()))
            .then_some(Dynamic::UNIT)
    });
    engine.on_print(|text| {
        let Some(realm) = Realm::current() else { return };
        let since = realm.event_loop.start_of_call();
        _ = realm.event_loop.print(text);
        if let Some(line) = since.and(realm.last_known_line.get()) {
            realm.show_stack(since, line);
        }
    });
    engine.on_debug(|text, _, _| {
        _ = Realm::current().map(|realm| realm.event_loop.write(&format!("{text}\n"), true))
    });
    engine
}

fn syntax_failure(error: &ParseErrorType, source: &str, limits: &Limits) -> Failure {
    match error {
        ParseErrorType::ExprTooDeep => Failure::new(Limit::Nesting.message(limits)),
        ParseErrorType::VariableUndefined(name)
            if ["let", "const"].iter().any(|word| source.contains(&format!("{word} {name}"))) =>
        {
            Failure::input(format!(
                "`{name}` is not visible here. A `fn` sees no outer variable, and a closure only those declared above it: \
             pass it in, or write `let f = || {{ ... }};` below it"
            ))
        }
        ParseErrorType::VariableUndefined(name) => Failure::input(format!("unknown variable `{name}`")),
        other => Failure::input(format!("syntax error: {other}")),
    }
}

impl Script {
    /// Compiles `source`; `file` names it in errors. The thread needs [`EventLoop::stack_bytes`] of stack.
    pub fn compile(file: &str, source: &str, limits: &Limits) -> Result<Script, Failure> {
        let (plain, translation) = compile(file, source, limits, false)?;
        Ok(Script { plain, translation, with_frames: OnceCell::new(), source: source.to_owned() })
    }

    /// The parameters that it declares, in order, with repeats.
    pub fn parameters(&self) -> &[Parameter] {
        &self.translation.parameters
    }

    pub fn run(&self, simulation: Simulation) -> Outcome {
        let mut main_realm = None;
        let outcome = simulation.run(|event_loop| {
            // Frames nest the source a little deeper, which may pass the limit. It then runs without them.
            let translate =
                || Some(compile(&self.plain.file, &self.source, &event_loop.config().limits, true).ok()?.0);
            let with_frames =
                event_loop.wants_stacks().then(|| self.with_frames.get_or_init(translate).as_ref()).flatten();
            meter::start(event_loop);
            let realm = main_realm
                .insert(Realm::new(event_loop, with_frames.unwrap_or(&self.plain).clone(), None))
                .clone();
            let site = |label, line| {
                event_loop.site(Site::described(label).at(&self.plain.file, Some(line))).unwrap_or_default()
            };
            for (line, trap) in &self.translation.traps {
                event_loop.add_finding(Concern::ScriptTrap, site("trap", *line), trap);
            }
            let guest = realm.guest();
            Ok(Program::in_language(
                Callback::new(site("script", 1), move |_: &EventLoop, _| realm.run_main()),
                guest,
                false,
            ))
        });
        main_realm.iter().for_each(|realm| realm.release());
        stacks::end_run();
        callable::break_cycles();
        outcome
    }
}

fn compile(
    file: &str,
    source: &str,
    limits: &Limits,
    with_frames: bool,
) -> Result<(Rc<Compiled>, Translation), Failure> {
    let source = &source.strip_prefix("#!").map_or_else(|| source.to_owned(), |rest| format!("//{rest}"));
    let engine = new_engine(limits);
    let built_in: FxHashSet<_> =
        engine.collect_fn_metadata(None, |info| Some(info.metadata.name.clone()), true).into_iter().collect();
    let translation = translate(file, source, limits, &|name| built_in.contains(name), with_frames)?;
    let ast = engine.compile(&translation.source).map_err(|error| {
        syntax_failure(error.err_type(), source, limits)
            .at(file, error.position().line().map(|line| line as u32))
    })?;
    let mut functions = FxHashMap::<ImmutableString, Function>::default();
    for (index, definition) in ast.iter_fn_def().enumerate() {
        let line = definition.body.start_position().line().unwrap_or(1) as u32;
        let new = Function {
            index: index as u32,
            arities: Vec::new(),
            line,
            is_closure: definition.name.contains('$'),
        };
        let function = functions.entry(definition.name.clone()).or_insert(new);
        function.arities.push(definition.params.len());
        function.arities.sort_unstable();
        function.line = function.line.min(line);
    }
    let by_name = translation.functions_by_name.iter().map(|name| FnPtr::new(name.as_str()));
    let functions_by_name = by_name
        .collect::<Result<_, _>>()
        .map_err(|error| Failure::input(error.to_string()).at(file, None))?;
    let scenario_functions = api::signatures()
        .map(|known| (known.name, ScenarioFunction { most_arguments: known.most, usage: known.to_string() }));
    let compiled = Compiled {
        file: file.to_owned(),
        engine,
        ast,
        awaits: translation.awaits,
        scenario_functions: scenario_functions.collect(),
        functions,
        functions_by_name,
        idle_interpreters: RefCell::default(),
    };
    Ok((Rc::new(compiled), translation))
}

impl Realm {
    fn run_main(self: &Rc<Self>) -> Completion {
        if !self.script.awaits {
            return self.evaluate_script().map(drop);
        }
        self.main_is_pending.set(true);
        self.run_as_fiber(None, 1, Realm::evaluate_script, |realm, result| {
            realm.main_is_pending.set(false);
            result.map(drop)
        })
    }

    fn evaluate_script(self: &Rc<Self>) -> Completion<Dynamic> {
        self.activate();
        let _frame = self.event_loop.wants_stacks().then(|| self.frames.enter("".into(), 1));
        let mut scope = Scope::new();
        let result = self.script.engine.eval_ast_with_scope(&mut scope, &self.script.ast);
        meter::leave_script(&self.event_loop);
        scope.into_iter().for_each(|(_, value, _)| callable::may_be_cyclic(value));
        // A scenario that could not set itself up has no results to give, even in a browser.
        result.or_else(|error| self.exit_or_abrupt(&error, 1)).map_err(|abrupt| match abrupt {
            Abrupt::Threw(error) => {
                let mut failure = error.describe();
                failure.message.insert_str(0, "uncaught: ");
                self.event_loop.fail(failure).into()
            }
            halted => halted,
        })
    }
}
