//! The levels of a table.

use std::str::FromStr;

use crate::map::{Given, Setting, Takes};
use crate::support::json::Number;
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result};

const MOST: i128 = 1_000_000;

/// The costs or times at which a job counts its cells. As text: `A,B,…`, or `A:B:STEP` for those from A up to and
/// with B. Those are worked in decimal, so that `0:1:0.1` has 0.3 and ends at 1.
///
/// ```
/// use gridcleave_io::Levels;
///
/// assert_eq!("0.1:0.3:0.1".parse::<Levels>()?.times(), [0.1, 0.2, 0.3]);
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Levels(Vec<f64>);

impl Levels {
    /// The times, in order.
    pub fn times(&self) -> &[f64] {
        &self.0
    }

    fn parse(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let malformed = || format!("{} is not a list of levels; write A:B:STEP, or A,B,…", quoted(text));
        let numbers = |separator| text.split(separator).map(number).collect::<Option<Vec<f64>>>().ok_or_else(malformed);
        if !text.contains(':') {
            return numbers(',').map(Self);
        }
        match numbers(':')?[..] {
            [_, _, step] if step <= 0.0 => Err(format!("the step is {}, but must be above 0", Number(step))),
            [first, last, _] if last < first => Err(format!("the last level, {}, is below the first", Number(last))),
            [first, last, step] => Self::stepped([first, last, step]),
            _ => Err(malformed()),
        }
    }

    fn stepped(numbers: [f64; 3]) -> Result<Self, String> {
        let decimals = numbers.map(decimal);
        let exponent = decimals.iter().map(|&(_, exponent)| exponent).min().unwrap_or(0);
        let too_many = || format!("that is more than {MOST} levels; take a larger step");
        let scaled = |(digits, own): (i128, i32)| digits.checked_mul(10i128.checked_pow(own.abs_diff(exponent))?);
        let [Some(first), Some(last), Some(step)] = decimals.map(scaled) else { return Err(too_many()) };
        let steps =
            last.checked_sub(first).map(|span| span / step).filter(|&steps| steps < MOST).ok_or_else(too_many)?;
        Ok(Self((0..=steps).filter_map(|place| format!("{}e{exponent}", first + place * step).parse().ok()).collect()))
    }
}

/// The fewest digits that stand for a finite number, and their power of ten.
fn decimal(number: f64) -> (i128, i32) {
    let text = format!("{number:e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
    (mantissa.replace('.', "").parse().unwrap_or(0), exponent.parse().unwrap_or(0) - places)
}

impl From<Vec<f64>> for Levels {
    fn from(times: Vec<f64>) -> Self {
        Self(times)
    }
}

impl Setting for Levels {
    const TAKES: Takes = Takes::Levels;

    fn read(given: Given) -> Result<Self> {
        if let Given::Numbers(times) = given { Ok(Self(times)) } else { given.into_text()?.parse() }
    }
}

impl FromStr for Levels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).map_err(|fault| Error::new(fault).within(Flag::Levels))
    }
}
