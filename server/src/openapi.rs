//! The API's description, made from the registry.

use countersign_domain::ops::{Access, Entry, Field, Platform, REASON, TICKED};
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
    let json = |schema: &Value| json!({ "application/json": { "schema": schema } });
    let output = hoist_definitions(entry.output_schema(), schemas);
    let problem = json!({ "application/problem+json": { "schema": { "$ref": "#/components/schemas/Problem" } } });
    let mut responses = Map::from_iter([
        ("200".to_owned(), json!({ "description": "Done", "content": json(&output) })),
        ("default".to_owned(), json!({ "description": "Refused or failed", "content": problem })),
    ]);
    if entry.is_write() {
        let naming = |field: &str| json!({ "required": [field], "properties": { field: { "type": "string" } } });
        let accepted = json!({ "anyOf": [{ "allOf": [output, naming("job")] }, naming("change")] });
        let description = "Started, and `job` names the work; or waiting for a person, and `change` names the request";
        responses.insert("202".to_owned(), json!({ "description": description, "content": json(&accepted) }));
    }
    let needs = match entry.access {
        Access::Permission(permission) => format!(" Needs `{permission}`."),
        Access::ServerAdmin => " Only for server admins.".to_owned(),
        Access::Oneself => String::new(),
    };
    let (description, tags) = (format!("{}{needs}", entry.description()), [entry.name.split('.').next()]);
    let operation = |id: &str, input_key: &str, input: Value| {
        json!({
            "operationId": id,
            "tags": tags,
            "description": description,
            input_key: input,
            "responses": responses,
        })
    };

    let workspace = json!({ "name": WORKSPACE_HEADER, "in": "header", "schema": { "type": "string" } });
    let body = json!({ "content": json(&entry.parameters_with(&[TICKED, REASON]).into()) });
    let mut item = Map::from_iter([
        ("parameters".to_owned(), json!([workspace])),
        ("post".to_owned(), operation(entry.name, "requestBody", body)),
    ]);
    if !entry.is_write() {
        let parameter = |field: Field| {
            let Field { name, schema, is_required } = field;
            json!({ "name": name, "in": "query", "required": is_required, "schema": schema })
        };
        item.insert(
            "get".to_owned(),
            operation(&format!("{}.get", entry.name), "parameters", entry.fields().map(parameter).collect()),
        );
    }
    item.into()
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
