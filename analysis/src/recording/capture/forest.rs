//! The callbacks of a capture as trees, before they are turned into a recording. Times are in ms.

/// A place within a step: how much of its work is done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub step: usize,
    pub work: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Link {
    Root,
    Immediate,
    Timer,
    /// The answer to a write, or `more` of it.
    Service {
        service: usize,
        socket: i64,
        more: bool,
    },
    PoolCompute,
    PoolWait,
    /// Code of another tree let it go on.
    Woken {
        by: usize,
        after_work: f64,
    },
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub tree: usize,
    pub parent: Option<Place>,
    pub link: Link,
    /// The type of its task, which tells like waits from others.
    pub name: usize,
    pub asked: f64,
    /// The least and the most that its wait can have been, and the value that is played.
    pub bounds: (f64, f64),
    pub wait: f64,
    pub start: f64,
    pub slept: f64,
    pub work: f64,
    pub blocked: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cause {
    Request(Served),
    Timer {
        delay: f64,
        repeats: bool,
    },
    Unknown,
    /// Opening and closing the clients' connections.
    Connection,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Served {
    pub connection: i64,
    /// It arrived between these times.
    pub ready: (f64, f64),
    /// Never, if it was not answered.
    pub answered: f64,
    pub is_template: bool,
    pub failed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub cause: Cause,
    /// A route, a function, or nothing.
    pub label: String,
    pub instance: u32,
    pub arrived: f64,
    /// In the order in which they began.
    pub steps: Vec<usize>,
    pub answer: Option<Place>,
}

#[derive(Default)]
pub(super) struct Forest {
    pub trees: Vec<Tree>,
    pub steps: Vec<Step>,
    pub services: indexmap::IndexSet<String>,
}

impl Tree {
    pub fn is_unanswered(&self) -> bool {
        matches!(self.cause, Cause::Request(_)) && self.answer.is_none()
    }

    /// Set for a request that was answered.
    pub fn served(&self) -> Option<&Served> {
        if let Cause::Request(served) = &self.cause { self.answer.map(|_| served) } else { None }
    }
}

impl Forest {
    /// The processor time of a tree, on the loop and on the pool.
    pub fn cost(&self, tree: &Tree) -> f64 {
        let steps = tree.steps.iter().map(|&step| &self.steps[step]);
        steps.map(|step| step.work + if step.link == Link::PoolCompute { step.wait } else { 0.0 }).sum()
    }

    /// The steps that each step starts, in the order in which it asks for them.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.steps.len()];
        for (index, step) in self.steps.iter().enumerate() {
            step.parent.iter().for_each(|parent| children[parent.step].push(index));
        }
        let asked = |step: usize| self.steps[step].asked;
        children.iter_mut().for_each(|all| all.sort_by(|a, b| asked(*a).total_cmp(&asked(*b))));
        children
    }
}
