//! Formulas, from their text to steps on a stack. They are data: nothing in one can run a program or loop.

use crate::support::text::{Line, quoted};
use crate::support::{Error, Message, Result};

/// The most bytes of a formula, with its tables.
const LONGEST: usize = 1 << 16;
/// The most levels of brackets, signs and powers.
const DEEPEST: usize = 64;
/// The most different names and lookups, each of which holds a row while the formula runs.
const MOST_INPUTS: usize = 64;

const FUNCTIONS: [(&str, Step); 6] = [
    ("min", Step::Binary(Binary::Min)),
    ("max", Step::Binary(Binary::Max)),
    ("abs", Step::Unary(Unary::Abs)),
    ("sqrt", Step::Unary(Unary::Sqrt)),
    ("exp", Step::Unary(Unary::Exp)),
    ("log", Step::Unary(Unary::Log)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Abs,
    Sqrt,
    Exp,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Number(f64),
    /// By its place among the formula's inputs.
    Input(usize),
    Unary(Unary),
    Binary(Binary),
}

/// `NAME` or `NAME[TABLE]`.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub(super) name: String,
    pub(super) table: Option<String>,
    /// Where it first stands in the text.
    offset: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Formula {
    text: String,
    /// In postfix order.
    pub(super) steps: Vec<Step>,
    pub(super) inputs: Vec<Mention>,
}

impl Formula {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.len() > LONGEST {
            return Err(Error::new(format!("a formula has at most {LONGEST} bytes; put its tables in files")));
        }
        let formula = Self { text: text.into(), steps: Vec::new(), inputs: Vec::new() };
        let mut parser = Parser { formula, rest: text, depth: 0 };
        parser.sum()?;
        match parser.rest.trim_start().chars().next() {
            None => Ok(parser.formula),
            Some(')') => Err(parser.error("this bracket closes nothing")),
            Some(',') => Err(parser.error("a comma stands only in min( ) and max( ); decimals take a point")),
            Some('=' | '<' | '>' | '!') => Err(parser.error("a condition goes after \"in\", as in '5 in value>2'")),
            Some(_) => Err(parser.error("one of + - * / ^ must come here")),
        }
    }

    pub(super) fn number(number: f64) -> Self {
        Self { text: String::new(), steps: vec![Step::Number(number)], inputs: Vec::new() }
    }

    /// An error with a mark under this input.
    pub(super) fn error_at(&self, input: &Mention, message: impl Into<Message>) -> Error {
        self.error(input.offset, message)
    }

    fn error(&self, offset: usize, message: impl Into<Message>) -> Error {
        Line { number: 1, text: &self.text }.error_at(&self.text[offset..], message)
    }
}

/// The name that a text starts with, and the rest.
pub(in crate::map) fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
    text.split_at(if text.starts_with(char::is_numeric) { 0 } else { end })
}

/// Whether formulas give this word a meaning of their own.
pub(super) fn is_reserved(word: &str) -> bool {
    ["value", "values", "unit", "slope", "previous", "inf", "in"].contains(&word) || function(word).is_some()
}

fn function(name: &str) -> Option<Step> {
    FUNCTIONS.iter().find(|(known, _)| *known == name).map(|&(_, step)| step)
}

/// Recursive descent. A power binds tighter than a sign, and groups to the right.
struct Parser<'a> {
    formula: Formula,
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn offset(&self) -> usize {
        self.formula.text.len() - self.rest.trim_start().len()
    }

    fn error(&self, message: impl Into<Message>) -> Error {
        self.formula.error(self.offset(), message)
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Result<()> {
        self.chain(Self::product, [("+", Binary::Add), ("-", Binary::Subtract)])
    }

    fn product(&mut self) -> Result<()> {
        self.chain(Self::signed, [("*", Binary::Multiply), ("/", Binary::Divide)])
    }

    fn chain(&mut self, operand: fn(&mut Self) -> Result<()>, signs: [(&str, Binary); 2]) -> Result<()> {
        operand(self)?;
        while let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.take(sign)) {
            operand(self)?;
            self.formula.steps.push(Step::Binary(operator));
        }
        Ok(())
    }

    fn signed(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(
                self.error(format!("a formula nests at most {DEEPEST} deep; split it into rules with previous"))
            );
        }
        if self.take("-") {
            self.signed()?;
            self.formula.steps.push(Step::Unary(Unary::Negate));
        } else if self.take("+") {
            self.signed()?;
        } else {
            self.atom()?;
            if self.take("^") || self.take("**") {
                self.signed()?;
                self.formula.steps.push(Step::Binary(Binary::Power));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn atom(&mut self) -> Result<()> {
        if self.take("(") {
            self.sum()?;
            return self.close();
        }
        let (text, offset) = (self.rest.trim_start(), self.offset());
        let (name, rest) = split_name(text);
        if name.is_empty() || name == "inf" {
            let Ok((number, length)) = fast_float2::parse_partial(text) else {
                return Err(self.error("a number, a name or ( must come here"));
            };
            self.rest = &text[length..];
            self.formula.steps.push(Step::Number(number));
            return Ok(());
        }
        self.rest = rest;
        if self.take("(") {
            let cure = format!("{} is no function; there are min, max, abs, sqrt, exp and log", quoted(name));
            return self.arguments(function(name).ok_or_else(|| self.formula.error(offset, cure))?);
        }
        let table = if self.take("[") { Some(self.table()?) } else { None };
        self.mention(Mention { name: if name == "values" { "value" } else { name }.into(), table, offset })
    }

    fn arguments(&mut self, function: Step) -> Result<()> {
        self.sum()?;
        if let Step::Binary(_) = function {
            if !self.take(",") {
                return Err(self.error("min and max take two values or more, with commas between them"));
            }
            self.sum()?;
            while self.take(",") {
                self.formula.steps.push(function);
                self.sum()?;
            }
        }
        self.formula.steps.push(function);
        self.close()
    }

    fn close(&mut self) -> Result<()> {
        if self.take(")") { Ok(()) } else { Err(self.error("a ) must come here")) }
    }

    fn table(&mut self) -> Result<String> {
        let (table, rest) = self.rest.split_once(']').ok_or_else(|| self.error("this table has no ] to end it"))?;
        self.rest = rest;
        Ok(table.into())
    }

    fn mention(&mut self, mention: Mention) -> Result<()> {
        let inputs = &mut self.formula.inputs;
        let known = inputs.iter().position(|known| known.name == mention.name && known.table == mention.table);
        if known.is_none() && inputs.len() == MOST_INPUTS {
            let limit = format!("a formula has at most {MOST_INPUTS} names; split it into rules with previous");
            return Err(self.formula.error_at(&mention, limit));
        }
        self.formula.steps.push(Step::Input(known.unwrap_or(inputs.len())));
        inputs.extend(known.is_none().then_some(mention));
        Ok(())
    }
}
