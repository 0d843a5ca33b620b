//! What a tool gives back: lines for a model, and the same facts as JSON for a program.

use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use serde_json::{Value, json};
use surefoot_planner::view::{View, quoted};
use surefoot_runner::live::{Stepped, Untried};
use surefoot_runner::{Crop, Report, Verdict};

/// In characters. A reason may hold a page's text.
const REASON: usize = 700;
const MAX_WARNINGS: usize = 5;

#[derive(Debug, Default)]
pub struct Answer {
    lines: Vec<String>,
    data: JsonObject,
    images: Vec<ContentBlock>,
    pub is_error: bool,
}

impl Answer {
    pub fn error(reason: impl Into<String>) -> Self {
        let mut answer = Self::default();
        answer.refuse(reason);
        answer
    }

    pub fn refuse(&mut self, reason: impl Into<String>) {
        let reason = reason.into();
        self.say(format!("error: {reason}"), "error", reason);
        self.is_error = true;
    }

    pub fn say(&mut self, line: String, key: &str, value: impl Into<Value>) {
        self.lines.push(line);
        self.data.insert(key.into(), value.into());
    }

    pub fn view(&mut self, view: Result<View, Untried>) {
        match view {
            Ok(view) => self.say(view.text.clone(), "view", view.text),
            // The receipt has said why the run ended.
            Err(_) if self.is_error => {}
            Err(Untried(reason)) => self.refuse(reason),
        }
    }

    pub fn crop(&mut self, crop: Crop) {
        self.say(crop.caption.clone(), "caption", crop.caption);
        self.data.extend([("area".into(), json!(crop.area)), ("page_ms".into(), json!(crop.page_ms))]);
        self.images.push(ContentBlock::image(BASE64_STANDARD.encode(crop.png), "image/png"));
    }

    pub fn receipt(&mut self, stepped: &Stepped) {
        let Some(receipt) = stepped.receipts.last() else { return self.refuse("the run was interrupted") };
        let reason = stepped.reason.as_ref();
        let word = match stepped.verdict {
            Verdict::Pass if !receipt.accepted => "warning".into(),
            Verdict::Pass if reason.is_some() => "skipped".into(),
            Verdict::Pass => "ok".into(),
            verdict => verdict.to_string(),
        };
        let sentence = stepped.sentence.split_whitespace().collect::<Vec<_>>().join(" ");
        self.lines.push(format!("step {} {word}: {sentence}", receipt.step));
        self.lines.extend(reason.map(|reason| format!(" because (untrusted) {}", quoted(reason, REASON))));
        let receipt = json!({
            "step": receipt.step, "sentence": stepped.sentence, "intent": receipt.intent, "verdict": stepped.verdict,
            "accepted": receipt.accepted, "reason": reason, "page_ms": receipt.page_ms,
        });
        if let Value::Array(receipts) = self.data.entry("receipts").or_insert(json!([])) {
            receipts.push(receipt);
        }
        self.is_error |= stepped.verdict != Verdict::Pass;
    }

    /// A verdict other than a pass is a result, and no error of the tool's.
    pub fn report(report: &Report) -> Self {
        let mut answer = Self::default();
        let place = report.failed_step.map(|step| format!(" at step {step}")).unwrap_or_default();
        answer.say(format!("{}{place}", report.verdict), "verdict", report.verdict.to_string());
        if let Some(reason) = &report.reason {
            answer.data.insert("failed_step".into(), report.failed_step.into());
            answer.say(format!("because (untrusted) {}", quoted(reason, REASON)), "reason", reason.as_str());
        }
        let warnings = &report.warnings[..report.warnings.len().min(MAX_WARNINGS)];
        answer.lines.extend(warnings.iter().map(|warning| format!("warning (untrusted) {}", quoted(warning, 200))));
        answer.data.insert("warnings".into(), warnings.into());
        if let Some(bundle) = &report.bundle {
            answer.say(format!("bundle {}", bundle.display()), "bundle", bundle.to_string_lossy());
        }
        answer
    }
}

impl From<Answer> for CallToolResult {
    fn from(answer: Answer) -> Self {
        let content = [ContentBlock::text(answer.lines.join("\n"))].into_iter().chain(answer.images).collect();
        let mut result = Self::success(content);
        (result.structured_content, result.is_error) = (Some(answer.data.into()), Some(answer.is_error));
        result
    }
}
