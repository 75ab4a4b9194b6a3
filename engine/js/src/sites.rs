//! Labels and lines for callbacks. A function's name and first line are cheap to read; the line of a
//! call takes a stack trace, so that is exact at first and later remembered from the same circumstances.

use loopsim_core::{CallStack, Failure, Site, SiteId, Time};

use crate::realm::{Identified, Identity, Realm};
use crate::sources::Frame;
use crate::thrown::{Position, Stop};
use crate::vm::{Attempt, Js};

/// How many stack traces a run takes for each purpose, at about 3 µs each.
const EXACT_TRACES: u32 = 20_000;
/// Work this long is traced even after those, since a finding may come to blame it.
const LONG_WORK: Time = Time::from_nanos(5_000_000);
/// A drain of this many microtasks is worth searching for the function of one that only awaits.
const LONG_DRAIN: u64 = 256;
/// How many calls and branches one such search looks at, and how many searches a run makes, at about 2 ms each.
const STEPS_PER_SEARCH: u32 = 8;
const SEARCHES: u32 = 16;
/// Names that are made afresh for each function would fill the cache.
const NAMES_KEPT: usize = 4096;

/// A function that is running.
struct Activation {
    /// Empty if it has no name.
    function: String,
    frame: Frame,
    first_line: u32,
    /// Whether it is an async function or a module.
    can_wait: bool,
}

impl Activation {
    fn site(&self) -> Site {
        let site = match (self.function.as_str(), &self.frame.package) {
            ("", None) => Site::anonymous(self.first_line),
            ("", Some(package)) => Site::described(package),
            (name, _) => Site::named(name),
        };
        site.at(&self.frame.file, Some(self.frame.line))
    }
}

/// Which function of a stack, outermost first, is doing the work: the user's that a library called last, and not the
/// helpers that this calls in turn. With no library that is the outermost.
fn responsible(stack: &[Activation]) -> Option<&Activation> {
    let is_own = |call: &&Activation| call.frame.package.is_none();
    stack.iter().rev().skip_while(|call| !is_own(call)).take_while(is_own).last().or(stack.first())
}

#[derive(Clone, Copy)]
pub enum Purpose {
    /// Its result can reach a metric, so it must not depend on `Config::detail`.
    Label,
    Line,
    Microtask,
    Rejection,
    Work,
}

fn whole(number: Js) -> u32 {
    number.as_number().unwrap_or(1.0).max(1.0) as u32
}

impl Realm {
    fn start_of(&self, function: &Js) -> Attempt<(u32, u32)> {
        Ok((
            whole(function.get_atom(self.atoms.line_number)?),
            whole(function.get_atom(self.atoms.column_number)?),
        ))
    }

    /// The user's line that is running, or else a library's.
    pub fn frame(&self) -> Option<Frame> {
        let blame = |trace: Attempt<String>| {
            self.sources.blame(&trace.map_err(|pending| self.vm.catch(pending)).ok()?)
        };
        let trace = self.vm.error().and_then(|error| self.vm.trace_of(&error));
        let near = blame(
            trace.and_then(|trace| if trace.is_string() { trace.to_text() } else { Ok(String::new()) }),
        );
        // An error's own trace is cheaper, but holds only a few frames, or what the script has asked for.
        near.filter(|frame| frame.package.is_none())
            .or_else(|| blame(self.vm.memory.uncounted(|| self.vm.deep_text())))
    }

    /// The ES modules whose bodies are on the stack.
    pub fn running_modules(&self) -> Vec<String> {
        let module_of = |site: &Js| -> Attempt<_> {
            let ask = |method| site.get(method)?.call(Some(site), &[]);
            ask("getFunction")?.is_undefined().then(|| ask("getFileName")?.to_text()).transpose()
        };
        let modules = self
            .vm
            .call_sites()
            .and_then(|sites| sites.iter().filter_map(|it| module_of(it).transpose()).collect());
        modules.map_err(|pending| self.vm.catch(pending)).unwrap_or_default()
    }

    /// The functions within the running callback, outermost first, and whether there may be more.
    fn stack(&self) -> (Vec<Activation>, bool) {
        let trace = || -> Attempt<_> {
            let (sites, mut stack) = (self.vm.call_sites()?, Vec::new());
            let mut is_cut = sites.len() >= CallStack::DEEPEST;
            for (depth, site) in sites.iter().enumerate() {
                let ask = |method| site.get(method)?.call(Some(site), &[]);
                let text = |value: Js| if value.is_string() { value.to_text() } else { Ok(String::new()) };
                let (file, function) = (text(ask("getFileName")?)?, text(ask("getFunctionName")?)?);
                if file.is_empty() || file.starts_with('<') {
                    // What lies beyond such a native is the callback that asked for microtasks to run.
                    if depth > 0 && matches!(function.as_str(), "checkpoint" | "cleanUpAfterScript") {
                        is_cut = false;
                        break;
                    }
                    continue;
                }
                // A module's body is no function that QuickJS hands out.
                let code = ask("getFunction")?;
                let (line, column) = if code.is_object() { self.start_of(&code)? } else { (1, 1) };
                let start = Position { path: &file, line, column };
                let (line, column) =
                    (whole(ask("getLineNumber")?), whole(ask("getColumnNumber")?)).max((line, column));
                let frame = self.sources.locate(Position { line, column, ..start });
                let first_line = if code.is_object() { self.sources.locate(start).line } else { 1 };
                let function = if function.starts_with('<') || function.is_empty() {
                    String::new()
                } else {
                    self.sources.original_name(start, &function).unwrap_or(function)
                };
                let can_wait = !code.is_object() || code.is_async_function();
                stack.push(Activation { function, frame, first_line, can_wait });
            }
            stack.reverse();
            Ok((stack, is_cut))
        };
        self.sites.is_tracing.set(true);
        let traced = self.vm.memory.uncounted(trace);
        self.sites.is_tracing.set(false);
        traced.map_err(|pending| self.vm.catch(pending)).unwrap_or_default()
    }

    /// Unlike [`Realm::frame`], this also finds a function that has called nothing yet.
    pub fn innermost_function(&self) -> Option<Frame> {
        let stack = self.stack().0;
        stack
            .iter()
            .rfind(|call| call.frame.package.is_none())
            .or(stack.last())
            .map(|call| call.frame.clone())
    }

    /// The function that is responsible for what is running, at the line that it has reached.
    pub fn site_of_work(&self) -> Option<SiteId> {
        self.event_loop.site(responsible(&self.stack().0)?.site()).ok()
    }

    /// See [`loopsim_core::EventLoop::show_stack`].
    #[cold]
    pub fn show_stack(&self, since: Option<u64>) {
        self.event_loop.show_stack(since, || {
            let (stack, is_cut) = self.stack();
            let own = || stack.iter().filter(|call| call.frame.package.is_none());
            let (outermost, innermost) =
                (own().next().or(stack.first())?, &own().next_back().or(stack.last())?.frame);
            // Where a function goes on after `await` is not known; the first line that it is seen at comes nearest.
            let is_resumed = outermost.can_wait && self.sites.costliest_work.get().is_some();
            let entered = if is_resumed { outermost.frame.line } else { outermost.first_line };
            let name = |(depth, call): (usize, &Activation)| match call.function.as_str() {
                "" if depth > 0 || is_cut => call.site().label,
                name => name.to_owned(),
            };
            let functions =
                is_cut.then(|| "…".to_owned()).into_iter().chain(stack.iter().enumerate().map(name));
            Some(CallStack {
                functions: functions.collect(),
                entered: (outermost.frame.file.clone(), entered),
                running: (innermost.file.clone(), innermost.line),
            })
        });
    }

    pub fn may_trace(&self, purpose: Purpose) -> bool {
        let taken = &self.sites.traces[purpose as usize];
        let allowed = matches!(purpose, Purpose::Label) || self.event_loop.config().detail;
        allowed && taken.get() < EXACT_TRACES && taken.replace(taken.get() + 1) < EXACT_TRACES
    }

    #[inline]
    pub fn identify(&self, function: &Js) -> Result<Identified, Stop> {
        let last = self
            .sites
            .last_function
            .borrow()
            .as_ref()
            .filter(|(last, _)| last.address() == function.address())
            .map(|(_, identity)| *identity);
        if let Some(identity) = last {
            return Ok(identity);
        }
        if !function.is_function() {
            return Ok(Identified { identity: Identity::Nothing, is_busy: false });
        }
        let identity = match self.name_number(function.get_atom(self.atoms.name)?)? {
            Some(name) => Identity::Name(name),
            None => function
                .get_atom(self.atoms.line_number)?
                .as_number()
                .filter(|line| *line >= 1.0)
                .map_or(Identity::Nothing, |line| Identity::Line(line as u32)),
        };
        let identity =
            if self.sites.has_foreign_code.get() { self.as_written(function, identity)? } else { identity };
        let is_busy =
            !matches!(identity, Identity::Line(_)) && function.get_atom(self.atoms.cost)?.is_object();
        self.sites.last_function.replace(Some((function.clone(), Identified { identity, is_busy })));
        Ok(Identified { identity, is_busy })
    }

    /// A function's identity by its source map. A library's lines mean nothing to the user.
    fn as_written(&self, function: &Js, identity: Identity) -> Attempt<Identity> {
        let (file, (line, column)) = (function.get_atom(self.atoms.file_name)?, self.start_of(function)?);
        let key = (file.address(), line, column, identity);
        if let Some((_, known)) = self.sites.by_place.borrow().get(&key) {
            return Ok(*known);
        }
        let path = if file.is_string() { file.to_text()? } else { return Ok(identity) };
        let start = Position { path: &path, line, column };
        let written = match (identity, self.sources.locate(start)) {
            (Identity::Line(_), Frame { package: None, line, .. }) => Identity::Line(line),
            (Identity::Name(name), _) => {
                let original = self.sources.original_name(start, &self.sites.names.borrow()[name as usize]);
                original.map_or(identity, |name| Identity::Name(self.number_of(&name)))
            }
            _ => Identity::Nothing,
        };
        self.sites.by_place.borrow_mut().insert(key, (file, written));
        Ok(written)
    }

    fn number_of(&self, name: &str) -> u32 {
        let names = &mut *self.sites.names.borrow_mut();
        *self.sites.name_numbers.borrow_mut().entry(name.to_owned()).or_insert_with(|| {
            names.push(name.to_owned());
            names.len() as u32 - 1
        })
    }

    fn name_number(&self, name: Js) -> Result<Option<u32>, Stop> {
        if let Some((_, number)) = self.sites.by_address.borrow().get(&name.address()) {
            return Ok(*number);
        }
        let text = if name.is_string() { name.to_text()? } else { return Ok(None) };
        let text = text.trim_start_matches("bound ");
        let number = (!text.is_empty()).then(|| self.number_of(text));
        let mut by_address = self.sites.by_address.borrow_mut();
        if by_address.len() >= NAMES_KEPT {
            by_address.clear();
        }
        by_address.insert(name.address(), (name, number));
        Ok(number)
    }

    /// The site of a callback that is being scheduled now.
    #[inline]
    pub fn site_of(&self, identity: Identity) -> Result<SiteId, Stop> {
        let key = (identity, self.event_loop.running_label());
        let is_exact =
            self.may_trace(if identity == Identity::Nothing { Purpose::Label } else { Purpose::Line });
        let remembered = match self.sites.last_remembered.get() {
            _ if is_exact => None,
            Some((last, site)) if last == key => return Ok(site),
            _ => self.sites.remembered.borrow().get(&key).copied(),
        };
        let site = remembered.map_or_else(|| self.trace_site(key), Ok)?;
        self.sites.last_remembered.set(Some((key, site)));
        Ok(site)
    }

    /// Where a listener is written.
    pub fn site_of_listener(&self, function: &Js) -> Option<SiteId> {
        let event_loop = Some(&self.event_loop).filter(|event_loop| event_loop.config().detail)?;
        let describe = || -> Result<_, Stop> {
            let site = match self.identify(function)?.identity {
                Identity::Name(name) => Site::named(&self.sites.names.borrow()[name as usize]),
                Identity::Line(line) => Site::anonymous(line),
                Identity::Nothing => return Ok(None),
            };
            let (file, (line, column)) = (function.get_atom(self.atoms.file_name)?, self.start_of(function)?);
            let path = &if file.is_string() { file.to_text()? } else { String::new() };
            // One made by `sim.named` is the glue's, and has no place of its own.
            let own_place = (!path.is_empty() && !path.starts_with('<'))
                .then(|| self.sources.locate(Position { path, line, column }));
            // A request's label says more than a framework's dispatcher.
            if own_place.as_ref().is_some_and(|frame| frame.package.is_some())
                && event_loop.served_request().is_some()
            {
                return Ok(None);
            }
            let own_place = own_place.map(|frame| (frame.file, Some(frame.line)));
            let task = event_loop.place_here(Failure::new(""));
            let (file, line) = own_place.unwrap_or((task.file.unwrap_or_default(), task.line));
            Ok(Some(event_loop.site(site.at(&file, line))?))
        };
        describe().unwrap_or_else(|stop| {
            if let Stop::Threw(pending) = stop {
                self.vm.catch(pending);
            }
            None
        })
    }

    fn trace_site(&self, key: (Identity, u32)) -> Result<SiteId, Stop> {
        let frame = self.frame();
        let site = match (key.0, &frame) {
            (Identity::Name(name), _) => Site::named(&self.sites.names.borrow()[name as usize]),
            (Identity::Nothing, Some(Frame { package: Some(package), .. })) => Site::described(package),
            (Identity::Line(line), _) | (Identity::Nothing, &Some(Frame { line, .. })) => {
                Site::anonymous(line)
            }
            (Identity::Nothing, None) => Site::described("anonymous"),
        };
        let site = self.event_loop.site(match frame {
            Some(frame) => site.at(&frame.file, Some(frame.line)),
            None => site,
        })?;
        self.sites.remembered.borrow_mut().insert(key, site);
        Ok(site)
    }

    /// QuickJS does not say which function a promise job runs, so it is found when the job does something.
    /// If that `takes_time` it is always looked for, and else ever more seldom as a drain goes on.
    #[inline]
    pub fn locate_microtask(&self, takes_time: bool) {
        if let Some(nth) = self.event_loop.unlocated_microtask()
            && self.event_loop.config().detail
            && (takes_time || (nth >= 4 && nth.is_power_of_two()) || self.event_loop.is_stepped())
        {
            self.trace_microtask(false);
            let sites = &self.sites;
            if !takes_time && nth >= LONG_DRAIN && nth.is_power_of_two() && sites.searches.get() < SEARCHES {
                sites.searches.update(|searches| searches + 1);
                sites.search_steps_left.set(STEPS_PER_SEARCH);
                self.continue_search();
            }
        }
    }

    /// A job that only awaits makes its promise after it has left its function, so only an interrupt can see
    /// that function. This asks for one at the next call or branch, and is false if no search is under way.
    pub fn continue_search(&self) -> bool {
        let sites = &self.sites;
        let Some(left) = sites.search_steps_left.take().checked_sub(1) else { return false };
        if self.event_loop.unlocated_microtask().is_some() {
            sites.search_steps_left.set(left);
            sites.is_tracing.set(true);
            sites.was_interrupted.set(false);
            drop(
                self.vm
                    .interrupt_next(|| sites.was_interrupted.get())
                    .map_err(|pending| self.vm.catch(pending)),
            );
            sites.is_tracing.set(false);
        }
        true
    }

    /// A promise job is blamed at the line of its longest work.
    #[inline]
    pub fn locate_work(&self, cost: Time) {
        if self.event_loop.config().detail
            && self.sites.costliest_work.get().is_some_and(|longest| cost > longest)
        {
            self.sites.costliest_work.set(Some(cost));
            self.trace_microtask(cost >= LONG_WORK);
        }
    }

    /// The user's function, if a library's callback has called it to work. A promise job has found it already.
    pub fn site_behind_library(&self, cost: Time) -> Option<SiteId> {
        let is_job = self.sites.costliest_work.get().is_some();
        let is_wanted = self.sites.has_foreign_code.get() && self.event_loop.config().detail && !is_job;
        let stack =
            (is_wanted && (cost >= LONG_WORK || self.may_trace(Purpose::Work))).then(|| self.stack().0)?;
        let call = responsible(&stack).filter(|call| !std::ptr::eq(*call, &stack[0]))?;
        self.event_loop.site(call.site()).ok()
    }

    fn trace_microtask(&self, must_be_exact: bool) {
        let (label, remembered) = (self.event_loop.running_label(), &self.sites.remembered_microtasks);
        let is_exact = must_be_exact || self.may_trace(Purpose::Microtask);
        let known = if is_exact { None } else { remembered.borrow().get(&label).copied() };
        let site = known.or_else(|| self.site_of_work());
        if let Some(site) = site {
            remembered.borrow_mut().insert(label, site);
            self.event_loop.locate_microtask(site);
        }
    }
}
