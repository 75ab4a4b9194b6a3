//! `loopsim serve`: its guards, its answers, and its page in a real browser.

mod answers;
mod guards;
mod page;
mod server;
