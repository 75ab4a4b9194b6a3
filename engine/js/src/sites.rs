//! Labels and lines for callbacks. A function's name and first line are cheap to read; the line of a
//! call takes a stack trace, so that is exact at first and later remembered from the same circumstances.

use loopsim_core::{CallStack, Failure, Site, SiteId, Time};

use crate::realm::{Identified, Identity, Realm};
use crate::thrown::{Frame, Stop};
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

/// A function of the user's that is running.
struct Activation {
    frame: Frame,
    first_line: u32,
    /// Whether it is an async function or a module.
    can_wait: bool,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    /// Its result can reach a metric, so it must not depend on `Config::detail`.
    Label,
    Line,
    Microtask,
    Rejection,
}

impl Realm {
    pub fn frame(&self) -> Option<Frame> {
        let stack = self.vm.error().and_then(|error| error.get("stack")?.to_text());
        Frame::first_in(&stack.map_err(|pending| self.vm.catch(pending)).ok()?)
    }

    /// The user's functions within the running callback, outermost first, and whether there may be more.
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
                let line_in = |value: Js| value.as_number().unwrap_or(1.0).max(1.0) as u32;
                // A module's body is no function that QuickJS hands out.
                let code = ask("getFunction")?;
                let first_line =
                    if code.is_object() { line_in(code.get_atom(self.atoms.line_number)?) } else { 1 };
                let line = line_in(ask("getLineNumber")?).max(first_line);
                let function = if function.starts_with('<') { String::new() } else { function };
                let can_wait = !code.is_object() || code.is_async_function();
                stack.push(Activation { frame: Frame { function, file, line }, first_line, can_wait });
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
        self.stack().0.pop().map(|call| call.frame)
    }

    /// See [`loopsim_core::EventLoop::show_stack`].
    #[cold]
    pub fn show_stack(&self, since: Option<u64>) {
        self.event_loop.show_stack(since, || {
            let (stack, is_cut) = self.stack();
            let (outermost, innermost) = (stack.first()?, &stack.last()?.frame);
            // Where a function goes on after `await` is not known; the first line that it is seen at comes nearest.
            let is_resumed = outermost.can_wait && self.sites.costliest_work.get().is_some();
            let entered = if is_resumed { outermost.frame.line } else { outermost.first_line };
            let name = |(depth, call): (usize, &Activation)| match call.frame.function.as_str() {
                "" if depth > 0 || is_cut => format!("line {}", call.first_line),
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
        let is_busy =
            !matches!(identity, Identity::Line(_)) && function.get_atom(self.atoms.cost)?.is_object();
        self.sites.last_function.replace(Some((function.clone(), Identified { identity, is_busy })));
        Ok(Identified { identity, is_busy })
    }

    fn name_number(&self, name: Js) -> Result<Option<u32>, Stop> {
        if let Some((_, number)) = self.sites.by_address.borrow().get(&name.address()) {
            return Ok(*number);
        }
        let text = if name.is_string() { name.to_text()? } else { return Ok(None) };
        let text = text.trim_start_matches("bound ");
        let number = (!text.is_empty()).then(|| {
            let names = &mut *self.sites.names.borrow_mut();
            *self.sites.name_numbers.borrow_mut().entry(text.to_owned()).or_insert_with(|| {
                names.push(text.to_owned());
                names.len() as u32 - 1
            })
        });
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
            let (file, line) =
                (function.get("fileName")?, function.get_atom(self.atoms.line_number)?.as_number());
            let file = if file.is_string() { file.to_text()? } else { String::new() };
            // One made by `sim.named` is the glue's, and has no place of its own.
            let own_place =
                (!file.is_empty() && !file.starts_with('<')).then(|| (file, line.map(|line| line as u32)));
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

    /// The job's function is the outermost: any other may be a helper that many call.
    fn trace_microtask(&self, must_be_exact: bool) {
        let (label, remembered) = (self.event_loop.running_label(), &self.sites.remembered_microtasks);
        let is_exact = must_be_exact || self.may_trace(Purpose::Microtask);
        let known = if is_exact { None } else { remembered.borrow().get(&label).copied() };
        let site = known.or_else(|| {
            let Activation { frame, first_line, .. } = self.stack().0.into_iter().next()?;
            let is_anonymous = frame.function.is_empty();
            let site = if is_anonymous { Site::anonymous(first_line) } else { Site::named(&frame.function) };
            self.event_loop.site(site.at(&frame.file, Some(frame.line))).ok()
        });
        if let Some(site) = site {
            remembered.borrow_mut().insert(label, site);
            self.event_loop.locate_microtask(site);
        }
    }
}
