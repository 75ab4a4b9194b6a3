//! A body that a job fills as it goes, with a line of JSON for each message.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use hyper::body::{Body, Bytes, Frame};
use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// The job's end.
pub(super) struct Replies {
    lines: UnboundedSender<Bytes>,
    /// Set once nobody listens: the page has made a newer request, or was closed.
    pub cancelled: Arc<AtomicBool>,
}

/// The connection's end.
pub(super) struct Lines {
    lines: UnboundedReceiver<Bytes>,
    cancelled: Arc<AtomicBool>,
}

pub(super) fn channel() -> (Replies, Lines) {
    let ((sender, receiver), cancelled) = (unbounded_channel(), Arc::<AtomicBool>::default());
    (Replies { lines: sender, cancelled: cancelled.clone() }, Lines { lines: receiver, cancelled })
}

impl Replies {
    /// Sends `[kind, content]`.
    pub fn send(&self, kind: &str, content: impl Serialize) {
        let mut line = serde_json::to_vec(&(kind, content)).expect("a reply has only string keys");
        line.push(b'\n');
        _ = self.lines.send(line.into());
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
