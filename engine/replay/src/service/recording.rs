//! What a real program did, as trees of callbacks. All times are in ms.

use super::measured::Measured;

/// How long a sleeping loop takes to wake. A recording leaves it out of its waits, and a replay adds it again.
pub const WAKE_MS: f64 = 0.08;

/// From 0 to 1: how far a sleep has emptied the processor's caches.
pub fn coldness(slept: f64) -> f64 {
    slept / (slept + 2.0)
}

#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// How long it lasted, without its warm-up.
    pub span: f64,
    pub subjects: Vec<Subject>,
    /// The labels of the downstream services.
    pub services: Vec<String>,
    pub limiters: Vec<Limiter>,
    /// Set if the traffic came from clients that wait for their answers.
    pub clients: Option<Clients>,
    /// How many processes served it.
    pub instances: u32,
    /// What threads outside the loop and the pool computed, for each ms of the loop's work.
    pub aside_ratio: f64,
    /// Of its latest saturated replays.
    pub throughputs: Measured,
}

/// A route, a timer or other background work, with each time that it ran.
#[derive(Clone, Debug)]
pub struct Subject {
    pub label: String,
    pub role: Role,
    /// In order of time.
    pub trees: Vec<Tree>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Route,
    /// Each process has `series` of it. An interval keeps its own time; a chain starts anew when its work is done.
    Timer {
        period: f64,
        is_interval: bool,
        series: u32,
    },
    /// Its cause is not known, so it is played at its recorded times.
    Chore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clients {
    pub count: u32,
    /// From an answer until the client's next request arrives.
    pub pause: f64,
}

/// A queue inside the program, such as a pool of connections.
#[derive(Clone, Debug)]
pub struct Limiter {
    pub label: String,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    pub at: f64,
    pub instance: u32,
}

/// One request or tick. Its first step starts the others, and each comes after the one that starts it.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub arrival: Arrival,
    pub steps: Vec<Step>,
    /// Whether the answer's status was 500 or more.
    pub failed: bool,
}

/// What one callback, with its ticks and microtasks, did for its tree.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub actions: Vec<Action>,
    /// The share by which its work grows when the caches are cold.
    pub cold_gain: f64,
    /// Whether the answer came after it, and so has to wait for it.
    pub precedes_answer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Computing, with warm caches.
    Work(f64),
    /// Holding the loop without computing, as a synchronous read does.
    Block(f64),
    Start {
        step: usize,
        after: Wait,
    },
    /// Gives a permit back to this limiter.
    Release(usize),
    Answer,
}

/// What lies between asking for a step and its being ready.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Immediate,
    Timer(f64),
    Service {
        service: usize,
        ms: f64,
    },
    /// Anything else outside the loop, such as the rest of a request's body.
    Other(f64),
    PoolCompute(f64),
    /// A pool thread waits, for a disk or a name server.
    PoolWait(f64),
    /// A permit of this limiter.
    Permit(usize),
}

impl Recording {
    pub fn routes(&self) -> impl Iterator<Item = (usize, &Subject)> {
        self.subjects.iter().enumerate().filter(|(_, subject)| subject.role == Role::Route)
    }

    pub fn requests(&self) -> usize {
        self.routes().map(|(_, route)| route.trees.len()).sum()
    }

    /// Requests per second.
    pub fn rate(&self) -> f64 {
        self.requests() as f64 * 1000.0 / self.span
    }
}

impl Step {
    pub fn work(&self) -> f64 {
        self.actions.iter().map(|action| if let Action::Work(ms) = action { *ms } else { 0.0 }).sum()
    }
}

impl Wait {
    pub fn uses_pool(self) -> bool {
        matches!(self, Wait::PoolCompute(_) | Wait::PoolWait(_))
    }
}
