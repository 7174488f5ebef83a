//! The fields of a line, split by blanks, commas, semicolons or tabs.

/// The fields of a line, without their quotes and blanks. Empty fields at its end are dropped.
#[derive(Clone, Debug)]
pub(crate) struct Fields<'a> {
    rest: Option<&'a str>,
    separator: u8,
}

impl<'a> Fields<'a> {
    pub(crate) fn of(line: &'a str) -> Self {
        let line = line.trim_end_matches([' ', '\t', ',', ';']).trim_start_matches(' ');
        let outside_quotes = |wanted: char| line.split('"').step_by(2).any(|part| part.contains(wanted));
        let comma_ends_field = || line.contains(",\t") || line.contains(", ") || line.contains("\t,");
        let separator = if outside_quotes(';') {
            b';'
        } else if !outside_quotes(',') {
            if line.trim_start().contains("\t\t") { b'\t' } else { b' ' }
        } else if line.trim_start().contains('\t') && !comma_ends_field() {
            b'\t'
        } else {
            b','
        };
        Self { rest: Some(line), separator }
    }

    /// The text of the fields that are still to come.
    pub(crate) fn rest(&self) -> &'a str {
        self.rest.unwrap_or_default()
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let separator = self.separator;
        let rest = self.rest?.trim_start_matches(|letter| letter == ' ' || (letter == '\t' && separator != b'\t'));
        let quoted = rest.strip_prefix('"').and_then(|inner| inner.find('"')).map_or(0, |length| length + 2);
        let ends = |byte: u8| byte == separator || (separator == b' ' && byte == b'\t');
        let end = rest.bytes().skip(quoted).position(ends).map(|length| quoted + length);
        self.rest = end.map(|end| &rest[end + 1..]);
        let field = rest[..end.unwrap_or(rest.len())].trim_end_matches([' ', '\t']);
        Some(field.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).map_or(field, str::trim))
    }
}

/// A number as a program or a spreadsheet writes it: with a decimal point or comma, `inf`, or NaN by a usual name.
pub(crate) fn parse_number(field: &str) -> Option<f64> {
    fast_float2::parse(field).ok().or_else(|| match field {
        "NA" | "N/A" | "#N/A" => Some(f64::NAN),
        "∞" => Some(f64::INFINITY),
        _ if field.contains([',', '−']) => fast_float2::parse(field.replace(',', ".").replace('−', "-")).ok(),
        _ => None,
    })
}
