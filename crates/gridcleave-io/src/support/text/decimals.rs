//! Decimal commas, told from thousands separators.

use super::{Line, parse_number, quoted};
use crate::support::Result;

/// Reads the numbers of one file, and refuses those that could be a thousand times larger than they look.
#[derive(Default)]
pub(crate) struct Decimals {
    /// The first line with a comma inside a number.
    comma: Option<usize>,
    /// The first line with a point inside a number.
    point: Option<usize>,
}

const CURE: &str = "save the numbers with a decimal point, and no thousands separator";

impl Decimals {
    /// The field's number; `None` if it is none.
    pub(crate) fn number(&mut self, line: Line<'_>, field: &str) -> Result<Option<f64>> {
        let Some(number) = parse_number(field) else { return Ok(None) };
        if let Some((whole, rest)) = field.trim_start_matches(['-', '−']).split_once(',') {
            // Where commas also part the fields, a comma in quotes is more likely to mark thousands.
            if rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') && !line.text.contains([';', '\t']) {
                let message = format!("the comma of {} may mark thousands or decimals; {CURE}", quoted(field));
                return Err(line.error_at(field, message));
            }
            self.comma.get_or_insert(line.number);
        }
        self.note(line, field).map(|()| Some(number))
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
