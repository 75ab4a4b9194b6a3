//! `loopsim capture`: record a real Node program.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use loopsim_analysis::real::capture::{Capture, RECORDER, default_file};
use loopsim_analysis::scenario::Scenario;
use loopsim_core::{Limits, Time, parse_duration};

use crate::failure::{Status, Verdict};
use crate::study::remark;
use crate::terminal;

/// Run a Node program and record it, so that every other command can replay it and ask what-if questions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  loopsim capture -- node server.js
  loopsim capture --after 20s --for 30s --out shop.loopcap -- npm start
  loopsim capture --print-recorder > recorder.cjs

The program's output, signals and exit status pass through.")]
pub struct Args {
    /// Leave out this much of the program's start [default: until its costs have settled]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    after: Option<Time>,
    /// Record for this long, then end the program with SIGTERM [default: until it ends]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    length: Option<Time>,
    /// Where the capture goes [default: out/<script>.loopcap]
    #[arg(long, value_name = "FILE.loopcap")]
    out: Option<PathBuf>,
    /// Stop recording, but not the program, when the file has this many megabytes
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..))]
    max_capture_mb: u64,
    /// Print the recorder, which `node --require` loads where there is no loopsim, and SIGUSR2 starts and stops
    #[arg(long, exclusive = true)]
    print_recorder: bool,
    /// The program and its arguments
    #[arg(required_unless_present = "print_recorder", trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn execute(Args { after, length, out, max_capture_mb, print_recorder, command }: Args) -> Verdict {
    if print_recorder {
        let mut out = terminal::stdout();
        out.write_all(RECORDER.as_bytes()).and_then(|()| out.flush())?;
        return Ok(Status::Ran);
    }
    let file = out.unwrap_or_else(|| default_file(&command));
    let name = file.to_string_lossy().into_owned();
    let say = |text: String| remark(&format!("loopsim: {text}"));
    let end = length.map_or("Ctrl-C ends it".to_owned(), |length| {
        format!("it ends after {}", length + after.unwrap_or_default())
    });
    let capture = Capture { command, file, after, length, max_mb: max_capture_mb };
    let ended =
        capture.run(|| say(format!("recording to {name}. Give the program its usual work; {end}")))?;
    let mut limits = Limits::default();
    limits.recording_mb = u64::MAX;
    match ended.has_recorded.then(|| Scenario::load(&name, &limits)) {
        None => say("nothing was recorded, because no Node program ran a callback in that time. The recorder comes in NODE_OPTIONS, which the command must pass on".to_owned()),
        Some(Err(failure)) => say(failure.to_string()),
        Some(Ok(scenario)) => {
            scenario.recorded().into_iter().for_each(crate::forecast::warn);
            say(format!("{} Next: loopsim run {}", scenario.description(), shlex::try_quote(&name).unwrap_or_default()));
        }
    }
    std::process::exit(ended.status)
}
