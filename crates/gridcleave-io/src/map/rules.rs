//! The rules that an answer used.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::support::json::{Fields, Number, Sink, json_methods};
use crate::support::text::printable_line;

/// The rules that an answer used, under their flags' names with `_` for `-`. As text, it is a line for a person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules(Vec<(Cow<'static, str>, Setting)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Setting {
    Switch(bool),
    Number(f64),
    /// Every answer has a copy of its grid's.
    Text(Arc<str>),
    List(Vec<String>),
}

impl Rules {
    fn with(mut self, name: &'static str, setting: Option<Setting>) -> Self {
        self.0.extend(setting.map(|setting| (name.into(), setting)));
        self
    }

    pub(crate) fn number(self, name: &'static str, number: impl Into<Option<f64>>) -> Self {
        self.with(name, number.into().map(Setting::Number))
    }

    pub(crate) fn text(self, name: &'static str, text: impl fmt::Display) -> Self {
        self.optional(name, Some(text))
    }

    pub(crate) fn optional(self, name: &'static str, text: Option<impl fmt::Display>) -> Self {
        self.with(name, text.map(|text| Setting::Text(text.to_string().into())))
    }

    /// Adds a switch, if it is on.
    pub(crate) fn flag(self, name: &'static str, is_on: bool) -> Self {
        self.with(name, is_on.then_some(Setting::Switch(true)))
    }

    /// Adds a list, unless it is empty.
    pub(crate) fn list(self, name: &'static str, items: Vec<String>) -> Self {
        self.with(name, (!items.is_empty()).then_some(Setting::List(items)))
    }

    #[cfg(feature = "files")]
    pub(crate) fn number_of(&self, name: &str) -> Option<f64> {
        if let (_, Setting::Number(number)) = self.0.iter().find(|(own, _)| own == name)? {
            Some(*number)
        } else {
            None
        }
    }

    pub(crate) fn and(mut self, more: &Rules) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }
}

impl Fields for Rules {
    fn fields(&self, sink: &mut impl Sink) {
        for (name, setting) in &self.0 {
            sink.field(name, setting);
        }
    }
}

json_methods!(Rules);

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (name, setting)) in self.0.iter().enumerate() {
            let gap = if matches!(setting, Setting::Switch(_)) { "" } else { " " };
            write!(out, "{}{}{gap}", if place == 0 { "" } else { ", " }, name.replace('_', "-"))?;
            match setting {
                Setting::Number(number) if *number == std::f64::consts::SQRT_2 => out.write_str("√2"),
                Setting::Number(number) => Number(*number).fmt(out),
                Setting::Text(text) => out.write_str(&printable_line(text)),
                Setting::Switch(_) => Ok(()),
                Setting::List(items) => out.write_str(&printable_line(&items.join(" and "))),
            }?;
        }
        Ok(())
    }
}
