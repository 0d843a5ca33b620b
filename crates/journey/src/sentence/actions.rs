//! The forms of a step that acts.

use super::Form;
use super::pattern::Reading;
use crate::Action::{self, *};
use crate::parse_duration;

pub(super) const FORMS: &[Form<Action>] = &[
    Form("Go to \"/path\"", "(go to|goto|open|visit|navigate to) ({quoted}|{path})", |r| {
        Some(GoTo(r.text()?.trim_start_matches('<').trim_end_matches('>').into()))
    }),
    Form("Go back", "(go|navigate) back", |_| Some(Back)),
    Form("Go forward", "(go|navigate) (forward|forwards)", |_| Some(Forward)),
    Form("Reload", "(reload|refresh) [the page]", |_| Some(Reload)),
    Form("Click \"name\"", "(click|tap) [on] {target}", |r| r.target().map(Click)),
    Form("Double-click \"name\"", "double [-|‑|–] click [on] {target}", |r| r.target().map(DoubleClick)),
    Form("Right-click \"name\"", "right [-|‑|–] click [on] {target}", |r| r.target().map(RightClick)),
    Form("Hover over \"name\"", "hover [over|on] {target}", |r| r.target().map(Hover)),
    Form("Fill in \"name\" with \"text\"", "fill [in|out] {target} (with [:] {text} {scopes}|{block})", fill),
    Form("Clear \"name\"", "clear {target}", |r| Some(Fill { target: r.target()?, text: String::new() })),
    Form("Type \"text\" into \"name\"", "type ({text} (into|in|in to) {target}|(into|in) {target} {block})", |r| {
        Some(Type { target: r.target()?, text: r.text()? })
    }),
    Form("Select \"option\" from \"name\"", "(select|choose) {texts} (from|in) {target}", |r| {
        Some(Select { target: r.target()?, options: r.texts().collect() })
    }),
    Form("Check \"name\"", "(check|tick) {target}", |r| Some(SetChecked { target: r.target()?, checked: true })),
    Form("Uncheck \"name\"", "(uncheck|un-check|untick) {target}", |r| {
        Some(SetChecked { target: r.target()?, checked: false })
    }),
    Form("Upload \"file\" to \"name\"", "(upload|attach) {texts} (to|into) {target}", |r| {
        Some(Upload { target: r.target()?, files: r.texts().collect() })
    }),
    Form("Press \"Enter\"", "press [the] ({quoted}|{key}) [key]", |r| r.text().map(Press)),
    Form("Drag \"name\" to \"name\"", "drag {target} (to|onto) {target} [at {rest}]", drag),
    Form("Scroll to \"name\"", "scroll [down|up] to {target}", |r| r.target().map(ScrollTo)),
    Form("Leave the field", "leave [the] field", |_| Some(LeaveField)),
    Form("Accept the next dialog", "accept [the] next dialog [with {text}]", |r| {
        Some(AnswerDialog { accept: true, text: r.text() })
    }),
    Form("Dismiss the next dialog", "dismiss [the] next dialog", |_| Some(AnswerDialog { accept: false, text: None })),
    Form("Switch to the new tab", "switch to [the] (new|newest|last) (tab|window)", |_| Some(SwitchToNewTab)),
    Form("Switch to the first tab", "switch [back] to [the] first (tab|window)", |_| Some(SwitchToFirstTab)),
    Form("Switch to tab 2", "switch [back] to (tab|window) {digits}", |r| {
        r.text()?.parse().ok().filter(|number| *number > 0).map(SwitchToTab)
    }),
    Form("Close the tab", "close [the|this] [current] (tab|window)", |_| Some(CloseTab)),
    Form("Wait 20 minutes", "wait [for] {rest}", |r| parse_duration(&r.text()?).map(Wait)),
];

fn fill(reading: &Reading) -> Option<Action> {
    Some(Fill { target: reading.target()?, text: reading.text()? })
}

fn drag(reading: &Reading) -> Option<Action> {
    let point = |text: &str| {
        let (x, y) = text.trim_matches(['(', ')']).split_once(',')?;
        let number = |text: &str| text.trim().parse::<f32>().ok().filter(|number| number.is_finite());
        Some((number(x)?, number(y)?))
    };
    let at = match reading.text() {
        Some(text) => Some(point(&text)?),
        None => None,
    };
    Some(Drag { from: reading.target()?, to: reading.targets().nth(1)?, at })
}
