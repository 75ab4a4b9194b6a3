//! `loopsim serve`: the workbench.

use std::io::{self, Write};

use loopsim_analysis::workbench::{Options, Workbench};
use loopsim_core::Failure;

use crate::failure::Verdict;
use crate::shared::Shared;
use crate::study;

/// Open a workbench in the browser: an editor, a control for each parameter, and the views of the run
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  loopsim serve\n  loopsim serve mine.js --host node\n  loopsim serve out/server.loopcap --port 0 --no-open"
)]
#[command(mut_arg("scenario", |scenario| scenario.required(false).default_value("timer-drift")))]
#[command(mut_arg("budget", |budget| budget.help("Show whether each run keeps this, as in 'timer.lateness.p99 < 5'")))]
#[command(mut_args(hide_if_about_output))]
pub struct Args {
    #[command(flatten)]
    shared: Shared,
    /// Listen on this port of 127.0.0.1; 0 takes any free one [default: 5667 if it is free, else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The most tasks that the timeline holds one by one
    #[arg(long, value_name = "N", default_value_t = 5_000, help_heading = "Limits", hide_short_help = true)]
    max_report_tasks: usize,
}

fn hide_if_about_output(flag: clap::Arg) -> clap::Arg {
    if ["out", "no_files", "json"].contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
}

pub fn execute(Args { shared, port, no_open, max_report_tasks }: Args) -> Verdict {
    if shared.out.is_some() || shared.no_files || shared.json {
        return Err(Failure::input(
            "--out, --no-files and --json are for other commands: this one shows its results in a page",
        )
        .into());
    }
    let (scenario, setup) = (shared.process.mark(&shared.scenario), study::setup(&shared)?);
    let options = Options { scenario, setup, budgets: shared.budget, max_report_tasks };
    let workbench = Workbench::listen(options, port)?;
    let address = workbench.address();
    writeln!(io::stdout(), "{address}")?;
    study::remark("The workbench is at that address. Ctrl-C stops it.");
    if !no_open {
        let opened = match std::env::var("BROWSER").ok().filter(|browser| !browser.is_empty()) {
            Some(browser) => open::with_detached(&address, browser),
            None => open::that_detached(&address),
        };
        opened.unwrap_or_else(|cause| study::remark(&format!("note: no browser could be opened: {cause}")));
    }
    match workbench.serve()? {}
}
