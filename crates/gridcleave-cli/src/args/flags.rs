//! The library's options as flags. Their names, help and defaults are declared there.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use gridcleave_io::Wording;
use gridcleave_io::front::{Declared, Given, Options, Takes};
use gridcleave_io::output::Layer;

use crate::failure::Result;

/// A flag for each option of `T`. Without `STEPS`, none for those that only routes heed.
#[derive(Debug)]
pub(crate) struct Flags<T, const STEPS: bool = true>(ArgMatches, PhantomData<T>);

/// What the flags name beside their values.
#[derive(Default)]
pub(crate) struct Named {
    /// The files that the job may read.
    pub(crate) inputs: Vec<PathBuf>,
    /// More files for the answer itself.
    pub(crate) out: Vec<PathBuf>,
    /// The files to write beside those of `--out`.
    pub(crate) layers: Vec<(Layer, PathBuf)>,
    /// Whether an option may need the map's values or its heights.
    pub(crate) reads_values: bool,
}

impl<T: Options, const STEPS: bool> Flags<T, STEPS> {
    fn declared() -> impl Iterator<Item = &'static Declared> {
        T::DECLARED.iter().filter(|option| !option.has_no_flag && (STEPS || !option.is_of_steps))
    }

    /// Whether the option with this keyword has its flag on the command line.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.value_source(name) == Some(clap::parser::ValueSource::CommandLine)
    }

    pub(crate) fn is_empty(&self) -> bool {
        !Self::declared().any(|option| self.has(option.name))
    }

    pub(crate) fn read(&self, named: &mut Named) -> Result<T> {
        let mut options = T::default();
        for &Declared { name, takes, .. } in Self::declared().filter(|option| self.has(option.name)) {
            if matches!(takes, Takes::Switch | Takes::Layer) {
                options.set(name, Given::Switch(true))?;
            } else {
                let mut texts = self.0.get_many::<String>(name).into_iter().flatten();
                texts.try_for_each(|text| options.set(name, Given::Text(text.clone())))?;
            }
            if takes == Takes::Layer {
                let layer: Layer = name.parse()?;
                named.layers.extend(self.0.get_many(name).into_iter().flatten().cloned().map(|path| (layer, path)));
            }
        }
        named.inputs.extend(options.files());
        named.reads_values |= options.reads_values();
        Ok(options)
    }
}

fn flag(option: &Declared) -> Arg {
    let mut help = option.help.trim().trim_end_matches('.').to_owned();
    if let Ok(layer) = option.name.parse::<Layer>().map(Layer::job) {
        help = format!("Write {}{}: {}", help[..1].to_lowercase(), &help[1..], layer.extensions());
    }
    help.extend(option.default.map(|default| format!(" [default: {default}]")));
    let flag = Arg::new(option.name).long(Wording::Command.name(option.name).split_off(2));
    let flag = flag.help(help).hide_short_help(option.is_rare);
    let flag = if option.is_of_steps { flag.help_heading("Steps") } else { flag };
    let repeated = |flag: Arg| flag.action(ArgAction::Append).value_hint(ValueHint::FilePath);
    let (flag, value) = match option.takes {
        Takes::Switch => return flag.action(ArgAction::SetTrue),
        Takes::Layer => (repeated(flag).value_parser(value_parser!(PathBuf)), Some("FILE")),
        Takes::Number | Takes::Levels => (flag.allow_hyphen_values(true), None),
        Takes::Count | Takes::Budget => (flag.allow_negative_numbers(true), Some("N")),
        Takes::Choice(names) => (flag.value_parser(PossibleValuesParser::new(names)), None),
        Takes::Text => (flag, None),
        Takes::Region => (repeated(flag).allow_hyphen_values(true), Some("REGION")),
        Takes::Sites => (flag.value_hint(ValueHint::FilePath), Some("FILE")),
        Takes::Surface => (repeated(flag).allow_hyphen_values(true), Some("RULE")),
        Takes::Layers => (repeated(flag), Some("NAME=FILE")),
    };
    flag.value_name(option.value_name.or(value).map_or_else(|| option.name.to_uppercase(), str::to_owned))
}

impl<T: Options, const STEPS: bool> Args for Flags<T, STEPS> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::declared().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T, const STEPS: bool> FromArgMatches for Flags<T, STEPS> {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        Ok(Self(matches.clone(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
