//! The tools, as clients are told of them and as their calls arrive.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

pub const INSTRUCTIONS: &str = "Surefoot is a browser for testing one web app. Call open, then act and expect with \
steps in plain words, then save to keep them as a journey that reruns without a model. A step waits by itself until \
the page has settled.";

const ACT: &str = "Do steps in order, until one does not hold. Returns a receipt for each, and what changed. \
T is an #id from a view, or a phrase such as: the \"Edit\" button in the row containing \"Acme\". Steps: \
Go to \"/path\" | Go back | Reload | Click T | Double-click T | Right-click T | Hover over T | \
Fill in T with \"text\" | Type \"text\" into T | Select \"option\" from T | Check T | Uncheck T | Press \"Enter\" | \
Upload \"file\" to T | Drag T to T | Scroll to T | Accept the next dialog | Wait 5 seconds | \
Remember the text of T as name | Do \"journey.md\" | any expectation. \
In a text, {{unique}} is new in each run, {{name}} is remembered and {{secret.name}} is a secret. \
A field for a password, a card or a one-time code takes only a secret; open lists them.";

const EXPECT: &str = "Have the engine check the page. One that does not hold fails the run, unless it starts with \
\"Ideally,\". Steps: Expect to see T | Expect not to see T | Expect T to have the value \"x\" | \
Expect T to have the text \"x\" | Expect T to be disabled, enabled, checked or focused | \
Expect the URL to contain \"x\" | Expect 3 rows | Expect a POST request to \"/api/x\" to answer 201 | \
Expect a download named \"x.csv\" | Expect T to show the text \"x\" (in a canvas or image) | \
Expect T not to overlap T | Expect T not to be clipped. A bare \"text\" is a T too.";

#[derive(Debug, Deserialize)]
#[serde(tag = "tool", content = "arguments", rename_all = "snake_case", deny_unknown_fields)]
pub enum Call {
    Open {
        url: Option<String>,
        goal: Option<String>,
        viewport: Option<String>,
    },
    Look {
        find: Option<String>,
        #[serde(default, deserialize_with = "id")]
        group: Option<u32>,
        page: Option<u32>,
    },
    Act {
        #[serde(deserialize_with = "sentences")]
        steps: Vec<String>,
    },
    Expect {
        #[serde(deserialize_with = "sentences")]
        steps: Vec<String>,
    },
    Crop {
        #[serde(default, deserialize_with = "id")]
        id: Option<u32>,
        reason: String,
    },
    Tabs {
        switch: Option<u32>,
        #[serde(default)]
        close: bool,
    },
    Save {
        path: String,
        title: Option<String>,
        #[serde(default)]
        overwrite: bool,
    },
    Finish {},
    Run {
        path: String,
    },
}

impl Call {
    /// The call, and the run that it names.
    pub fn read(tool: &str, mut arguments: JsonObject) -> Result<(Self, Option<String>), String> {
        let invalid = |error| format!("the arguments do not fit {tool}: {error}");
        let run = serde_json::from_value(arguments.remove("run").unwrap_or_default()).map_err(invalid)?;
        Ok((serde_json::from_value(json!({ "tool": tool, "arguments": arguments })).map_err(invalid)?, run))
    }
}

/// Models write `12`, `"12"` and `"#12"`.
fn id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    let text = match Value::deserialize(deserializer)? {
        Value::Null => return Ok(None),
        Value::String(text) => text,
        other => other.to_string(),
    };
    text.trim().trim_start_matches('#').parse().map(Some).map_err(|_| serde::de::Error::custom("an id is a number"))
}

/// One step needs no list around it.
fn sentences<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(step) => Ok(vec![step]),
        list => Vec::deserialize(list).map_err(serde::de::Error::custom),
    }
}

pub fn all() -> Vec<Tool> {
    let text = |description: &str| json!({ "type": "string", "description": description });
    let number = |description: &str| json!({ "type": "integer", "minimum": 1, "description": description });
    let flag = |description: &str| json!({ "type": "boolean", "description": description });
    let steps = json!({ "type": "array", "items": { "type": "string" }, "minItems": 1 });
    let run = text("From open. Needed only where the connection has no session");
    let path = text("A .md file, relative to the project");
    vec![
        tool(
            "open",
            &format!("Start a run in a fresh browser and view its page. {}", surefoot_planner::view::LEGEND),
            json!({
                "url": text("A path or address in the app; by default its start"),
                "goal": text("The task; its words choose what views show first"),
                "viewport": text("Such as 1280x720"),
            }),
            &[],
        ),
        tool(
            "look",
            "View the page afresh, or ask for what views left out.",
            json!({
                "find": text("Words to search for"),
                "group": number("The id of a group, row or select to list"),
                "page": number("Which part of a long answer. Alone, it reads through the whole page"),
                "run": run,
            }),
            &[],
        ),
        tool("act", ACT, json!({ "steps": steps, "run": run }), &["steps"]),
        tool("expect", EXPECT, json!({ "steps": steps, "run": run }), &["steps"]),
        tool(
            "crop",
            "A small picture of one element, with any text in its canvas or image. Only for what a view cannot tell.",
            json!({
                "id": number("From a view; without it, the viewport"),
                "reason": text("Why words are not enough, such as: no name, equal candidates, text in an image, overlap"),
                "run": run,
            }),
            &["reason"],
        ),
        tool(
            "tabs",
            "List the tabs, switch to one, or close the current one.",
            json!({ "switch": number("The tab's number"), "close": flag("After any switch"), "run": run }),
            &[],
        ),
        tool(
            "save",
            "Write the steps that held as a journey file.",
            json!({ "path": path, "title": text("Its heading"), "overwrite": flag("Replace a journey"), "run": run }),
            &["path"],
        ),
        tool("finish", "End the run. Returns its verdict and its folder of evidence.", json!({ "run": run }), &[]),
        tool(
            "run",
            "Run a journey file in a browser of its own, and give its verdict.",
            json!({ "path": path }),
            &["path"],
        ),
    ]
}

fn tool(name: &'static str, description: &str, properties: Value, required: &[&str]) -> Tool {
    let schema = [
        ("type", json!("object")),
        ("properties", properties),
        ("required", json!(required)),
        ("additionalProperties", json!(false)),
    ];
    let schema: JsonObject = schema.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    let only_looks = matches!(name, "look" | "expect" | "crop");
    Tool::new(name, description.to_owned(), schema).with_annotations(ToolAnnotations::new().read_only(only_looks))
}
