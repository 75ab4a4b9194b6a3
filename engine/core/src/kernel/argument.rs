//! What a callback is given.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use crate::{Failure, Time, Value};

/// What the host hands to a callback.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Argument {
    /// Nothing.
    #[default]
    None,
    /// The timestamp of a frame.
    Frame(Time),
    /// An idle period.
    Idle {
        /// When the period ends.
        deadline: Time,
        /// Whether the callback's timeout ran it.
        timed_out: bool,
    },
    /// The answer to a fetch.
    Response(Rc<Response>),
    /// A request from outside.
    Request(Request),
    /// What was posted to a port.
    Message(Rc<dyn Any>),
    /// When an input event happened.
    Input(Time),
    /// The exit code of a worker, and the error that ended it.
    Exit(i32, Option<Rc<Failure>>),
}

/// The answer to a fetch.
pub struct Response {
    /// Its HTTP status.
    pub status: u16,
    /// Its text.
    pub body: Rc<str>,
    /// How many bytes travelled.
    pub bytes: f64,
    /// The network's own record of how far it has come.
    pub(crate) exchange: Box<dyn Any>,
}

/// One row of an arrivals file.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct ArrivalRow {
    /// From the call of `arrivals_from`. Rows are in order.
    pub at: Time,
    pub columns: Vec<(Arc<str>, Value)>,
}

/// One arrival, as its handler gets it.
#[derive(Clone)]
pub struct Request {
    /// Its number within its source, from 0.
    pub index: u64,
    pub(crate) rows: Option<Arc<[ArrivalRow]>>,
    pub(crate) ticket: usize,
}

impl Request {
    /// Its columns, if it comes from a file.
    pub fn columns(&self) -> Option<&[(Arc<str>, Value)]> {
        self.rows.as_ref().map(|rows| &rows[self.index as usize].columns[..])
    }
}
