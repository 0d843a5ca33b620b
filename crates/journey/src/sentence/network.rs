//! The forms of a step that controls the network.

use super::Form;
use super::pattern::Reading;
use crate::NetworkControl::{self, *};
use crate::{Requests, parse_duration};

pub(super) const FORMS: &[Form<NetworkControl>] = &[
    Form(
        "Stub requests to \"/api\" with status 500 and \"text\"",
        "stub {requests} with [the] status {digits} [and {text}]",
        |r| {
            let (requests, mut rest) = requests(r)?;
            // A stub has no `Location` to redirect to.
            let status = rest.next()?.parse::<u16>().ok().filter(|status| matches!(status, 200..300 | 400..600))?;
            Some(Stub { requests, status, body: rest.next().unwrap_or_default() })
        },
    ),
    Form("Stub requests to \"/api\" with \"text\"", "stub {requests} with {text}", |r| {
        let (requests, mut rest) = requests(r)?;
        Some(Stub { requests, status: 200, body: rest.next()? })
    }),
    Form("Fail requests to \"/api\"", "fail {requests}", |r| Some(Fail(requests(r)?.0))),
    Form("Delay requests to \"/api\" by 2 seconds", "delay {requests} by {rest}", |r| {
        let (requests, mut rest) = requests(r)?;
        Some(Delay { requests, by: parse_duration(&rest.next()?)? })
    }),
    Form("Restore requests to \"/api\"", "restore {requests}", |r| Some(Restore(requests(r)?.0))),
    Form("Restore the network", "restore [the] network", |_| Some(RestoreAll)),
    Form("Go offline", "go offline", |_| Some(Offline(true))),
    Form("Go online", "go [back] online", |_| Some(Offline(false))),
];

/// What the `{requests}` slot read, and the texts after it.
fn requests(reading: &Reading) -> Option<(Requests, impl Iterator<Item = String> + use<>)> {
    let mut texts = reading.texts().collect::<Vec<_>>().into_iter();
    let method = Some(texts.next()?).filter(|method| !method.is_empty());
    Some((Requests { method, url: texts.next()? }, texts))
}
