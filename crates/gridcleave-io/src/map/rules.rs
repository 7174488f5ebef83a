//! The rules that an answer used.

use std::fmt;

use crate::support::json::{Fields, Json, List, Number, json_methods};
use crate::support::text::printable_line;

/// The rules that an answer used, under their flags' names with `_` for `-`. As text, it is a line for a person.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules(Vec<(&'static str, Setting)>);

#[derive(Clone, Debug, PartialEq)]
enum Setting {
    Number(f64),
    Text(String),
    List(Vec<String>),
    On,
}

impl Rules {
    pub(crate) fn number(mut self, name: &'static str, number: impl Into<Option<f64>>) -> Self {
        self.0.extend(number.into().map(|number| (name, Setting::Number(number))));
        self
    }

    pub(crate) fn text(mut self, name: &'static str, text: impl fmt::Display) -> Self {
        self.0.push((name, Setting::Text(text.to_string())));
        self
    }

    pub(crate) fn optional(self, name: &'static str, text: Option<impl fmt::Display>) -> Self {
        match text {
            Some(text) => self.text(name, text),
            None => self,
        }
    }

    /// Adds a switch, if it is on.
    pub(crate) fn flag(mut self, name: &'static str, is_on: bool) -> Self {
        self.0.extend(is_on.then_some((name, Setting::On)));
        self
    }

    /// Adds a list, unless it is empty.
    pub(crate) fn list(mut self, name: &'static str, items: Vec<String>) -> Self {
        if !items.is_empty() {
            self.0.push((name, Setting::List(items)));
        }
        self
    }

    pub(crate) fn and(mut self, more: &Rules) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }
}

impl Fields for Rules {
    fn fields(&self, json: &mut Json<'_>) {
        for (name, setting) in &self.0 {
            match setting {
                Setting::Number(number) => json.field(name, *number),
                Setting::Text(text) => json.field(name, text.as_str()),
                Setting::On => json.field(name, true),
                Setting::List(items) => json.field(name, List(items.iter().map(String::as_str))),
            };
        }
    }
}

json_methods!(Rules);

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (name, setting)) in self.0.iter().enumerate() {
            let gap = if *setting == Setting::On { "" } else { " " };
            write!(out, "{}{}{gap}", if place == 0 { "" } else { ", " }, name.replace('_', "-"))?;
            match setting {
                Setting::Number(number) if *number == std::f64::consts::SQRT_2 => out.write_str("√2"),
                Setting::Number(number) => Number(*number).fmt(out),
                Setting::Text(text) => out.write_str(&printable_line(text)),
                Setting::On => Ok(()),
                Setting::List(items) => out.write_str(&printable_line(&items.join(" and "))),
            }?;
        }
        Ok(())
    }
}
