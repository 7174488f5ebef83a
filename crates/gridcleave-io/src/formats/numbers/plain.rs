//! The fast way through a row of numbers as programs write them. Anything unusual is left to the tolerant reader.

const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// Appends the line's numbers, if they are all plain and have the same comma, space or tab between them.
pub(in crate::formats) fn read_row(line: &str, row: &mut Vec<f64>) -> Option<()> {
    let bytes = line.as_bytes();
    let separator = bytes.iter().copied().find(|byte| matches!(byte, b',' | b' ' | b'\t')).unwrap_or(b',');
    let (mut place, mut was_long) = (0, false);
    while place < bytes.len() {
        // The library is a third slower on short numbers. Long ones come in runs, so after one it is asked first.
        let short = if was_long { None } else { read_short(bytes, place, separator) };
        let (number, end) = match short {
            Some(found) => found,
            None => {
                let (number, length) = fast_float2::parse_partial(&bytes[place..]).ok()?;
                was_long = length > 12;
                (number, Some(place + length).filter(|&end| bytes.get(end).is_none_or(|&byte| byte == separator))?)
            }
        };
        row.push(number);
        place = end + 1;
    }
    Some(())
}

/// A number of up to 15 digits with no exponent that starts at `place`, and the place of the separator after it.
#[inline(always)]
fn read_short(bytes: &[u8], mut place: usize, separator: u8) -> Option<(f64, usize)> {
    let negative = bytes[place] == b'-';
    place += usize::from(negative);
    let (mut mantissa, first_digit) = (0, place);
    read_digits(bytes, &mut place, &mut mantissa);
    let (mut digits, mut decimals) = (place - first_digit, 0);
    if bytes.get(place) == Some(&b'.') {
        let point = place;
        place += 1;
        read_digits(bytes, &mut place, &mut mantissa);
        decimals = place - point - 1;
        digits += decimals;
    }
    if !(1..=15).contains(&digits) || bytes.get(place).is_some_and(|&byte| byte != separator) {
        return None;
    }
    // Up to 15 digits are exact in a double, and so is the power, so one division rounds rightly.
    let size = if decimals == 0 { mantissa as i64 as f64 } else { mantissa as i64 as f64 / POWERS[decimals] };
    Some((if negative { -size } else { size }, place))
}

/// Reads a run of digits onto the end of `number`, which wraps if there are more than 19.
#[inline(always)]
fn read_digits(bytes: &[u8], place: &mut usize, number: &mut u64) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    while let Some(eight) = bytes.get(*place..).and_then(<[u8]>::first_chunk::<8>) {
        let values = u64::from_le_bytes(*eight) ^ (0x30 * ONES);
        let count = ((values.wrapping_add(0x76 * ONES) | values) & (0x80 * ONES)).trailing_zeros() as usize / 8;
        if count == 0 {
            return;
        }
        // Three multiplications join the digits into pairs, fours and the whole.
        let values = values << (64 - 8 * count);
        let pairs = (values.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        let whole = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
        const TENS: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
        *number = number.wrapping_mul(TENS[count]).wrapping_add(whole);
        *place += count;
        if count < 8 {
            return;
        }
    }
    while let Some(digit) = bytes.get(*place).filter(|byte| byte.is_ascii_digit()) {
        *number = number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        *place += 1;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_parser() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let fields = Vec::from_iter((0..rng.usize(1..6)).map(|_| {
                let number = (rng.f64() - 0.3) * 10f64.powi(rng.i32(-5..22));
                let decimals = rng.usize(0..20);
                if rng.u8(..) < 30 { format!("{number:.decimals$e}") } else { format!("{number:.decimals$}") }
            }));
            let mut row = Vec::new();
            super::read_row(&fields.join([",", " ", "\t"][rng.usize(..3)]), &mut row).unwrap();
            assert_eq!(row, Vec::from_iter(fields.iter().map(|field| field.parse::<f64>().unwrap())), "{fields:?}");
        }
    }
}
