//! OpenAI's Responses API, with nothing stored on its side.

use std::iter::once;

use serde_json::{Value, json};

use super::{arguments, count, data_url, list, said, text};
use crate::{Call, Ending, Reply, Request, Tool, Turn, Usage};

pub(super) fn body(model: &str, request: &Request) -> Value {
    let opening = json!({ "role": "user", "content": request.opening });
    let tool = |Tool { name, description, parameters }: &Tool| json!({ "type": "function", "name": name, "description": description, "parameters": parameters, "strict": false });
    json!({
        "model": model,
        "instructions": request.system,
        "input": once(opening).chain(request.turns.iter().flat_map(items)).collect::<Value>(),
        "tools": request.tools.iter().map(tool).collect::<Value>(),
        "tool_choice": "required",
        "max_output_tokens": request.max_output_tokens,
        "prompt_cache_key": "surefoot",
        "store": false,
    })
}

fn items(Turn { reply, answers, images }: &Turn) -> Vec<Value> {
    if reply.calls.is_empty() {
        let answer = json!({ "role": "user", "content": answers.concat() });
        return vec![json!({ "role": "assistant", "content": said(reply) }), answer];
    }
    let output =
        |(call, answer): (&Call, _)| json!({ "type": "function_call_output", "call_id": call.id, "output": answer });
    let picture = |png: &Vec<u8>| json!({ "role": "user", "content": [{ "type": "input_image", "detail": "auto", "image_url": data_url(png) }] });
    let outputs = reply.calls.iter().zip(answers).map(output);
    list(&reply.native).cloned().chain(outputs).chain(images.iter().map(picture)).collect()
}

pub(super) fn reply(answer: &Value) -> Option<Reply> {
    let output = answer["output"].as_array().filter(|_| answer["error"].is_null())?;
    let parts = || output.iter().filter(|item| item["type"] == "message").flat_map(|item| list(&item["content"]));
    let call = |item: &Value| Call {
        id: text(&item["call_id"]),
        tool: text(&item["name"]),
        arguments: arguments(&item["arguments"]),
    };
    let refusal = parts().find_map(|part| part["refusal"].as_str());
    let ending = match (refusal, answer["incomplete_details"]["reason"].as_str()) {
        (Some(reason), _) | (_, Some(reason @ "content_filter")) => Ending::Declined(reason.into()),
        _ if answer["status"] == "incomplete" => Ending::CutOff,
        _ => Ending::Complete,
    };
    let usage = &answer["usage"];
    Some(Reply {
        text: parts().filter_map(|part| part["text"].as_str()).collect(),
        calls: output.iter().filter(|item| item["type"] == "function_call").map(call).collect(),
        ending,
        usage: usage.is_object().then(|| Usage {
            input: count(&usage["input_tokens"]),
            cache_read: count(&usage["input_tokens_details"]["cached_tokens"]),
            cache_write: count(&usage["input_tokens_details"]["cache_write_tokens"]),
            output: count(&usage["output_tokens"]),
        }),
        native: answer["output"].clone(),
    })
}
