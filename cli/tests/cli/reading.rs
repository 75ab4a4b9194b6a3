//! Reading what the binary wrote.

use crate::support::Sandbox;

impl Sandbox {
    pub fn text_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn printed_by(&self, arguments: &str) -> String {
        String::from_utf8(self.loopsim(arguments).assert().success().get_output().stdout.clone()).unwrap()
    }
}
