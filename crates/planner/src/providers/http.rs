//! One call to a provider, tried again when the provider is busy.

use std::error::Error;
use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;
use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;

use crate::Failure;

const MAX_TRIES: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// A provider that asks for more patience than this has failed.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: usize = 4 << 20;

pub(super) async fn send(request: RequestBuilder, timeout: Duration) -> Result<Value, Failure> {
    let mut tries = 0;
    loop {
        let backoff = FIRST_PAUSE * 2u32.pow(tries);
        tries += 1;
        let copy = request.try_clone().ok_or_else(|| Failure::Unreachable("its key or address is not valid".into()))?;
        // One that timed out may have been charged for, so it is not sent again.
        let answer = tokio::time::timeout(timeout, exchange(copy)).await.map_err(|_| Failure::TimedOut(timeout))?;
        let (failure, pause) = match answer {
            Ok((status, _, body)) if status.is_success() => return Ok(body),
            Ok((status, headers, body)) => {
                let is_passing = matches!(status.as_u16(), 408 | 409 | 429 | 500..);
                let pause = is_passing.then(|| asked_pause(&headers, &body).unwrap_or(backoff));
                let wish = pause.filter(|pause| *pause > LONGEST_PAUSE);
                let wish = wish.map(|pause| format!(" (it asks for a pause of {} s)", pause.as_secs()));
                (
                    Failure::Status { status: status.as_u16(), message: message(&body) + &wish.unwrap_or_default() },
                    pause,
                )
            }
            Err(failure @ Failure::Unreachable(_)) => (failure, Some(backoff)),
            Err(failure) => (failure, None),
        };
        match pause.filter(|pause| *pause <= LONGEST_PAUSE && tries < MAX_TRIES) {
            Some(pause) => tokio::time::sleep(pause).await,
            None => return Err(failure),
        }
    }
}

/// A body that is not JSON comes back as a string.
async fn exchange(request: RequestBuilder) -> Result<(StatusCode, HeaderMap, Value), Failure> {
    let mut response = request.send().await.map_err(unreachable)?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        body.extend(chunk);
        if body.len() > MAX_ANSWER_BYTES {
            return Err(Failure::Unreadable(format!("it is over {} MB", MAX_ANSWER_BYTES >> 20)));
        }
    }
    let json = serde_json::from_slice(&body).unwrap_or_else(|_| String::from_utf8_lossy(&body).into());
    Ok((response.status(), response.headers().clone(), json))
}

fn unreachable(error: reqwest::Error) -> Failure {
    let error = error.without_url();
    let root = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source()).last();
    Failure::Unreachable(root.map(ToString::to_string).unwrap_or_default())
}

fn asked_pause(headers: &HeaderMap, body: &Value) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    let until =
        |date| Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    // Gemini puts it in the error, as `google.rpc.RetryInfo`.
    let in_body = || super::list(&body["error"]["details"]).find_map(|detail| detail["retryDelay"].as_str());
    (header("retry-after-ms").and_then(seconds).map(|thousandfold| thousandfold / 1000))
        .or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(|| seconds(in_body()?.trim_end_matches('s')))
}

/// What an answer that is no reply says for itself.
pub(super) fn message(body: &Value) -> String {
    let stated = [&body["error"]["message"], &body["error"], body].into_iter().find_map(Value::as_str);
    crate::shortened(stated.map_or_else(|| body.to_string(), str::to_owned).trim(), 400)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_pause_is_read_in_each_form() {
        let asked = |name: &'static str, value: &str| {
            asked_pause(&HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]), &Value::Null)
        };
        assert_eq!(asked("retry-after", "2"), Some(Duration::from_secs(2)));
        assert_eq!(asked("retry-after-ms", "1500"), Some(Duration::from_millis(1500)));
        assert_eq!(asked("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert_eq!(asked("retry-after", "-1"), None);
        let body = json!({ "error": { "details": [{}, { "retryDelay": "7s" }] } });
        assert_eq!(asked_pause(&HeaderMap::new(), &body), Some(Duration::from_secs(7)));
    }
}
