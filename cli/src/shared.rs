//! The flags that every simulating command takes.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, FromArgMatches};
use loopsim_analysis::scenario::{PROCESS_MARK, Scenario, Setup};
use loopsim_analysis::study::budget::Budget;
use loopsim_core::{Config, Failure, Limit, Limits, Replay, Time, parse_duration};

#[derive(clap::Args)]
pub struct Shared {
    /// A file of Rhai, JavaScript or TypeScript, a .loopcap capture, a Chrome trace, or a name from `loopsim list`
    pub scenario: String,
    /// chromium, node, node18 to node24, html, or a profile's .toml file [default: the scenario's, else
    /// chromium, or node for a script that needs it]
    #[arg(long, value_name = "HOST")]
    pub host: Vec<String>,
    /// Set a scenario parameter, or a host setting as in host.pool_size=8
    #[arg(short = 'p', long = "param", value_name = "NAME=VALUE", value_parser = pair)]
    pub params: Vec<(String, String)>,
    /// The source of all chance [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// End the run at this virtual time: 500ms, 2s, 1h [default: the scenario's, else 60s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    pub until: Option<Time>,
    /// Leave samples before this time out of the metrics
    #[arg(long, value_name = "TIME", value_parser = parse_duration, allow_hyphen_values = true)]
    pub warmup: Option<Time>,
    /// Make phases, jitter and host overheads zero, for textbook figures
    #[arg(long)]
    pub ideal: bool,
    /// Exit with 1 unless this holds, as in 'timer.lateness.p99 < 5'
    #[arg(long, value_name = "'METRIC.STAT < VALUE'")]
    pub budget: Vec<Budget>,
    /// Where files go [default: out/<scenario>]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write no files
    #[arg(long)]
    pub no_files: bool,
    /// Print one JSON document and nothing else
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub process: ProcessFlag,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(clap::Args)]
pub struct ProcessFlag {
    /// Of the pages in a Chrome trace, the one in this process [default: the one that was used most]
    #[arg(long, value_name = "ID", hide_short_help = true)]
    process: Option<i64>,
}

impl ProcessFlag {
    pub fn mark(&self, trace: &str) -> String {
        self.process.map_or(trace.to_owned(), |process| format!("{trace}{PROCESS_MARK}{process}"))
    }
}

/// The flag of the commands that look at one run.
#[derive(clap::Args)]
pub struct ReplayFlag {
    /// Make the host choose as in one outcome of `loopsim explore`
    #[arg(long, value_name = "TOKEN")]
    pub replay: Option<Replay>,
}

fn pair(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// This command's arguments without `--json` and without `flags` and their values.
/// No value can start with two dashes.
pub fn arguments_without(flags: &[&str]) -> Vec<String> {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if flags.contains(&word.as_str()) {
            words.next();
        } else if word != "--json" && !word.split_once('=').is_some_and(|(flag, _)| flags.contains(&flag)) {
            kept.push(word);
        }
    }
    kept
}

impl Shared {
    pub fn load(&self) -> Result<Scenario, Failure> {
        self.load_named(&self.process.mark(&self.scenario))
    }

    /// Loads a scenario, and says how its host was chosen if that may surprise.
    pub fn load_named(&self, argument: &str) -> Result<Scenario, Failure> {
        let scenario = Scenario::load(argument, &self.limits.0)?;
        for note in self.setup().notes(&scenario) {
            // A closed standard error is no reason not to run.
            _ = writeln!(std::io::stderr(), "note: {}", crate::terminal::printable(&note));
        }
        scenario.recorded().into_iter().for_each(crate::forecast::warn);
        Ok(scenario)
    }

    /// With the last `--host`; only `compare` takes two.
    pub fn setup(&self) -> Setup {
        Setup {
            host: self.host.last().cloned(),
            params: self.params.clone(),
            seed: self.seed,
            until: self.until,
            warmup: self.warmup.unwrap_or_default(),
            ideal: self.ideal,
            limits: self.limits.0.clone(),
            interrupt: None,
        }
    }

    /// The scenario and the configuration of one run, which Ctrl-C stops.
    pub fn one_run(&self, replay: Option<Replay>) -> Result<(Scenario, Config), Failure> {
        if self.host.len() > 1 {
            return Err(Failure::input("this command takes one --host; `loopsim compare` takes two"));
        }
        let scenario = self.load()?;
        let mut config = self.setup().config(&scenario)?;
        (config.replay, config.interrupt) = (replay, Some(crate::terminal::interrupt()));
        Ok((scenario, config))
    }

    pub fn folder(&self, scenario: &Scenario) -> PathBuf {
        self.out.clone().unwrap_or_else(|| Path::new("out").join(scenario.name()))
    }
}

/// One `--max-...` flag for each limit.
pub struct LimitFlags(pub Limits);

impl clap::Args for LimitFlags {
    fn augment_args(command: Command) -> Command {
        command.args(Limit::ALL.iter().map(|limit| {
            let help = format!("The most {} [default: {}]", limit.what(), limit.of(&Limits::default()));
            let flag = Arg::new(limit.flag())
                .long(limit.flag())
                .value_name("N")
                .value_parser(clap::value_parser!(u64).range(1..));
            flag.help(help).help_heading("Limits").hide_short_help(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        LimitFlags::augment_args(command)
    }
}

impl FromArgMatches for LimitFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<LimitFlags, clap::Error> {
        let mut flags = LimitFlags(Limits::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for limit in Limit::ALL {
            matches.get_one::<u64>(limit.flag()).into_iter().for_each(|most| limit.set(&mut self.0, *most));
        }
        Ok(())
    }
}
