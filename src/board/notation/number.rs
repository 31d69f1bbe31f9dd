//! A whole number, in any way that programs and people write one.

/// What may stand between groups of thousands. U+FFFD is what became of Latin-1's hard space.
const GROUPERS: [char; 10] = [',', '.', '\'', '’', '_', ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\u{fffd}'];
/// What gives a literal its type in C, Java, R, JavaScript or Rust.
const TYPES: [&str; 21] = [
    "", "l", "ll", "u", "ul", "ull", "f", "d", "n", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32",
    "i64", "f0", "f32", "f64",
];

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the digits that the text starts with, and of the groups of thousands that make them a
/// power of two. No tile over 999 ends in three digits that are a tile or 000, so `1,024` is never two
/// cells, and `4,128` never one.
pub fn whole_length(text: &str) -> usize {
    let mut end = digits(text);
    let (mut longest, mut value) = (end, text[..end].parse::<u64>().unwrap_or(0));
    while (1..1 << 36).contains(&value)
        && let Some(group) = text[end..].strip_prefix(GROUPERS)
        && digits(group) == 3
        && !group[3..].starts_with(['e', 'E'])
    {
        value = value * 1000 + group[..3].parse::<u64>().unwrap_or(0);
        end = text.len() - group.len() + 3;
        if value.is_power_of_two() {
            longest = end;
        }
    }
    longest
}

/// The value of `1024`, `1,024`, `1024.0`, `1.024e+03`, `1024L`, `1k`, `0x400` or `2^10`.
pub fn value(text: &str) -> Option<u64> {
    // Fortran writes a `D` for the `E`.
    let text = text.to_ascii_lowercase().replace("d+", "e+");
    if let Some(hex) = text.strip_prefix("0x") {
        return u64::from_str_radix(hex, 16).ok();
    }
    if let Some(exponent) = text.strip_prefix("2^").or(text.strip_prefix("2**")) {
        return Some(2u64.saturating_pow(exponent.parse().ok()?));
    }
    let (whole, rest) = text.split_at(whole_length(&text));
    let whole = whole.replace(GROUPERS, "");
    if let Some(unit) = ["k", "m", "g"].iter().position(|&unit| unit == rest) {
        return Some(in_units(whole.parse().ok()?, unit as u32 + 1));
    }
    let number = TYPES.iter().find_map(|suffix| {
        let fraction = rest.strip_suffix(suffix)?.trim_end_matches('_').replace(',', ".");
        format!("{whole}{fraction}").parse::<f64>().ok()
    })?;
    // Five significant digits are not enough for 131072.
    let power = number.log2().round().exp2();
    let number = if rest.contains('e') && (number / power - 1.0).abs() < 5e-4 { power } else { number };
    (number.fract() == 0.0).then_some(number as u64)
}

/// The screen calls 65536 `64K`, and players call it `65k`.
fn in_units(count: u64, power: u32) -> u64 {
    let decimal = count.saturating_mul(1000u64.pow(power));
    let spoken = decimal.checked_next_power_of_two().filter(|tile| tile / 1000u64.pow(power) == count);
    spoken.filter(|_| count > 0).unwrap_or(count.saturating_mul(1024u64.pow(power)))
}
