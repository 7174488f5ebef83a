//! How movers step, and what a step costs.

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connectivity {
    /// The four sides.
    #[default]
    Four,
    /// Sides and diagonals, even between two blocked cells.
    Eight,
    /// A diagonal only where both cells beside it are open and of finite cost, on the unbreached map.
    /// For a cut or a melt this is the same as [`Four`](Self::Four).
    EightStrict,
    /// Hexagons, with odd rows half a cell to the right. A cell has six neighbours, each 1 away.
    Hex,
}

/// Which edges of the map are joined. A joined edge is no border, and has no outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// A flat map.
    #[default]
    None,
    /// The last column is joined to the first, as round a globe.
    X,
    /// The last row is joined to the first.
    Y,
    /// Both, as on a torus.
    Xy,
}

impl Wrap {
    /// Whether the last column is joined to the first.
    #[inline(always)]
    pub fn joins_columns(self) -> bool {
        matches!(self, Self::X | Self::Xy)
    }

    /// Whether the last row is joined to the first.
    #[inline(always)]
    pub fn joins_rows(self) -> bool {
        matches!(self, Self::Y | Self::Xy)
    }
}

/// What a step pays for each unit of its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Charge {
    /// The cost of the cell entered.
    #[default]
    Enter,
    /// The mean cost of the step's two cells, as in GRASS `r.cost`.
    Mean,
}

/// How long a step takes on foot, in seconds. It has level length *L* and rise *Δh*, both in metres, slope
/// *s* = *Δh*/*L*, and friction *f*, which is its cell cost under the [`Charge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Walk {
    /// Tobler's hiking function: *f* · 0.6 *L* · exp(3.5 · |*s* + 0.05|). With no costs, *f* is 1.
    Tobler,
    /// Naismith's rule as in GRASS `r.walk`: *f* · *L* + 0.72 *L* + *k* · *Δh*, where *k* is 6 for *s* ≥ 0, 1.9998 down
    /// to *s* = −0.2125, and −1.9998 below. With no costs, *f* is 0.
    Naismith,
}

/// Gives an enum of options its names: `Display` and `FromStr`.
macro_rules! named {
    ($option:ty, $what:literal: $($variant:ident = $name:literal),+) => {
        impl $option {
            /// Every name that it has as text.
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $option {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(match self { $(Self::$variant => $name,)+ })
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $option {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(match self { $(Self::$variant => $name,)+ })
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $option {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl std::str::FromStr for $option {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::Error::new(
                        $crate::ErrorKind::InvalidOption,
                        format!("{text:?} is not a {}; use one of {}", $what, Self::NAMES.join(", ")),
                    )),
                }
            }
        }
    };
}
pub(crate) use named;

/// As `[row, col]`.
#[cfg(feature = "serde")]
impl serde::Serialize for crate::Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        (self.row, self.col).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for crate::Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        <(usize, usize)>::deserialize(deserializer).map(Self::from)
    }
}

named!(Connectivity, "connectivity": Four = "4", Eight = "8", EightStrict = "8-strict", Hex = "hex");
named!(Wrap, "wrap": None = "none", X = "x", Y = "y", Xy = "xy");
named!(Walk, "walk": Tobler = "tobler", Naismith = "naismith");
named!(Charge, "charge": Enter = "enter", Mean = "mean");
