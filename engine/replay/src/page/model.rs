//! What a page's main thread did, as steps that start each other. All times are in ms, from a tick of the display.

use loopsim_core::Urgency;

use super::interactions::Timing;

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub span: f64,
    /// Whether the recording has lost events, so that any of its work may be missing.
    pub is_partial: bool,
    /// How much the processor was slowed during the recording. The costs include it.
    pub throttling: f64,
    /// The costliest first.
    pub functions: Vec<Function>,
    /// Each after its caller. The first is empty, and stands for the browser's own work.
    pub stacks: Vec<Stack>,
    /// What the steps are called.
    pub names: Vec<Name>,
    pub steps: Vec<Step>,
    /// In order of arrival.
    pub inputs: Vec<Input>,
    pub series: Vec<Series>,
    /// What has no known cause, in order of time: the steps that start by the clock.
    pub by_clock: Vec<(f64, usize)>,
    /// The hosts that answered its requests.
    pub services: Vec<String>,
    /// What a frame does if the recording has no rendering for it.
    pub plain_frame: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    pub label: String,
    /// Empty for the browser's own work.
    pub file: String,
    pub line: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Name,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Script,
    Anonymous,
    /// These three are the browser's work, which can be neither split nor moved.
    Layout,
    Paint,
    Parsing,
}

/// No function is on a stack twice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stack {
    pub caller: usize,
    pub function: usize,
}

/// What moves as one: a task, an input's handlers, a frame's callback, or its rendering.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub name: usize,
    pub actions: Vec<Action>,
    /// Set if its work watches the clock.
    pub slices: Option<Slices>,
    /// A restart of this family drops the step, as a new key drops a debounced timer or React's unfinished render.
    pub family: Option<usize>,
    /// Whether starting it is such a restart.
    pub restarts: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Slices {
    /// An idle callback goes by its deadline instead.
    pub budget: f64,
    /// The work that it does past the budget, before it next looks at the clock.
    pub overshoot: f64,
    pub resumes: Wait,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Work {
        stack: u32,
        ms: f64,
    },
    /// Holding the thread without computing, as a synchronous request does.
    Block(f64),
    Start {
        step: u32,
        after: Wait,
    },
    /// Starts this series.
    Repeat(u32),
    /// The page changes, and so asks for a frame.
    Change,
    /// That frame owes this share of a step of rendering.
    Render {
        step: u32,
        share: f64,
    },
    /// An input's handlers begin, and end.
    Handle,
    Handled,
}

/// What lies between asking for a step and its being ready.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// It takes its place in line at once.
    Task,
    Message,
    Timer(f32),
    Frame,
    Posted(Urgency, f32),
    Continuation,
    /// With its timeout, or 0.
    Idle(f32),
    Service(u32, f32),
    /// Another thread computes for so long.
    Worker(f32),
}

/// One press or release.
#[derive(Clone, Debug)]
pub struct Input {
    /// As the page knows it, such as `keydown`.
    pub kind: &'static str,
    /// A press and its release share one. They are numbered from 0.
    pub interaction: Option<usize>,
    pub recorded: Timing,
    /// When it reached the main thread.
    pub arrived: f64,
    pub step: usize,
    /// From the end of its frame until that was on the screen, and whether it had one. In a recording
    /// without frames, it counts from the end of its handlers.
    pub drawing: f64,
    pub was_drawn: bool,
}

/// A repeating timer, or an animation.
#[derive(Clone, Debug)]
pub struct Series {
    /// A timer's, for `period`.
    pub label: Option<String>,
    pub cadence: Cadence,
    pub beats: Vec<Beat>,
    /// The step for beats beyond the recorded ones.
    pub typical: usize,
    /// Whether it was still going when the recording ended.
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cadence {
    /// `lead` is how much of its first period had passed when the recording began.
    Interval {
        period: f64,
        lead: f64,
    },
    /// A timeout that sets itself again.
    Chain(f64),
    Frames,
}

#[derive(Clone, Copy, Debug)]
pub struct Beat {
    /// From the start of its series.
    pub at: f64,
    pub step: usize,
}

impl Kind {
    pub fn is_script(self) -> bool {
        matches!(self, Kind::Script | Kind::Anonymous)
    }
}

impl Cadence {
    pub fn period(self) -> Option<f64> {
        match self {
            Cadence::Interval { period, .. } | Cadence::Chain(period) => Some(period),
            Cadence::Frames => None,
        }
    }
}

impl Step {
    pub fn work(&self) -> f64 {
        self.actions.iter().map(|action| if let Action::Work { ms, .. } = action { *ms } else { 0.0 }).sum()
    }
}

impl Page {
    /// The functions on a stack, the innermost first.
    pub fn calls(&self, stack: usize) -> impl Iterator<Item = usize> {
        let stacks = std::iter::successors(Some(stack), |stack| Some(self.stacks[*stack].caller));
        stacks.take_while(|stack| *stack > 0).map(|stack| self.stacks[stack].function)
    }

    pub fn kind_of(&self, stack: usize) -> Option<Kind> {
        self.calls(stack).next().map(|function| self.functions[function].kind)
    }

    pub fn work(&self) -> f64 {
        self.steps.iter().map(Step::work).sum()
    }
}
