//! Stands between a program and whoever signals it, so that it gets each signal once.

#[cfg(not(unix))]
pub(super) use elsewhere::{killed_by, supervise};
#[cfg(unix)]
pub(super) use unix::{killed_by, supervise};

#[cfg(unix)]
mod unix {
    use std::io::{self, PipeReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, ExitStatus, Stdio};
    use std::time::{Duration, SystemTime};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    use signal_hook::iterator::Signals;
    use wait_timeout::ChildExt;

    const LOOK_EVERY: Duration = Duration::from_millis(20);
    const WITNESS_DIES_WITHIN: Duration = Duration::from_millis(150);
    /// When the time is up, each Node process signals itself. A command that lives on for this long is signalled too.
    const GRACE: Duration = Duration::from_secs(2);

    /// A process of this group that any signal kills. Ctrl-C goes to the whole group, the program included, and
    /// only the witness's death tells that from a signal to this process alone.
    fn witness(input: &PipeReader) -> io::Result<Child> {
        Command::new("cat").stdin(input.try_clone()?).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    fn send(child: &Child, signal: i32) {
        // SAFETY: `kill` touches no memory, and the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as libc::pid_t, signal) };
    }

    /// `None` if the program was ended because it reached `end`.
    pub fn supervise(
        mut command: Command,
        end: Option<SystemTime>,
        started: impl FnOnce(),
    ) -> io::Result<Option<ExitStatus>> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2])?;
        let (silence, _kept_open) = io::pipe()?;
        let (mut bystander, mut child) = (witness(&silence)?, command.spawn()?);
        let (is_past, mut is_told) =
            (|extra| end.is_some_and(|end| end.elapsed().is_ok_and(|since| since >= extra)), false);
        started();
        loop {
            if let Some(status) = child.wait_timeout(LOOK_EVERY)? {
                return Ok((!is_past(Duration::ZERO)).then_some(status));
            }
            for signal in signals.pending() {
                match bystander.wait_timeout(WITNESS_DIES_WITHIN)? {
                    Some(_) => bystander = witness(&silence)?,
                    None => send(&child, signal),
                }
            }
            if !is_told && is_past(GRACE) {
                send(&child, SIGTERM);
                is_told = true;
            }
        }
    }

    pub fn killed_by(status: ExitStatus) -> i32 {
        status.signal().unwrap_or(0)
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use std::process::{Command, ExitStatus};
    use std::{io, time::SystemTime};

    pub fn supervise(_: Command, _: Option<SystemTime>, _: impl FnOnce()) -> io::Result<Option<ExitStatus>> {
        Err(io::Error::other("`capture` needs Linux or macOS"))
    }

    pub fn killed_by(_: ExitStatus) -> i32 {
        0
    }
}
