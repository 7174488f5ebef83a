//! Messages in each front end's own terms.
//!
//! Errors and warnings name an option by its flag: bare (--from), or in backticks with a value (`--walls value=1`).

/// How a message names an option.
///
/// ```
/// use gridcleave_io::Wording;
///
/// let message = "--from is walled in; try `--no-build exits+1` or `--breaches 2`";
/// assert_eq!(Wording::Python.apply(message), r#"source is walled in; try `no_build="exits+1"` or `breaches=2`"#);
/// assert_eq!(Wording::JavaScript.apply(message), r#"source is walled in; try `noBuild: "exits+1"` or `breaches: 2`"#);
/// assert_eq!(Wording::Python.apply("try `--solid 'value<0'`"), r#"try `solid="value<0"`"#);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wording {
    /// As a keyword: `source`, `no_build`.
    Python,
    /// As a property: `source`, `noBuild`.
    JavaScript,
}

impl Wording {
    /// Rewords the text of an error or a warning.
    pub fn apply(self, message: &str) -> String {
        let (mut worded, mut rest) = (String::new(), message);
        while let Some(place) = rest.find("--") {
            worded.push_str(&rest[..place]);
            rest = &rest[place + 2..];
            let length = rest.bytes().take_while(|byte| byte.is_ascii_lowercase() || *byte == b'-').count();
            let starts_word = worded.is_empty() || worded.ends_with([' ', '`', '(', '\n']);
            let Some(keyword) = self.keyword(&rest[..length]).filter(|_| starts_word) else {
                worded.push_str("--");
                continue;
            };
            let quoted = worded.ends_with('`');
            worded.push_str(keyword);
            rest = &rest[length..];
            if let Some((value, _)) = rest.strip_prefix(' ').filter(|_| quoted).and_then(|rest| rest.split_once('`')) {
                let quote = if value.parse::<f64>().is_ok() { "" } else { "\"" };
                // Single quotes are the shell's.
                worded.extend([if self == Self::Python { "=" } else { ": " }, quote, value.trim_matches('\''), quote]);
                rest = &rest[value.len() + 1..];
            }
        }
        worded + rest
    }

    fn keyword(self, flag: &str) -> Option<&str> {
        let either = |python, javascript| Some(if self == Self::Python { python } else { javascript });
        match flag {
            "from" => Some("source"),
            "to" => Some("target"),
            "no-build" => either("no_build", "noBuild"),
            "min-size" => either("min_size", "minSize"),
            "max-memory" => either("max_memory", "maxMemory"),
            "walls" | "solid" | "costs" | "nodata" | "band" | "format" | "connectivity" | "diagonal" | "charge"
            | "units" | "breaches" | "tradeoff" | "field" | "queries" | "nearest" | "proof" | "chokepoints"
            | "rule" | "sea" | "start" | "at" | "out" => Some(flag),
            _ => None,
        }
    }
}
