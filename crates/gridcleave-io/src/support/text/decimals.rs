//! Decimal commas, told from thousands separators.

use super::{Line, parse_number, quoted};
use crate::support::{Error, Result};

/// Reads the numbers of one file, and refuses those that could be a thousand times larger than they look.
#[derive(Default)]
pub(crate) struct Decimals {
    /// The first line with a comma inside a number.
    comma: Option<usize>,
    /// The first line with a point inside a number.
    point: Option<usize>,
    /// The first number whose mark could be one of thousands, with its line.
    grouped: Option<(usize, String)>,
    /// Whether some number's mark can only be decimal.
    is_decimal: bool,
}

const CURE: &str = "save the numbers with a decimal point, and no thousands separator";

impl Decimals {
    /// The field's number; `None` if it is none.
    pub(crate) fn number(&mut self, line: Line<'_>, field: &str) -> Result<Option<f64>> {
        let Some(number) = parse_number(field) else { return Ok(None) };
        if field.contains(',') {
            // Where commas also part the fields, a comma in quotes is more likely to mark thousands.
            if could_be_grouped(field, ',') && !line.text.contains([';', '\t']) {
                let message = format!("the comma of {} may mark thousands or decimals; {CURE}", quoted(field));
                return Err(line.error_at(field, message));
            }
            self.comma.get_or_insert(line.number);
        }
        self.weigh(line, field);
        self.note(line, field).map(|()| Some(number))
    }

    /// Takes note of whether a number's comma, or its point among semicolons, could mark thousands.
    pub(crate) fn weigh(&mut self, line: Line<'_>, number: &str) {
        let Some(mark) = number.chars().find(|letter| !self.is_decimal && matches!(letter, ',' | '.')) else { return };
        if !could_be_grouped(number, mark) || (mark == '.' && self.grouped.is_none() && !line.text.contains(';')) {
            self.is_decimal = true;
        } else if self.grouped.is_none() {
            self.grouped = Some((line.number, quoted(number)));
        }
    }

    /// Fails if every mark that was read as decimal could as well be one of thousands.
    pub(crate) fn check(&self) -> Result<()> {
        let Some((line, number)) = self.grouped.as_ref().filter(|_| !self.is_decimal) else { return Ok(()) };
        Err(Error::new(format!("line {line}: the mark in {number} may be for thousands or decimals; {CURE}")))
    }

    /// Takes note of any point in `numbers`, a part of the line.
    pub(crate) fn note(&mut self, line: Line<'_>, numbers: &str) -> Result<()> {
        if self.point.is_none() && numbers.contains('.') {
            self.point = Some(line.number);
        }
        match self.comma.zip(self.point) {
            Some((comma, point)) => {
                Err(line
                    .error(format_args!("numbers hold a comma on line {comma} and a point on line {point}; {CURE}")))
            }
            None => Ok(()),
        }
    }
}

/// Whether a number has one to three digits before this mark, and three after it.
fn could_be_grouped(number: &str, mark: char) -> bool {
    let parts = number.trim_start_matches(['-', '−']).split_once(mark);
    parts.is_some_and(|(whole, rest)| rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0'))
}
