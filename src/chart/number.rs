//! Numbers as charts and sentences write them.

/// At most `digits` significant digits, with a true minus sign, and an exponent only at the extremes.
pub fn significant(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let plain = rounded == 0.0 || (1e-4..1e6).contains(&rounded.abs());
    let text = if plain { format!("{}", rounded + 0.0) } else { format!("{rounded:e}") };
    text.replace('-', "−")
}

/// A share as a percentage of three digits.
pub fn percent(share: f64) -> String {
    format!("{}%", significant(100.0 * share, 3))
}
