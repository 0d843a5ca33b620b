//! Anthropic's Messages API.

use std::iter::once;

use serde_json::{Value, json};

use super::{base64, count, said, text};
use crate::{Call, Ending, Reply, Request, Tool, Turn, Usage};

pub(super) const VERSION: &str = "2026-10-21";

/// It does not force a tool call, which a model that thinks first would refuse.
pub(super) fn body(model: &str, request: &Request) -> Value {
    let opening = json!({ "role": "user", "content": request.opening });
    let tool = |Tool { name, description, parameters }: &Tool| json!({ "name": name, "description": description, "input_schema": parameters });
    let cached = json!({ "type": "ephemeral" });
    json!({
        "model": model,
        "max_tokens": request.max_output_tokens,
        // One cache entry ends here and serves every step. The other follows the end of the conversation.
        "system": [{ "type": "text", "text": request.system, "cache_control": cached }],
        "cache_control": cached,
        "tools": request.tools.iter().map(tool).collect::<Value>(),
        "messages": once(opening).chain(request.turns.iter().flat_map(messages)).collect::<Value>(),
    })
}

fn messages(Turn { reply, answers, images }: &Turn) -> [Value; 2] {
    let result =
        |(call, answer): (&Call, _)| json!({ "type": "tool_result", "tool_use_id": call.id, "content": answer });
    let picture = |png: &Vec<u8>| json!({ "type": "image", "source": { "type": "base64", "media_type": "image/png", "data": base64(png) } });
    let (assistant, user): (Value, Value) = if reply.calls.is_empty() {
        (said(reply).into(), answers.concat().into())
    } else {
        let results = reply.calls.iter().zip(answers).map(result);
        (reply.native.clone(), results.chain(images.iter().map(picture)).collect())
    };
    [json!({ "role": "assistant", "content": assistant }), json!({ "role": "user", "content": user })]
}

pub(super) fn reply(answer: &Value) -> Option<Reply> {
    let blocks = answer["content"].as_array()?;
    let call =
        |block: &Value| Call { id: text(&block["id"]), tool: text(&block["name"]), arguments: block["input"].clone() };
    let usage = &answer["usage"];
    let (cache_read, cache_write) =
        (count(&usage["cache_read_input_tokens"]), count(&usage["cache_creation_input_tokens"]));
    Some(Reply {
        text: blocks.iter().filter_map(|block| block["text"].as_str()).collect(),
        calls: blocks.iter().filter(|block| block["type"] == "tool_use").map(call).collect(),
        ending: match answer["stop_reason"].as_str() {
            Some("max_tokens" | "model_context_window_exceeded") => Ending::CutOff,
            Some("refusal") => {
                Ending::Declined(answer["stop_details"]["explanation"].as_str().unwrap_or("refusal").into())
            }
            _ => Ending::Complete,
        },
        usage: usage.is_object().then(|| Usage {
            input: count(&usage["input_tokens"]) + cache_read + cache_write,
            cache_read,
            cache_write,
            output: count(&usage["output_tokens"]),
        }),
        native: answer["content"].clone(),
    })
}
