use countersign_domain::base::Result;
use countersign_domain::ops::{Access, Credentials, Entry, Field};
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Facts, ManualText, PageHeader};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    Ok(Page::new(phrase!(api_reference), Section::Manual, move || {
        view! {
            <PageHeader title=t!(api_reference) lead=t!(api_reference_lead)>
                <a class="button" href=paths::named(paths::MANUAL_PAGE, "api")>{t!(nav_manual)}</a>
                <a class="button" href="/api/v1/openapi.json">"openapi.json"</a>
            </PageHeader>
            {visit.site.platform.registry.entries().map(operation).collect_view()}
        }
    }))
}

fn operation(entry: &Entry) -> AnyView {
    let needs = match entry.access {
        Access::Permission(permission) => permission.to_string(),
        Access::ServerAdmin => t!(server_admin),
        Access::Oneself => t!(nothing),
    };
    let credentials = match entry.credentials {
        Credentials::Any => t!(credentials_any),
        Credentials::Person => t!(credentials_person),
        Credentials::Consent => t!(credentials_consent),
    };
    let methods = if entry.is_write() { "POST" } else { "GET, POST" };
    let output = entry.output_schema();
    let outputs: Vec<&str> = output
        .get("properties")
        .and_then(|fields| fields.as_object())
        .into_iter()
        .flatten()
        .map(|(name, _)| name.as_str())
        .collect();
    let code = |text: String| view! { <code>{text}</code> }.into_any();
    let mut rows = vec![
        (t!(tab_api), code(format!("{methods} /api/v1/{}", entry.name))),
        (t!(command_line), code(format!("countersign {}", entry.name.replace('.', " ")))),
        (t!(field_permission), needs.into_any()),
        (t!(field_credentials), credentials.into_any()),
    ];
    rows.extend((!outputs.is_empty()).then(|| (t!(field_output), code(outputs.join(", ")))));
    let inputs: String = entry.fields().map(input).collect();
    view! {
        <details class="panel" id=entry.name>
            <summary><code>{entry.name}</code> " " <span class="hint" lang="en">{entry.summary()}</span></summary>
            <ManualText markdown=format!("{}\n\n{inputs}", entry.description()) />
            <Facts rows />
        </details>
    }
    .into_any()
}

/// One item of a Markdown list.
fn input(field: Field) -> String {
    let (choices, need) = (field.choices(), if field.is_required { t!(required) } else { t!(optional) });
    let kind = if choices.is_empty() { field.kind().to_owned() } else { choices.join(" | ") };
    format!("- `{}` ({kind}; {need}) {}\n", field.name, field.description())
}
