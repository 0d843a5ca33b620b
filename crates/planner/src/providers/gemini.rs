//! Google's Gemini API. It caches a repeated start of a request without being asked.

use std::iter::once;

use serde_json::{Value, json};

use super::{base64, count, list, said, text};
use crate::{Call, Ending, Reply, Request, Tool, Turn, Usage};

const FILTERS: [&str; 7] =
    ["SAFETY", "IMAGE_SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR"];

pub(super) fn body(request: &Request) -> Value {
    let opening = json!({ "role": "user", "parts": [{ "text": request.opening }] });
    let tool = |Tool { name, description, parameters }: &Tool| json!({ "name": name, "description": description, "parametersJsonSchema": parameters });
    json!({
        "systemInstruction": { "parts": [{ "text": request.system }] },
        "contents": once(opening).chain(request.turns.iter().flat_map(contents)).collect::<Value>(),
        "tools": [{ "functionDeclarations": request.tools.iter().map(tool).collect::<Value>() }],
        "toolConfig": { "functionCallingConfig": { "mode": "ANY" } },
        "generationConfig": { "maxOutputTokens": request.max_output_tokens },
    })
}

fn contents(Turn { reply, answers, images }: &Turn) -> [Value; 2] {
    let response = |(call, answer): (&Call, _)| {
        let mut response = json!({ "name": call.tool, "response": { "output": answer } });
        if !call.id.is_empty() {
            response["id"] = call.id.as_str().into();
        }
        json!({ "functionResponse": response })
    };
    let picture = |png: &Vec<u8>| json!({ "inlineData": { "mimeType": "image/png", "data": base64(png) } });
    let (model, user) = if reply.calls.is_empty() {
        (json!([{ "text": said(reply) }]), json!([{ "text": answers.concat() }]))
    } else {
        let responses = reply.calls.iter().zip(answers).map(response);
        (reply.native.clone(), responses.chain(images.iter().map(picture)).collect())
    };
    [json!({ "role": "model", "parts": model }), json!({ "role": "user", "parts": user })]
}

pub(super) fn reply(answer: &Value) -> Option<Reply> {
    let candidate = &answer["candidates"][0];
    let parts = &candidate["content"]["parts"];
    let ending = match (answer["promptFeedback"]["blockReason"].as_str(), candidate["finishReason"].as_str()) {
        (Some(reason), _) => Ending::Declined(reason.into()),
        (_, Some(reason)) if FILTERS.contains(&reason) => Ending::Declined(reason.into()),
        (_, Some("MAX_TOKENS")) => Ending::CutOff,
        _ if candidate.is_object() => Ending::Complete,
        _ => return None,
    };
    let call = |call: &Value| Call {
        id: text(&call["id"]),
        tool: text(&call["name"]),
        arguments: call.get("args").cloned().unwrap_or_else(|| json!({})),
    };
    let usage = &answer["usageMetadata"];
    Some(Reply {
        text: list(parts).filter(|part| part["thought"] != true).filter_map(|part| part["text"].as_str()).collect(),
        calls: list(parts).filter_map(|part| part.get("functionCall")).map(call).collect(),
        ending,
        usage: usage.is_object().then(|| Usage {
            input: count(&usage["promptTokenCount"]),
            cache_read: count(&usage["cachedContentTokenCount"]),
            cache_write: 0,
            output: count(&usage["candidatesTokenCount"]) + count(&usage["thoughtsTokenCount"]),
        }),
        native: parts.clone(),
    })
}
