//! A browser's own settings, with Chromium's values, and how the HTML standard differs.

use crate::profile::{BuiltIn, Count, Positive, Role, Table, Values, Words, look_up, settings};
use crate::{Priority, Source, Time, actors, kernel};

const HEADLESS: &str = "measured in headless Chromium on two Linux cores";
const UNSPECIFIED: &str = "the standard leaves it open";
const SCHEDULER: &str = "main_thread_scheduler_impl.cc";
const FRAME_SCHEDULER: &str = "frame_scheduler_impl.cc";
const PAGE_SCHEDULER: &str = "page_scheduler_impl.cc";

settings! {
    Rule free_pick: bool = "free_pick" "" "any runnable queue may be picked, whatever its priority"
        ("false", "task_queue_selector.cc");
    Rule delayed_streak: Count<0> = "delayed_streak" "count" "delayed tasks that may pass a waiting immediate one"
        ("3", "task_queue_selector.cc");
    Rule input_priority: Priority = "priority.input" "" "input events"
        ("highest", SCHEDULER);
    Rule render_blocking_priority: Priority = "priority.render_blocking" "" "loads that block rendering, while the page is shown"
        ("extremely_high", FRAME_SCHEDULER);
    Rule rendering_priority: Priority = "priority.rendering" "" "frames"
        ("normal", SCHEDULER);
    Rule timer_priority: Priority = "priority.timer" "" "timers that are not nested deeply, as an interval's first six ticks"
        ("normal", FRAME_SCHEDULER);
    Rule nested_timer_priority: Priority = "priority.nested_timer" "" "timers nested deeply enough for the clamp, as all its later ticks"
        ("normal", FRAME_SCHEDULER);
    Rule message_priority: Priority = "priority.message" "" "window and port messages"
        ("normal", FRAME_SCHEDULER);
    Rule posted_priority: Priority = "priority.posted" "" "user-visible posted tasks"
        ("normal", FRAME_SCHEDULER);
    Rule networking_priority: Priority = "priority.networking" "" "responses and arrivals"
        ("normal", FRAME_SCHEDULER);
    Rule database_priority: Priority = "priority.database" "" "IndexedDB"
        ("normal", FRAME_SCHEDULER);
    Rule dom_priority: Priority = "priority.dom" "" "DOM tasks and rejection reports"
        ("normal", FRAME_SCHEDULER);
    Rule idle_priority: Priority = "priority.idle" "" "idle callbacks, within a period"
        ("best_effort", "idle_helper.cc");
    Rule starved_frame_priority: Priority = "priority.starved_frame" "" "a frame after frame_starvation_ms without one"
        ("very_high", SCHEDULER);
    Rule input_frame_priority: Priority = "priority.input_frame" "" "the frame after a key or click"
        ("highest", SCHEDULER);

    Rule clamp: Time = "clamp_ms" "ms" "the least delay of a deeply nested timer"
        ("4", "HTML, \"timer initialization steps\"");
    Rule clamp_above: Count<0> = "clamp_above_level" "level" "timers set from a level above this are clamped"
        ("5", "dom_timer.cc; recorded");
    Rule microtasks_keep_nesting: bool = "microtasks_keep_nesting" "" "a timer's microtasks run at its nesting level"
        ("true", "dom_timer.cc");
    Rule interval_grid: bool = "interval_keeps_grid" "" "an interval re-arms before its callback, on its grid"
        ("true", "timer.cc");
    Rule interval_margin: f64 = "interval_margin_ratio" "share" "a point of that grid nearer than this share of a period is dropped"
        ("0.05", "timer.cc");
    Overhead leeway: Time = "leeway_ms" "ms" "a delayed task may wait this long for the wake-up of a precise timer"
        ("8", "base/task/task_features.h; on Windows it is 16");
    Rule precise_below: Time = "precise_below_ms" "ms" "timers shorter than this are precise, and have no leeway"
        ("32", "dom_timer.cc");
    Rule port_backlog: bool = "port_backlog" "" "a busy port queues its messages' tasks only when a delivery ends"
        ("true", "mojo's connector.cc");
    Rule starts_loading: bool = "starts_loading" "" "the script runs at the end of the page's body, before DOMContentLoaded and load"
        ("false", "the recordings start on a loaded page");
    Rule long_task_buffer: Count<0> = "long_task_buffer" "count" "long tasks that are kept for an observer that comes later"
        ("200", "Timing Entry Names Registry");

    Rule refresh: Positive = "refresh_hz" "Hz" "the display's rate"
        ("60", "the recorded display");
    Overhead display_phase: Time = "display_phase_ms" "ms" "how long after a display tick the script starts, at least"
        ("1.5", HEADLESS);
    Overhead display_phase_spread: Time = "display_phase_spread_ms" "ms" "and how much later, uniformly"
        ("0.7", HEADLESS);
    Overhead frame_hop: Time = "frame_hop_ms" "ms" "from the display's tick to the frame's task"
        ("0.48", HEADLESS);
    Overhead late_frame_hop: Time = "late_frame_hop_ms" "ms" "from the end of a frame that overran a tick to the next one's task"
        ("0.01", "recorded: less than one task");
    Rule frame_catch_up: bool = "frame_catch_up" "" "a late request is served at once, without a new tick"
        ("true", "recorded");
    Rule frame_gap_ticks: Count<0> = "frame_gap_ticks" "count" "but not when this many ticks have passed since the last frame ended; 0 is never"
        ("2", "recorded in headless Chromium");
    Rule frame_starvation: Time = "frame_starvation_ms" "ms" "how long without a frame until frames are promoted"
        ("100", SCHEDULER);
    Rule blocking_starvation: Time = "render_blocking_starvation_ms" "ms" "how much time of render-blocking tasks raises a frame to their level"
        ("500", SCHEDULER);
    Overhead style: Time = "style_ms" "ms" "style, in every frame"
        ("0.04", HEADLESS);
    Overhead layout: Time = "layout_ms" "ms" "layout, in every frame"
        ("0.04", HEADLESS);
    Overhead paint: Time = "paint_ms" "ms" "paint, in every frame"
        ("0.08", HEADLESS);
    Overhead composite: Time = "composite_ms" "ms" "the commit to the compositor, in every frame"
        ("0.12", HEADLESS);

    Rule continuous_input: Words = "continuous_input" "" "the types of input that wait for a frame and merge; any other is like a key or a click"
        ("mousemove pointermove touchmove wheel scroll", "main_thread_event_queue.cc");
    Overhead input_hop: Time = "input_hop_ms" "ms" "an input event's way to the main thread"
        ("1.4", HEADLESS);
    Overhead input_dispatch: Time = "input_dispatch_ms" "ms" "finding an event's target"
        ("0.35", HEADLESS);
    Rule input_hold: Time = "input_hold_ms" "ms" "how long other tasks may be held for the frame after a key or click"
        ("50", "user_model.h");
    Rule idle_max: Time = "idle_max_ms" "ms" "the longest idle period"
        ("50", "idle_helper.cc; requestIdleCallback");
    Rule idle_min: Time = "idle_min_ms" "ms" "the shortest one that starts"
        ("1", "idle_helper.cc");

    Rule hidden_idle: Time = "hidden_idle_ms" "ms" "how long a hidden page still has idle periods; 0 is for ever"
        ("10000", SCHEDULER);
    Rule hidden_wake: Time = "hidden_wake_ms" "ms" "a hidden page's delayed tasks wake on this grid; 0 is no throttling"
        ("1000", "page_scheduler_impl.h");
    Rule wake_length: Time = "hidden_wake_length_ms" "ms" "how long such a wake-up lasts"
        ("3", PAGE_SCHEDULER);
    Rule allowance_after: Time = "hidden_budget_after_ms" "ms" "how long a page is hidden before they share a budget"
        ("10000", PAGE_SCHEDULER);
    Rule allowance_share: f64 = "hidden_budget_ratio" "share" "the share of time that the budget gains"
        ("0.01", PAGE_SCHEDULER);
    Rule allowance_initial: Time = "hidden_budget_initial_ms" "ms" "the budget at first, granted once to a page"
        ("1000", PAGE_SCHEDULER);
    Rule allowance_max: Time = "hidden_budget_max_ms" "ms" "the most that it holds"
        ("3000", "page_scheduler_impl.cc (from source)");
    Rule intensive_after: Time = "intensive_after_ms" "ms" "how long a page is hidden before intensive throttling"
        ("60000", "the scheduler's features.h; recorded on a loaded page");
    Rule intensive_wake: Time = "intensive_wake_ms" "ms" "the grid of deep timers and delayed posted tasks from then on"
        ("60000", PAGE_SCHEDULER);
    Rule intensive_level: Count<0> = "intensive_level" "level" "the nesting level from which a timer is deep"
        ("7", "dom_timer.cc");
    Rule audible: bool = "audible" "" "the page plays audio, and so is not throttled"
        ("false", "page_scheduler_impl.cc (from source)");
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
}

/// Chromium's values of the settings that all hosts have.
const CHROMIUM: Values = &[
    ("task_ms", "0.015", HEADLESS),
    ("task_cold_ms", "0.19", HEADLESS),
    ("call_cold_ms", "0.1", HEADLESS),
    ("wake_ms", "0.045", HEADLESS),
    ("wake_cold_ms", "0.23", HEADLESS),
    ("cold_after_ms", "7", HEADLESS),
    ("connections", "6", "client_socket_pool_manager.cc"),
    ("http_cache", "true", "net/http/http_cache.cc"),
    ("fetch_call_ms", "0.5", HEADLESS),
    ("fetch_first_ms", "2", HEADLESS),
    ("request_ms", "2.4", HEADLESS),
    ("connect_ms", "1.2", HEADLESS),
    ("response_hop_ms", "1", HEADLESS),
    ("response_ms", "0.3", HEADLESS),
    ("body_ms", "0.8", HEADLESS),
    ("worker_call_ms", "0.3", HEADLESS),
    ("worker_start_ms", "15", HEADLESS),
    ("worker_stop_ms", "0", "a page is not told"),
    ("send_mb_ms", "0.68", HEADLESS),
    ("receive_mb_ms", "0.6", HEADLESS),
    ("send_1000_values_ms", "0.08", HEADLESS),
    ("receive_1000_values_ms", "0.11", HEADLESS),
];

/// The standard's values. An overhead that is not listed is zero, and any other setting is Chromium's.
const HTML: Values = &[
    ("task_ms", "0.001", UNSPECIFIED),
    ("microtask_ms", "0.0002", crate::profile::MEASURED),
    ("connections", "0", UNSPECIFIED),
    ("http_cache", "false", UNSPECIFIED),
    ("worker_stop_ms", "0", "a page is not told"),
    ("free_pick", "true", "HTML, \"processing model\""),
    ("clamp_above_level", "5", "HTML, \"timer initialization steps\""),
    ("microtasks_keep_nesting", "false", "HTML, \"timer initialization steps\""),
    ("interval_keeps_grid", "false", "HTML, \"timer initialization steps\""),
    ("port_backlog", "false", "HTML, \"message port post message steps\""),
    ("frame_catch_up", "false", "HTML, \"update the rendering\""),
    ("input_hold_ms", "0", UNSPECIFIED),
    ("idle_min_ms", "0", UNSPECIFIED),
    ("hidden_wake_ms", "0", UNSPECIFIED),
    ("hidden_idle_ms", "0", UNSPECIFIED),
];

const TABLES: &[Table] = &[kernel::Settings::TABLE, actors::Settings::TABLE, Settings::TABLE];

pub const BLINK: BuiltIn = BuiltIn {
    name: "chromium",
    about: "Blink's main thread, as recorded in headless Chromium 156 on two Linux cores",
    tables: TABLES,
    value: |spec| look_up(spec, &[CHROMIUM]),
};

pub const STANDARD: BuiltIn = BuiltIn {
    name: "html",
    about: "the HTML standard's processing model alone: any runnable queue may be picked",
    tables: TABLES,
    value: |spec| match spec.role {
        Role::Overhead => look_up(spec, &[HTML]).or(Some(("0", UNSPECIFIED))),
        Role::Rule => look_up(spec, &[HTML, CHROMIUM]),
    },
};
