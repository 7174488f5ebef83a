//! The fast way through a row of numbers as programs write them. Anything unusual is left to the tolerant reader.

const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
    1e21, 1e22,
];

/// Appends the line's numbers, if they are all plain and have the same comma, space or tab between them.
pub(in crate::formats) fn read_row(line: &str, row: &mut Vec<f64>) -> Option<()> {
    let bytes = line.as_bytes();
    let separator = bytes.iter().copied().find(|byte| matches!(byte, b',' | b' ' | b'\t')).unwrap_or(b',');
    let mut place = 0;
    while place < bytes.len() {
        let start = place;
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
        let ended = bytes.get(place).is_none_or(|&byte| byte == separator);
        // Up to 15 digits are exact in a double, and so is the power, so one division rounds rightly.
        row.push(if ended && (1..=15).contains(&digits) {
            let size = if decimals == 0 { mantissa as i64 as f64 } else { mantissa as i64 as f64 / POWERS[decimals] };
            if negative { -size } else { size }
        } else {
            let (number, length) = read_long(&bytes[start..], separator)?;
            place = start + length;
            number
        });
        place += 1;
    }
    Some(())
}

/// Any other number, and its length. The library alone would be a third slower on short ones.
#[inline(never)]
fn read_long(bytes: &[u8], separator: u8) -> Option<(f64, usize)> {
    fast_float2::parse_partial(bytes)
        .ok()
        .filter(|&(_, length)| bytes.get(length).is_none_or(|&byte| byte == separator))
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
