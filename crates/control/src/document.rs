//! The OpenAPI document: what the handlers declare, and what the layers around them add to every route.

use serde_json::{Map, Value, json};
use utoipa::OpenApi;

use crate::http::{MAX_NAME_BYTES, Mistake, PROBLEM_TYPE, Problem, needed_role, takes_idempotency_key};

/// With the schemas that only errors and query parameters use.
#[derive(OpenApi)]
#[openapi(components(schemas(
    Problem,
    Mistake,
    surefoot_store::JobState,
    surefoot_store::Verdict,
    crate::api::Openness,
    crate::api::RunEvent
)))]
struct Shared;

pub fn complete(routes: &utoipa::openapi::OpenApi) -> Value {
    let mut document = json!(Shared::openapi().merge_from(routes.clone()));
    document["info"] = json!({
        "title": "Surefoot",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Runs journeys for many teams. A key belongs to one tenant, and sees only what is that tenant's.",
    });
    document["components"]["securitySchemes"] = json!({ "key": { "type": "http", "scheme": "bearer" } });
    document["security"] = json!([{ "key": [] }]);
    for (route, item) in document["paths"].as_object_mut().into_iter().flatten() {
        item.as_object_mut().into_iter().flatten().for_each(|(method, operation)| annotate(method, route, operation));
    }
    let schemas = document["components"]["schemas"].clone();
    flatten(&mut document["components"]["schemas"], &schemas);
    document
}

/// Makes one object of each `allOf`. A part that refuses unknown fields would refuse those of the other parts.
fn flatten(value: &mut Value, schemas: &Value) {
    if let Some(Value::Array(parts)) = value.as_object_mut().and_then(|fields| fields.remove("allOf")) {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for part in &parts {
            let part =
                part["$ref"].as_str().and_then(|name| name.rsplit('/').next()).map_or(part, |name| &schemas[name]);
            properties.extend(part["properties"].as_object().cloned().unwrap_or_default());
            required.extend(part["required"].as_array().cloned().unwrap_or_default());
        }
        (value["type"], value["properties"], value["required"]) = ("object".into(), properties.into(), required.into());
    }
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| flatten(field, schemas)),
        Value::Array(items) => items.iter_mut().for_each(|item| flatten(item, schemas)),
        _ => {}
    }
}

fn annotate(method: &str, route: &str, operation: &mut Value) {
    let (role, said) = (needed_role(method, route), operation["description"].as_str().unwrap_or_default());
    operation["description"] = json!(format!("{said}\n\nThe key needs at least the role `{role}`.").trim_start());
    operation["x-role"] = json!(role);
    operation["tags"] = json!([route.split('/').nth(3)]);

    let names = route.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let in_path =
        names.map(|name| json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string" } }));
    let declared = operation["parameters"].as_array().into_iter().flatten().filter(|it| it["in"] != "path").cloned();
    let retry = takes_idempotency_key(method, route).then(|| {
        json!({
            "name": "Idempotency-Key",
            "in": "header",
            "description": "For a day, the same request under the same name gets the first answer and does nothing.",
            "schema": { "type": "string", "minLength": 1, "maxLength": MAX_NAME_BYTES, "pattern": "^[!-~]+$" },
        })
    });
    operation["parameters"] = in_path.chain(declared).chain(retry).collect();

    for response in operation["responses"].as_object_mut().into_iter().flat_map(|all| all.values_mut()) {
        if response["description"].as_str().is_none_or(str::is_empty) {
            response["description"] = json!("Success");
        }
    }
    let content = json!({ PROBLEM_TYPE: { "schema": { "$ref": "#/components/schemas/Problem" } } });
    operation["responses"]["4XX"] = json!({ "description": "The request is refused", "content": content });
    operation["responses"]["503"] = json!({ "description": "A service is unavailable; try again", "content": content });
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_reference_resolves_and_every_operation_has_its_own_name() {
        let document = complete(&crate::api::routes().into_openapi());
        let text = document.to_string();
        for reference in text.split("\"$ref\":\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(document.pointer(reference).is_some(), "{reference}");
        }
        assert_eq!(document["components"]["schemas"]["NamedPolicy"]["required"], json!(["text", "name", "updated"]));
        let mut names = BTreeSet::new();
        for operation in document["paths"].as_object().unwrap().values().flat_map(|it| it.as_object().unwrap().values())
        {
            assert!(
                operation["summary"].is_string() && names.insert(operation["operationId"].to_string()),
                "{operation}"
            );
        }
    }
}
