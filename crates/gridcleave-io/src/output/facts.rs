//! The typed fields of a feature, or of a row of a table.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::jobs::Counts;
use crate::support::json::{Fields, Sink};

/// A field's value, which keeps its type where it is null.
#[derive(Clone, Debug)]
pub(super) enum Fact {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
}

macro_rules! facts_from {
    ($($type:ty => $variant:ident($value:ident => $convert:expr)),+ $(,)?) => {$(
        impl From<Option<$type>> for Fact {
            fn from(value: Option<$type>) -> Self {
                Self::$variant(value.and_then(|$value| $convert))
            }
        }

        impl From<$type> for Fact {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }
    )+};
}

facts_from! {
    usize => Integer(count => Some(count as i64)),
    u32 => Integer(count => Some(count.into())),
    f64 => Real(number => number.is_finite().then_some(number)),
    &str => Text(text => Some(text.to_owned())),
    String => Text(text => Some(text)),
}

/// Null shows as nothing.
impl fmt::Display for Fact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(Some(integer)) => integer.fmt(out),
            Self::Real(Some(real)) => real.fmt(out),
            Self::Text(Some(text)) => text.fmt(out),
            _ => Ok(()),
        }
    }
}

/// A feature's kind, and its other fields in order.
#[derive(Clone, Debug)]
pub(super) struct Facts {
    pub(super) kind: &'static str,
    pub(super) fields: Vec<(Cow<'static, str>, Fact)>,
}

/// Makes [`Facts`] of a kind, and of names and values.
macro_rules! facts {
    ($kind:expr $(, $name:literal: $value:expr)* $(,)?) => {
        $crate::output::facts::Facts { kind: $kind, fields: vec![$(($name.into(), $value.into())),*] }
    };
}
pub(super) use facts;

impl Facts {
    /// With one more field, unless it has one of that name.
    pub(super) fn with(mut self, name: &'static str, value: impl Into<Fact>) -> Self {
        if self.fields.iter().all(|(own, _)| own != name) {
            self.fields.push((name.into(), value.into()));
        }
        self
    }

    /// With one more field, if it has a value.
    pub(super) fn perhaps(self, name: &'static str, value: Option<impl Into<Fact>>) -> Self {
        value.into_iter().fold(self, |facts, value| facts.with(name, value))
    }

    /// With the numbers that a row of an answer has in its JSON.
    pub(super) fn and(mut self, row: &impl Fields) -> Self {
        row.fields(&mut self);
        self
    }

    /// A row for each zone and level; or with no zones, for each level.
    pub(super) fn of_counts<Row: Fields>(counts: &Counts<Row>) -> impl Iterator<Item = Self> {
        let zones = counts.zones.iter().flatten().flat_map(|zone| {
            let named = facts!("zones", "zone": zone.name.as_str());
            zone.levels.iter().flatten().map(move |row| named.clone().and(row).perhaps("zone_weight", zone.weight))
        });
        let levels = counts.levels().iter().filter(|_| counts.zones.is_none());
        zones.chain(levels.map(|row| facts!("levels").and(row)))
    }
}

impl Sink for Facts {
    fn field(&mut self, name: &str, value: impl Serialize) -> &mut Self {
        let value = serde_json::to_value(value).unwrap_or(Value::Null);
        let fact = value.as_i64().map_or_else(|| value.as_f64().into(), |integer| Fact::Integer(Some(integer)));
        self.fields.push((name.to_owned().into(), fact));
        self
    }
}
