//! The parameters of a page, and what a run makes of them.

use std::collections::BTreeSet;

use loopsim_core::{Config, Failure, Parameter, Value};

use super::model::{Page, Wait};
use crate::given::Given;

/// What becomes of the work on one stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub cost: f64,
    pub split: Option<f64>,
    pub offload: bool,
}

pub(super) struct WhatIf {
    pub split_with: Wait,
    /// These three go by the places in the page's lists. The first stack has the factor on all work.
    pub stacks: Vec<Change>,
    pub periods: Vec<Option<f64>>,
    pub waits: Vec<f64>,
}

impl Page {
    /// `cost` counts from the machine without its throttling, so that 4 means the same for every recording.
    pub fn default_cost(&self) -> Value {
        Value::Number(self.throttling)
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        let mut all = Vec::new();
        let mut add = |name: String, default| all.push(Parameter { name, default: Some(default) });
        add("cost".into(), self.default_cost());
        add("split_with".into(), Value::Text("yield".into()));
        let mut seen = BTreeSet::new();
        for (label, period) in
            self.series.iter().filter_map(|one| one.label.as_ref().zip(one.cadence.period()))
        {
            if seen.insert(label) {
                add(format!("period[{label}]"), Value::Number(period));
            }
        }
        self.services.iter().for_each(|label| add(format!("wait[{label}]"), Value::Number(1.0)));
        for function in &self.functions {
            let named = |name| format!("{name}[{}]", function.name.label);
            add(named("cost"), Value::Number(1.0));
            if function.kind.is_script() {
                add(named("split"), Value::Number(0.0));
                add(named("offload"), Value::Bool(false));
            }
        }
        all
    }
}

impl WhatIf {
    pub fn new(page: &Page, config: &Config) -> Result<WhatIf, Failure> {
        let given = Given(config);
        let functions = page.functions.iter().map(|function| {
            let label = &function.name.label;
            let cost = given.factor(&format!("cost[{label}]"))?;
            Ok(Change { cost, split: given.split(label)?, offload: given.offload(label) })
        });
        let functions = functions.collect::<Result<Vec<_>, Failure>>()?;
        let cost = given.at_least("cost", 0.0)?.map_or(1.0, |cost| cost / page.throttling);
        let mut stacks = vec![Change { cost, split: None, offload: false }];
        for stack in &page.stacks[1..] {
            let (outer, own) = (stacks[stack.caller], functions[stack.function]);
            // A layout that a script forces can neither yield nor leave the thread.
            let is_script = page.functions[stack.function].kind.is_script();
            stacks.push(Change {
                cost: outer.cost * own.cost,
                split: outer.split.into_iter().chain(own.split).reduce(f64::min).filter(|_| is_script),
                offload: is_script && (outer.offload || own.offload),
            });
        }
        let periods = page.series.iter().map(|series| match &series.label {
            Some(label) => given.at_least(&format!("period[{label}]"), 1.0),
            None => Ok(None),
        });
        let waits = page.services.iter().map(|label| given.factor(&format!("wait[{label}]")));
        let ways = [("yield", Wait::Continuation), ("timeout", Wait::Timer(0.0)), ("message", Wait::Message)];
        Ok(WhatIf {
            split_with: given.split_with("in a page", ways)?,
            stacks,
            periods: periods.collect::<Result<_, _>>()?,
            waits: waits.collect::<Result<_, _>>()?,
        })
    }
}
