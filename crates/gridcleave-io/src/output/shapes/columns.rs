//! Point features as columns. A flood has so many necks that reading them from GeoJSON takes far longer than the melt.

use std::borrow::Cow;

use crate::geo::Point;
use crate::output::facts::{Fact, Facts};

/// The points among an answer's features.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Points {
    /// The place of each among all features.
    pub places: Vec<i64>,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// Each field by its name. It may stop short of the last points, which lack it.
    pub columns: Vec<(Cow<'static, str>, Column)>,
    features: i64,
}

/// A field of every point, with NaN or `None` where one lacks it.
#[doc(hidden)]
#[derive(Debug)]
pub enum Column {
    Numbers(Vec<f64>),
    Texts(Vec<Option<Cow<'static, str>>>),
}

impl Points {
    /// Counts a feature of any kind.
    pub(super) fn count(&mut self) {
        self.features += 1;
    }

    pub(super) fn bytes(&self) -> usize {
        self.x.capacity() * size_of::<f64>() * (self.columns.len() + 8)
    }

    /// Adds the feature that was last counted.
    pub(super) fn push(&mut self, Facts { kind, fields }: Facts, point: Point) {
        self.set("kind".into(), None, Some(Some(kind.into())));
        for (name, fact) in fields {
            match fact {
                Fact::Integer(integer) => self.set(name, integer.map(|integer| integer as f64), None),
                Fact::Real(real) => self.set(name, real, None),
                Fact::Text(text) => self.set(name, None, Some(text.map(Cow::from))),
            }
        }
        self.places.push(self.features - 1);
        self.x.push(point.x);
        self.y.push(point.y);
    }

    fn set(&mut self, name: Cow<'static, str>, number: Option<f64>, text: Option<Option<Cow<'static, str>>>) {
        let place = self.columns.iter().position(|(own, _)| *own == name).unwrap_or_else(|| {
            self.columns
                .push((name, if text.is_some() { Column::Texts(Vec::new()) } else { Column::Numbers(Vec::new()) }));
            self.columns.len() - 1
        });
        match &mut self.columns[place].1 {
            Column::Numbers(numbers) => {
                numbers.resize(self.x.len(), f64::NAN);
                numbers.push(number.unwrap_or(f64::NAN));
            }
            Column::Texts(texts) => {
                texts.resize(self.x.len(), None);
                texts.push(text.flatten());
            }
        }
    }
}
