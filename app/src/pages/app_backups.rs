use countersign_domain::apps::{BackUpApp, ListBackups, RestoreApp, RestoreAsNew, ShowApp};
use countersign_domain::backups::Backup;
use countersign_domain::base::{Phrase, Result};
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use leptos::prelude::*;

use super::app::AppHeader;
use crate::components::{ActionButton, Ago, Field, Form, Notice, Panel, Select, TickBox, Tone};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let app = visit.read(ShowApp { app: visit.name.clone() }).await?;
    let backups = visit.read(ListBackups { app: app.id.to_string() }).await?.items;
    let is_busy = app.job.is_some();
    let page = Page::new(Phrase::verbatim(&app.name), Section::Apps, move || {
        let (fixed, problem) = (vec![("app", app.id.to_string())], app.backup_problem.clone());
        let forms = forms(&backups, fixed.clone());
        let list = match backups.is_empty() {
            true => view! { <p class="muted">{t!(backups_empty)}</p> }.into_any(),
            false => view! { <ul class="rows">{backups.into_iter().map(row).collect_view()}</ul> }.into_any(),
        };
        view! {
            <AppHeader app tab=paths::APP_BACKUPS />
            <Panel id="backups" title=t!(backups)>
                {problem.map(|problem| view! { <Notice tone=Tone::Bad text=say(&problem) /> })}
                {list}
                <div class="actions">
                    <ActionButton op=BackUpApp::NAME id="back-up" label=t!(button_backup) class="button primary" fixed next=paths::APP />
                    <a class="button" href=paths::BACKUP_SETTINGS>{t!(place_panel)}</a>
                </div>
            </Panel>
            {forms}
        }
    });
    Ok(page.busy(is_busy))
}

fn row(Backup { made_at, reason, version, bytes, place, .. }: Backup) -> AnyView {
    let details = [say(&reason.label()), version, say(&Phrase::bytes(bytes)), say(&place.label())].join(" · ");
    view! { <li><p class="title"><Ago time=made_at /></p><p class="grow muted">{details}</p></li> }.into_any()
}

/// Even with none listed, since a server that was itself restored may not know of them yet.
fn forms(backups: &[Backup], fixed: Vec<(&'static str, String)>) -> AnyView {
    let named = backups.iter().map(|backup| (backup.id.clone(), say(&backup.label())));
    let options: Vec<_> = [(String::new(), t!(the_latest_backup))].into_iter().chain(named).collect();
    let (others, same) = (options.clone(), fixed.clone());
    view! {
        <Panel id="restore" title=t!(go_back_panel)>
            <Form op=RestoreApp::NAME id="restore-app" fixed next=paths::APP>
                <p class="muted">{t!(effect_restore)}</p>
                <Select name="backup" label=t!(field_backup) options />
                <TickBox text=phrase!(tick_restore) />
                <button class="button danger">{t!(button_restore)}</button>
            </Form>
        </Panel>
        <Panel id="restore-new" title=t!(restore_new)>
            <Form op=RestoreAsNew::NAME id="restore-as-new" fixed=same next=paths::APP>
                <p class="muted">{t!(restore_new_lead)}</p>
                <div class="pairs">
                    <Select name="backup" label=t!(field_backup) options=others />
                    <Field name="name" label=t!(optional_field, name = t!(field_name)) optional=true />
                </div>
                <button class="button">{t!(restore_new)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
