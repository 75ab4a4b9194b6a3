//! A browser's functions.

use std::rc::Rc;

use loopsim_core::{Callback, Completion, Scheduling, Source, Stage, TaskKey, Time, Urgency};
use rhai::{Dynamic, Engine, Map};

use super::call::Hosts::{All, Browser, Window};
use super::call::{Answer, Call, NOTHING, Signature, function};
use crate::promise::Resolver;
use crate::realm::Realm;
use crate::values::Deadline;

pub const FUNCTIONS: &[Signature] = &[
    function(
        Browser,
        "queue_task",
        "source, f",
        "Queues a task on a source, such as \"networking\".",
        |call| {
            let name = call.text(0)?;
            Ok(call
                .browser()?
                .queue_task(call.checked(loopsim_core::Browser::source_named(&name))?, call.callback(1)?)?
                .into())
        },
    ),
    function(Browser, "post_message", "f", "Calls f from a message task.", |call| {
        Ok(call.browser()?.queue_task(Source::Message, call.callback(0)?)?.into())
    }),
    function(
        Browser,
        "post_task",
        "f, options?",
        "scheduler.postTask, with #{priority, delay}; gives a promise.",
        post_task,
    ),
    function(
        Browser,
        "yield_now",
        "",
        "scheduler.yield: a promise that a continuation task fulfils.",
        |call| {
            let (resume, promise) = call.promised()?;
            call.browser()?.post_continuation(resume)?;
            Ok(promise)
        },
    ),
    function(
        Window,
        "request_animation_frame",
        "f",
        "Calls f in the next frame, with its timestamp.",
        |call| Ok((call.browser()?.request_animation_frame(call.callback(0)?)? as i64).into()),
    ),
    function(Window, "cancel_animation_frame", "id", "Withdraws that request.", |call| {
        call.browser()?.cancel_animation_frame(call.number_or_zero(0)? as u64);
        NOTHING
    }),
    function(
        Window,
        "request_idle_callback",
        "f, options?",
        "Calls f in an idle period, or after #{timeout}.",
        |call| {
            let options = call.options(1, &["timeout"])?;
            Ok(Dynamic::from(
                call.browser()?
                    .request_idle_callback(call.callback(0)?, call.time_option(&options, "timeout")?)?,
            ))
        },
    ),
    function(Window, "cancel_idle_callback", "id", "Withdraws that request.", |call| {
        call.browser()?.cancel_idle_callback(call.typed(0, "what request_idle_callback gave")?);
        NOTHING
    }),
    function(All, "time_remaining", "deadline", "Milliseconds left in an idle period.", |call| {
        let Deadline { deadline, .. } = call.typed(0, "what an idle callback is given")?;
        Ok((deadline - call.event_loop.read_clock()?).max(Time::ZERO).ms().into())
    }),
    function(
        Window,
        "on",
        "event_type, f",
        "Listens to input of a type, or to \"visibilitychange\".",
        listen,
    ),
    function(
        Window,
        "input",
        "event_type, in_ms?",
        "The user will click, press a key (\"keydown\") or move the mouse.",
        |call| {
            let delay = if call.has(1) { call.time(1)? } else { Time::ZERO };
            Ok(call.browser()?.inject_input(&call.text(0)?, delay, call.site()?)?.into())
        },
    ),
    function(
        Window,
        "inputs",
        "event_type, per_second",
        "The user does so again and again, at Poisson times, however busy the page is.",
        |call| Ok(call.browser()?.inject_inputs(&call.text(0)?, call.number(1)?, call.site()?)?.into()),
    ),
    function(Window, "mutate", "", "Changes the page: notifies observers and asks for a frame.", mutate),
    function(Window, "observe_mutations", "f", "Calls f in a microtask after mutations.", |call| {
        let observer = call.realm.listener(call.callable(0)?, call.line);
        call.realm.mutation_observers.borrow_mut().push(observer);
        NOTHING
    }),
    function(
        Window,
        "invalidate",
        "costs?",
        "Adds #{style, layout, paint, composite} to the next frame.",
        invalidate,
    ),
    function(Window, "set_visible", "visible", "Hides or shows the page.", |call| {
        let has_listeners = call.realm.listeners.borrow().contains_key("visibilitychange");
        if call.browser()?.set_visible(call.typed(0, "true or false")?) && has_listeners {
            let realm = call.realm.clone();
            call.browser()?.queue_task(
                Source::Dom,
                Callback::new(call.site()?, move |_, _| dispatch(&realm, "visibilitychange")),
            )?;
        }
        NOTHING
    }),
];

pub fn register_types(engine: &mut Engine) {
    engine.register_type_with_name::<TaskKey>("task").register_type_with_name::<Deadline>("deadline");
    engine.register_get("did_timeout", |deadline: &mut Deadline| deadline.timed_out);
}

fn post_task(call: &mut Call) -> Answer {
    let (task, options) = (call.callable(0)?, call.options(1, &["priority", "delay"])?);
    let urgency = options.get("priority").map(|name| {
        let parsed = Urgency::parse(&name.to_string().replace('_', "-"));
        call.checked(parsed.map_err(|message| message.replacen("urgency", "priority", 1)))
    });
    let scheduling = Scheduling { urgency: urgency.transpose()?, signal: None };
    let delay = call.time_option(&options, "delay")?.unwrap_or_default();
    let (resolver, realm, line) = (Resolver::default(), call.realm.clone(), call.line);
    let promise = Dynamic::from(resolver.promise());
    let run = Callback::new(realm.site_of(&task, line)?, move |_, _| {
        Ok(resolver.complete(&realm, realm.invoke_afresh(&task, &[], line), line)?)
    });
    call.browser()?.post_task(run, scheduling, delay)?;
    Ok(promise)
}

fn listen(call: &mut Call) -> Answer {
    let (kind, listener) = (call.text(0)?, call.callable(1)?);
    if ["error", "unhandledrejection", "message"].contains(&kind.as_str()) {
        return Err(call.mistake(format!("`{kind}` events are only modelled for JavaScript scenarios")));
    }
    if !call.realm.listeners.borrow().contains_key(&kind) {
        let (realm, own_kind, line) = (call.realm.clone(), kind.clone(), call.line);
        call.browser()?.listen_to_input(
            &kind,
            Callback::new(realm.site_of(&listener, line)?, move |_, _| dispatch(&realm, &own_kind)),
        );
    }
    call.realm.listeners.borrow_mut().entry(kind).or_default().push(call.realm.listener(listener, call.line));
    NOTHING
}

/// The stack is empty after each listener of a real event, so microtasks run between them.
fn dispatch(realm: &Rc<Realm>, kind: &str) -> Completion {
    let listeners = realm.listeners.borrow().get(kind).cloned().unwrap_or_default();
    let event = Map::from([
        ("type".into(), kind.into()),
        ("visible".into(), realm.event_loop.browser().is_some_and(|browser| browser.is_visible()).into()),
    ]);
    for listener in listeners {
        realm.event_loop.report(listener(&[event.clone().into()]))?;
        realm.event_loop.clean_up_after_script()?;
    }
    Ok(())
}

/// DOM, "queue a mutation observer microtask": one serves all observers, oldest first.
fn mutate(call: &mut Call) -> Answer {
    let (realm, site) = (call.realm.clone(), call.site()?);
    call.browser()?.invalidate(&[], || Ok(site))?;
    if !realm.mutation_observers.borrow().is_empty() && !realm.mutations_are_queued.replace(true) {
        call.event_loop.queue_microtask(Callback::new(site, move |event_loop, _| {
            realm.mutations_are_queued.set(false);
            let observers = realm.mutation_observers.borrow().clone();
            Ok(observers.iter().try_for_each(|observer| event_loop.report(observer(&[])).map(drop))?)
        }))?;
    }
    NOTHING
}

fn invalidate(call: &mut Call) -> Answer {
    let options = call.options(0, &Stage::ALL.iter().map(|stage| stage.name()).collect::<Vec<_>>())?;
    let costs = Stage::ALL
        .iter()
        .map(|stage| Ok((*stage, call.time_option(&options, stage.name())?.unwrap_or_default())));
    let (costs, site) = (costs.collect::<Completion<Vec<_>>>()?, call.site()?);
    Ok(call.browser()?.invalidate(&costs, || Ok(site))?.into())
}
