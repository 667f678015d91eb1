//! The API's description, made from the registry.

use countersign_domain::ops::{Access, Entry, Platform};
use serde_json::{Map, Value, json};

use crate::api::WORKSPACE_HEADER;

pub fn document(platform: &Platform) -> Value {
    let mut schemas = Map::from_iter([("Problem".to_owned(), problem_schema())]);
    let paths: Map<String, Value> = platform
        .registry
        .entries()
        .map(|entry| (format!("/api/v1/{}", entry.name), path_item(entry, &mut schemas)))
        .collect();
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Countersign", "version": env!("CARGO_PKG_VERSION") },
        "servers": [{ "url": platform.config.console_url("") }],
        "security": [{ "token": [] }],
        "paths": paths,
        "components": { "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } }, "schemas": schemas },
    })
}

fn path_item(entry: &Entry, schemas: &mut Map<String, Value>) -> Value {
    let mut input = entry.input_schema().clone();
    let output = json!({ "application/json": { "schema": hoist_definitions(entry.output_schema(), schemas) } });
    let problem = json!({ "application/problem+json": { "schema": { "$ref": "#/components/schemas/Problem" } } });
    let mut responses = Map::from_iter([
        ("200".to_owned(), json!({ "description": "Done", "content": output })),
        ("default".to_owned(), json!({ "description": "Refused or failed", "content": problem })),
    ]);
    if let Some(input) = input.as_object_mut().filter(|_| entry.is_write()) {
        responses
            .insert("202".to_owned(), json!({ "description": "Started; `job` names the work", "content": output }));
        let ticked = json!({ "type": ["boolean", "null"], "description": "True to agree to what cannot be undone." });
        input
            .entry("properties")
            .or_insert(json!({}))
            .as_object_mut()
            .map(|fields| fields.insert("ticked".to_owned(), ticked));
    }
    let needs = match entry.access {
        Access::Permission(permission) => format!(" Needs `{permission}`."),
        Access::Oneself | Access::Consent => String::new(),
    };
    let operation = |id: String| {
        let fields = json!({ "operationId": id, "description": format!("{}{needs}", entry.description()), "responses": responses });
        fields.as_object().cloned().unwrap_or_default()
    };

    let mut item = Map::from_iter([(
        "parameters".to_owned(),
        json!([{ "name": WORKSPACE_HEADER, "in": "header", "schema": { "type": "string" } }]),
    )]);
    if !entry.is_write() {
        let mut get = operation(format!("{}.get", entry.name));
        get.insert("parameters".to_owned(), query_parameters(&input));
        item.insert("get".to_owned(), get.into());
    }
    let mut post = operation(entry.name.to_owned());
    post.insert("requestBody".to_owned(), json!({ "content": { "application/json": { "schema": input } } }));
    item.insert("post".to_owned(), post.into());
    item.into()
}

fn query_parameters(input: &Value) -> Value {
    let is_required =
        |name: &str| input.get("required").and_then(Value::as_array).is_some_and(|names| names.contains(&name.into()));
    let fields = input.get("properties").and_then(Value::as_object).into_iter().flatten();
    fields
        .map(|(name, schema)| json!({ "name": name, "in": "query", "required": is_required(name), "schema": schema }))
        .collect()
}

/// Moves the definitions of recursive types to the document's own, where their references point.
fn hoist_definitions(mut schema: Value, schemas: &mut Map<String, Value>) -> Value {
    if let Some(Value::Object(mut components)) = schema.as_object_mut().and_then(|schema| schema.remove("components"))
        && let Some(Value::Object(definitions)) = components.remove("schemas")
    {
        schemas.extend(definitions);
    }
    schema
}

fn problem_schema() -> Value {
    json!({
        "type": "object",
        "required": ["title", "status", "detail", "code"],
        "properties": {
            "title": { "type": "string" },
            "status": { "type": "integer" },
            "detail": { "type": "string", "description": "What happened and what to do, in the caller's language." },
            "code": { "type": "string", "description": "Names the kind of problem, for programs." },
            "field": { "type": ["string", "null"], "description": "The input field at fault." },
        },
    })
}
