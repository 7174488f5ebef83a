//! Options as tables, so that each is declared once and the command and both packages pass it on by its name.

#[cfg(feature = "files")]
use std::path::PathBuf;

use gridcleave::{Breaches, Charge, Connectivity, Kind, Links, Nearest, Price, Rule, Walk, Wrap};

use super::{Area, Layers, Sites, Surface, Units};
use crate::formats::Format;
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result};

/// What an option takes, which tells a front how to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// On or off.
    Switch,
    /// A switch that asks for a layer beside the answer. Where there are files, it may name one to write that to.
    Layer,
    /// Any number.
    Number,
    /// A whole number from 0.
    Count,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Any text.
    Text,
    /// A count, or a word for a budget.
    Budget,
    /// A list of numbers, or text for one.
    Levels,
    /// An [`Area`]. Given again, it grows.
    Region,
    /// [`Sites`].
    Sites,
    /// A [`Surface`]. Given again, it gains a rule.
    Surface,
    /// [`Layers`]. Given again, they grow.
    Layers,
}

/// An option's value, as a front hands it over. Every option but a switch takes text.
#[derive(Debug)]
#[allow(missing_docs, reason = "each holds what it is named for")]
pub enum Given {
    Switch(bool),
    Text(String),
    Number(f64),
    Numbers(Vec<f64>),
    Surface(Surface),
    Layers(Layers),
    Area(Area),
    Sites(Sites),
}

/// What the fronts know of an option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Declared {
    /// Its name in Rust and Python.
    pub name: &'static str,
    /// What it takes.
    pub takes: Takes,
    /// What it means.
    pub help: &'static str,
    /// What holds without it, in words.
    pub default: Option<&'static str>,
    /// What the command's help calls its value, where that is not the usual word for what it takes.
    pub value_name: Option<&'static str>,
    /// Whether the command's short help leaves it out.
    pub is_rare: bool,
    /// Whether it is a setting that only routes heed, and cuts do not.
    pub is_of_steps: bool,
    /// Whether it means nothing without files or georeferencing, so that JavaScript lacks it.
    pub needs_files: bool,
    /// Whether the command lacks it, or has its own flag for it.
    pub has_no_flag: bool,
}

impl Declared {
    pub(crate) const fn new(name: &'static str, takes: Takes, help: &'static str, default: &[&'static str]) -> Self {
        Self {
            name,
            takes,
            help,
            default: default.first().copied(),
            value_name: None,
            is_rare: false,
            is_of_steps: false,
            needs_files: false,
            has_no_flag: false,
        }
    }

    pub(crate) const fn value(self, name: &'static str) -> Self {
        Self { value_name: Some(name), ..self }
    }

    pub(crate) const fn layer(self) -> Self {
        Self { takes: Takes::Layer, ..self }
    }

    pub(crate) const fn no_flag(self) -> Self {
        Self { has_no_flag: true, ..self }
    }

    pub(crate) const fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    pub(crate) const fn of_steps(self) -> Self {
        Self { is_of_steps: true, ..self }
    }

    pub(crate) const fn needs_files(self) -> Self {
        Self { needs_files: true, ..self }
    }
}

/// A set of options that a front can list, and set by name: the settings, the options of reading, and each request.
pub trait Options: Default {
    /// The options, in the order of the help.
    const DECLARED: &[Declared];

    /// Sets the option of this name.
    fn set(&mut self, name: &str, given: Given) -> Result<()>;

    /// Whether an option may need the map's values or its heights.
    fn reads_values(&self) -> bool;

    /// The files that its options read, which no output may replace.
    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf>;
}

/// Declares a struct of options. Each gets a field, a setter, and a row of [`Options::DECLARED`]:
/// its help, `name: Type`, then perhaps `= "its default in words"` and `=> methods().of_declared()`.
macro_rules! options {
    (
        $(#[$about:meta])*
        pub struct $options:ident {$(
            $(#[doc = $help:literal])+
            $(#[cfg($condition:meta)])?
            $name:ident: $type:ty $(= $default:literal)? $(=> $($how:ident($($word:literal)?)).+)?;
        )+}
        $(and { $($private:ident: $private_type:ty),+ })?
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default)]
        #[must_use]
        pub struct $options {
            $($(#[cfg($condition)])? pub(crate) $name: $type,)+
            $($(pub(crate) $private: $private_type,)+)?
            pub(crate) control: gridcleave::Control,
        }

        impl $options {
            $(
                $(#[doc = $help])+
                $(#[doc = concat!(" Default: ", $default, ".")])?
                $(#[cfg($condition)])?
                pub fn $name(mut self, $name: impl Into<$type>) -> Self {
                    $crate::map::Setting::join(&mut self.$name, $name.into());
                    self
                }
            )+

            /// Sets the limits on memory and threads, and the progress callback.
            pub fn control(self, control: gridcleave::Control) -> Self {
                Self { control, ..self }
            }
        }

        impl $crate::map::Options for $options {
            const DECLARED: &[$crate::map::Declared] = &[$(
                $(#[cfg($condition)])?
                $crate::map::Declared::new(
                    stringify!($name),
                    <$type as $crate::map::Setting>::TAKES,
                    concat!($($help),+),
                    &[$($default)?],
                )$($(.$how($($word)?))+)?,
            )+];

            fn set(&mut self, name: &str, given: $crate::map::Given) -> $crate::support::Result<()> {
                match name {
                    $(
                        $(#[cfg($condition)])?
                        stringify!($name) => $crate::map::Setting::set(&mut self.$name, stringify!($name), given),
                    )+
                    _ => Err($crate::support::Error::new(format!("there is no option {name:?} here"))),
                }
            }

            fn reads_values(&self) -> bool {
                [$($(#[cfg($condition)])? $crate::map::Setting::reads_values(&self.$name)),+].contains(&true)
            }

            #[cfg(feature = "files")]
            fn files(&self) -> Vec<std::path::PathBuf> {
                [$($(#[cfg($condition)])? $crate::map::Setting::files(&self.$name)),+].concat()
            }
        }
    };
}
pub(crate) use options;

/// The type of an option.
pub(crate) trait Setting: Sized {
    const TAKES: Takes;

    fn read(given: Given) -> Result<Self>;

    /// Takes a later value, which for most types replaces the earlier.
    fn join(&mut self, later: Self) {
        *self = later;
    }

    fn reads_values(&self) -> bool {
        false
    }

    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn set(&mut self, name: &'static str, given: Given) -> Result<()> {
        // The errors of levels name their option already.
        let is_named = Self::TAKES == Takes::Levels;
        self.join(Self::read(given).map_err(|error| if is_named { error } else { error.within(Flag::named(name)) })?);
        Ok(())
    }
}

impl Given {
    pub(crate) fn into_text(self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Number(number) => Ok(number.to_string()),
            _ => Err(Error::new("it takes no value of this type")),
        }
    }

    fn parse<T: std::str::FromStr>(self, wanted: &str) -> Result<T> {
        let text = self.into_text()?;
        text.trim().parse().map_err(|_| Error::new(format!("{} is not {wanted}", quoted(&text))))
    }
}

impl<T: Setting> Setting for Option<T> {
    const TAKES: Takes = T::TAKES;

    fn read(given: Given) -> Result<Self> {
        T::read(given).map(Some)
    }

    fn join(&mut self, later: Self) {
        match (self, later) {
            (Some(earlier), Some(later)) => earlier.join(later),
            (earlier, later) => *earlier = later,
        }
    }

    fn reads_values(&self) -> bool {
        self.as_ref().is_some_and(T::reads_values)
    }

    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf> {
        self.as_ref().map(T::files).unwrap_or_default()
    }
}

impl Setting for bool {
    const TAKES: Takes = Takes::Switch;

    fn read(given: Given) -> Result<Self> {
        if let Given::Switch(is_on) = given { Ok(is_on) } else { given.parse("true or false") }
    }
}

impl Setting for f64 {
    const TAKES: Takes = Takes::Number;

    fn read(given: Given) -> Result<Self> {
        if let Given::Number(number) = given { Ok(number) } else { given.parse("a number") }
    }
}

impl Setting for usize {
    const TAKES: Takes = Takes::Count;

    fn read(given: Given) -> Result<Self> {
        match given {
            Given::Number(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            _ => given.parse("a whole number from 0"),
        }
    }
}

impl Setting for String {
    const TAKES: Takes = Takes::Text;

    fn read(given: Given) -> Result<Self> {
        given.into_text()
    }
}

impl Setting for Breaches {
    const TAKES: Takes = Takes::Budget;

    fn read(given: Given) -> Result<Self> {
        match given {
            Given::Text(text) => parse_word(&text),
            count => usize::read(count).map(Self::AtMost),
        }
    }
}

fn parse_word<T: std::str::FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|error: T::Err| Error::new(error.to_string()))
}

/// Makes options of enums that have `NAMES`.
macro_rules! choices {
    ($($choice:ty),+) => {$(
        impl Setting for $choice {
            const TAKES: Takes = Takes::Choice(<$choice>::NAMES);

            fn read(given: Given) -> Result<Self> {
                parse_word(&given.into_text()?)
            }
        }
    )+};
}

choices!(Charge, Connectivity, Format, Kind, Links, Nearest, Price, Rule, Units, Walk, Wrap);

impl Setting for Area {
    const TAKES: Takes = Takes::Region;

    fn read(given: Given) -> Result<Self> {
        if let Given::Area(area) = given { Ok(area) } else { given.into_text().map(Self::from) }
    }

    fn join(&mut self, later: Self) {
        *self = if self.is_unset() { later } else { std::mem::take(self).and(later) };
    }

    fn reads_values(&self) -> bool {
        self.mentions("value") || self.mentions("slope")
    }

    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf> {
        Area::files(self)
    }
}

impl Setting for Sites {
    const TAKES: Takes = Takes::Sites;

    fn read(given: Given) -> Result<Self> {
        match given {
            Given::Sites(sites) => Ok(sites),
            #[cfg(feature = "files")]
            Given::Text(file) => Ok(Self::file(file)),
            _ => Err(Error::new("it takes named regions")),
        }
    }

    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf> {
        Sites::files(self)
    }
}

impl Setting for Surface {
    const TAKES: Takes = Takes::Surface;

    fn read(given: Given) -> Result<Self> {
        match given {
            Given::Surface(rules) => Ok(rules),
            Given::Number(number) => Ok(number.into()),
            _ => given.into_text()?.parse(),
        }
    }

    fn join(&mut self, later: Self) {
        *self = self.clone().and(later);
    }

    fn reads_values(&self) -> bool {
        self.number().is_none()
    }

    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf> {
        Surface::files(self)
    }
}

impl Setting for Layers {
    const TAKES: Takes = Takes::Layers;

    fn read(given: Given) -> Result<Self> {
        // Only a command line gives them as text.
        if let Given::Layers(layers) = given {
            Ok(layers)
        } else {
            Ok(Self { are_lasting: true, ..given.into_text()?.parse()? })
        }
    }

    fn join(&mut self, mut later: Self) {
        self.are_lasting = later.are_lasting && (self.are_lasting || self.named.is_empty());
        self.named.append(&mut later.named);
    }

    #[cfg(feature = "files")]
    fn files(&self) -> Vec<PathBuf> {
        self.named.iter().flat_map(|(_, layer)| layer.files()).collect()
    }
}
