//! The syntax of well-known text (WKT), which all its versions share: `KEYWORD["text",1.5,CHILD[...]]`.

use std::fmt;

const DEEPEST: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Node<'a> {
    keyword: &'a str,
    /// Numbers, bare words, and texts with their quotes.
    values: Vec<&'a str>,
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// The first node of a text. ESRI puts a vertical CRS after it.
    pub(super) fn parse(mut text: &'a str) -> Option<Self> {
        let keyword = token(&mut text)?;
        Self::body(keyword, &mut text, 0).filter(|_| text.trim().is_empty() || text.trim_start().starts_with(','))
    }

    fn body(keyword: &'a str, rest: &mut &'a str, depth: usize) -> Option<Self> {
        *rest = rest.strip_prefix(['[', '(']).filter(|_| depth < DEEPEST)?;
        let mut node = Self { keyword, values: Vec::new(), children: Vec::new() };
        loop {
            let word = token(rest)?;
            if rest.starts_with(['[', '(']) {
                node.children.push(Self::body(word, rest, depth + 1)?);
            } else {
                node.values.push(word);
            }
            let (mark, after) = rest.trim_start().split_at_checked(1)?;
            *rest = after;
            match mark {
                "," => {}
                "]" | ")" => return Some(node),
                _ => return None,
            }
        }
    }

    pub(super) fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.keyword.eq_ignore_ascii_case(keyword))
    }

    pub(super) fn children(&self) -> &[Self] {
        &self.children
    }

    pub(super) fn all(&self, keywords: &[&str]) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(keywords))
    }

    pub(super) fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// A value without its quotes; empty if there is none.
    pub(super) fn text(&self, place: usize) -> &'a str {
        self.values.get(place).map_or("", |value| value.trim_matches('"'))
    }

    pub(super) fn number(&self, place: usize) -> Option<f64> {
        self.text(place).parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Its first value as [`plain`] spells it.
    pub(super) fn name(&self) -> String {
        plain(self.text(0))
    }

    /// Drops the nodes with these keywords, at any depth.
    pub(super) fn prune(&mut self, keywords: &[&str]) {
        self.children.retain(|child| !child.is(keywords));
        self.children.iter_mut().for_each(|child| child.prune(keywords));
    }
}

/// A name in lower case, letters and digits only, since writers differ in all the rest.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

fn token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (text, mut quoted) = (rest.trim_start(), false);
    let end = text.find(|letter: char| {
        quoted ^= letter == '"';
        !quoted && "[](),".contains(letter)
    })?;
    *rest = &text[end..];
    Some(text[..end].trim_end()).filter(|token| !token.is_empty())
}

/// On one line.
impl fmt::Display for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.values.iter().map(ToString::to_string).chain(self.children.iter().map(Self::to_string));
        write!(out, "{}[{}]", self.keyword, Vec::from_iter(items).join(","))
    }
}
