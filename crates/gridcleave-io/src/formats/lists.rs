//! Grids that are written as nested lists, as in JSON, Python, C or MATLAB. They become plain lines for the readers.

use super::Budget;
use crate::support::text::{lines, parse_number, quoted};
use crate::support::{Error, Result};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
/// How far into the text a list may start, after a name or a comment.
const LONGEST_LEAD: usize = 200;

/// A row on each line, and where it can be, on the line where the list has it.
pub(super) enum Unnested {
    Numbers(String),
    /// The list holds symbols or whole rows in quotes.
    Strings(String),
}

/// The rows of the list, if the text is one.
pub(super) fn unnest(text: &str, budget: Budget<'_>) -> Result<Option<Unnested>> {
    let Some(list) = find(text) else { return Ok(None) };
    budget.check(text.len() as u64)?;
    let is_word = |token: &str| unquoted(token).is_some_and(|inner| parse_number(inner).is_none());
    let is_flat = !list[1..].trim_start().starts_with(OPENERS);
    let are_strings = list.contains(['"', '\'']) && (is_flat || tokens(list).any(is_word));
    let mut rows = Lines { text, are_strings, ..Lines::default() };
    tokens(list).try_for_each(|token| rows.take(token))?;
    if rows.depth > 0 {
        return Err(rows.error(&list[list.len()..], "the list is not closed; it may be cut off"));
    }
    Ok(Some(if are_strings { Unnested::Strings(rows.lines) } else { Unnested::Numbers(rows.lines) }))
}

/// The list, from its first bracket to its last, without a name before it or a type after it.
fn find(text: &str) -> Option<&str> {
    let lead = text.char_indices().take(LONGEST_LEAD).filter(|(_, letter)| OPENERS.contains(letter));
    let start = lead.map(|(start, _)| start).find(|&start| opens(&text[..start], &text[start..]))?;
    let kind = OPENERS.iter().position(|&opener| text[start..].starts_with(opener))?;
    let count = |bracket: char| text.bytes().skip(start).filter(|&byte| char::from(byte) == bracket).count();
    if count(OPENERS[kind]) > count(CLOSERS[kind]) {
        return Some(text[start..].trim_end()).filter(|list| list.contains(','));
    }
    let end = start + text[start..].rfind(CLOSERS[kind])? + 1;
    let ends_text = text[end..].lines().skip(1).all(|line| !line.contains(char::is_alphanumeric));
    Some(&text[start..end]).filter(|list| ends_text && list.contains([',', ' ']))
}

/// Whether `list` is the start of a grid, with this `lead` before it.
fn opens(lead: &str, list: &str) -> bool {
    let inner = list.trim_start_matches(|letter: char| OPENERS.contains(&letter) || letter.is_whitespace());
    let mut first_tokens = tokens(inner).filter(|&token| token != "\n");
    let [item, next, third] = std::array::from_fn(|_| first_tokens.next().unwrap_or_default());
    let (is_nested, is_string) = (list[1..].trim_start().starts_with(OPENERS), unquoted(item).is_some());
    let is_key = next.starts_with(':');
    // R prints "[1,]" before a row, and "[1]" before a vector.
    let is_label = !is_nested && (next == "]" || (next, third) == (",", "]"));
    let last_line = lead.rsplit('\n').next().unwrap_or_default().trim();
    let is_named = lead.trim_end().ends_with(['=', ':', '(']) && (is_nested || is_string || last_line.ends_with('='));
    let is_alone = lead.lines().all(|line| {
        line.trim().is_empty() || ["```", "# ", "//"].iter().any(|mark| line.starts_with(mark) && line != last_line)
    });
    let follows_rows = lead.lines().any(|line| line.trim_start().starts_with(|letter: char| letter.is_ascii_digit()));
    (is_string || number(item).is_some()) && !is_key && !is_label && (is_named || is_alone) && !follows_rows
}

/// Brackets, semicolons, line ends, strings with their quotes, and words. Comments are left out.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    let is_mark = |letter: char| OPENERS.contains(&letter) || CLOSERS.contains(&letter) || matches!(letter, ';' | '\n');
    let is_gap = |letter: char| matches!(letter, ' ' | '\t' | '\r');
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        if rest.starts_with("//") || rest.starts_with("# ") {
            rest = &rest[rest.find('\n')?..];
        }
        let length = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].find([quote, '\n']).map_or(rest.len(), |length| length + 2),
            mark if is_mark(mark) || mark == ',' => 1,
            _ => rest.find(|letter| is_mark(letter) || is_gap(letter) || letter == ',').unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

fn unquoted(token: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| token.strip_prefix(quote)?.strip_suffix(quote))
}

/// An item as the reader of numbers takes it.
fn number(item: &str) -> Option<&str> {
    match item {
        "true" | "True" => Some("1"),
        "false" | "False" => Some("0"),
        "null" | "None" | "np.nan" => Some("nan"),
        "np.inf" => Some("inf"),
        _ => (!item.contains(',') && parse_number(item).is_some()).then_some(item),
    }
}

/// Writes out the rows as their tokens come.
#[derive(Default)]
struct Lines<'a> {
    text: &'a str,
    are_strings: bool,
    lines: String,
    /// The line ends that were passed in the text, from the list's start on, and those that were written.
    passed: Option<usize>,
    written: usize,
    depth: usize,
    /// The depth at which the items stand.
    item_depth: Option<usize>,
    /// The items of the row so far.
    items: usize,
    previous: &'a str,
}

impl<'a> Lines<'a> {
    fn take(&mut self, token: &'a str) -> Result<()> {
        let passed = self.passed.unwrap_or_else(|| self.before(token).matches('\n').count());
        self.passed = Some(passed + usize::from(token == "\n"));
        let is_first = self.previous.starts_with(OPENERS);
        match token {
            "," if is_first || self.previous == "," => {
                return Err(self.error(token, "an item is missing; write null for nodata"));
            }
            "," => {}
            // Without inner brackets, each line is a row.
            "\n" if self.depth == 1 => self.end_row(),
            "\n" => {}
            ";" => self.end_row(),
            _ if token.starts_with(OPENERS) => self.depth += 1,
            _ if token.starts_with(CLOSERS) && (is_first || self.depth == 0) => {
                return Err(self.error(token, "this bracket closes no row"));
            }
            _ if token.starts_with(CLOSERS) => {
                self.depth -= 1;
                self.end_row();
            }
            _ => self.add(token, passed)?,
        }
        if token != "\n" {
            self.previous = token;
        }
        Ok(())
    }

    fn add(&mut self, token: &'a str, line: usize) -> Result<()> {
        if token == "..." {
            return Err(self.error(token, "cells were left out when the list was printed; save the whole array"));
        }
        if !(1..=2).contains(&self.depth) || *self.item_depth.get_or_insert(self.depth) != self.depth {
            return Err(self.error(token, "a map is a list of rows, each of them a list of cells"));
        }
        let inner = unquoted(token).unwrap_or(token);
        let is_row = self.are_strings && self.depth == 1 && unquoted(token).is_some();
        let item =
            if self.are_strings { Some(inner).filter(|_| is_row || inner.chars().count() == 1) } else { number(inner) };
        let wanted = if self.are_strings { "one symbol" } else { "a number" };
        let item = item.ok_or_else(|| self.error(token, &format!("{} is not {wanted}", quoted(inner))))?;
        if self.items == 0 {
            self.lines.extend(std::iter::repeat_n('\n', line.saturating_sub(self.written)));
            self.written = self.written.max(line);
        } else if !self.are_strings {
            self.lines.push(',');
        }
        self.lines.push_str(item);
        self.items += 1;
        if is_row {
            self.end_row();
        }
        Ok(())
    }

    fn end_row(&mut self) {
        if std::mem::take(&mut self.items) > 0 {
            self.lines.push('\n');
            self.written += 1;
        }
    }

    fn before(&self, token: &str) -> &'a str {
        &self.text[..token.as_ptr().addr() - self.text.as_ptr().addr()]
    }

    fn error(&self, token: &str, fault: &str) -> Error {
        let line = lines(self.text).nth(self.before(token).matches('\n').count());
        line.map_or_else(|| Error::new(fault), |line| line.error_at(token, fault))
    }
}
