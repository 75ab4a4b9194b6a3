//! Starts a realm, and answers the calls that the event loop and QuickJS make to it.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use loopsim_core::{
    Abrupt, Callback, Completion, EventLoop, Failure, Guest, Lifecycle, Limit, Program, Site, Thrown,
};

use crate::apis;
use crate::errors::as_exception;
use crate::realm::{Atoms, Entry, Realm, WorkerSetup};
use crate::sources::{Format, Sources, Unit, new_vm};
use crate::vm::{Arguments, Attempt, Hooks, Js, Memory, PromiseEvent};

/// QuickJS asks whether to go on after 10,000 calls and branches, five of which take about as long as one Rhai operation.
const OPERATIONS_PER_INTERRUPT: u64 = 2_000;

impl Realm {
    /// Sets up the globals of a loop. Call it on the stack that the loop will run on.
    pub fn start(
        event_loop: &EventLoop,
        sources: Rc<Sources>,
        memory: Rc<Memory>,
        entry: Entry,
        worker_setup: Option<WorkerSetup>,
    ) -> Result<Program, Failure> {
        let vm = memory.uncounted(|| new_vm(memory.clone(), &event_loop.config().limits))?;
        let plain = if event_loop.node().is_some() { Format::CommonJs } else { Format::Classic };
        let (name, unit) = match entry {
            Entry::File(name) => (name.clone(), sources.unit(&name, plain)?),
            Entry::Source(source) => {
                ("[worker]".to_owned(), sources.inline("[worker]", &source, &[plain, Format::Module])?)
            }
        };
        let atoms = Atoms {
            name: vm.atom(c"name"),
            line_number: vm.atom(c"lineNumber"),
            column_number: vm.atom(c"columnNumber"),
            file_name: vm.atom(c"fileName"),
            cost: vm.atom(c"__cost"),
        };
        let label = if worker_setup.is_some() { "worker script" } else { "script" };
        let site = event_loop
            .site(Site::described(label).at(&sources.shown(&sources.name_of(&name)), Some(1)))
            .unwrap_or_default();
        let realm = Rc::new(Realm {
            globals: vm.globals(),
            event_loop: event_loop.clone(),
            vm,
            sources,
            atoms,
            sites: Default::default(),
            jobs: Default::default(),
            handles: Default::default(),
            modules: Default::default(),
            glue: RefCell::default(),
            glue_compiler: OnceCell::new(),
            worker_setup,
            evaluation: RefCell::default(),
        });
        let hooks: Weak<Realm> = Rc::downgrade(&realm);
        realm.vm.set_hooks(hooks);
        let (guest, is_module) = (Rc::new(JsGuest(realm.clone())), unit.format == Format::Module);
        Ok(Program::in_language(
            Callback::new(site, move |_, _| realm.run_main(&name, &unit)),
            guest,
            is_module,
        ))
    }

    fn run_main(self: &Rc<Self>, name: &str, unit: &Unit) -> Completion {
        self.complete(
            apis::host_object(self).map(|host| self.glue.borrow_mut().insert("host".to_owned(), host)),
        )?;
        self.complete(self.glue_exports("boot").and_then(|_| self.prepare_for(unit)))?;
        self.sync_context();
        match unit.format {
            Format::Classic => {
                let result =
                    self.complete(self.vm.load(&unit.bytecode).and_then(|code| self.vm.evaluate(code)));
                if let Err(Abrupt::Threw(thrown)) = &result {
                    self.modules.main_error.replace(as_exception(thrown).map(|error| error.value.clone()));
                }
                result.map(drop)
            }
            Format::CommonJs => self.complete((|| {
                let wrapper = self.vm.evaluate(self.vm.load(&unit.bytecode)?)?;
                self.call_glue("module", "runMain", &[self.vm.string(name)?, wrapper]).map(drop)
            })()),
            Format::Module => self.run_main_module(name, unit),
        }
    }

    /// Calls the function that the glue has put in `host.hooks`, if it has.
    pub fn hook(self: &Rc<Self>, name: &str, arguments: &[Js]) -> Completion<bool> {
        let hook = self.complete(self.find_hook(name))?;
        self.sync_context();
        Ok(hook.is_function() && self.complete(hook.call(None, arguments))?.is_truthy())
    }

    fn find_hook(self: &Rc<Self>, name: &str) -> Attempt {
        self.glue_exports("host")?.get("hooks")?.get(name)
    }
}

struct JsGuest(Rc<Realm>);

impl Guest for JsGuest {
    fn place(&self, failure: Failure) -> Failure {
        self.0.placed(failure)
    }

    fn has_microtask(&self, _: &EventLoop) -> bool {
        self.0.has_job()
    }

    fn run_microtask(&self, _: &EventLoop) -> Completion {
        self.0.run_job()
    }

    fn mark_step(&self, events_so_far: u64) {
        self.0.mark_step(events_so_far);
    }

    fn uncaught(&self, error: &Rc<dyn Thrown>, from_rejection: bool) -> Completion<bool> {
        let (realm, vm) = (&self.0, &self.0.vm);
        realm.refuse_to_pass(error)?;
        realm.hook("uncaught", &[realm.complete(realm.value_of(error))?, vm.boolean(from_rejection)])
    }

    fn unhandled(&self, reason: &Rc<dyn Thrown>) -> Completion<bool> {
        let realm = &self.0;
        realm.refuse_to_pass(reason)?;
        let promise = as_exception(reason).and_then(|exception| exception.promise.clone());
        let own = |promise: &Js| realm.jobs.locals_of_rejections.borrow_mut().remove(&promise.address());
        realm.event_loop.set_locals(promise.as_ref().and_then(own));
        realm.hook(
            "unhandled",
            &[realm.complete(realm.value_of(reason))?, promise.unwrap_or_else(|| realm.vm.undefined())],
        )
    }

    fn listeners(&self, event: Lifecycle) -> Option<Callback> {
        let (realm, name) = (self.0.clone(), if event == Lifecycle::Exit { "exit" } else { "beforeExit" });
        realm.find_hook(name).map_err(|pending| realm.vm.catch(pending)).ok().filter(Js::is_function)?;
        Some(Callback::new(realm.event_loop.site(Site::described(name)).ok()?, move |_, _| {
            realm.hook(name, &[]).map(drop)
        }))
    }

    fn main_is_pending(&self) -> bool {
        self.0.evaluation.borrow().as_ref().and_then(Js::promise_state).is_some_and(|(state, _)| state == 0)
    }
}

impl Hooks for Realm {
    fn native(self: Rc<Self>, number: usize, arguments: &Arguments) -> Attempt {
        apis::run(&self, number, arguments)
    }

    /// A callback of `queueMicrotask`, and its site.
    fn job(self: Rc<Self>, arguments: &Arguments) -> Attempt {
        self.sites.costliest_work.set(None);
        self.event_loop.locate_microtask(apis::site_from(&arguments.get(1)));
        arguments.get(0).call(None, &[])
    }

    fn should_interrupt(self: Rc<Self>) -> bool {
        if self.sites.is_tracing.get() {
            self.sites.was_interrupted.set(true);
            return false;
        }
        self.locate_microtask(true);
        if self.continue_search() {
            return false;
        }
        match self.check().and_then(|()| self.event_loop.count_operations(OPERATIONS_PER_INTERRUPT)) {
            Ok(true) => return false,
            Ok(false) => _ = self.exceed_at(Limit::Operations, self.innermost_function()),
            Err(_) => {}
        }
        true
    }

    fn promise(self: Rc<Self>, event: PromiseEvent, promise: Js) {
        self.on_promise(event, promise);
    }

    fn resolve(self: Rc<Self>, importer: &str, specifier: &str) -> Attempt<String> {
        self.resolve_import(importer, specifier)
    }

    fn load(self: Rc<Self>, name: &str) -> Attempt {
        self.load_import(name)
    }

    fn import_later(self: Rc<Self>, importer: &str, specifier: &str, promise: Js) -> Attempt {
        self.call_glue(
            "module/import",
            "importLater",
            &[self.vm.string(specifier)?, self.vm.string(importer)?, promise],
        )
    }
}
