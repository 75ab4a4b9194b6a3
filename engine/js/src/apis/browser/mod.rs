//! Frames, idle periods, posted tasks, input and visibility.

use loopsim_core::{EventLoop, Scheduling, Stage, Time, Urgency};

use crate::apis::call::{Answer, Call, Native};
use crate::thrown::Stop;

pub const ALL: &[Native] = &[
    (c"queueTask", |call| {
        call.done(call.browser()?.queue_task(
            call.checked(loopsim_core::Browser::source_named(&call.text(0)?))?,
            call.callback(2),
        )?)
    }),
    (c"requestFrame", |call| call.give(call.browser()?.request_animation_frame(call.callback(1))? as f64)),
    (c"cancelFrame", |call| {
        call.browser()?.cancel_animation_frame(call.number(0)? as u64);
        call.done(())
    }),
    (c"invalidate", invalidate),
    (c"afterLayout", |call| {
        call.browser()?.after_layout(call.callback(1));
        call.done(())
    }),
    (c"listenToLongTasks", |call| {
        call.browser()?.listen_to_long_tasks(call.get(1).is_function().then(|| call.callback(1)));
        call.done(())
    }),
    (c"takeLongTasks", |call| {
        let times = call.browser()?.take_long_tasks().into_iter().flat_map(|(start, length)| [start, length]);
        Ok(call.vm.array(times.map(|time| call.vm.number(time.ms())))?)
    }),
    (c"startsLoading", |call| Ok(call.vm.boolean(call.browser()?.starts_loading()))),
    (c"isInputPending", |call| {
        // Asking takes as long as reading the clock, so that a loop that waits for input ends.
        call.event_loop.read_clock()?;
        Ok(call.vm.boolean(call.browser()?.is_input_pending(call.flag(0))))
    }),
    (c"requestIdle", |call| {
        call.give_key(
            call.browser()?.request_idle_callback(call.callback(1), Some(Time::from_ms(call.number(2)?)))?,
        )
    }),
    (c"cancelIdle", |call| {
        call.browser()?.cancel_idle_callback(call.key(0)?);
        call.done(())
    }),
    (c"postTask", |call| {
        let urgency = call.get(2).is_string().then(|| urgency(call, 2)).transpose()?;
        let scheduling = Scheduling { urgency, signal: call.get(3).as_number().map(|signal| signal as u32) };
        call.give_key(call.browser()?.post_task(
            call.callback(1),
            scheduling,
            Time::from_ms(call.number(4)?),
        )?)
    }),
    (c"postContinuation", |call| call.give_key(call.browser()?.post_continuation(call.callback(1))?)),
    (c"inheritedSignal", |call| {
        call.browser()?
            .scheduling()
            .and_then(|state| state.signal)
            .map_or(call.done(()), |signal| call.give(signal.into()))
    }),
    (c"setSignalPriority", |call| {
        call.browser()?.set_signal_priority(call.number(0)? as u32, urgency(call, 1)?);
        call.done(())
    }),
    (c"listenToInput", |call| {
        call.browser()?.listen_to_input(&call.text(0)?, call.callback(2));
        call.done(())
    }),
    (c"injectInput", |call| {
        call.done(call.browser()?.inject_input(
            &call.text(0)?,
            call.time(1, "the time until the input")?,
            call.site_here()?,
        )?)
    }),
    (c"injectInputs", |call| {
        call.done(call.browser()?.inject_inputs(&call.text(0)?, call.number(1)?, call.site_here()?)?)
    }),
    (c"setVisible", |call| Ok(call.vm.boolean(call.browser()?.set_visible(call.flag(0))))),
    (c"isVisible", |call| Ok(call.vm.boolean(call.browser()?.is_visible()))),
];

fn urgency(call: &Call, at: usize) -> Answer<Urgency> {
    call.checked(Urgency::parse(&call.text(at)?))
}

/// Takes pairs of a stage and its cost.
fn invalidate(call: &Call) -> Answer {
    let cost = |pair: &crate::vm::Js| {
        let stage = call.checked(Stage::parse(&pair.get("0")?.to_text()?))?;
        Ok((stage, call.checked(EventLoop::cost(stage.name(), pair.get("1")?.to_number()?))?))
    };
    let costs = call.arguments.from(0).iter().map(cost).collect::<Answer<Vec<_>>>()?;
    let site = || {
        call.site_here().or_else(|stop| {
            if let Stop::Threw(pending) = stop {
                call.vm.catch(pending);
            }
            call.event_loop.check_running().map(|()| Default::default())
        })
    };
    call.done(call.browser()?.invalidate(&costs, site)?)
}
