//! The options that messages refer to, and how each front spells them.

use gridcleave::Argument;

/// The table of options: each one's flag, and the core's argument where it has one.
macro_rules! flags {
    ($($variant:ident = $name:literal $(for $argument:ident)?,)+) => {
        /// An option, as a message refers to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Flag { $($variant,)+ }

        impl Flag {
            const ALL: &[Self] = &[$(Self::$variant,)+];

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
    Walls = "walls" for Walls, Solid = "solid" for Solid, Costs = "costs",
    Connectivity = "connectivity" for Connectivity, Diagonal = "diagonal" for Diagonal, Charge = "charge",
    Units = "units" for Spacing, Walk = "walk" for Walk, Elevation = "elevation" for Elevation,
    MaxSlope = "max-slope" for MaxSlope, Hardness = "hardness" for Hardness, Size = "size" for Size,
    From = "from" for Source, To = "to" for Target, Sites = "sites" for Sites, Id = "id",
    Breaches = "breaches" for Breaches, Span = "span" for Span, Closest = "closest" for Closest,
    Tradeoff = "tradeoff" for Tradeoff, Field = "field", Queries = "queries", Paths = "paths",
    ToSource = "to-source", MaxCost = "max-cost" for MaxCost, Allocation = "allocation",
    Directions = "directions" for Directions, Links = "links", Corridor = "corridor" for Corridor,
    NoBuild = "no-build" for NoBuild, Protect = "protect" for Protect, Price = "price" for Price,
    Reward = "reward" for Reward, Inside = "inside", Nearest = "nearest" for Nearest, Proof = "proof" for Proof,
    Chokepoints = "chokepoints" for Chokepoints,
    Rule = "rule" for Rule, Sea = "sea" for Sea, Start = "start" for Start, MinSize = "min-size" for MinSize, At = "at",
    Until = "until" for Until, Levels = "levels" for Levels, Isolation = "isolation" for Isolation,
    Depth = "depth" for Depth,
    Out = "out", MaxMemory = "max-memory",
}

/// An option in a message, alone or with a value to type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mention {
    flag: Flag,
    value: Option<String>,
}

impl Flag {
    /// The option with a value, which a message sets in backticks.
    pub(crate) fn with(self, value: impl std::fmt::Display) -> Mention {
        Mention { flag: self, value: Some(super::text::printable_line(&value.to_string())) }
    }
}

impl Mention {
    pub(super) fn rename(&mut self, from: Flag, to: Flag) {
        if self.flag == from {
            self.flag = to;
        }
    }
}

impl From<Flag> for Mention {
    fn from(flag: Flag) -> Self {
        Self { flag, value: None }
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
    pub(super) fn spell(self, Mention { flag, value }: &Mention) -> String {
        let name = self.name(*flag);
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

    fn name(self, flag: Flag) -> String {
        match (self, flag, flag.name().split_once('-')) {
            (Self::Command, ..) => format!("--{}", flag.name()),
            (_, Flag::From, _) => "source".to_owned(),
            (_, Flag::To, _) => "target".to_owned(),
            (_, _, None) => flag.name().to_owned(),
            (Self::Python, _, Some((first, second))) => format!("{first}_{second}"),
            (_, _, Some((first, second))) => format!("{first}{}{}", second[..1].to_ascii_uppercase(), &second[1..]),
        }
    }

    /// Rewords whatever looks like a flag in a finished text. That may be part of a user's own words, so prefer
    /// [`Error::worded`](crate::Error::worded) and the answers' `worded_warnings`, which know where the options stand.
    ///
    /// ```
    /// use gridcleave_io::Wording;
    ///
    /// let message = "--from is walled in; try `--no-build exits+1` or `--breaches 2`";
    /// assert_eq!(Wording::Python.apply(message), r#"source is walled in; try `no_build="exits+1"` or `breaches=2`"#);
    /// assert_eq!(Wording::JavaScript.apply(message), r#"source is walled in; try `noBuild: "exits+1"` or `breaches: 2`"#);
    /// assert_eq!(Wording::Python.apply("try `--solid 'value<0'`"), r#"try `solid="value<0"`"#);
    /// ```
    pub fn apply(self, message: &str) -> String {
        let (mut worded, mut rest) = (String::new(), message);
        while let Some((before, after)) = rest.split_once("--") {
            worded.push_str(before);
            let length = after.bytes().take_while(|byte| byte.is_ascii_lowercase() || *byte == b'-').count();
            let starts_word = worded.is_empty() || worded.ends_with([' ', '`', '(', '\n']);
            let Some(&flag) = Flag::ALL.iter().find(|flag| starts_word && flag.name() == &after[..length]) else {
                worded.push_str("--");
                rest = after;
                continue;
            };
            rest = &after[length..];
            let mut mention = Mention::from(flag);
            if worded.ends_with('`')
                && let Some((value, after)) = rest.strip_prefix(' ').and_then(|rest| rest.split_once('`'))
            {
                worded.pop();
                (mention, rest) = (flag.with(value.trim_matches('\'')), after);
            }
            worded.push_str(&self.spell(&mention));
        }
        worded + rest
    }
}
