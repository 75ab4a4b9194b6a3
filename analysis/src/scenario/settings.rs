//! What decides a run, as names and texts that can be stored, varied and typed again.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use loopsim_core::{Config, Failure, Limit, Limits, Profile, Time, Value, parse_duration, unknown};
use serde::{Deserialize, Serialize};

use super::loaded::Scenario;
use super::setup::{Setup, load_hashed_profile};
use super::table::matching;

pub(crate) const HOST: &str = "host";
pub(crate) const SEED: &str = "seed";
pub(crate) const LABEL: &str = "label";
const UNTIL: &str = "until";
const WARMUP: &str = "--warmup";
const IDEAL: &str = "--ideal";
const HOST_PREFIX: &str = "host.";
/// Marks a scenario's parameter whose own name a table already uses.
const PARAM_PREFIX: &str = "param.";
const TAKEN: [&str; 9] = [HOST, SEED, LABEL, UNTIL, "rep", "reps", "end", "error", "failed"];

/// How far apart the seeds of replications are, so that studies with neighbouring seeds share no run.
pub(crate) const SEED_STRIDE: u64 = 1_000_000;

/// The seed of replication `rep`, which counts from 1.
pub(crate) fn seed_of_rep(first: u64, rep: u32) -> u64 {
    first.wrapping_add(u64::from(rep - 1) * SEED_STRIDE)
}

/// The settings of a run. Equal values have equal texts, however they were typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings(BTreeMap<String, String>);

impl Settings {
    /// The settings that `setup` gives `scenario`, with its defaults for host, seed and horizon written out.
    pub(crate) fn new(scenario: &Scenario, setup: &Setup) -> Result<Settings, Failure> {
        let bare = Setup {
            host: Some(setup.host_for(scenario).to_owned()),
            seed: setup.seed,
            until: setup.until,
            ..Setup::default()
        };
        let Config { seed, until, .. } = bare.config(scenario)?;
        let own = [
            (HOST, setup.host_for(scenario).to_owned()),
            (SEED, seed.to_string()),
            (UNTIL, until.ms().to_string()),
        ];
        let params = setup.params.iter().map(|(name, text)| (column_name(name), text.clone()));
        let (columns, mut settings) = (Columns::of(scenario), Settings(BTreeMap::new()));
        for (name, text) in own.map(|(name, text)| (name.to_owned(), text)).into_iter().chain(params) {
            let column = columns.find(&name).map_err(Failure::input)?;
            let value =
                column.read(&text).map_err(|cause| Failure::input(format!("parameter `{name}`: {cause}")))?;
            settings.put(&column.name, &value);
        }
        if setup.ideal {
            settings.put(IDEAL, "true");
        }
        if setup.warmup > Time::ZERO {
            settings.put(WARMUP, &setup.warmup.ms().to_string());
        }
        for limit in Limit::ALL.iter().filter(|limit| limit.of(&setup.limits) != limit.of(&Limits::default()))
        {
            settings.put(&format!("--{}", limit.flag()), &limit.of(&setup.limits).to_string());
        }
        Ok(settings)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn put(&mut self, name: &str, value: &str) {
        self.0.insert(name.to_owned(), value.to_owned());
    }

    pub(crate) fn with(&self, name: &str, value: &str) -> Settings {
        let mut settings = self.clone();
        settings.put(name, value);
        settings
    }

    pub(crate) fn without(mut self, unwanted: impl Fn(&str) -> bool) -> Settings {
        self.0.retain(|name, _| !unwanted(name));
        self
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The parameters and host settings, as `-p` names them.
    fn params(&self) -> impl Iterator<Item = (&str, &str)> {
        let given = self.pairs().filter(|(name, _)| !TAKEN.contains(name) && !name.starts_with("--"));
        given.map(|(name, value)| {
            (name.strip_prefix(PARAM_PREFIX).filter(|own| TAKEN.contains(own)).unwrap_or(name), value)
        })
    }

    pub(crate) fn seed(&self) -> u64 {
        self.get(SEED).and_then(|seed| seed.parse().ok()).unwrap_or(1)
    }

    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        for limit in Limit::ALL {
            if let Some(most) = self.get(&format!("--{}", limit.flag())).and_then(|most| most.parse().ok()) {
                limit.set(&mut limits, most);
            }
        }
        limits
    }

    /// The first setting that `other` has differently, in words.
    pub(crate) fn difference(&self, other: &Settings) -> Option<String> {
        let name = self.0.keys().chain(other.0.keys()).find(|name| self.get(name) != other.get(name))?;
        let [ours, theirs] = [self, other].map(|settings| settings.get(name).unwrap_or("the default"));
        Some(format!("a sweep in which `{name}` is {theirs} and not {ours}"))
    }

    /// The `loopsim run` command for these settings.
    pub(crate) fn command(&self, scenario: &str) -> String {
        format!("loopsim run {}{}", quoted(scenario), self.flags())
    }

    /// Each setting as the flag that gives it, after a space.
    pub(crate) fn flags(&self) -> String {
        let mut words = vec![Cow::from("")];
        for (name, value) in self.pairs() {
            match name {
                IDEAL => words.push(name.into()),
                HOST | UNTIL | SEED => words.extend([format!("--{name}").into(), quoted(value)]),
                _ if name.starts_with("--") => words.extend([quoted(name), quoted(value)]),
                _ => {}
            }
        }
        for (name, value) in self.params() {
            let (name, value) = (quoted(name), quoted(value));
            words.push(format!("-p {name}={value}").into());
        }
        words.join(" ")
    }

    /// Fills the empty `values` of a point with the defaults that they stand for, and checks the point.
    pub(crate) fn complete(
        &self,
        configs: &Configs,
        columns: &[&Column],
        values: &mut [String],
    ) -> Result<(), Failure> {
        let mut settings = self.clone();
        for (column, value) in columns.iter().zip(&*values).filter(|(_, value)| !value.is_empty()) {
            settings.put(&column.name, value);
        }
        let config = configs.of(&settings)?;
        for (column, value) in columns.iter().zip(values).filter(|(_, value)| value.is_empty()) {
            *value = settings.get(&column.name).map_or_else(|| column.default(&config), str::to_owned);
        }
        Ok(())
    }
}

/// Makes the configurations of many runs of one scenario, in which resolving a host would be the main cost.
pub(crate) struct Configs<'a> {
    pub scenario: &'a Scenario,
    /// By host and host settings.
    profiles: Mutex<HashMap<String, Profile>>,
    /// Each host is loaded once, so that every run has the file that was hashed.
    hosts: Mutex<HashMap<String, (Profile, Option<String>)>>,
}

impl<'a> Configs<'a> {
    const PROFILES_KEPT: usize = 1_000;

    pub fn new(scenario: &'a Scenario) -> Configs<'a> {
        Configs { scenario, profiles: Mutex::default(), hosts: Mutex::default() }
    }

    /// `host` as all these runs have it, with the hash of its file if it is one.
    pub fn host(&self, host: &str) -> Result<(Profile, Option<String>), Failure> {
        let mut hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        if !hosts.contains_key(host) {
            hosts.insert(host.to_owned(), load_hashed_profile(host)?);
        }
        Ok(hosts[host].clone())
    }

    /// For a run that keeps only statistics.
    pub fn of(&self, settings: &Settings) -> Result<Config, Failure> {
        let time = |name| settings.get(name).map(parse_duration).transpose().map_err(Failure::input);
        let params = settings.params().filter(|(name, _)| !name.starts_with(HOST_PREFIX));
        let setup = Setup {
            host: None,
            params: params.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            seed: Some(settings.seed()),
            until: time(UNTIL)?,
            warmup: time(WARMUP)?.unwrap_or_default(),
            ideal: settings.get(IDEAL).is_some(),
            limits: settings.limits(),
            interrupt: None,
        };
        let mut config = setup.config_on(self.profile(settings)?, self.scenario)?;
        config.detail = false;
        Ok(config)
    }

    fn profile(&self, settings: &Settings) -> Result<Profile, Failure> {
        let host = settings.get(HOST).unwrap_or_default();
        let changes =
            || settings.pairs().filter_map(|(name, value)| Some([name.strip_prefix(HOST_PREFIX)?, value]));
        let key = changes().flatten().fold(host.to_owned(), |key, part| key + "\0" + part);
        let profiles = || self.profiles.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(profile) = profiles().get(&key) {
            return Ok(profile.clone());
        }
        let mut profile = self.host(host)?.0;
        changes().try_for_each(|[name, value]| profile.set(name, value))?;
        let mut profiles = profiles();
        if profiles.len() == Self::PROFILES_KEPT {
            profiles.clear();
        }
        Ok(profiles.entry(key).or_insert(profile).clone())
    }
}

/// `word` as one word of a shell command.
pub(crate) fn quoted(word: &str) -> Cow<'_, str> {
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default()
}

/// Something that can be varied.
#[derive(Debug)]
pub(crate) struct Column {
    pub name: String,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Label,
    Host,
    Seed,
    Until,
    /// With its default, unless the script computes that.
    Parameter(Option<Value>),
    /// With one host's value, for its type.
    Setting(Value),
}

impl Column {
    /// Whether a cell is taken as it stands, even if it looks like a number.
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Label | Kind::Host | Kind::Parameter(Some(Value::Text(_))))
    }

    /// The one way to write the value that `text` means.
    pub fn read(&self, text: &str) -> Result<String, String> {
        match &self.kind {
            Kind::Label => Ok(text.to_owned()),
            Kind::Host => Ok(Profile::named(text).map_or(text.to_owned(), |_| text.to_lowercase())),
            Kind::Seed => read_seed(text)
                .map(|seed| seed.to_string())
                .ok_or(format!("`{text}` is not a whole number from 0 up")),
            Kind::Until => parse_duration(text).map(|until| until.ms().to_string()),
            Kind::Parameter(None) => Ok(text.to_owned()),
            Kind::Parameter(Some(like)) | Kind::Setting(like) => {
                like.parse_alike(text).map(|value| value.to_string())
            }
        }
    }

    fn default(&self, config: &Config) -> String {
        match &self.kind {
            Kind::Parameter(Some(default)) => default.to_string(),
            Kind::Setting(_) => {
                let mut settings = config.profile.settings().into_iter();
                let own = settings.find(|setting| self.name.strip_prefix(HOST_PREFIX) == Some(setting.name));
                own.map_or(String::new(), |own| {
                    if own.overhead && config.ideal { "0".into() } else { own.value.to_string() }
                })
            }
            _ => String::new(),
        }
    }
}

/// A spreadsheet may write 5 as `5.0`. Beyond 2^53 that form has lost digits.
fn read_seed(text: &str) -> Option<u64> {
    let whole = |number: &f64| number.fract() == 0.0 && (0.0..9e15).contains(number);
    text.parse().ok().or_else(|| text.parse::<f64>().ok().filter(whole).map(|number| number as u64))
}

/// All that can be varied for one scenario.
pub(crate) struct Columns(Vec<Column>);

impl Columns {
    pub fn of(scenario: &Scenario) -> Columns {
        let fixed = [(LABEL, Kind::Label), (HOST, Kind::Host), (SEED, Kind::Seed), (UNTIL, Kind::Until)];
        let parameters = scenario
            .parameters()
            .iter()
            .map(|own| (column_name(&own.name), Kind::Parameter(own.default.clone())));
        let profiles = Profile::built_in().flat_map(|(name, _)| Profile::named(name));
        let settings: BTreeMap<_, _> =
            profiles.flat_map(|profile| profile.settings()).map(|own| (own.name, own.value)).collect();
        let settings =
            settings.into_iter().map(|(name, like)| (format!("{HOST_PREFIX}{name}"), Kind::Setting(like)));
        let all = parameters.chain(fixed.map(|(name, kind)| (name.to_owned(), kind))).chain(settings);
        Columns(all.map(|(name, kind)| Column { name, kind }).collect())
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|column| column.name.as_str()).collect()
    }

    /// The column that `name` means, whatever its case and word separators.
    pub fn find(&self, name: &str) -> Result<&Column, String> {
        let names = self.names();
        let found = |name: &str| matching(name, names.iter().copied());
        match [found(name), found(&column_name(name)), found(&format!("{HOST_PREFIX}{name}"))]
            .each_ref()
            .map(Vec::as_slice)
        {
            [[only], ..] | [[], [only], _] => Ok(&self.0[*only]),
            [[a, b, ..], ..] => Err(format!("`{name}` could be `{}` or `{}`", names[*a], names[*b])),
            [.., [setting]] => Err(unknown("parameter", name, [names[*setting]])),
            _ => {
                // The hosts' many settings would crowd out the scenario's own parameters.
                let wants_setting = name.to_lowercase().starts_with(HOST_PREFIX);
                Err(unknown(
                    "parameter",
                    name,
                    names.into_iter().filter(|own| own.starts_with(HOST_PREFIX) == wants_setting),
                ))
            }
        }
    }
}

pub(crate) fn column_name(parameter: &str) -> String {
    if TAKEN.contains(&parameter) { format!("{PARAM_PREFIX}{parameter}") } else { parameter.to_owned() }
}
