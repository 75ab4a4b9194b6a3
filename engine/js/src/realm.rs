//! The state of one event loop's JavaScript. The other files add its methods.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::{Rc, Weak};

use loopsim_core::{Context, EventLoop, PortId, Request, Response, SiteId, Time};
use rustc_hash::FxHashMap;

use crate::sources::Sources;
use crate::vm::{Atom, Js, Serialized, Vm};

pub struct Atoms {
    pub name: Atom,
    pub line_number: Atom,
    pub column_number: Atom,
    pub file_name: Atom,
    pub cost: Atom,
}

/// What a loop starts with.
#[derive(Clone)]
pub enum Entry {
    File(String),
    Source(String),
}

/// What a worker is given by its parent.
pub struct WorkerSetup {
    pub port: PortId,
    pub data: Serialized,
}

pub struct Realm {
    pub event_loop: EventLoop,
    pub vm: Rc<Vm>,
    pub sources: Rc<Sources>,
    pub atoms: Atoms,
    pub globals: Js,
    pub sites: Sites,
    pub jobs: Jobs,
    pub handles: Handles,
    pub modules: Modules,
    /// The exports of each part of the glue that has been loaded, and of `host`.
    pub glue: RefCell<FxHashMap<String, Js>>,
    pub glue_compiler: OnceCell<Option<Rc<Vm>>>,
    pub worker_setup: Option<WorkerSetup>,
    /// The promise of a main module.
    pub evaluation: RefCell<Option<Js>>,
}

/// What is known of the modules that have been loaded.
#[derive(Default)]
pub struct Modules {
    /// What each ES module imports.
    pub imports: RefCell<BTreeMap<String, BTreeSet<String>>>,
    /// The file and offset of the import that is being resolved, or that could not be.
    pub importing: RefCell<Option<(String, usize)>>,
    /// The ES modules that were loaded since this was last emptied.
    pub fresh: RefCell<Vec<String>>,
    /// What a page's main script threw.
    pub main_error: RefCell<Option<Js>>,
    /// How many libraries are in the middle of loading.
    pub loading: Cell<u32>,
}

/// What a callback is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    /// An index into `Sites::names`.
    Name(u32),
    Line(u32),
    /// A native function such as a promise's `resolve`: it goes by the line that schedules it.
    Nothing,
}

#[derive(Clone, Copy)]
pub struct Identified {
    pub identity: Identity,
    /// Whether `sim.busy` made it.
    pub is_busy: bool,
}

/// A function by the address of its file's name, its line and column, and what it calls itself.
type Written = (usize, u32, u32, Identity);

/// What is known of the script's functions and lines.
#[derive(Default)]
pub struct Sites {
    pub traces: [Cell<u32>; 5],
    pub names: RefCell<Vec<String>>,
    pub name_numbers: RefCell<FxHashMap<String, u32>>,
    /// By the address of a name's string, which is kept so that the address stays its own.
    pub by_address: RefCell<FxHashMap<usize, (Js, Option<u32>)>>,
    /// Whether a library or a file with a source map has been loaded, so that a function's place must be looked up.
    pub has_foreign_code: Cell<bool>,
    /// With the file's name, which is kept so that its address stays its own.
    pub by_place: RefCell<FxHashMap<Written, (Js, Identity)>>,
    pub last_function: RefCell<Option<(Js, Identified)>>,
    /// By callback, and the label of the task that scheduled it.
    pub remembered: RefCell<FxHashMap<(Identity, u32), SiteId>>,
    pub last_remembered: Cell<Option<((Identity, u32), SiteId)>>,
    pub remembered_microtasks: RefCell<FxHashMap<u32, SiteId>>,
    /// The longest `work` of the running promise job; `None` in any other callback, whose site is known.
    pub costliest_work: Cell<Option<Time>>,
    /// Taking a trace calls functions, which are not the script's operations.
    pub is_tracing: Cell<bool>,
    /// Whether an interrupt has come while tracing.
    pub was_interrupted: Cell<bool>,
    pub searches: Cell<u32>,
    pub search_steps_left: Cell<u32>,
}

/// What holds for the jobs up to the next marker.
#[derive(Default)]
pub struct Marker {
    /// Those of the first jobs, one each.
    pub first: VecDeque<Context>,
    pub rest: Context,
    pub queued_after: u64,
}

/// The contexts in which a promise's reactions run.
#[derive(Default)]
pub struct Waiters {
    pub seen: VecDeque<Context>,
    /// `await` wraps a value that is no promise in one of its own, and waits for that unseen.
    pub creator: Context,
}

/// What is known of the jobs in QuickJS's queue.
#[derive(Default)]
pub struct Jobs {
    pub markers: RefCell<VecDeque<Marker>>,
    /// The marker in force at the head of the queue.
    pub head: RefCell<Marker>,
    /// The context in force at its tail; `None` after a marker with several.
    pub tail: RefCell<Option<Context>>,
    pub events_so_far: Cell<u64>,
    /// For each pending promise. Kept once any context is not empty.
    pub waiters: RefCell<FxHashMap<usize, Waiters>>,
    pub watches_waiters: Cell<bool>,
    /// Whether the script has locals, which scouts carry. See `Realm::send_scout`.
    pub sends_scouts: Cell<bool>,
    /// The locals that a scout has just brought.
    pub scouted: RefCell<Option<Js>>,
    /// Those in force when each unhandled promise was rejected.
    pub locals_of_rejections: RefCell<FxHashMap<usize, Js>>,
    /// For each promise rejected without a handler, the flag that the host reads until it reports it.
    pub unhandled: RefCell<FxHashMap<usize, Weak<Cell<bool>>>>,
}

/// A prototype, and one object of it, which keeps QuickJS from building their shape anew.
pub type Model = OnceCell<[Js; 2]>;

/// What the glue knows by a number.
#[derive(Default)]
pub struct Handles {
    pub issued: Cell<u64>,
    pub responses: RefCell<FxHashMap<u64, Rc<Response>>>,
    pub requests: RefCell<FxHashMap<u64, Request>>,
    pub codecs: RefCell<FxHashMap<u64, crate::apis::Codec>>,
    /// What the glue of `http` keeps here, whose type this file need not know.
    pub http_readers: RefCell<FxHashMap<u64, Box<dyn Any>>>,
    pub timeout_model: Model,
    pub immediate_model: Model,
}

impl Handles {
    pub fn issue(&self) -> u64 {
        self.issued.replace(self.issued.get() + 1)
    }
}
