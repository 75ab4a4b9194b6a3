//! What a script throws, on its way through Rhai and through the host.

use std::any::Any;
use std::rc::Rc;

use loopsim_core::{Abrupt, Failure, Halt, Thrown};
use rhai::{Dynamic, EvalAltResult, Position};

/// How a promise ended.
pub type Settled = Result<Dynamic, Reason>;
pub type RhaiError = Box<EvalAltResult>;

/// What a script threw, or rejected a promise with.
#[derive(Clone)]
pub struct Reason {
    pub value: Dynamic,
    pub file: Rc<str>,
    pub line: u32,
}

impl Thrown for Reason {
    fn describe(&self) -> Failure {
        Failure::new(self.value.to_string()).at(&self.file, Some(self.line))
    }
}

impl From<Reason> for Abrupt {
    fn from(reason: Reason) -> Abrupt {
        Abrupt::Threw(Rc::new(reason))
    }
}

/// The reason that a callback threw, or else that it was halted.
pub fn reason_of(abrupt: Abrupt) -> Result<Reason, Halt> {
    match abrupt {
        Abrupt::Halted(halt) => Err(halt),
        Abrupt::Threw(thrown) => {
            Ok((&*thrown as &dyn Any).downcast_ref::<Reason>().cloned().unwrap_or_else(|| {
                let Failure { message, file, line, .. } = thrown.describe();
                Reason {
                    value: message.into(),
                    file: file.unwrap_or_default().into(),
                    line: line.unwrap_or(1),
                }
            }))
        }
    }
}

/// The error that carries `abrupt` through the script: `catch` takes a throw, and nothing stops a halt.
pub fn into_rhai(abrupt: Abrupt) -> RhaiError {
    Box::new(match reason_of(abrupt) {
        Ok(reason) => EvalAltResult::ErrorRuntime(
            reason.value,
            Position::new(reason.line.clamp(1, u16::MAX.into()) as u16, 1),
        ),
        Err(_) => EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE),
    })
}
