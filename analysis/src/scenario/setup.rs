//! From what a user typed to a checked configuration.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use loopsim_core::{Config, Failure, Limits, Profile, Time, Value, unknown};

use super::folder;
use super::language::Language;
use super::loaded::Scenario;

const BROWSER: &str = "chromium";
const NODE: &str = "node";

/// How to run a scenario. What is not given comes from its header, or else from the defaults.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// A built-in host, or a profile's file.
    pub host: Option<String>,
    /// Scenario parameters and `host.` settings, as typed. A later one wins.
    pub params: Vec<(String, String)>,
    pub seed: Option<u64>,
    pub until: Option<Time>,
    pub warmup: Time,
    pub ideal: bool,
    pub limits: Limits,
    /// Set from another thread, it ends the run, and the trial that chooses its host.
    pub interrupt: Option<Arc<AtomicBool>>,
}

/// A built-in host, or the profile in a `.toml` file.
pub fn load_profile(host: &str) -> Result<Profile, Failure> {
    Ok(load_hashed_profile(host)?.0)
}

/// The same, with the hash of the file if it is one.
pub(super) fn load_hashed_profile(host: &str) -> Result<(Profile, Option<String>), Failure> {
    if host.to_lowercase().ends_with(".toml") {
        let bytes = folder::read_source(Path::new(host), &Limits::default())?;
        return Ok((Profile::from_toml(host, &folder::decode(&bytes))?, Some(crate::folder::hash(bytes))));
    }
    Ok((Profile::named(host)?, None))
}

impl Setup {
    /// The host that `scenario` will run on.
    pub fn host_for<'a>(&'a self, scenario: &'a Scenario) -> &'a str {
        let stated = self.host.as_ref().or(scenario.hosts().first());
        stated.map_or_else(|| self.default_host(scenario), String::as_str)
    }

    /// Chromium, unless the file is CommonJS by its name, or a trial there fails for lack of something of Node's.
    /// It is decided once, so that all runs of a command have the same host.
    fn default_host(&self, scenario: &Scenario) -> &'static str {
        scenario.default_host.get_or_init(|| {
            if is_common_js(scenario.file()) {
                return NODE;
            }
            // JSX is a page's, though React's packages are CommonJS and so fail such a trial.
            if scenario.language() != Some(Language::JavaScript)
                || scenario.file().to_lowercase().ends_with("sx")
                || !loopsim_js::may_need_node(scenario.source())
            {
                return BROWSER;
            }
            let params = self.params.iter().filter(|(name, _)| !name.starts_with("host.")).cloned().collect();
            let trial = Setup { host: Some(BROWSER.to_owned()), params, seed: None, ..self.clone() };
            let lacks_node =
                |config| loopsim_js::lacks_node(scenario.file(), scenario.source(), &scenario.run(&config));
            if trial.config(scenario).is_ok_and(lacks_node) { NODE } else { BROWSER }
        })
    }

    /// What the user should know about how the scenario's host and horizon were chosen.
    pub fn notes(&self, scenario: &Scenario) -> Vec<String> {
        let (file, mut notes) = (scenario.file(), Vec::new());
        if let Some(line) = scenario.source.header.stray_line {
            notes.push(format!(
                "{file}:{line} is ignored: a header has to stand above the first line of code"
            ));
        }
        if self.host.is_none() && scenario.hosts().is_empty() {
            let reason = if is_common_js(file) { "is CommonJS" } else { "needs Node's APIs" };
            notes.extend((self.default_host(scenario) == NODE).then(|| {
                format!("{file} names no host and {reason}, so it runs on node. Say so with `// hosts: node` or --host")
            }));
        }
        notes
    }

    /// What a chart's subtitle says of it, apart from host and seed.
    pub fn conditions(&self) -> Vec<String> {
        let params = self.params.iter().map(|(name, value)| format!("{name}={value}"));
        let warmup = (self.warmup > Time::ZERO).then(|| format!("warm-up {}", self.warmup));
        params.chain(warmup).chain(self.ideal.then(|| "ideal host".into())).collect()
    }

    pub fn config(&self, scenario: &Scenario) -> Result<Config, Failure> {
        self.config_on(load_profile(self.host_for(scenario))?, scenario)
    }

    /// The same with a profile that is already loaded, which is much cheaper.
    pub fn config_on(&self, mut profile: Profile, scenario: &Scenario) -> Result<Config, Failure> {
        scenario.recorded().map_or(Ok(()), |recorded| recorded.adapt(&mut profile))?;
        let mut config = Config::new(profile);
        config.seed = self.seed.unwrap_or(config.seed);
        config.until = self.until.or(scenario.source.header.until).unwrap_or(config.until);
        (config.warmup, config.ideal, config.limits) = (self.warmup, self.ideal, self.limits.clone());
        config.interrupt = self.interrupt.clone();
        if config.warmup > Time::ZERO && config.warmup >= config.until {
            return Err(Failure::input(format!(
                "the warm-up of {} leaves nothing of a run of {}",
                config.warmup, config.until
            )));
        }
        for (name, text) in &self.params {
            match name.strip_prefix("host.") {
                Some(setting) => config.profile.set(setting, text)?,
                None => drop(
                    config.params.insert(name.clone(), parameter(scenario, &config.profile, name, text)?),
                ),
            }
        }
        Ok(config)
    }
}

fn is_common_js(file: &str) -> bool {
    [".cjs", ".cts"].iter().any(|extension| file.to_lowercase().ends_with(extension))
}

fn parameter(scenario: &Scenario, profile: &Profile, name: &str, text: &str) -> Result<Value, Failure> {
    let fail = |message: String| Failure::input(message).at(scenario.file(), None);
    match scenario.parameters().iter().find(|known| known.name == name).map(|known| &known.default) {
        Some(Some(default)) => {
            default.parse_alike(text).map_err(|cause| fail(format!("parameter `{name}`: {cause}")))
        }
        Some(None) => Ok(Value::guess(text)),
        None if profile.settings().iter().any(|setting| setting.name == name) => {
            Err(fail(format!("unknown parameter `{name}`; did you mean the setting `host.{name}`?")))
        }
        None => Err(fail(unknown(
            "parameter",
            name,
            scenario.parameters().iter().map(|known| known.name.as_str()),
        ))),
    }
}
