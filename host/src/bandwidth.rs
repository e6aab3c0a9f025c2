//! Bandwidths as users type them.

const FORM: &str = "write a bandwidth such as 12.8GB/s, 800MB/s or 1.5GiB/s";

/// Bytes per second. MB is 10^6 bytes and MiB 2^20, in any letter case.
pub fn parse(text: &str) -> Result<f64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let text = text.trim_suffix("/s");
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[number.len()..];
    let factor = match unit.trim_suffix('b') {
        "" => 1.0,
        "k" => 1e3,
        "m" => 1e6,
        "g" => 1e9,
        "ki" => 1024.0,
        "mi" => 1024.0 * 1024.0,
        "gi" => 1024.0 * 1024.0 * 1024.0,
        _ => return Err(FORM),
    };
    let rate = number.trim().replace('_', "").parse::<f64>().map_err(|_| FORM)? * factor;
    (rate.is_finite() && rate >= 0.0).then_some(rate).ok_or(FORM)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn megabytes_are_not_mebibytes_and_bits_are_refused() {
        assert_eq!(parse("12.8GB/s"), Ok(12.8e9));
        assert_eq!(parse("800 mb"), Ok(800e6));
        assert_eq!(parse("2MiB/s"), Ok(2_097_152.0));
        assert_eq!(parse("16e9"), Ok(16e9));
        for wrong in ["", "fast", "3Gbps", "3Gbit/s", "-1G", "inf", "1e999"] {
            assert!(parse(wrong).is_err(), "{wrong}");
        }
    }
}
