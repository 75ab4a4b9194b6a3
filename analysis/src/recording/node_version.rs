//! The host that stands for a real Node.

#[derive(Clone, Copy)]
pub(crate) struct NodeVersion {
    pub major: u32,
    /// Its major and minor version.
    libuv: Option<(u32, u32)>,
}

impl NodeVersion {
    /// From texts such as `20.20.2` and `1.46.0`. The major version of any other text is 0.
    pub fn new(node: &str, libuv: &str) -> NodeVersion {
        let number = |text: &str, nth| text.split('.').nth(nth)?.parse().ok();
        NodeVersion { major: number(node, 0).unwrap_or(0), libuv: number(libuv, 0).zip(number(libuv, 1)) }
    }

    pub fn host(self) -> &'static str {
        match self.major {
            ..20 => "node18",
            20..22 => "node20",
            22..24 => "node22",
            24.. => "node24",
        }
    }

    /// The rules that are libuv's. A Node may be linked with a newer one than its release came with.
    pub fn rules(self) -> Vec<(&'static str, bool)> {
        // libuv's core.c and timer.c.
        let rules =
            |libuv| [("timers_after_poll", libuv >= (1, 45)), ("timers_phase_repeats", libuv < (1, 48))];
        self.libuv.into_iter().flat_map(rules).collect()
    }
}
