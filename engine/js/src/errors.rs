//! Between JavaScript's exceptions and the host's.

use std::any::Any;
use std::rc::Rc;

use loopsim_core::{Abrupt, Completion, Failure, Halt, Limit, Site, Thrown};

use crate::realm::Realm;
use crate::sources::Frame;
use crate::thrown::{Stop, is_reference_error, limit_behind, out_of_memory, text_of, trace_of};
use crate::vm::{Attempt, Js, Pending};

/// The codes of errors that say that the script could not be simulated, and not that it failed.
const BAD_INPUT: [&str; 4] =
    ["ERR_NOT_MODELLED", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND", "ERR_UNKNOWN_BUILTIN_MODULE"];

/// What a script threw, or rejected a promise with.
pub struct Exception {
    pub realm: Rc<Realm>,
    pub value: Js,
    pub promise: Option<Js>,
    /// Where it was rejected, for a value that has no stack.
    pub frame: Option<Frame>,
}

impl Thrown for Exception {
    fn stopped_the_script(&self) -> bool {
        let is_page = self.realm.event_loop.node().is_none() && self.realm.worker_setup.is_none();
        is_page
            && self
                .realm
                .modules
                .main_error
                .borrow()
                .as_ref()
                .is_some_and(|it| it.address() == self.value.address())
    }

    fn describe(&self) -> Failure {
        let (realm, vm) = (&self.realm, &self.realm.vm);
        let shown = if self.value.is_object() && !self.value.is_error() {
            realm.call_glue("inspect", "inspect", std::slice::from_ref(&self.value))
        } else {
            Ok(self.value.clone())
        };
        let mut failure = Failure::new(text_of(vm, shown));
        if is_reference_error(vm, &self.value) {
            failure.message += &text_of(
                vm,
                realm.call_glue("boot/wrong-host", "hintFor", std::slice::from_ref(&self.value)),
            );
        }
        match realm.frame_of(&self.value).or_else(|| self.frame.clone()) {
            Some(frame) => failure.at(&frame.file, Some(frame.line)),
            None => realm.event_loop.place_here(failure),
        }
    }
}

impl Realm {
    /// Where an error was made.
    fn frame_of(&self, error: &Js) -> Option<Frame> {
        self.sources.blame(&trace_of(&self.vm, error))
    }

    /// What the host should make of a failed call into the script.
    #[cold]
    pub fn abrupt(self: &Rc<Self>, pending: Pending) -> Abrupt {
        let value = self.vm.catch(pending);
        self.vm.resume_panic();
        if self.vm.memory.refusal().is_some() {
            return self.end_for_memory(self.frame_of(&value)).into();
        }
        match self.event_loop.check_running() {
            Err(halt) => halt.into(),
            Ok(()) => {
                Abrupt::Threw(Rc::new(Exception { realm: self.clone(), value, promise: None, frame: None }))
            }
        }
    }

    #[inline]
    pub fn complete<T>(self: &Rc<Self>, attempt: Attempt<T>) -> Completion<T> {
        let value = attempt.map_err(|pending| self.abrupt(pending))?;
        Ok(self.check().map(|()| value)?)
    }

    /// Fails if the run is over. A script cannot catch its way past the heap limit.
    #[inline]
    pub fn check(&self) -> Result<(), Halt> {
        self.vm.resume_panic();
        if self.vm.memory.refusal().is_some() {
            return Err(self.end_for_memory(None));
        }
        let filled = self.vm.memory.take_filled();
        self.event_loop.count_bytes(if self.modules.loading.get() == 0 { filled } else { 0 });
        self.event_loop.check_watchdog()
    }

    #[cold]
    fn end_for_memory(&self, frame: Option<Frame>) -> Halt {
        match out_of_memory(&self.vm.memory, &self.event_loop.config().limits) {
            failure if failure.unrepeatable => self.event_loop.fail(self.placed(failure)),
            _ => self.exceed_at(Limit::Heap, frame),
        }
    }

    /// The same the other way: the host's result, for the script that called it.
    pub fn rethrow(self: &Rc<Self>, abrupt: Abrupt) -> Stop {
        match abrupt {
            Abrupt::Halted(_) => Stop::Halted,
            Abrupt::Threw(thrown) => {
                self.value_of(&thrown).map_or_else(Stop::Threw, |value| self.vm.throw(value).into())
            }
        }
    }

    pub fn value_of(&self, thrown: &Rc<dyn Thrown>) -> Attempt {
        as_exception(thrown).map_or_else(
            || self.vm.string(&thrown.describe().message),
            |exception| Ok(exception.value.clone()),
        )
    }

    #[cold]
    pub fn exceed_at(&self, limit: Limit, frame: Option<Frame>) -> Halt {
        let site = frame.and_then(|frame| {
            self.event_loop
                .site(Site::described("script").at(&frame.file, Some(self.line_of_code(&frame))))
                .ok()
        });
        self.event_loop.exceed(limit, site.unwrap_or_default())
    }

    /// Until a script has called something, QuickJS places it at line 1, which may be blank or a comment.
    fn line_of_code(&self, Frame { file, line, .. }: &Frame) -> u32 {
        let is_main = *file == self.sources.shown(&self.sources.name_of(&self.sources.main));
        if *line == 1 && is_main { self.sources.first_line_of_code() } else { *line }
    }

    /// `failure` at the script line that is running.
    pub fn placed(&self, failure: Failure) -> Failure {
        match self.frame() {
            _ if failure.file.is_some() => failure,
            Some(frame) => failure.at(&frame.file, Some(frame.line)),
            None => self.event_loop.place_here(failure),
        }
    }

    /// Ends the run for something that cannot be simulated.
    pub fn mistake(&self, message: impl Into<String>) -> Halt {
        self.event_loop.fail(self.placed(Failure::input(message)))
    }

    /// Ends the run if an error that nothing caught is a runaway, or comes of an API that is not modelled or of
    /// choosing the wrong host.
    pub fn refuse_to_pass(self: &Rc<Self>, thrown: &Rc<dyn Thrown>) -> Completion {
        let Some(Exception { value, .. }) = as_exception(thrown) else { return Ok(()) };
        if let Some(limit) = limit_behind(&self.vm, value) {
            return Err(self.exceed_at(limit, self.frame_of(value)).into());
        }
        if value.is_error() && BAD_INPUT.contains(&text_of(&self.vm, value.get("code")).as_str()) {
            let mut failure = thrown.describe();
            (failure.message, failure.bad_input) = (text_of(&self.vm, value.get("message")), true);
            failure.message.truncate(failure.message.find("\nRequire stack").unwrap_or(usize::MAX));
            return Err(self.event_loop.fail(failure).into());
        }
        if is_reference_error(&self.vm, value) {
            let advice =
                self.complete(self.call_glue("boot/wrong-host", "adviceFor", std::slice::from_ref(value)))?;
            if advice.is_string() {
                let mut failure = thrown.describe();
                (failure.message, failure.bad_input) = (text_of(&self.vm, Ok(advice)), true);
                return Err(self.event_loop.fail(failure).into());
            }
        }
        Ok(())
    }
}

pub fn as_exception(thrown: &Rc<dyn Thrown>) -> Option<&Exception> {
    (&**thrown as &dyn Any).downcast_ref()
}
