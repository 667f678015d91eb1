use countersign_domain::base::Result;
use countersign_domain::ops::Operation;
use countersign_domain::people::CreateWorkspace;
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Field, Form, PageHeader};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(_: Scene) -> Result<Page> {
    Ok(Page::new(phrase!(new_team), Section::None, || {
        view! {
            <PageHeader title=t!(new_team) lead=t!(new_team_lead) />
            <div class="panel">
                <Form op=CreateWorkspace::NAME id="create-team" next=format!("{}?workspace={{id}}", paths::HOME)>
                    <Field name="name" label=t!(field_name) />
                    <button class="button primary">{t!(create_team)}</button>
                </Form>
            </div>
        }
    }))
}
