//! The parameters of a recording, and what a run makes of them.

use loopsim_core::{Config, Failure, Parameter, Value};

use super::recording::{Clients, Recording, Role};
use crate::given::Given;

/// What a client that the recording has not seen takes between an answer and its next request.
const PAUSE_MS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Load {
    Recorded,
    Rate(f64),
    Clients(Clients),
    /// So many clients, who never pause and keep closely to the mix.
    Saturation(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Yield {
    Immediate,
    Timeout,
    Message,
}

/// What becomes of one subject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub cost: f64,
    /// A route's part of all requests.
    pub share: f64,
    pub split: Option<f64>,
    pub offload: bool,
    pub period: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct WhatIf {
    pub load: Load,
    pub instances: u32,
    pub split_with: Yield,
    /// These three go by the places in the recording's lists.
    pub subjects: Vec<Change>,
    pub waits: Vec<f64>,
    pub limits: Vec<u64>,
}

impl Recording {
    pub fn parameters(&self) -> Vec<Parameter> {
        let mut all = Vec::new();
        let mut add = |name: String, default| all.push(Parameter { name, default: Some(default) });
        let number = Value::Number;
        if self.requests() > 0 {
            add("rate".into(), number((self.rate() * 100.0).round() / 100.0));
            add("clients".into(), number(self.clients.map_or(0, |clients| clients.count).into()));
        }
        add("instances".into(), number(self.instances.into()));
        add("cost".into(), number(1.0));
        for subject in &self.subjects {
            let named = |name| format!("{name}[{}]", subject.label);
            add(named("cost"), number(1.0));
            match subject.role {
                Role::Route => add(named("share"), number(1.0)),
                Role::Timer { period, .. } => add(named("period"), number(period)),
                Role::Chore => {}
            }
            add(named("split"), number(0.0));
            add(named("offload"), Value::Bool(false));
        }
        add("split_with".into(), Value::Text("immediate".into()));
        self.services.iter().for_each(|label| add(format!("wait[{label}]"), number(1.0)));
        self.limiters.iter().for_each(|own| add(format!("limit[{}]", own.label), number(own.size.into())));
        all
    }
}

impl Given<'_> {
    fn load(&self, recording: &Recording, is_mix_changed: bool) -> Result<Load, Failure> {
        let recorded = recording.clients;
        let pause = recorded.map_or(PAUSE_MS, |clients| clients.pause);
        Ok(match (self.at_least("rate", 0.0)?, self.count("clients", 0)?) {
            (Some(_), Some(1..)) => {
                return Err(Failure::input(
                    "give either `rate` or `clients`: the clients set their own rate",
                ));
            }
            (Some(rate), _) => Load::Rate(rate),
            (None, Some(count @ 1..)) => Load::Clients(Clients { count, pause }),
            (None, None) if let Some(clients) = recorded => Load::Clients(clients),
            _ if is_mix_changed || recorded.is_some() => Load::Rate(recording.rate()),
            _ => Load::Recorded,
        })
    }
}

impl WhatIf {
    pub fn new(recording: &Recording, config: &Config) -> Result<WhatIf, Failure> {
        let (given, mut subjects, mut is_mix_changed) = (Given(config), Vec::new(), false);
        for subject in &recording.subjects {
            let named = |name| format!("{name}[{}]", subject.label);
            let share = given.factor(&named("share"))?;
            is_mix_changed |= share != 1.0;
            let period = if let Role::Timer { period, .. } = subject.role { period } else { 0.0 };
            subjects.push(Change {
                cost: given.factor("cost")? * given.factor(&named("cost"))?,
                share: if subject.role == Role::Route { share * subject.trees.len() as f64 } else { 0.0 },
                split: given.split(&subject.label)?,
                offload: given.offload(&subject.label),
                period: given.at_least(&named("period"), 1.0)?.unwrap_or(period),
            });
        }
        let all: f64 = subjects.iter().map(|change| change.share).sum();
        if all == 0.0 && recording.requests() > 0 {
            return Err(Failure::input("the shares of all routes are 0, which leaves no request to send"));
        }
        subjects.iter_mut().filter(|change| change.share > 0.0).for_each(|change| change.share /= all);
        let waits = recording.services.iter().map(|label| given.factor(&format!("wait[{label}]")));
        let limits = recording.limiters.iter().map(|limiter| {
            Ok(given.count(&format!("limit[{}]", limiter.label), 1)?.unwrap_or(limiter.size).into())
        });
        Ok(WhatIf {
            load: given.load(recording, is_mix_changed)?,
            instances: given.count("instances", 1)?.unwrap_or(recording.instances),
            split_with: given.split_with(
                "on Node",
                [("immediate", Yield::Immediate), ("timeout", Yield::Timeout), ("message", Yield::Message)],
            )?,
            subjects,
            waits: waits.collect::<Result<_, _>>()?,
            limits: limits.collect::<Result<_, Failure>>()?,
        })
    }
}
