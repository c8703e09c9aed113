//! Numbers as players read them.

use std::time::Duration;

/// `91.200`: speed players count in seconds, however many.
pub fn time(time: Duration) -> String {
    format!("{}.{:03}", time.as_secs(), time.subsec_millis())
}

/// `0:47`.
pub fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// `2031-01-31 18:05`, in UTC.
pub fn date(moment: jiff::Timestamp) -> String {
    moment.strftime("%Y-%m-%d %H:%M").to_string()
}

/// `20,412`.
pub fn count(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `42%`, for a share from 0 to 1.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// `1 mine`, `2 mines`.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats() {
        assert_eq!(time(Duration::from_millis(5_007)), "5.007");
        assert_eq!(clock(Duration::from_millis(61_200)), "1:01");
        assert_eq!(count(1_020_012), "1,020,012");
    }
}
