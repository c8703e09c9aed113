//! Numbers as players read them.

use std::time::Duration;

/// `91.200`: speed players count in seconds, however many.
pub fn time(time: Duration) -> String {
    format!("{}.{:03}", time.as_secs(), time.subsec_millis())
}

/// `91.20`, for a banner.
pub fn short_time(time: Duration) -> String {
    format!("{}.{:02}", time.as_secs(), time.subsec_millis() / 10)
}

/// `0:47`.
pub fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

/// `4:59`, or for long times `2d 23h` and `5h 07m`. Rounded up, so that only no time is `0:00`.
pub fn time_left(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000) as u64;
    let hours = seconds / 3600;
    match hours {
        0..2 => clock(Duration::from_secs(seconds)),
        2..24 => format!("{hours}h {:02}m", seconds / 60 % 60),
        _ => format!("{}d {}h", hours / 24, hours % 24),
    }
}

/// `2031-01-31 18:05`, in UTC.
pub fn date(moment: jiff::Timestamp) -> String {
    moment.strftime("%Y-%m-%d %H:%M").to_string()
}

/// `2031-01-31`, in UTC.
pub fn day(moment: jiff::Timestamp) -> String {
    moment.strftime("%Y-%m-%d").to_string()
}

/// The text, or as much of it as fits and an ellipsis.
pub fn shortened(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.into();
    }
    text.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `A R C A D E`, where there are no pixel letters.
pub fn spaced(text: &str) -> String {
    text.chars().map(String::from).collect::<Vec<_>>().join(" ")
}

/// `20,412`.
pub fn count(number: u32) -> String {
    signed_count(number.into())
}

/// `-20,412`.
pub fn signed_count(number: i64) -> String {
    match number {
        -999..1000 => number.to_string(),
        _ => format!("{},{:03}", signed_count(number / 1000), (number % 1000).abs()),
    }
}

/// `+12` or `-7`.
pub fn change(before: u32, after: u32) -> String {
    format!("{:+}", i64::from(after) - i64::from(before))
}

/// `42%`, for a share from 0 to 1.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Like [`percent`], but never rounded to `0%` or `100%`, which would claim none or all.
pub fn honest_percent(share: f64) -> String {
    const SLACK: f64 = 1e-6;
    let is_partial = SLACK < share && share < 1.0 - SLACK;
    percent(if is_partial { share.clamp(0.01, 0.99) } else { share })
}

/// Of a chance between 0 and 1. Rounding does not make it look like a certainty.
pub fn whole_percent(chance: f64) -> u8 {
    (chance * 100.0).round().clamp(1.0, 99.0) as u8
}

/// `2/5 Words`, for the page with index 1. An only page has no number.
pub fn numbered(words: &str, index: usize, pages: usize) -> String {
    if pages > 1 { format!("{}/{pages} {words}", index + 1) } else { words.into() }
}

/// `1, 2 and 3`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// `1 mine`, `2 mines`.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_reads_as_none_or_all_only_if_it_is() {
        let sum_of_tenths = [0.1; 10].iter().sum();
        let shown = [0.0, 0.002, 0.42, 380.0 / 381.0, sum_of_tenths].map(honest_percent);
        assert_eq!(shown, ["0%", "1%", "42%", "99%", "100%"]);
    }

    #[test]
    fn formats() {
        assert_eq!(time(Duration::from_millis(5_007)), "5.007");
        assert_eq!(clock(Duration::from_millis(61_200)), "1:01");
        assert_eq!(count(1_020_012), "1,020,012");
    }
}
