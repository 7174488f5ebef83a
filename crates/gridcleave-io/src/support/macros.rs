//! What the option types have in common.

/// A builder with this value set, if there is one.
pub(crate) fn given<Builder, T>(builder: Builder, value: Option<T>, set: fn(Builder, T) -> Builder) -> Builder {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// Gives an enum its names: `Display` and `FromStr`.
macro_rules! named {
    ($option:ty, $what:literal: $($variant:ident = $name:literal $(| $spelling:literal)*),+ $(,)?) => {
        impl $option {
            /// Every name that it has as text.
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $option {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(match self { $(Self::$variant => $name,)+ })
            }
        }

        impl std::str::FromStr for $option {
            type Err = $crate::support::Error;

            fn from_str(text: &str) -> $crate::support::Result<Self> {
                match text {
                    $($name $(| $spelling)* => Ok(Self::$variant),)+
                    _ => Err($crate::support::Error::new(format!(
                        "{text:?} is not a {}; use one of {}", $what, Self::NAMES.join(", ")
                    ))),
                }
            }
        }
    };
}

pub(crate) use named;
