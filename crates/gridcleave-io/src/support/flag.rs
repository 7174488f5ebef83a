//! The options that messages refer to, and how each front spells them.

use gridcleave::Argument;

/// The table of options: each one's flag, and the core's argument where it has one.
macro_rules! flags {
    ($($variant:ident = $name:literal $(for $argument:ident)?,)+) => {
        /// An option, as a message refers to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code, reason = "some are named only where there are files")]
        pub(crate) enum Flag { $($variant,)+ }

        impl Flag {
            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            pub(super) fn of(argument: Argument) -> Option<Self> {
                match argument { $($(Argument::$argument => Some(Self::$variant),)?)+ _ => None }
            }
        }
    };
}

flags! {
    Format = "format", Band = "band", Nodata = "nodata", Crs = "crs", Window = "window",
    Walls = "walls" for Walls, Solid = "solid" for Solid, Costs = "costs", Layers = "layers",
    Connectivity = "connectivity" for Connectivity, Wrap = "wrap" for Wrap, AnyAngle = "any-angle" for AnyAngle,
    Diagonal = "diagonal" for Diagonal, Charge = "charge", ThroughExits = "through-exits",
    Units = "units" for Spacing, Walk = "walk" for Walk, Elevation = "elevation" for Elevation,
    MaxSlope = "max-slope" for MaxSlope, Hardness = "hardness" for Hardness, Size = "size" for Size,
    From = "from" for Source, To = "to" for Target, Sites = "sites" for Sites, Id = "id", Snap = "snap",
    Breaches = "breaches" for Breaches, Span = "span" for Span, Closest = "closest" for Closest,
    Tradeoff = "tradeoff" for Tradeoff, Field = "field", Queries = "queries", MaxCost = "max-cost" for MaxCost,
    Directions = "directions" for Directions, Links = "links" for Links, Corridor = "corridor" for Corridor,
    NoBuild = "no-build" for NoBuild, Protect = "protect" for Protect, Price = "price" for Price,
    Reward = "reward" for Reward, Nearest = "nearest" for Nearest, Proof = "proof" for Proof,
    Chokepoints = "chokepoints" for Chokepoints,
    Rule = "rule" for Rule, Sea = "sea" for Sea, Start = "start" for Start, MinSize = "min-size" for MinSize, At = "at",
    Until = "until" for Until, Levels = "levels" for Levels, Isolation = "isolation" for Isolation,
    Depth = "depth" for Depth, Weights = "weights" for Weights, Zones = "zones", ZoneId = "zone-id",
    Targets = "targets" for Targets, TargetId = "target-id", Region = "region" for Region, Kind = "kind" for Kind,
    Cost = "cost" for Cost, MaxMemory = "max-memory",
}

/// An option in a message, alone or with a value to type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mention {
    name: &'static str,
    value: Option<String>,
}

impl Flag {
    /// The option with this keyword or flag.
    pub(crate) fn named(name: &'static str) -> Mention {
        Mention { name, value: None }
    }

    /// The option with a value, which a message sets in backticks.
    pub(crate) fn with(self, value: impl std::fmt::Display) -> Mention {
        Mention { name: self.name(), value: Some(super::text::printable_line(&value.to_string())) }
    }
}

impl From<Flag> for Mention {
    fn from(flag: Flag) -> Self {
        Flag::named(flag.name())
    }
}

/// How a message names an option.
///
/// ```
/// use gridcleave_io::{Grid, Map, RouteRequest, Settings, Wording};
///
/// let grid = Grid::from_map(Map::blank(2, 2), &Settings::default())?;
/// let error = grid.route(&RouteRequest::default()).unwrap_err();
/// assert!(error.to_string().starts_with("--from is needed, as in `--from 0,0`"));
/// assert!(error.worded(Wording::Python).starts_with(r#"source is needed, as in `source="0,0"`"#));
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wording {
    /// As a keyword: `source`, `no_build`.
    Python,
    /// As a property: `source`, `noBuild`.
    JavaScript,
    /// As a flag: `--from`, `--no-build`.
    Command,
}

impl Wording {
    pub(super) fn spell(self, Mention { name, value }: &Mention) -> String {
        let name = self.name(name);
        let Some(value) = value else { return name };
        let is_number = value.parse::<f64>().is_ok();
        let value = match self {
            Self::Command if value.chars().all(|letter| letter.is_alphanumeric() || "+,-./:=@_".contains(letter)) => {
                value.clone()
            }
            Self::Command => format!("'{}'", value.replace('\'', r"'\''")),
            _ if is_number => value.clone(),
            _ => format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\"")),
        };
        let between = match self {
            Self::Command => " ",
            Self::Python => "=",
            Self::JavaScript => ": ",
        };
        format!("`{name}{between}{value}`")
    }

    /// How it spells the option with this keyword or flag.
    pub fn name(self, option: &str) -> String {
        let option = match (self, option) {
            (Self::Command, "source") => "from",
            (Self::Command, "target") => "to",
            (Self::Command, "layers") => "layer",
            (Self::Python | Self::JavaScript, "from") => "source",
            (Self::Python | Self::JavaScript, "to") => "target",
            _ => option,
        };
        let mut words = option.split(['-', '_']);
        let first = words.next().unwrap_or_default();
        match self {
            Self::Command => words.fold(format!("--{first}"), |name, word| name + "-" + word),
            Self::Python => words.fold(first.to_owned(), |name, word| name + "_" + word),
            Self::JavaScript => {
                words.fold(first.to_owned(), |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
            }
        }
    }
}
