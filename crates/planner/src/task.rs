//! The three things that a model is asked to do, each with its prompt and its tools.

use serde::Serialize;
use serde_json::{Value, json};

use crate::Tool;
use crate::prompts::{self, Prompt};
use crate::proposal::{MAX_BATCH, Test, Verb};
use crate::view::LEGEND;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Carry out a goal.
    Reach,
    /// Turn an expectation into checks.
    Judge,
    /// Find the element of a locked step again.
    Heal,
}

impl Task {
    fn prompt(self) -> Prompt {
        match self {
            Task::Reach => prompts::REACH,
            Task::Judge => prompts::JUDGE,
            Task::Heal => prompts::HEAL,
        }
    }

    pub fn prompt_version(self) -> String {
        format!("{}+{}", self.prompt().version, prompts::PAGE.version)
    }

    pub(crate) fn system(self) -> String {
        [self.prompt().text, prompts::PAGE.text, "\n", LEGEND, "\n"].concat()
    }

    pub(crate) fn verbs(self) -> &'static [Verb] {
        if self == Task::Heal { Verb::REVEALING } else { Verb::ALL }
    }

    pub(crate) fn tools(self) -> Vec<Tool> {
        match self {
            Task::Reach => vec![act(self), expect(), look(), give_up()],
            Task::Judge => vec![expect(), look(), give_up()],
            Task::Heal => vec![retarget(), act(self), look(), give_up()],
        }
    }
}

fn object(properties: Value, required: &[&str]) -> Value {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn batch(item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": 1, "maxItems": MAX_BATCH })
}

fn of(kind: &str) -> Value {
    json!({ "type": kind })
}

fn act(task: Task) -> Tool {
    let action = json!({ "type": "string", "enum": task.verbs() });
    let step = json!({ "action": action, "id": of("integer"), "text": of("string"), "to": of("integer") });
    Tool {
        name: "act",
        description: "Take steps. `text` is what to fill in or type, the option's label, the key, the path, the file \
                      that the goal names, how long to wait, or the name to remember the element's text as. `to` is \
                      the id to drag to.",
        parameters: object(json!({ "steps": batch(object(step, &["action"])) }), &["steps"]),
    }
}

fn expect() -> Tool {
    let (test, text) = (json!({ "type": "string", "enum": Test::ALL }), of("string"));
    let check = json!({ "check": test, "id": of("integer"), "text": text, "row": text, "section": text });
    Tool {
        name: "expect",
        description: "Check the page. see, not_see, url, title and download take `text`; rows takes a count in `text`; \
                      value, text, shows (for a canvas or image), at_least and at_most take `id` and `text`; \
                      states take `id`. `row` narrows to the row with that text, and `section` to the group of that \
                      name.",
        parameters: object(
            json!({ "checks": batch(object(check, &["check"])), "done": of("boolean") }),
            &["checks", "done"],
        ),
    }
}

fn look() -> Tool {
    let ways = json!({ "find": of("string"), "id": of("integer"), "page": of("integer"), "picture": of("string") });
    Tool {
        name: "look",
        description: "See what was left out: `find` words, list the group `id`, or turn to a `page`. For a picture of \
                      `id`, say in `picture` why words are not enough.",
        parameters: object(ways, &[]),
    }
}

fn retarget() -> Tool {
    Tool {
        name: "retarget",
        description: "Take the broken step on this element.",
        parameters: object(json!({ "id": of("integer") }), &["id"]),
    }
}

fn give_up() -> Tool {
    Tool {
        name: "give_up",
        description: "Stop, and say why.",
        parameters: object(json!({ "reason": of("string"), "ambiguous": of("boolean") }), &["reason"]),
    }
}
