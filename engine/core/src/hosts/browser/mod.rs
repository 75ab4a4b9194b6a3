//! A browser as a host: Blink's main thread, or with other settings the HTML standard's model. Its loop is in `turn`.

mod delayed;
mod errors;
mod frames;
mod idle;
mod input;
mod long_tasks;
mod messages;
mod posted;
mod selector;
mod settings;
mod starvation;
mod throttle;
mod timers;
mod turn;

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use settings::Settings;
pub(super) use settings::{BLINK, STANDARD};

use crate::kernel::{Body, Host, Origin, Timer};
use crate::profile::Policy;
use crate::{Callback, Config, EventLoop, Flow, PortId, Priority, Source, TaskKey, Thrown, Time};

#[derive(Default)]
struct State {
    selector: selector::Selector,
    delayed: delayed::TimerThread,
    frames: frames::Frames,
    idle: idle::Idle,
    input: input::Input,
    long_tasks: long_tasks::LongTasks,
    signals: posted::Signals,
    port_tasks: messages::PortTasks,
    page: throttle::Page,
    passed_over: starvation::PassedOver,
}

pub(crate) struct BrowserHost {
    settings: Settings,
    state: RefCell<State>,
}

/// A browser's loop, with its frames, idle periods, posted tasks and input. [`EventLoop::browser`] gives one.
#[derive(Clone, Copy)]
pub struct Browser<'a> {
    event_loop: &'a EventLoop,
    settings: &'a Settings,
    state: &'a RefCell<State>,
}

impl Deref for Browser<'_> {
    type Target = EventLoop;

    fn deref(&self) -> &EventLoop {
        self.event_loop
    }
}

impl EventLoop {
    /// What only a browser has; `None` on any other host.
    pub fn browser(&self) -> Option<Browser<'_>> {
        self.host::<BrowserHost>().map(|host| host.on(self))
    }
}

impl BrowserHost {
    /// `None` if the profile is another host's.
    pub fn for_run(config: &Config) -> Option<Box<dyn Host>> {
        config.profile.typed(config.ideal).map(BrowserHost::boxed)
    }

    fn boxed(settings: &Settings) -> Box<dyn Host> {
        Box::new(BrowserHost { settings: settings.clone(), state: RefCell::default() })
    }

    fn on<'a>(&'a self, event_loop: &'a EventLoop) -> Browser<'a> {
        Browser { event_loop, settings: &self.settings, state: &self.state }
    }
}

impl Browser<'_> {
    /// Whether the page's script runs before the page has loaded.
    #[doc(hidden)]
    pub fn starts_loading(&self) -> bool {
        self.settings.starts_loading
    }

    /// A task that does what `steps` says.
    fn steps(steps: impl FnOnce(Browser) -> Flow + 'static) -> Body {
        Body::steps(|event_loop| event_loop.browser().map_or(Ok(()), steps))
    }
}

impl Host for BrowserHost {
    fn for_worker(&self) -> Box<dyn Host> {
        BrowserHost::boxed(&self.settings)
    }

    fn run(&self, event_loop: &EventLoop, script: TaskKey, _: bool) -> Flow {
        self.on(event_loop).run_page(script)
    }

    fn priority(&self, source: Source) -> Priority {
        self.settings.priority(source)
    }

    fn accept(&self, event_loop: &EventLoop, key: TaskKey, _: Origin) {
        self.on(event_loop).enqueue(key);
    }

    fn whole_delay(&self, delay_ms: f64) -> i64 {
        timers::whole_delay(delay_ms)
    }

    fn arm_timer(&self, event_loop: &EventLoop, timer: Timer, callback: Callback) -> Flow {
        self.on(event_loop).arm_timer(timer, callback)
    }

    fn fire_timer(&self, event_loop: &EventLoop, callback: Callback, repeats: bool, due: Time) -> Flow {
        self.on(event_loop).fire_timer(callback, repeats, due)
    }

    fn after_callback(&self, event_loop: &EventLoop, _: bool) -> Flow {
        if event_loop.world().settings.microtasks == Policy::Explicit {
            Ok(())
        } else {
            event_loop.checkpoint()
        }
    }

    fn after_checkpoint(&self, event_loop: &EventLoop) -> Flow {
        if event_loop.has_rejections() { self.on(event_loop).queue_rejection_report() } else { Ok(()) }
    }

    fn uncaught(&self, event_loop: &EventLoop, error: &Rc<dyn Thrown>) -> Flow {
        self.on(event_loop).uncaught(error)
    }

    fn network_source(&self) -> Source {
        Source::Networking
    }

    fn defers_early_reads(&self) -> bool {
        true
    }

    fn read_loaded_body(&self, event_loop: &EventLoop, reader: Callback) -> Flow {
        // One more task, queued by the call or as the response's own task ends (recorded).
        self.on(event_loop).queue_task(Source::Networking, reader)
    }

    fn port_ready(&self, event_loop: &EventLoop, port: PortId) {
        self.on(event_loop).queue_port_tasks(port, false);
    }

    fn port_delivered(&self, event_loop: &EventLoop, port: PortId) {
        self.on(event_loop).queue_port_tasks(port, true);
    }

    fn port_closed(&self, event_loop: &EventLoop, port: PortId) -> Flow {
        event_loop.empty_port(port);
        Ok(())
    }

    fn wind_up(&self, event_loop: &EventLoop) {
        let browser = self.on(event_loop);
        browser.wind_up_frames();
        browser.wind_up_input();
        browser.report_passed_over(None);
    }

    fn release(&self) {
        drop(self.state.take());
    }
}
