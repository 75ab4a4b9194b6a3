//! Between Rhai's errors and the host's.

use loopsim_core::{Abrupt, Failure, Halt, Limit, Site, unknown};
use rhai::{Dynamic, EvalAltResult};

use crate::meter;
use crate::realm::Realm;
use crate::reason::Reason;

const DATA_RACE: &str = "a method call locks its variable while a closure uses it too (Rhai's \"data race\"). \
    Copy it first, as in `let copy = list; copy.sort(...); list = copy;`, or use a `for` loop";

const SMALL_STACK: &str = "this async function needs more stack than the cap on address space leaves it; \
    raise the cap (ulimit -v), or nest fewer calls";

impl Realm {
    pub fn reason(&self, value: Dynamic, line: u32) -> Reason {
        Reason { value, file: self.file.clone(), line }
    }

    /// Ends the run for a mistake in the script.
    pub fn mistake(&self, line: u32, message: impl Into<String>) -> Halt {
        self.event_loop.fail(Failure::input(message).at(&self.file, Some(line)))
    }

    pub fn exceed(&self, limit: Limit, line: u32) -> Halt {
        self.event_loop.exceed(
            limit,
            self.event_loop.site(Site::described("script").at(&self.file, Some(line))).unwrap_or_default(),
        )
    }

    /// What the host should make of an error from code at `line`. Only `throw` is the script's own
    /// affair: any other error is a mistake in the scenario, and ends the run on every host.
    #[cold]
    pub fn abrupt(&self, error: &EvalAltResult, mut line: u32) -> Abrupt {
        let mut error = error;
        loop {
            line = error.position().line().map_or(line, |line| line as u32);
            match error {
                EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = inner,
                _ => break,
            }
        }
        let passed = meter::take_passed_limit();
        Abrupt::Halted(match error {
            EvalAltResult::ErrorRuntime(value, _) => return self.reason(value.flatten_clone(), line).into(),
            EvalAltResult::ErrorTerminated(..) => match passed.unwrap_or(Limit::Operations) {
                Limit::Recursion if self.fibers.is_on_small_stack() => {
                    self.event_loop.fail(Failure::from_machine(SMALL_STACK).at(&self.file, Some(line)))
                }
                Limit::Recursion => self.exceed(Limit::Recursion, line),
                limit => self.exceed(limit, self.last_known_line.get().unwrap_or(line)),
            },
            EvalAltResult::ErrorStackOverflow(_) => self.exceed(Limit::Recursion, line),
            EvalAltResult::ErrorFunctionNotFound(signature, _) => {
                self.mistake(line, self.no_such_function(signature))
            }
            EvalAltResult::ErrorDotExpr(cause, _) if cause.contains("'length'") => {
                self.mistake(line, "Rhai has no `length`: write `x.len()`")
            }
            EvalAltResult::ErrorMismatchDataType(wanted, given, _) if wanted == "bool" => self.mistake(
                line,
                format!(
                    "a condition must be true or false, not {given}: compare it, as in `n != 0` or `x != ()`"
                ),
            ),
            EvalAltResult::ErrorDataRace(..) => {
                self.mistake(self.last_known_line.get().unwrap_or(line), DATA_RACE)
            }
            other => {
                let text = other.to_string();
                let message = text.rsplit_once(" (line ").map_or(&text[..], |(message, _)| message);
                self.event_loop.fail(Failure::new(message).at(&self.file, Some(line)))
            }
        })
    }

    fn no_such_function(&self, signature: &str) -> String {
        let signature =
            signature.replace("__catch", "catch").replace("&str | ImmutableString | String", "string");
        let name = signature.split(' ').next().unwrap_or_default();
        let names =
            self.script.engine.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), true);
        let is_known = !name.starts_with(char::is_alphabetic)
            || self.script.functions.contains_key(name)
            || names.iter().any(|known| known == name);
        match name {
            "log" => "`log` is the logarithm in Rhai: write `print(x)` to print".to_owned(),
            ".." | "..=" => format!("a range needs whole numbers, but got {signature}; write `x.to_int()`"),
            _ if name.contains('$') => "a closure was called with the wrong number of arguments".to_owned(),
            _ if let Some(known) = self.script.scenario_functions.get(name) => {
                format!("there is no {signature}; write {}", known.usage)
            }
            _ if is_known => {
                format!("there is no {signature}: check the number and the types of the arguments")
            }
            _ => unknown(
                "function",
                name,
                names
                    .iter()
                    .map(String::as_str)
                    .filter(|known| !known.starts_with('_') && !known.contains('$')),
            ),
        }
    }
}
