//! OpenAI's chat completions, as local servers speak them.
//!
//! A model without tool calls answers with one JSON object, `{"TOOL": ARGUMENTS}`, which the server holds to a schema.

use serde_json::{Value, json};

use super::{arguments, count, data_url, list, said, text};
use crate::{Call, Ending, Reply, Request, Tool, Turn, Usage, prompts};

pub(super) fn body(model: &str, request: &Request, tool_calls: bool) -> Value {
    let mut body = json!({ "model": model, "max_tokens": request.max_output_tokens });
    let mut system = request.system.clone();
    if tool_calls {
        let tool = |Tool { name, description, parameters }: &Tool| json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } });
        body["tools"] = request.tools.iter().map(tool).collect();
        body["tool_choice"] = "required".into();
    } else {
        let choice = |Tool { name, parameters, .. }: &Tool| json!({ "type": "object", "properties": { *name: parameters }, "required": [name], "additionalProperties": false });
        let schema = json!({ "anyOf": request.tools.iter().map(choice).collect::<Value>() });
        body["response_format"] = json!({ "type": "json_schema", "json_schema": { "name": "call", "schema": schema } });
        // A server enforces the schema, but does not show it to the model.
        system += prompts::WITHOUT_TOOL_CALLS;
        system.extend(request.tools.iter().map(|tool| format!("- `{}`: {}\n", tool.name, tool.description)));
    }
    let start = [json!({ "role": "system", "content": system }), json!({ "role": "user", "content": request.opening })];
    let turns = request.turns.iter().flat_map(|turn| messages(turn, tool_calls));
    body["messages"] = start.into_iter().chain(turns).collect();
    body
}

fn messages(Turn { reply, answers, images }: &Turn, tool_calls: bool) -> Vec<Value> {
    let picture = |png: &Vec<u8>| json!({ "type": "image_url", "image_url": { "url": data_url(png) } });
    let pictures: Vec<_> = images.iter().map(picture).collect();
    if reply.calls.is_empty() || !tool_calls {
        let answer = answers.join("\n");
        let content: Value = match pictures.is_empty() {
            true => answer.into(),
            false => [json!({ "type": "text", "text": answer })].into_iter().chain(pictures).collect(),
        };
        return vec![
            json!({ "role": "assistant", "content": said(reply) }),
            json!({ "role": "user", "content": content }),
        ];
    }
    // Servers parse the arguments again for their templates, so what was not JSON goes back as none.
    let call = |Call { id, tool, arguments }: &Call| {
        let arguments = if arguments.is_object() { arguments.to_string() } else { "{}".into() };
        json!({ "id": id, "type": "function", "function": { "name": tool, "arguments": arguments } })
    };
    let calls: Value = reply.calls.iter().map(call).collect();
    let result = |(call, answer): (&Call, _)| json!({ "role": "tool", "tool_call_id": call.id, "content": answer });
    let shown = (!pictures.is_empty()).then(|| json!({ "role": "user", "content": pictures }));
    let assistant = json!({ "role": "assistant", "content": reply.text, "tool_calls": calls });
    [assistant].into_iter().chain(reply.calls.iter().zip(answers).map(result)).chain(shown).collect()
}

pub(super) fn reply(answer: &Value, tool_calls: bool) -> Option<Reply> {
    let choice = answer["choices"].get(0)?;
    let (message, usage) = (&choice["message"], &answer["usage"]);
    let native = |(index, call): (usize, &Value)| Call {
        id: call["id"].as_str().filter(|id| !id.is_empty()).map_or_else(|| format!("call_{index}"), str::to_owned),
        tool: text(&call["function"]["name"]),
        arguments: arguments(&call["function"]["arguments"]),
    };
    let content = text(&message["content"]);
    let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
    Some(Reply {
        calls: if tool_calls {
            list(&message["tool_calls"]).enumerate().map(native).collect()
        } else {
            written(&content)
        },
        text: content,
        ending: match (refusal, choice["finish_reason"].as_str()) {
            (Some(reason), _) | (_, Some(reason @ "content_filter")) => Ending::Declined(reason.into()),
            (_, Some("length")) => Ending::CutOff,
            _ => Ending::Complete,
        },
        usage: usage.is_object().then(|| Usage {
            input: count(&usage["prompt_tokens"]),
            cache_read: count(&usage["prompt_tokens_details"]["cached_tokens"]),
            cache_write: count(&usage["prompt_tokens_details"]["cache_write_tokens"]),
            output: count(&usage["completion_tokens"]),
        }),
        native: Value::Null,
    })
}

/// The object may stand in a code fence.
fn written(content: &str) -> Vec<Call> {
    let object = || serde_json::from_str(content.get(content.find('{')?..=content.rfind('}')?)?).ok();
    let Some(Value::Object(calls)) = object() else { return Vec::new() };
    calls.into_iter().map(|(tool, arguments)| Call::new(&tool, arguments)).collect()
}
