//! The script's call stack, which Rhai does not give. When an observer wants it, each function is translated to
//! begin with a variable that holds its frame, and so drops that however the function ends.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use loopsim_core::CallStack;
use rhai::ImmutableString;

pub struct Frame {
    /// Empty for a closure that no variable names.
    name: ImmutableString,
    first_line: u32,
}

/// Frames that have been set aside, as those of a suspended async function.
pub type SuspendedFrames = Vec<Weak<Frame>>;

#[derive(Default)]
pub struct Frames(RefCell<Vec<Weak<Frame>>>);

impl Frames {
    pub fn enter(&self, name: ImmutableString, first_line: u32) -> Rc<Frame> {
        let frame = Rc::new(Frame { name, first_line });
        self.put_back(vec![Rc::downgrade(&frame)]);
        frame
    }

    /// Gives the depth that there was before.
    #[inline]
    pub fn put_back(&self, frames: SuspendedFrames) -> usize {
        let mut stack = self.0.borrow_mut();
        while stack.pop_if(|frame| frame.strong_count() == 0).is_some() {}
        let depth = stack.len();
        stack.extend(frames);
        depth
    }

    #[inline]
    pub fn set_aside_from(&self, depth: usize) -> SuspendedFrames {
        let mut stack = self.0.borrow_mut();
        if depth < stack.len() { stack.drain(depth..).collect() } else { Vec::new() }
    }

    /// With the innermost function at `line`. The outermost was entered at its first line, unless it has just
    /// been resumed.
    pub fn trace(&self, file: &str, line: u32, is_resumed: bool) -> Option<CallStack> {
        let frames: Vec<_> = self.0.borrow().iter().filter_map(Weak::upgrade).collect();
        let entered = if is_resumed { line } else { frames.first()?.first_line };
        let left_out = frames.len().saturating_sub(CallStack::DEEPEST);
        let name = |(depth, frame): (usize, &Rc<Frame>)| match frame.name.as_str() {
            "" if depth > 0 => format!("line {}", frame.first_line),
            name => name.to_owned(),
        };
        let kept = frames.iter().enumerate().skip(left_out).map(name);
        Some(CallStack {
            functions: (left_out > 0).then(|| "…".to_owned()).into_iter().chain(kept).collect(),
            entered: (file.to_owned(), entered),
            running: (file.to_owned(), line),
        })
    }
}
