//! A safe face on QuickJS's C API, and the only unsafe code of this crate.
//!
//! rquickjs's own wrappers tie each value to a borrow of its context, which callbacks that the host
//! keeps cannot have, and they do not let a host step the job queue.

mod hooks;
mod insides;
mod machine;
mod memory;
mod slots;
mod stack;
mod types;
mod value;

pub use machine::{Bytecode, Goal, NextJob, Serialized};
pub use memory::{Memory, Refusal};
pub use types::{Arguments, Atom, Attempt, Hooks, Js, Pending, PromiseEvent, Vm};
