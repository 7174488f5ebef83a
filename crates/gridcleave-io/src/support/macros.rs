//! What the option types have in common.

/// A builder with this value set, if there is one.
pub(crate) fn given<Builder, T>(builder: Builder, value: Option<T>, set: fn(Builder, T) -> Builder) -> Builder {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// Builder methods for `Option` fields. Each takes a value, or an `Option` where `None` means the default.
macro_rules! optional_setters {
    ($($(#[$doc:meta])* $name:ident: $value:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, $name: impl Into<Option<$value>>) -> Self {
            Self { $name: $name.into(), ..self }
        }
    )*};
}

/// Builder methods for plain fields.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $value:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, $name: $value) -> Self {
            Self { $name, ..self }
        }
    )*};
}

/// Builder methods that add to an [`Area`](crate::Area).
macro_rules! area_setters {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, cells: impl Into<Area>) -> Self {
            Self { $name: self.$name.and(cells), ..self }
        }
    )*};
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

/// Gives a type its public getters of the [`Warnings`](super::Warnings) in a field.
macro_rules! warning_methods {
    ($(#[$doc:meta])* $($field:ident).+) => {
        $(#[$doc])*
        pub fn warnings(&self) -> &[String] {
            &self.$($field).+
        }

        /// The warnings, with options as that front spells them.
        pub fn worded_warnings(&self, wording: $crate::support::Wording) -> Vec<String> {
            self.$($field).+.worded(wording)
        }
    };
}

pub(crate) use {area_setters, named, optional_setters, setters, warning_methods};
