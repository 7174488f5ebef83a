//! Angles in degrees, minutes and seconds.

use crate::support::text::parse_number;

/// Reads `36°08'40.5"N`, `+36 08 40.5`, `36:08:40.5`, `N36 08.675`, `36d08m40s` or `15.2 E`.
/// `hemispheres` are the letters that it may have.
pub(in crate::formats) fn degrees<const N: usize>(text: &str, hemispheres: [char; N]) -> Option<f64> {
    let is_hemisphere = |letter: char| hemispheres.contains(&letter.to_ascii_uppercase());
    // In "36d08m40s" the last letter is the seconds.
    let ends_in_seconds = text.ends_with('s') && text.contains('m') && !text.contains("ss");
    let (first, last) = (text.chars().next()?, text.chars().next_back()?);
    let (mark, rest) = match first {
        _ if is_hemisphere(first) || matches!(first, '+' | '-' | '−') => (first, &text[first.len_utf8()..]),
        _ if is_hemisphere(last) && !ends_in_seconds => (last, &text[..text.len() - 1]),
        _ => ('+', text),
    };
    let is_gap =
        |letter: char| " °º˚d:'′’´\"″”".contains(letter) || (matches!(letter, 'm' | 's') && text.contains('m'));
    let number = |part: &str| parse_number(part).filter(|_| part.chars().all(|letter| "0123456789.,".contains(letter)));
    let parts: Vec<f64> =
        rest.split(is_gap).filter(|part| !part.is_empty()).take(4).map(number).collect::<Option<_>>()?;
    let size = match parts[..] {
        [degrees] => degrees,
        [degrees, minutes @ ..60.0] if degrees.fract() == 0.0 => degrees + minutes / 60.0,
        [degrees, minutes @ ..60.0, seconds @ ..=60.0] if degrees.fract() + minutes.fract() == 0.0 => {
            degrees + minutes / 60.0 + seconds / 3600.0
        }
        _ => return None,
    };
    (size <= 360.0).then_some(if "-−SWsw".contains(mark) { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::degrees;

    #[test]
    fn every_spelling_gives_the_same_angle() {
        for text in ["36°07'30\"N", "+36 07 30.0", "36:07:30", "N36 07.5", "36d07m30s", "36,125 n", "36° 7′ 30″ N"]
        {
            assert_eq!(degrees(text, ['N', 'S']), Some(36.125), "{text}");
        }
        for text in ["-0 30", "0°30'S", "S 0.5", "0d30m0sS", "0 30 0s", "−0:30"] {
            assert_eq!(degrees(text, ['N', 'S']), Some(-0.5), "{text}");
        }
        for text in ["36 E", "36 61", "36.5 30", "-36 S", "1 2 3 4", "N", "north", "1e2"] {
            assert_eq!(degrees(text, ['N', 'S']), None, "{text}");
        }
    }
}
