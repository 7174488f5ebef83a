//! Tables that give each class a number, as spreadsheets and GIS keep them.

use super::{Fit, Row, Sheet, is_missing, words};
use crate::formats::{Budget, File};
use crate::support::text::{Decimals, Line, filled_lines, listed, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

const MOST_ROWS: usize = 100_000;
/// About what a row takes in memory, beside its text.
const ROW_SIZE: usize = 128;

/// Words in the heading of each kind of column, the surest first.
const NUMBERS: &[&str] = &["cost", "costs", "resistance", "friction", "hardness", "impedance", "new", "becomes"];
const RATES: &[&str] = &["speed", "speeds", "velocity", "kmh", "kph", "mph", "conductance", "conductivity"];
const CLASSES: &[&str] =
    &["class", "value", "code", "gridcode", "lucode", "symbol", "category", "cat", "old", "is", "id"];
const LOW_ENDS: &[&str] = &["from", "min", "minimum", "low", "lower", "start"];
const HIGH_ENDS: &[&str] = &["to", "max", "maximum", "high", "upper", "end"];

#[derive(Debug, Default)]
pub(crate) struct Classes {
    /// Each class, which may be a range such as `0..10` or `*`, and its number. NaN is nodata.
    pub(crate) entries: Vec<(String, f64)>,
    /// The same numbers by the labels that stand beside the classes.
    pub(crate) labels: Vec<(String, f64)>,
    /// The heading of the numbers' column.
    pub(crate) heading: Option<String>,
    pub(crate) warnings: Warnings,
}

/// The word by which a heading says that more is easier, as a speed or a conductance does.
pub(crate) fn rate_in(heading: &str) -> Option<String> {
    words(heading).into_iter().find(|word| RATES.contains(&word.as_str()))
}

#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// The heading of the numbers.
    pub(crate) column: Option<&'a str>,
    /// Whether columns of numbers are a table only under a heading that says so.
    pub(crate) may_be_raster: bool,
}

/// Reads a table. `None` if the file is not like one.
pub(crate) fn read(file: &File<'_>, wanted: Wanted<'_>, budget: Budget<'_>) -> Result<Option<Classes>> {
    let (column, is_sure) = (wanted.column, !wanted.may_be_raster || wanted.column.is_some() || file.is_workbook());
    let fit = |sheet: Sheet<'_>| match Outline::of(sheet, column) {
        _ if are_rules(sheet.text) => Fit::Plain,
        Some(outline) if column.map_or_else(|| outline.is_plainly_table(), |_| outline.columns(column).is_ok()) => {
            Fit::Plain
        }
        Some(_) if is_sure => Fit::Possible,
        _ => Fit::None,
    };
    super::read(file, budget, fit, |sheet, budget| {
        let count = filled_lines(sheet.text).count();
        if count > MOST_ROWS {
            return Err(Error::new(format!("the table has {count} rows, above the limit of {MOST_ROWS}")));
        }
        budget.check((sheet.text.len() + ROW_SIZE * count) as u64)?;
        match (are_rules(sheet.text), Outline::of(sheet, column), column) {
            (false, Some(outline @ Outline { heading: Some(_), .. }), _) | (false, Some(outline), None) => {
                read_rows(sheet, &outline, column)
            }
            (.., Some(column)) => Err(Error::new(format!("it has no heading, and so no column {}", quoted(column)))),
            _ => read_rules(sheet.text),
        }
    })
}

fn is_number(field: &str) -> bool {
    !field.is_empty() && (parse_number(field).is_some() || is_missing(field))
}

fn is_numeric_class(field: &str) -> bool {
    field == "*" || field.split("..").all(is_number)
}

/// The top of a table.
struct Outline<'a> {
    heading: Option<Row<'a>>,
    /// The rows above the data that nothing shows to be no part of it.
    skipped: Vec<Line<'a>>,
    /// The first rows of data.
    data: Vec<Row<'a>>,
}

impl<'a> Outline<'a> {
    fn of(sheet: Sheet<'a>, column: Option<&str>) -> Option<Self> {
        let mut top = sheet.top();
        let has_number = |row: &Row<'_>| row.fields().any(is_number);
        let is_known = |name: &str| {
            words(name).iter().any(|word| [NUMBERS, RATES, CLASSES, LOW_ENDS].concat().contains(&word.as_str()))
        };
        let heads = |pair: &[Row<'_>]| {
            let is_asked = column.is_some_and(|column| pair[0].fields().any(|name| name.eq_ignore_ascii_case(column)));
            let is_plain = !has_number(&pair[0]) && pair[0].fields().any(is_known);
            pair[0].filled().len() > 1 && (is_asked || is_plain) && (is_asked || has_number(&pair[1]))
        };
        if let Some(place) = top.windows(2).position(heads) {
            let data = top.split_off(place + 1);
            return Some(Self { heading: top.pop(), skipped: Vec::new(), data });
        }
        let is_data = |row: &Row<'_>| has_number(row) && (row.filled().len() > 1 || row.is_ended_by_separator());
        let data = top.split_off(top.iter().position(is_data)?);
        let width = data.iter().map(Row::len).max()?;
        let heading = top.pop_if(|row| row.len() >= width && row.filled().len() > 1);
        let outline = Self { heading, skipped: top.iter().map(|row| row.line).collect(), data };
        // More columns of numbers than a range and its cost are a raster.
        (width > 1 && (outline.numeric_columns().len() <= 3 || column.is_some())).then_some(outline)
    }

    /// Whether its heading or its classes show that it is no grid.
    fn is_plainly_table(&self) -> bool {
        let (all, numeric) = (self.filled_columns(), self.numeric_columns());
        let has = |known| !self.called(known, &all).is_empty();
        let is_word = |row: &Row<'_>| row.get(0) == "*" || (row.get(0).len() > 1 && !is_number(row.get(0)));
        let is_named = has(NUMBERS) || has(RATES) || has(CLASSES) || (has(LOW_ENDS) && has(HIGH_ENDS));
        (is_named && (numeric.len() <= 3 || self.called(NUMBERS, &all).len() < numeric.len() - 1 && has(CLASSES)))
            || (self.width() == 2 && self.data.iter().any(is_word))
    }

    fn width(&self) -> usize {
        self.heading.as_ref().or(self.data.iter().take(3).max_by_key(|row| row.len())).map_or(0, Row::len)
    }

    fn filled_columns(&self) -> Vec<usize> {
        let is_filled = |&column: &usize| self.data.iter().any(|row| !row.get(column).is_empty());
        // pandas and R give their row numbers no heading.
        let is_named = |&column: &usize| self.heading.as_ref().is_none_or(|names| !names.get(column).is_empty());
        (0..self.width()).filter(is_filled).filter(is_named).collect()
    }

    /// Those in which half the fields are numbers, so that a slip of the finger does not hide a column.
    fn numeric_columns(&self) -> Vec<usize> {
        let is_numeric = |&column: &usize| {
            let fields = self.data.iter().map(|row| row.get(column)).filter(|field| !field.is_empty());
            2 * fields.clone().filter(|field| is_numeric_class(field)).count() >= fields.count()
        };
        self.filled_columns().into_iter().filter(is_numeric).collect()
    }

    fn name(&self, column: usize) -> &str {
        self.heading.as_ref().map_or("", |heading| heading.get(column))
    }

    /// Those of these columns whose heading is one of the words, or if none is, has one.
    fn called(&self, known: &[&str], among: &[usize]) -> Vec<usize> {
        let having = |most_words: usize| {
            let has = |word: &str, column: usize| {
                let words = words(self.name(column));
                words.len() <= most_words && words.iter().any(|own| own == word)
            };
            let mut found = Vec::new();
            for (word, &column) in known.iter().flat_map(|word| among.iter().map(move |column| (word, column))) {
                found.extend(Some(column).filter(|column| has(word, *column) && !found.contains(column)));
            }
            found
        };
        Some(having(1)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| having(usize::MAX))
    }

    fn columns(&self, wanted: Option<&str>) -> Result<Columns> {
        let (all, numeric) = (self.filled_columns(), self.numeric_columns());
        let without = |columns: &[usize], taken: &[usize]| {
            Vec::from_iter(columns.iter().copied().filter(|it| !taken.contains(it)))
        };
        let named = match wanted {
            Some(wanted) => match all.iter().find(|&&column| self.name(column).to_lowercase() == wanted.to_lowercase())
            {
                Some(&column) => vec![column],
                None => self.called(&[&wanted.to_lowercase()], &all),
            },
            None => {
                let choices = [(NUMBERS, &numeric), (RATES, &numeric), (&NUMBERS[..1], &all)];
                choices
                    .into_iter()
                    .map(|(known, among)| self.called(known, among))
                    .find(|found| !found.is_empty())
                    .unwrap_or_default()
            }
        };
        let ask = || {
            let names = listed(all.iter().map(|&column| self.name(column)));
            Error::new(match (wanted, &self.heading) {
                (Some(wanted), _) if named.len() != 1 => {
                    format!("no one column is called {}; they are {names}", quoted(wanted))
                }
                (_, Some(_)) => format!(
                    "its columns are {names}; head one \"class\", and pick the numbers by adding @NAME to the file's name"
                ),
                _ => "its columns need a heading, such as class,cost or from,to,cost".to_owned(),
            })
        };
        if named.len() > 1 || (wanted.is_some() && named.is_empty()) {
            return Err(ask());
        }
        let (others, other_numbers) = (without(&all, &named), without(&numeric, &named));
        let ends = [LOW_ENDS, HIGH_ENDS].map(|known| self.called(known, &other_numbers).first().copied());
        let classes =
            [&other_numbers, &others].into_iter().find_map(|among| self.called(CLASSES, among).first().copied());
        let keys = match (ends, classes, &others[..], &other_numbers[..]) {
            // Beside one other column, "value" is what the class is given.
            (.., &[class, _], _) if named.is_empty() && (numeric.contains(&others[1]) || numeric.is_empty()) => {
                vec![class]
            }
            ([Some(low), Some(high)], ..) if numeric.len() > 2 && low != high => vec![low, high],
            (_, Some(class), ..) => vec![class],
            (.., &[low, high, _]) if self.heading.is_none() => vec![low, high],
            (.., &[class, _]) if named.is_empty() => vec![class],
            (.., &[class]) if !named.is_empty() => vec![class],
            (.., &[class, ..], &[]) if !named.is_empty() => vec![class],
            (.., &[class, ..], &[_]) if !numeric.contains(&class) => vec![class],
            _ => return Err(ask()),
        };
        let rest = without(if others.len() == 2 { &others } else { &numeric }, &keys);
        let ((&[number], _) | (&[], &[number])) = (&named[..], &rest[..]) else { return Err(ask()) };
        let label = without(&others, &numeric).into_iter().find(|column| *column != number && !keys.contains(column));
        Ok(Columns { class: keys[0], high_end: keys.get(1).copied(), number, label })
    }
}

struct Columns {
    /// The class, or the low end of a range.
    class: usize,
    high_end: Option<usize>,
    number: usize,
    label: Option<usize>,
}

fn read_rows(sheet: Sheet<'_>, outline: &Outline<'_>, column: Option<&str>) -> Result<Classes> {
    let (columns, mut table, mut decimals) = (outline.columns(column)?, Classes::default(), Decimals::default());
    table.heading = outline.heading.as_ref().map(|heading| heading.get(columns.number).to_owned());
    let skipped = |line: &Line<'_>| format!("skipped line {} as a heading: {}", line.number, quoted(line.text));
    table.warnings.extend(outline.skipped.iter().map(skipped));
    for row in sheet.rows_from(outline.data[0].line.number) {
        let row = row?;
        match &outline.heading {
            Some(heading) if row.repeats(heading) => continue,
            _ if row.line.text.starts_with("# ") && !is_number(row.get(columns.number)) => continue,
            Some(heading) => row.check_under(heading)?,
            None if row.len() > outline.width() => {
                return Err(row.line.error(format_args!(
                    "it has {} fields, but the first rows have {}",
                    row.len(),
                    outline.width()
                )));
            }
            None => {}
        }
        if !row.is_ended_by_separator() && row.len() <= columns.number.min(1) {
            return Err(row.line.error("a row of a table has a class and its number; write NA for nodata"));
        }
        let mut number = |column: usize, absent: f64| match row.get(column) {
            field if is_missing(field) => Ok(absent),
            field => decimals
                .number(row.line, field)?
                .ok_or_else(|| row.line.error(format_args!("{} is not a number", quoted(field)))),
        };
        let class = match (columns.high_end, row.get(columns.class)) {
            (Some(high), _) => match (number(columns.class, f64::NEG_INFINITY)?, number(high, f64::INFINITY)?) {
                (low, high) if low <= high => format!("{low}..{high}"),
                _ => return Err(row.line.error("a range has its lower end first")),
            },
            (None, "") => " ".to_owned(),
            (None, class) => class.to_owned(),
        };
        let number = number(columns.number, f64::NAN)?;
        table.labels.extend(columns.label.map(|label| (row.get(label).to_owned(), number)));
        // A GIS lists its nodata among the classes.
        if !is_missing(&class) || !number.is_nan() {
            table.entries.push((class, number));
        }
    }
    decimals.check().map(|()| table)
}

/// The lines of the rules of GRASS's `r.reclass`, such as `1 3 5 thru 9 = 2 label`.
fn rule_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_remark = |line: &Line<'_>| {
        line.text.trim_start().strip_prefix('#').is_some_and(|rest| !rest.trim_start().starts_with('='))
    };
    filled_lines(text)
        .filter(move |line| !is_remark(line))
        .take_while(|line| !line.text.trim().eq_ignore_ascii_case("end"))
}

/// A rule's classes and its number.
fn rule(line: Line<'_>) -> Option<(&str, f64)> {
    let (classes, result) = line.text.split_once('=').filter(|(classes, _)| !classes.contains([',', ';']))?;
    let result = result.split_whitespace().next()?;
    Some((classes.trim(), if is_missing(result) { f64::NAN } else { parse_number(result)? }))
}

fn are_rules(text: &str) -> bool {
    rule_lines(text).next().and_then(rule).is_some()
}

/// As in GRASS, a later rule wins over an earlier one.
fn read_rules(text: &str) -> Result<Classes> {
    let mut table = Classes::default();
    for line in rule_lines(text) {
        let malformed = || line.error("a rule is written as in: 1 3 5 thru 9 = 2");
        let (classes, number) = rule(line).ok_or_else(malformed)?;
        if !classes.split_whitespace().next().is_some_and(is_number) {
            table.entries.push((classes.to_owned(), number));
            continue;
        }
        let mut words = classes.split_whitespace().peekable();
        while let Some(low) = words.next() {
            let high = if words.next_if(|word| word.eq_ignore_ascii_case("thru")).is_some() {
                words.next()
            } else {
                Some(low)
            };
            let ends = parse_number(low).zip(high.and_then(parse_number)).filter(|(low, high)| low <= high);
            let (low, high) = ends.filter(|_| table.entries.len() < MOST_ROWS).ok_or_else(malformed)?;
            table.entries.push((format!("{low}..{high}"), number));
        }
    }
    table.entries.reverse();
    Ok(table)
}
