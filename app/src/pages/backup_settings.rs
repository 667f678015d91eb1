use countersign_domain::backups::{ExportKit, Place, PlaceStatus, SetPlace, ShowPlace};
use countersign_domain::base::Result;
use countersign_domain::connections::{ListConnections, Service};
use countersign_domain::ops::{Access, Operation};
use countersign_domain::phrase;
use leptos::prelude::*;

use super::settings::SettingsHeader;
use crate::components::{Badge, Facts, Field, Form, Notice, Panel, Select, Tone};
use crate::web::{Page, Scene, Section, paths, say};

pub async fn page(visit: Scene) -> Result<Page> {
    let PlaceStatus { place, shares_disk_with_data, has_kit } = visit.read(ShowPlace {}).await?;
    let connections = visit.read(ListConnections {}).await.into_iter().flat_map(|list| list.items);
    let buckets: Vec<_> = connections
        .filter(|one| matches!(one.service, Service::S3(_)))
        .map(|one| (one.name.clone(), one.name))
        .collect();
    Ok(Page::new(phrase!(nav_settings), Section::Settings, move || {
        let rows = vec![(t!(field_backup_place), say(&place.label()).into_any())];
        let options = [(String::new(), t!(on_this_server))].into_iter().chain(buckets).collect();
        let (chosen, value) = match place {
            Place::Connection(name) => (name, String::new()),
            Place::Folder(path) => (String::new(), path.display().to_string()),
            Place::Server => Default::default(),
        };
        let may_choose_folder = visit.denial(Access::ServerAdmin).is_none();
        let download = match visit.denial(ExportKit::ACCESS) {
            Some(reason) => view! { <p class="hint">{reason}</p> }.into_any(),
            None => view! { <a class="button" href=paths::named(paths::DOWNLOAD, ExportKit::NAME) download>{t!(change_kit)}</a> }.into_any(),
        };
        view! {
            <SettingsHeader tab=paths::BACKUP_SETTINGS />
            <Panel id="place" title=t!(place_panel)>
                <p class="muted">{t!(place_lead)}</p>
                <Facts rows />
                {shares_disk_with_data.then(|| view! { <Notice tone=Tone::Caution text=t!(finding_shared_disk) /> })}
                <Form op=SetPlace::NAME id="set-place" says_saved=true>
                    <div class="pairs">
                        <Select name="connection" label=t!(field_storage) options chosen />
                        {may_choose_folder.then(|| view! { <Field name="folder" label=t!(field_backup_folder) hint=t!(backup_folder_hint) value optional=true /> })}
                    </div>
                    <div class="actions">
                        <button class="button primary">{t!(save)}</button>
                        <a class="button" href=format!("{}#add-s3", paths::CONNECTIONS)>{t!(add_storage)}</a>
                    </div>
                </Form>
            </Panel>
            <Panel id="kit" title=t!(kit_panel)>
                <p class="muted">{t!(kit_explained)}</p>
                <div class="actions">{download} {has_kit.then(|| view! { <Badge tone=Tone::Good text=t!(kit_fetched) /> })}</div>
            </Panel>
            <Panel id="leftovers" title=t!(leftovers)>
                <p class="muted">{t!(leftovers_lead)}</p>
                <div class="actions"><a class="button" href=paths::LEFTOVERS>{t!(tool_leftover_list)}</a></div>
            </Panel>
        }
    }))
}
