//! <https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-the-set-cookie-header-field>

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

const MAX_PAIR_BYTES: usize = 4096;
const MAX_AGE_SECONDS: i64 = 400 * 86_400;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SameSite {
    #[default]
    Unset,
    Strict,
    Lax,
    None,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SetCookie {
    pub name: String,
    pub value: String,
    pub expires: Option<SystemTime>,
    pub domain: Option<String>,
    pub path: Option<String>,
    pub secure: bool,
    pub http_only: bool,
    pub same_site: SameSite,
}

impl SetCookie {
    pub fn parse(line: &str, now: SystemTime) -> Option<Self> {
        if line.chars().any(|c| c.is_ascii_control() && c != '\t') {
            return None;
        }
        let mut parts = line.split(';');
        let pair = parts.next()?;
        let (name, value) = pair.split_once('=').unwrap_or(("", pair));
        let (name, value) = (name.trim_ascii(), value.trim_ascii());
        if !(1..=MAX_PAIR_BYTES).contains(&(name.len() + value.len())) {
            return None;
        }
        let mut cookie = Self { name: name.into(), value: value.into(), ..Self::default() };
        let mut max_age = None;
        for part in parts {
            let (attribute, value) = part.split_once('=').unwrap_or((part, ""));
            let value = value.trim_ascii();
            match attribute.trim_ascii().to_ascii_lowercase().as_str() {
                "expires" => cookie.expires = parse_date(value).or(cookie.expires),
                "max-age" => max_age = value.parse::<i64>().ok().or(max_age),
                "domain" if !value.is_empty() => cookie.domain = Some(value.trim_start_matches('.').to_lowercase()),
                "path" => cookie.path = value.starts_with('/').then(|| value.into()),
                "secure" => cookie.secure = true,
                "httponly" => cookie.http_only = true,
                "samesite" => {
                    cookie.same_site = match value.to_ascii_lowercase().as_str() {
                        "strict" => SameSite::Strict,
                        "lax" => SameSite::Lax,
                        "none" => SameSite::None,
                        _ => SameSite::Unset,
                    }
                }
                _ => {}
            }
        }
        if let Some(seconds) = max_age {
            cookie.expires = Some(now + Duration::from_secs(seconds.clamp(0, MAX_AGE_SECONDS) as u64));
        }
        Some(cookie)
    }

    pub fn pair(&self) -> String {
        if self.name.is_empty() { self.value.clone() } else { format!("{}={}", self.name, self.value) }
    }
}

/// <https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-dates>
fn parse_date(text: &str) -> Option<SystemTime> {
    let (mut time, mut day, mut month, mut year) = (None, None, None, None);
    for token in text.split(|c: char| !c.is_ascii_alphanumeric() && c != ':') {
        let numbers: Vec<u32> = token.split(':').map_while(|number| number.parse().ok()).collect();
        match numbers[..] {
            [hours @ ..24, minutes @ ..60, seconds @ ..60] => {
                time = time.or(Some(hours * 3600 + minutes * 60 + seconds))
            }
            [number @ 1..=31] if day.is_none() && token.len() <= 2 => day = Some(number),
            [number @ ..70] => year = year.or(Some(number + 2000)),
            [number @ 70..100] => year = year.or(Some(number + 1900)),
            [number @ 100..10_000] => year = year.or(Some(number)),
            _ => month = month.or_else(|| MONTHS.iter().position(|name| token.to_ascii_lowercase().starts_with(name))),
        }
    }
    let seconds = days_since_epoch(year?.into(), month? as i64, day?.into()) * 86_400 + i64::from(time?);
    Some(UNIX_EPOCH + Duration::from_secs(seconds.max(0) as u64))
}

/// `month` counts from 0. Years are taken to start in March, which puts the leap day last.
fn days_since_epoch(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month < 2 { (year - 1, month + 10) } else { (year, month - 2) };
    year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_agree_with_the_strict_parser() {
        for text in ["Thu, 01 Jan 1970 00:00:01 GMT", "Tue, 29 Feb 2028 23:59:59 GMT", "Sunday, 06-Nov-94 08:49:37 GMT"]
        {
            assert_eq!(parse_date(text), Some(httpdate::parse_http_date(text).unwrap()), "{text}");
        }
        assert_eq!(parse_date("Invalid Date"), None);
    }
}
