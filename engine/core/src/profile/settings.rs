//! Every constant of every host, with its unit, defaults and origin.

use super::kinds::{Count, Kind, Policy, Positive};
use crate::{Priority, Source, Time, Value};

/// A set of built-in hosts.
pub(super) type Hosts = u8;
pub(super) const CHROMIUM: Hosts = 1;
pub(super) const HTML: Hosts = 2;
pub(super) const NODE18: Hosts = 4;
pub(super) const NODE20: Hosts = 8;
pub(super) const NODE22: Hosts = 16;
pub(super) const NODE24: Hosts = 32;
pub(super) const NODE: Hosts = NODE18 | NODE20 | NODE22 | NODE24;
const BROWSER: Hosts = CHROMIUM | HTML;
const REAL: Hosts = CHROMIUM | NODE;
const ALL: Hosts = BROWSER | NODE;

const MEASURED: &str = "measured on two Linux cores";
const HEADLESS: &str = "measured in headless Chromium on two Linux cores";
const ASSUMED: &str = "assumed; set it for your case";
const UNSPECIFIED: &str = "the standard leaves it open";
const SCHEDULER: &str = "main_thread_scheduler_impl.cc";
const FRAME_SCHEDULER: &str = "frame_scheduler_impl.cc";
const PAGE_SCHEDULER: &str = "page_scheduler_impl.cc";

/// `--ideal` makes an overhead zero and leaves a rule alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Rule,
    Overhead,
}

pub(super) struct Spec {
    pub name: &'static str,
    pub unit: &'static str,
    pub about: &'static str,
    pub role: Role,
    pub check: fn(&Value) -> Result<(), String>,
    /// Hosts, value and origin. A host that is not listed lacks the setting.
    pub defaults: &'static [(Hosts, &'static str, &'static str)],
}

macro_rules! settings {
    ($($role:ident $field:ident: $kind:ty = $name:literal $unit:literal $about:literal $($default:expr),+;)*) => {
        /// A profile in the form that the loops read.
        #[derive(Clone, Debug)]
        pub(crate) struct Settings { $(pub $field: $kind,)* }

        pub(super) const SPECS: &[Spec] = &[$(Spec {
            name: $name, unit: $unit, about: $about, role: Role::$role,
            check: |value| <$kind>::read(value).map(drop),
            defaults: &[$($default),+],
        },)*];

        impl Settings {
            /// From one checked value per entry of `SPECS`.
            pub(super) fn read(mut values: impl Iterator<Item = Value>) -> Result<Settings, String> {
                Ok(Settings { $($field: <$kind>::read(&values.next().ok_or($name)?)?,)* })
            }
        }
    };
}

settings! {
    Rule microtasks: Policy = "microtasks" "" "when microtasks run: scoped, auto or explicit"
        (ALL, "scoped", "V8's MicrotasksPolicy");
    Rule cpu_slowdown: Positive = "cpu_slowdown" "factor" "multiplies all computing: work, dispatch, rendering, pool jobs"
        (ALL, "1", "the machine that was measured");
    Rule long_task: Time = "long_task_ms" "ms" "a task longer than this is long, and a wait this long is starvation"
        (ALL, "50", "Long Tasks API");
    Rule clock_read: Time = "clock_read_ms" "ms" "the first clock read of a callback; the nth costs n times this"
        (ALL, "0.00005", MEASURED);
    Rule clock_read_max: Time = "clock_read_max_ms" "ms" "the most that one clock read costs"
        (ALL, "0.01", "chosen so that a busy-wait ends quickly");

    Overhead task: Time = "task_ms" "ms" "dispatching a task after a short one"
        (CHROMIUM, "0.015", HEADLESS), (NODE, "0.004", MEASURED), (HTML, "0.001", UNSPECIFIED);
    Overhead task_cold: Time = "task_cold_ms" "ms" "what dispatch costs more after a long task, with cold caches"
        (CHROMIUM, "0.19", HEADLESS), (NODE, "0.03", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead call_cold: Time = "call_cold_ms" "ms" "setting a timer or going to sleep after long work, with cold caches"
        (CHROMIUM, "0.1", HEADLESS), (NODE, "0.08", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead microtask: Time = "microtask_ms" "ms" "running one microtask or tick"
        (ALL, "0.0002", MEASURED);
    Overhead wake: Time = "wake_ms" "ms" "waking from the shortest sleep, timer slack included"
        (CHROMIUM, "0.045", HEADLESS), (NODE, "0.085", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead wake_cold: Time = "wake_cold_ms" "ms" "what waking costs more after a long sleep"
        (CHROMIUM, "0.23", HEADLESS), (NODE, "0.18", MEASURED), (HTML, "0", UNSPECIFIED);
    Rule cold_after: Time = "cold_after_ms" "ms" "how long a task or a sleep must last to make a thread fully cold"
        (CHROMIUM | HTML, "7", HEADLESS), (NODE, "9", MEASURED);
    Overhead jitter: f64 = "jitter_ratio" "share" "wake-ups and the display's hop vary uniformly by this much either way"
        (REAL, "0.12", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead hop_jitter: f64 = "hop_jitter_ratio" "share" "the same for input, network, pool and worker hops"
        (REAL, "0.3", MEASURED), (HTML, "0", UNSPECIFIED);

    Rule connections: Count<0> = "connections" "count" "requests in flight at once; 0 is no limit"
        (CHROMIUM, "6", "client_socket_pool_manager.cc"), (NODE, "0", "undici's Agent"), (HTML, "0", UNSPECIFIED);
    Rule bandwidth: Positive = "bandwidth_mbps" "Mbit/s" "shared evenly by the bodies in transit"
        (ALL, "100", ASSUMED);
    Overhead fetch_call: Time = "fetch_call_ms" "ms" "calling fetch"
        (CHROMIUM, "0.5", HEADLESS), (NODE, "0.75", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead fetch_first: Time = "fetch_first_ms" "ms" "what the first call costs more"
        (CHROMIUM, "2", HEADLESS), (NODE, "18", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead request: Time = "request_ms" "ms" "the network thread's time per request, one at a time"
        (CHROMIUM, "2.4", HEADLESS), (NODE, "0.3", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead connect: Time = "connect_ms" "ms" "its time per new connection"
        (CHROMIUM, "1.2", HEADLESS), (NODE, "0.4", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead response_hop: Time = "response_hop_ms" "ms" "a response's way to the loop"
        (CHROMIUM, "1", HEADLESS), (NODE, "0.7", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead response: Time = "response_ms" "ms" "the loop's time to parse a response"
        (CHROMIUM, "0.3", HEADLESS), (NODE, "0.6", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead body: Time = "body_ms" "ms" "the loop's time to read a body"
        (CHROMIUM, "0.8", HEADLESS), (NODE, "0.28", MEASURED), (HTML, "0", UNSPECIFIED);

    Overhead worker_call: Time = "worker_call_ms" "ms" "creating a worker, on the parent's thread"
        (CHROMIUM, "0.3", HEADLESS), (NODE, "0.9", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead worker_start: Time = "worker_start_ms" "ms" "until the worker's script starts"
        (CHROMIUM, "15", HEADLESS), (NODE, "42", MEASURED), (HTML, "0", UNSPECIFIED);
    Overhead worker_stop: Time = "worker_stop_ms" "ms" "from a worker's last callback to its exit event"
        (NODE, "1.5", MEASURED), (BROWSER, "0", "a page is not told");
    Rule send_mb: Time = "send_mb_ms" "ms" "copying 1 MB into a message"
        (BROWSER, "0.68", HEADLESS), (NODE, "0.12", MEASURED);
    Rule receive_mb: Time = "receive_mb_ms" "ms" "copying 1 MB out of a message"
        (BROWSER, "0.6", HEADLESS), (NODE, "0.55", MEASURED);
    Rule send_values: Time = "send_1000_values_ms" "ms" "writing 1,000 properties or elements into a message"
        (BROWSER, "0.08", HEADLESS), (NODE, "0.085", MEASURED);
    Rule receive_values: Time = "receive_1000_values_ms" "ms" "reading as many out of one"
        (BROWSER, "0.11", HEADLESS), (NODE, "0.095", MEASURED);

    Rule free_pick: bool = "free_pick" "" "any runnable queue may be picked, whatever its priority"
        (CHROMIUM, "false", "task_queue_selector.cc"), (HTML, "true", "HTML, \"processing model\"");
    Rule delayed_streak: Count<0> = "delayed_streak" "count" "delayed tasks that may pass a waiting immediate one"
        (BROWSER, "3", "task_queue_selector.cc");
    Rule input_priority: Priority = "priority.input" "" "input events" (BROWSER, "highest", SCHEDULER);
    Rule render_blocking_priority: Priority = "priority.render_blocking" "" "loads that block rendering"
        (BROWSER, "extremely_high", FRAME_SCHEDULER);
    Rule rendering_priority: Priority = "priority.rendering" "" "frames" (BROWSER, "normal", SCHEDULER);
    Rule timer_priority: Priority = "priority.timer" "" "timers" (BROWSER, "normal", FRAME_SCHEDULER);
    Rule nested_timer_priority: Priority = "priority.nested_timer" "" "timers nested deeply enough for the clamp"
        (BROWSER, "normal", FRAME_SCHEDULER);
    Rule message_priority: Priority = "priority.message" "" "window and port messages" (BROWSER, "normal", FRAME_SCHEDULER);
    Rule posted_priority: Priority = "priority.posted" "" "user-visible posted tasks" (BROWSER, "normal", FRAME_SCHEDULER);
    Rule networking_priority: Priority = "priority.networking" "" "responses and arrivals" (BROWSER, "normal", FRAME_SCHEDULER);
    Rule database_priority: Priority = "priority.database" "" "IndexedDB" (BROWSER, "normal", FRAME_SCHEDULER);
    Rule dom_priority: Priority = "priority.dom" "" "DOM tasks and rejection reports" (BROWSER, "normal", FRAME_SCHEDULER);
    Rule idle_priority: Priority = "priority.idle" "" "idle callbacks, within a period" (BROWSER, "best_effort", "idle_helper.cc");
    Rule starved_frame_priority: Priority = "priority.starved_frame" "" "a frame after frame_starvation_ms without one"
        (BROWSER, "very_high", SCHEDULER);
    Rule input_frame_priority: Priority = "priority.input_frame" "" "the frame after a key or click" (BROWSER, "highest", SCHEDULER);

    Rule clamp: Time = "clamp_ms" "ms" "the least delay of a deeply nested timer"
        (BROWSER, "4", "HTML, \"timer initialization steps\"");
    Rule clamp_above: Count<0> = "clamp_above_level" "level" "timers set from a level above this are clamped"
        (CHROMIUM, "5", "dom_timer.cc; recorded"), (HTML, "5", "HTML, \"timer initialization steps\"");
    Rule microtasks_keep_nesting: bool = "microtasks_keep_nesting" "" "a timer's microtasks run at its nesting level"
        (CHROMIUM, "true", "dom_timer.cc"), (HTML, "false", "HTML, \"timer initialization steps\"");
    Rule interval_grid: bool = "interval_keeps_grid" "" "an interval re-arms before its callback, on its grid"
        (CHROMIUM, "true", "timer.cc"), (HTML, "false", "HTML, \"timer initialization steps\"");
    Rule interval_margin: f64 = "interval_margin_ratio" "share" "a point of that grid nearer than this share of a period is dropped"
        (BROWSER, "0.05", "recorded");
    Overhead leeway: Time = "leeway_ms" "ms" "a delayed task may wait this long for the wake-up of a precise timer"
        (CHROMIUM, "8", "recorded"), (HTML, "0", UNSPECIFIED);
    Rule precise_below: Time = "precise_below_ms" "ms" "timers shorter than this are precise, and have no leeway"
        (BROWSER, "32", "recorded");
    Rule port_backlog: bool = "port_backlog" "" "a busy port queues its messages' tasks only when a delivery ends"
        (CHROMIUM, "true", "mojo's connector.cc"), (HTML, "false", "HTML, \"message port post message steps\"");

    Rule refresh: Positive = "refresh_hz" "Hz" "the display's rate" (BROWSER, "60", "the recorded display");
    Overhead display_phase: Time = "display_phase_ms" "ms" "how long after a display tick the script starts, at least"
        (CHROMIUM, "1.5", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead display_phase_spread: Time = "display_phase_spread_ms" "ms" "and how much later, uniformly"
        (CHROMIUM, "0.7", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead frame_hop: Time = "frame_hop_ms" "ms" "from the display's tick to the frame's task"
        (CHROMIUM, "0.48", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead late_frame_hop: Time = "late_frame_hop_ms" "ms" "from the end of a frame that overran a tick to the next one's task"
        (CHROMIUM, "0.01", "recorded: less than one task"), (HTML, "0", UNSPECIFIED);
    Rule frame_catch_up: bool = "frame_catch_up" "" "a late request is served at once, without a new tick"
        (CHROMIUM, "true", "recorded"), (HTML, "false", "HTML, \"update the rendering\"");
    Rule frame_gap_ticks: Count<0> = "frame_gap_ticks" "count" "but not when this many ticks have passed since the last frame ended; 0 is never"
        (BROWSER, "2", "recorded in headless Chromium");
    Rule frame_starvation: Time = "frame_starvation_ms" "ms" "how long without a frame until frames are promoted"
        (BROWSER, "100", SCHEDULER);
    Overhead style: Time = "style_ms" "ms" "style, in every frame" (CHROMIUM, "0.04", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead layout: Time = "layout_ms" "ms" "layout, in every frame" (CHROMIUM, "0.04", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead paint: Time = "paint_ms" "ms" "paint, in every frame" (CHROMIUM, "0.08", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead composite: Time = "composite_ms" "ms" "the commit to the compositor, in every frame"
        (CHROMIUM, "0.12", HEADLESS), (HTML, "0", UNSPECIFIED);

    Overhead input_hop: Time = "input_hop_ms" "ms" "an input event's way to the main thread"
        (CHROMIUM, "1.4", HEADLESS), (HTML, "0", UNSPECIFIED);
    Overhead input_dispatch: Time = "input_dispatch_ms" "ms" "finding an event's target"
        (CHROMIUM, "0.35", HEADLESS), (HTML, "0", UNSPECIFIED);
    Rule input_hold: Time = "input_hold_ms" "ms" "how long other tasks may be held for the frame after a key or click"
        (CHROMIUM, "50", "user_model.h"), (HTML, "0", UNSPECIFIED);
    Rule idle_max: Time = "idle_max_ms" "ms" "the longest idle period" (BROWSER, "50", "idle_helper.cc; requestIdleCallback");
    Rule idle_min: Time = "idle_min_ms" "ms" "the shortest one that starts between timers"
        (CHROMIUM, "1", "idle_helper.cc"), (HTML, "0", UNSPECIFIED);

    Rule hidden_wake: Time = "hidden_wake_ms" "ms" "a hidden page's delayed tasks wake on this grid; 0 is no throttling"
        (CHROMIUM, "1000", "page_scheduler_impl.h"), (HTML, "0", UNSPECIFIED);
    Rule budget_after: Time = "hidden_budget_after_ms" "ms" "how long a page is hidden before they share a budget"
        (BROWSER, "10000", PAGE_SCHEDULER);
    Rule budget_share: f64 = "hidden_budget_ratio" "share" "the share of time that the budget gains" (BROWSER, "0.01", PAGE_SCHEDULER);
    Rule budget_initial: Time = "hidden_budget_initial_ms" "ms" "the budget at first" (BROWSER, "1000", PAGE_SCHEDULER);
    Rule budget_max: Time = "hidden_budget_max_ms" "ms" "the most that it holds" (BROWSER, "3000", "page_scheduler_impl.cc (from source)");
    Rule intensive_after: Time = "intensive_after_ms" "ms" "how long a page is hidden before intensive throttling"
        (BROWSER, "60000", "the scheduler's features.h; recorded on a loaded page");
    Rule intensive_wake: Time = "intensive_wake_ms" "ms" "the grid of deep timers and delayed posted tasks from then on"
        (BROWSER, "60000", PAGE_SCHEDULER);
    Rule intensive_level: Count<0> = "intensive_level" "level" "the nesting level from which a timer is deep"
        (BROWSER, "7", "recorded");
    Rule audible: bool = "audible" "" "the page plays audio, and so is not throttled" (BROWSER, "false", "page_scheduler_impl.cc (from source)");

    Rule timers_last: bool = "timers_after_poll" "" "timers end a turn instead of starting it"
        (NODE18, "false", "libuv before 1.45, core.c"), (NODE & !NODE18, "true", "libuv 1.45, core.c");
    Rule timers_repeat: bool = "timers_phase_repeats" "" "the timers phase repeats while its timer is due again"
        (NODE18 | NODE20, "true", "libuv before 1.48, timer.c"), (NODE22 | NODE24, "false", "libuv 1.48, timer.c");
    Rule module_in_poll: bool = "module_starts_in_poll" "" "an ES module runs inside the poll phase"
        (NODE18 | NODE20, "true", "recorded"), (NODE22 | NODE24, "false", "recorded");
    Rule module_throw_hops: Count<1> = "module_throw_hops" "count" "microtasks from a main module's throw to its report"
        (NODE18, "6", "recorded"), (NODE20, "3", "recorded"), (NODE22 | NODE24, "4", "recorded");
    Rule min_delay: Count<1> = "min_delay_ms" "ms" "the least delay of a timer" (NODE, "1", "lib/internal/timers.js");
    Rule port_batch: Count<1> = "port_batch" "count" "messages that one visit to a port may deliver, at least"
        (NODE, "1000", "src/node_messaging.cc");
    Overhead clock_phase: f64 = "clock_phase_ratio" "share" "the script starts uniformly within this much of a millisecond"
        (NODE, "1", "the loop's clock is cut to milliseconds");
    Overhead loop_start: Time = "loop_start_ms" "ms" "from the end of the main module to the first turn"
        (NODE18 | NODE20, "0.18", MEASURED), (NODE22 | NODE24, "0.29", MEASURED);
    Overhead first_timer: Time = "first_timer_ms" "ms" "setting a loop's first timer, from when it has read the clock"
        (NODE, "0.08", "measured on two Linux cores, by how often the next timer starts a millisecond later");
    Overhead turn_cold: Time = "timers_cold_ms" "ms" "entering the timers phase after a long task"
        (NODE, "0.05", MEASURED);
    Overhead first_print: Time = "first_print_ms" "ms" "JavaScript's first console.log, which sets up standard output"
        (NODE, "3", MEASURED);
    Overhead first_channel: Time = "first_channel_ms" "ms" "a loop's first MessageChannel, which loads a module"
        (NODE18, "1.3", MEASURED), (NODE20, "2.4", MEASURED), (NODE22 | NODE24, "7", MEASURED);
    Rule pool_size: Count<1, 1024> = "pool_size" "count" "threads in the pool (UV_THREADPOOL_SIZE)" (NODE, "4", "libuv's threadpool.c");
    Rule lookup_share: f64 = "lookup_ratio" "share" "the share of them that name lookups may take, rounded up"
        (NODE, "0.5", "libuv's threadpool.c");
    Rule cores: Count<0> = "cores" "count" "cores shared by pool jobs that compute; 0 is one for each" (NODE, "0", ASSUMED);
    Overhead pool_call_cold: Time = "pool_call_cold_ms" "ms" "the loop's time to hand a job to a pool that has long rested"
        (NODE, "0.1", MEASURED);
    Overhead pool_hop: Time = "pool_hop_ms" "ms" "waking a pool thread that has just worked" (NODE, "0.01", MEASURED);
    Overhead pool_hop_cold: Time = "pool_hop_cold_ms" "ms" "what that costs more after a long rest" (NODE, "0.1", MEASURED);
    Rule file_call: Time = "file_call_ms" "ms" "one open, stat, read or close, on a cached file" (NODE, "0.004", MEASURED);
    Rule file_mb: Time = "file_mb_ms" "ms" "reading or writing 1 MB" (NODE, "0.7", MEASURED);
    Rule read_chunk: Count<1> = "read_chunk_kb" "KiB" "what readFile reads per trip" (NODE, "512", "lib/internal/fs/read/context.js");
    Rule lookup: Time = "lookup_ms" "ms" "one name lookup" (NODE, "5", ASSUMED);
    Rule pbkdf2: Time = "pbkdf2_1000_rounds_ms" "ms" "1,000 rounds of PBKDF2 with SHA-1 or SHA-256" (NODE, "0.32", MEASURED);
    Rule pbkdf2_wide: Time = "pbkdf2_sha512_1000_rounds_ms" "ms" "the same with SHA-384 or SHA-512" (NODE, "0.72", MEASURED);
    Rule scrypt: Time = "scrypt_ms" "ms" "scrypt at its default cost" (NODE, "49", MEASURED);
    Rule deflate_mb: Time = "deflate_mb_ms" "ms" "compressing 1 MB of text" (NODE, "39", MEASURED);
    Rule inflate_mb: Time = "inflate_mb_ms" "ms" "decompressing to 1 MB of text" (NODE, "6.5", MEASURED);
}

impl Settings {
    pub fn priority(&self, source: Source) -> Priority {
        match source {
            Source::Input => self.input_priority,
            Source::RenderBlocking => self.render_blocking_priority,
            Source::Rendering => self.rendering_priority,
            Source::Timer => self.timer_priority,
            Source::NestedTimer => self.nested_timer_priority,
            Source::Message => self.message_priority,
            Source::Posted => self.posted_priority,
            Source::Networking => self.networking_priority,
            Source::Database => self.database_priority,
            Source::Dom => self.dom_priority,
            Source::Idle => self.idle_priority,
            Source::Script | Source::Io | Source::Immediate | Source::Close => Priority::Normal,
        }
    }

    /// How cold a thread is after working or sleeping for `time`, from 0 to 1: steep at first, then level.
    #[inline]
    pub fn chill(&self, time: Time) -> f64 {
        if time >= self.cold_after {
            return 1.0;
        }
        let warmth = 1.0 - time.nanos() as f64 / self.cold_after.nanos() as f64;
        1.0 - warmth * warmth
    }
}
