//! What a page lacked or stumbled over, for `surefoot doctor`.

use serde::Serialize;
use surefoot_protocol::PageEvent;

use super::Happening;

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Needed,
    Exception,
    DeniedOrigin,
    Probed,
    DroppedCss,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub what: String,
    /// `url:line:column` in the page's script or style sheet; for an origin, the address that was asked for.
    pub at: Option<String>,
    pub step: u32,
}

impl Finding {
    pub(crate) fn of(happening: &Happening, step: u32) -> Option<Self> {
        let (kind, what, at) = match happening {
            Happening::Request(request) => {
                (FindingKind::DeniedOrigin, request.denied_origin()?, Some(request.url.as_str()))
            }
            Happening::Event(record) => match &record.event {
                PageEvent::Unsupported { feature, stack } => (FindingKind::Needed, &**feature, position(stack)),
                PageEvent::Exception { message, stack } => (FindingKind::Exception, &**message, position(stack)),
                PageEvent::Probed { name, stack } => (FindingKind::Probed, &**name, position(stack)),
                PageEvent::DroppedCss { text, position } => (FindingKind::DroppedCss, &**text, Some(&**position)),
                _ => return None,
            },
        };
        Some(Self { kind, what: what.into(), at: at.map(str::to_owned), step })
    }
}

/// The innermost frame that is in one of the page's own scripts.
fn position(stack: &str) -> Option<&str> {
    stack.split([' ', '\n', '(']).find(|word| word.contains("://")).map(|word| word.trim_end_matches(')'))
}
