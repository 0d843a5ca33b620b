//! Lengths of time as people write them.

use std::time::Duration;

const LONGEST: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// Reads `500ms`, `1.5 seconds`, `a minute` or `1 hour and 30 minutes`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let text = text.trim().to_lowercase();
    let mut seconds = 0.0;
    let mut rest = text.as_str();
    loop {
        let (amount, after) = amount(rest)?;
        let after = after.trim_start();
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        seconds += amount * unit_seconds(unit)?;
        rest = after.trim_start_matches([' ', ',']).trim_start_matches("and ");
        if rest.is_empty() {
            return Duration::try_from_secs_f64(seconds).ok().filter(|duration| *duration <= LONGEST);
        }
        if unit.is_empty() {
            return None;
        }
    }
}

fn amount(text: &str) -> Option<(f64, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    if !digits.is_empty() {
        return Some((digits.parse().ok()?, rest));
    }
    let (word, rest) = text.split_once(' ')?;
    let count = if matches!(word, "a" | "an") { 1 } else { small_number(word)? };
    Some((count as f64, rest))
}

/// The value of a lower-case number word.
pub(crate) fn small_number(word: &str) -> Option<usize> {
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.iter().position(|known| *known == word)
}

fn unit_seconds(unit: &str) -> Option<f64> {
    Some(match unit {
        "ms" | "millis" | "millisecond" | "milliseconds" => 0.001,
        "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
        "d" | "day" | "days" => 86_400.0,
        "week" | "weeks" => 604_800.0,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_duration() {
        let cases = [("500ms", 500), ("1.5 Seconds", 1500), ("2", 2000), ("a minute", 60_000), ("1m30s", 90_000)];
        for (text, millis) in cases {
            assert_eq!(parse_duration(text), Some(Duration::from_millis(millis)), "{text}");
        }
        assert_eq!(parse_duration("1 hour and two minutes"), Some(Duration::from_secs(3720)));
    }

    #[test]
    fn what_is_not_a_duration() {
        for text in ["", "soon", "-1s", "3 parsecs", "1,5 s", "99999999 days"] {
            assert_eq!(parse_duration(text), None, "{text}");
        }
    }
}
