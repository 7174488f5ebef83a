//! Tables from class or symbol to cost.

use std::fmt;
use std::ops::RangeInclusive;

use crate::map::area::parse_range;
use crate::support::json::Number;
use crate::support::text::{parse_number, quoted};
use crate::support::{Error, Result};

/// A number for each class. NaN stands for nodata.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) entries: Vec<(String, f64)>,
    /// The same numbers by the labels that a file has beside its classes.
    pub(super) labels: Vec<(String, f64)>,
    /// The heading of the numbers in a file.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) heading: Option<String>,
}

impl Table {
    pub(crate) fn new(entries: Vec<(String, f64)>) -> Self {
        Self { entries, ..Self::default() }
    }

    /// Reads `11=10,41=5,*=1`. A class's first letter may be anything, so that `,` and `=` can have costs too.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (mut table, mut rest) = (Self::default(), text);
        loop {
            let entry = rest.char_indices().skip(1).find(|&(_, letter)| letter == '=').and_then(|(place, _)| {
                let (cost, after) = rest[place + 1..].split_once(',').unwrap_or((&rest[place + 1..], ""));
                let is_nodata = ["na", "nodata", "missing"].iter().any(|word| cost.trim().eq_ignore_ascii_case(word));
                Some((&rest[..place], if is_nodata { f64::NAN } else { cost.trim().parse().ok()? }, after))
            });
            let Some((class, cost, after)) = entry else {
                let cure = "use values, unit, or a table such as 11=10,41=5,*=1";
                return Err(Error::new(format!("{} is not a CLASS=COST; {cure}", quoted(rest))));
            };
            table.entries.push((if class.trim().is_empty() { " " } else { class.trim() }.to_owned(), cost));
            if after.is_empty() {
                return Ok(table);
            }
            rest = after;
        }
    }

    /// Checks that its numbers can be costs as they stand.
    pub(crate) fn check_costs(&self) -> Result<()> {
        let Some((class, cost)) = self.entries.iter().find(|(_, cost)| *cost < 0.0) else { return Ok(()) };
        Err(Error::new(format!("the cost of {} is {}, but must be 0 or more, or inf", quoted(class), Number(*cost))))
    }

    /// Prepares it for looking up. `round` makes of a class what a raster's type would.
    pub(crate) fn lookup(&self, round: &dyn Fn(f64) -> f64) -> Result<Lookup<'_>> {
        let mut lookup = Lookup::default();
        for (class, number) in &self.entries {
            let before = match (parse_range(class), parse_number(class).filter(|class| !class.is_nan())) {
                _ if class == "*" => lookup.others.replace(*number),
                (Some(range), _) => {
                    lookup.ranges.push((round(*range.start())..=round(*range.end()), *number));
                    None
                }
                (None, Some(class)) => lookup.numbers.insert(round(class), *number),
                (None, None) => lookup.texts.insert(class, *number),
            };
            if let Some(before) = before.filter(|before| before.total_cmp(number).is_ne()) {
                let (class, before, number) = (quoted(class), Number(before), Number(*number));
                return Err(Error::new(format!("{class} is listed twice, at {before} and at {number}")));
            }
        }
        let mut labels = Sorted::default();
        let are_distinct =
            self.labels.iter().all(|(label, number)| labels.insert(&**label, *number).is_none_or(|it| it == *number));
        lookup.labels = if are_distinct { labels } else { Sorted::default() };
        lookup.ranges_rise = lookup.ranges.windows(2).all(|pair| pair[0].0.end() <= pair[1].0.start());
        Ok(lookup)
    }

    /// Checks that each class is one that the map can have, so that a slip of the finger is caught.
    pub(crate) fn check_classes(&self, are_symbols: bool) -> Result<()> {
        let fits = |class: &str| if are_symbols { symbol(class).is_some() } else { parse_number(class).is_some() };
        match self.entries.iter().find(|(class, _)| class != "*" && parse_range(class).is_none() && !fits(class)) {
            Some((class, _)) => Err(not_a_class(class, if are_symbols { "one symbol" } else { "a number" })),
            None => Ok(()),
        }
    }

    /// The classes that are one symbol.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        self.entries.iter().filter_map(|(class, _)| symbol(class))
    }
}

/// A table's numbers by class. A single class wins over a range, and a range over those after it and over `*`.
/// A class that is not listed gives `None`.
#[derive(Default)]
pub(crate) struct Lookup<'a> {
    numbers: Sorted<f64>,
    texts: Sorted<&'a str>,
    labels: Sorted<&'a str>,
    ranges: Vec<(RangeInclusive<f64>, f64)>,
    ranges_rise: bool,
    others: Option<f64>,
}

impl Lookup<'_> {
    /// The same for numbers and digits, with no tie to its table.
    pub(crate) fn without_texts(self) -> Lookup<'static> {
        let Self { numbers, ranges, ranges_rise, others, .. } = self;
        Lookup { numbers, ranges, ranges_rise, others, ..Lookup::default() }
    }

    pub(crate) fn number(&self, class: f64) -> Option<f64> {
        let first = if self.ranges_rise { self.ranges.partition_point(|(range, _)| *range.end() < class) } else { 0 };
        let mut ranges = self.ranges[first..].iter().take(if self.ranges_rise { 1 } else { usize::MAX });
        self.numbers.get(class).or_else(|| Some(ranges.find(|(range, _)| range.contains(&class))?.1)).or(self.others)
    }

    /// A text that is a number is looked up as one. Case counts only where the table has the very text.
    #[cfg(feature = "files")]
    pub(crate) fn text(&self, class: &str) -> Option<f64> {
        if let Some(number) = parse_number(class).filter(|number| !number.is_nan()) {
            return self.number(number);
        }
        let is_alike = |text: &str| {
            text.chars().flat_map(char::to_lowercase).eq(class.trim().chars().flat_map(char::to_lowercase))
        };
        let alike = || self.texts.0.iter().chain(&self.labels.0).find(|(text, _)| is_alike(text)).map(|entry| entry.1);
        self.texts.get(class).or(self.labels.get(class)).or_else(alike).or(self.others)
    }

    /// A digit is looked up as a number too.
    pub(crate) fn symbol(&self, symbol: char) -> Option<f64> {
        match symbol.to_digit(10) {
            Some(digit) => self.number(digit.into()),
            None => self.texts.get(symbol.encode_utf8(&mut [0; 4])).or(self.others),
        }
    }
}

/// Numbers by rising class. A map type from the standard library would add much to the WebAssembly build.
#[derive(Default)]
struct Sorted<Class>(Vec<(Class, f64)>);

impl<Class: PartialOrd + Copy> Sorted<Class> {
    fn get(&self, class: Class) -> Option<f64> {
        self.0
            .get(self.0.partition_point(|entry| entry.0 < class))
            .filter(|entry| entry.0 == class)
            .map(|entry| entry.1)
    }

    /// Adds a class, or else gives the number that it has already.
    fn insert(&mut self, class: Class, number: f64) -> Option<f64> {
        self.get(class).or_else(|| {
            self.0.insert(self.0.partition_point(|entry| entry.0 < class), (class, number));
            None
        })
    }
}

fn symbol(class: &str) -> Option<char> {
    let mut letters = class.chars();
    letters.next().filter(|_| letters.next().is_none())
}

fn not_a_class(class: &str, wanted: &str) -> Error {
    let range = if class.contains("..") { "; a range has its lower end first, as in 0..10" } else { "" };
    Error::new(format!("{} is not a class of this map; each must be {wanted}, or *{range}", quoted(class)))
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (class, cost)) in self.entries.iter().enumerate() {
            write!(out, "{}{class}=", if place == 0 { "" } else { "," })?;
            if cost.is_nan() { out.write_str("nodata")? } else { Number(*cost).fmt(out)? }
        }
        Ok(())
    }
}
