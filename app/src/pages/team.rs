use countersign_domain::base::{Error, Result};
use countersign_domain::deletion::DeleteTeam;
use countersign_domain::ops::Operation;
use countersign_domain::people::{LeaveTeam, RenameWorkspace, ShowWorkspace};
use countersign_domain::phrase;
use leptos::prelude::*;

use super::settings::SettingsHeader;
use crate::components::{Field, Form, Panel, TickBox};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let name =
        visit.read(ShowWorkspace {}).await?.name.ok_or_else(|| Error::not_found(phrase!(error_personal_workspace)))?;
    Ok(Page::new(phrase!(tab_team), Section::Settings, move || {
        view! {
            <SettingsHeader tab=paths::TEAM_SETTINGS />
            <div class="panel">
                <Form op=RenameWorkspace::NAME id="rename-team" says_saved=true>
                    <Field name="name" label=t!(field_name) value=name />
                    <button class="button">{t!(rename)}</button>
                </Form>
            </div>
            <Panel id="leaving" title=t!(change_leave)>
                <Form op=LeaveTeam::NAME id="leave-team" next=paths::HOME>
                    <TickBox text=phrase!(tick_leave) />
                    <button class="button">{t!(change_leave)}</button>
                </Form>
            </Panel>
            <Panel id="deletion" title=t!(delete_team)>
                <Form op=DeleteTeam::NAME id="delete-team" next=paths::HOME>
                    <p>{t!(delete_team_lead)}</p>
                    <TickBox text=phrase!(tick_delete_team) />
                    <button class="button danger">{t!(delete_team)}</button>
                </Form>
            </Panel>
        }
    }))
}
