//! The text of errors and warnings, which refers to options by type so that each front can spell them its own way.

use std::fmt;

use super::flag::{Flag, Mention, Wording};
use super::text::printable_line;

/// Text with typed references to options. It holds no control code but line ends. Shown plainly, it has the command's
/// flags.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Option(Mention),
}

/// Joins texts, [`Flag`]s and messages: `message![Flag::Sea, " goes only with ", Flag::Rule.with("flood")]`.
macro_rules! message {
    ($($piece:expr),+ $(,)?) => { $crate::support::Message::default()$(.and($piece))+ };
}
pub(crate) use message;

impl Message {
    pub(crate) fn and(mut self, more: impl Into<Message>) -> Self {
        self.0.append(&mut more.into().0);
        self
    }

    /// The same message, after the name of the file or option that it is about.
    pub(crate) fn within(self, place: impl Into<Message>) -> Self {
        message![place, ": ", self]
    }

    pub(crate) fn worded(&self, wording: Wording) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Option(mention) => wording.spell(mention),
        };
        self.0.iter().map(spell).collect()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self(vec![Piece::Text(Vec::from_iter(text.split('\n').map(printable_line)).join("\n"))])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<fmt::Arguments<'_>> for Message {
    fn from(text: fmt::Arguments<'_>) -> Self {
        text.to_string().into()
    }
}

/// A file's name, on one line.
impl From<&std::path::Path> for Message {
    fn from(path: &std::path::Path) -> Self {
        printable_line(&path.to_string_lossy()).into()
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        Self(vec![Piece::Option(mention)])
    }
}

impl From<Flag> for Message {
    fn from(flag: Flag) -> Self {
        Mention::from(flag).into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.worded(Wording::Command))
    }
}

/// What a user should know, each thing once. As a slice, it is the texts with the command's flags.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warnings {
    messages: Vec<Message>,
    texts: Vec<String>,
}

impl Warnings {
    pub(crate) fn push(&mut self, warning: impl Into<Message>) {
        let warning = warning.into();
        if !self.messages.contains(&warning) {
            self.texts.push(warning.to_string());
            self.messages.push(warning);
        }
    }

    pub(crate) fn append(&mut self, more: Warnings) {
        self.extend(more.messages);
    }

    /// The same warnings, each after the name of the file or option that it is about.
    #[cfg(feature = "files")]
    pub(crate) fn within(self, place: impl Into<Message>) -> Self {
        let (place, mut placed) = (place.into(), Self::default());
        placed.extend(self.messages.into_iter().map(|message| message.within(place.clone())));
        placed
    }

    /// Those that are not among the others.
    #[must_use]
    pub fn beyond(&self, others: &Self) -> Self {
        let mut rest = Self::default();
        rest.extend(self.messages.iter().filter(|message| !others.messages.contains(message)).cloned());
        rest
    }

    /// The texts, with options as that front spells them.
    pub fn worded(&self, wording: Wording) -> Vec<String> {
        self.messages.iter().map(|message| message.worded(wording)).collect()
    }
}

impl<T: Into<Message>> Extend<T> for Warnings {
    fn extend<I: IntoIterator<Item = T>>(&mut self, warnings: I) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }
}

impl std::ops::Deref for Warnings {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.texts
    }
}
