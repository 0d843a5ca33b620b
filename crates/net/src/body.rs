//! Reads a response's body, and tells a finite one from a stream.

use std::time::Duration;

use bytes::Bytes;
use reqwest::header;
use surefoot_protocol::Destination;
use tokio::time::{Instant, timeout_at};

use crate::broker::{Context, Reporter};
use crate::cache::Stored;
use crate::exchange::{Body, Response};
use crate::fetch::Hop;
use crate::{Failure, Progress, headers};

/// Of a finite response, after decompression.
pub const MAX_BODY_BYTES: usize = 200 << 20;
/// A body of unknown length that pauses for this long is a stream.
const STREAM_PAUSE: Duration = Duration::from_millis(150);
/// So is one that is not over by now, even if it is of a kind that is usually read whole.
const STREAM_AGE: Duration = Duration::from_millis(900);
const USUALLY_WHOLE: [&str; 6] = ["/json", "+json", "html", "xml", "javascript", "css"];

pub async fn deliver(context: &Context, hop: &Hop, response: Response, reporter: &Reporter) -> Result<(), Failure> {
    let head = hop.head(&response, hop.tainting());
    let Response { status, status_text, headers, body } = response;
    let mut live = match body {
        Body::Live(live) => live,
        Body::Stored(bytes) => {
            reporter.report(Progress::Whole { head, body: bytes }).await;
            return Ok(());
        }
    };

    if live.source.content_length().is_some_and(|length| length > MAX_BODY_BYTES as u64) {
        return Err(Failure::TooLarge(MAX_BODY_BYTES));
    }
    let media_type = headers::media_type(&headers);
    let by_script = matches!(hop.destination, Destination::Fetch | Destination::EventSource);
    let may_stream = by_script && !headers.contains_key(header::CONTENT_LENGTH);
    let read_whole = USUALLY_WHOLE.iter().any(|ending| media_type.ends_with(ending));
    let old = Instant::now() + STREAM_AGE;
    let patience = || if read_whole { old } else { old.min(Instant::now() + STREAM_PAUSE) };
    let mut body = Vec::with_capacity(live.source.content_length().unwrap_or_default() as usize);
    let mut is_stream = may_stream && media_type == "text/event-stream";
    while !is_stream {
        let chunk =
            if may_stream { timeout_at(patience(), live.source.chunk()).await } else { Ok(live.source.chunk().await) };
        match chunk {
            Err(_) => is_stream = true,
            Ok(chunk) => match chunk? {
                Some(chunk) if body.len() + chunk.len() > MAX_BODY_BYTES => {
                    return Err(Failure::TooLarge(MAX_BODY_BYTES));
                }
                Some(chunk) => body.extend_from_slice(&chunk),
                None => break,
            },
        }
    }

    live.connection = None;
    if !is_stream {
        // It may be held until the run ends, so it keeps no room to grow.
        let body = Bytes::from(body.into_boxed_slice());
        if let Some(asked) = live.cacheable_for.filter(|_| Stored::may_keep(status, &headers, body.len())) {
            let stored = Stored::new(asked, status, status_text, headers, body.clone());
            context.state().cache.put(&hop.url, stored);
        }
        reporter.report(Progress::Whole { head, body }).await;
        return Ok(());
    }

    reporter.report(Progress::Opened(head)).await;
    if !body.is_empty() {
        reporter.report(Progress::Data(body)).await;
    }
    while let Some(chunk) = live.source.chunk().await? {
        reporter.report(Progress::Data(chunk.to_vec())).await;
    }
    reporter.report(Progress::End).await;
    Ok(())
}
