use std::collections::BTreeMap;
use std::path::PathBuf;

use countersign_domain::base::{ErrorKind, Phrase, Result};
use countersign_domain::findings::FindingKind;
use countersign_domain::net::Host;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::{
    ApproveHost, ConfigurePlugin, ConnectPlugin, ConnectionView, PluginView, RemovePlugin, RemoveSecret, RevokeHost,
    SecretView, SetSecret, ShareFolder, UnshareFolder,
};
use countersign_domain::review::{AskedGrant, ExportConfig, InspectPlugin, ReviewPlugin, ShowConfig};
use leptos::prelude::*;

use super::plugin::{PluginHeader, load};
use super::plugin_trust;
use crate::components::{
    ActionButton, Badge, Check, ConnectionField, Field, Form, Panel, SettingField, TickBox, Tone, Why, secret_hint,
};
use crate::web::{Page, Scene, Section, paths, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let (plugin, mut findings) = load(&visit).await?;
    let is_first_look =
        findings.extract_if(.., |finding| matches!(finding.kind, FindingKind::SwitchesOffered)).count() > 0;
    let unmoved = || ReviewPlugin { plugin: visit.name.clone(), policy: BTreeMap::new(), close: Vec::new() };
    let moved = visit.posted_as(plugin_trust::SWITCHES, &["plugin", "policy", "close"]).and_then(Result::ok);
    let may_do = match visit.read(moved.unwrap_or_else(unmoved)).await {
        Err(error) if error.kind == ErrorKind::Invalid => visit.read(unmoved()).await.ok(),
        may_do => may_do.ok(),
    };
    let config = visit.read(ShowConfig { plugin: visit.name.clone() }).await.ok();
    Ok(Page::new(Phrase::verbatim(&plugin.summary.name), Section::Plugins, move || {
        let PluginView { settings, secrets, hosts, folders, hooks, has_local_server, holds_data, .. } = plugin.clone();
        let PluginView { connections, asked, grants, can_be_fetched, .. } = plugin.clone();
        let may_export = config.is_some();
        let settings = (!settings.is_empty()).then(|| {
            view! {
                <Panel id="settings" title=t!(nav_settings)>
                    <Form op=ConfigurePlugin::NAME id="configure" fixed=this([]) says_saved=true>
                        {settings.into_iter().map(|view| view! { <SettingField view /> }).collect_view()}
                        <Why />
                        <button class="button primary">{t!(save)}</button>
                    </Form>
                </Panel>
            }
        });
        let secrets = (!secrets.is_empty()).then(
            || view! { <Panel id="secrets" title=t!(secrets)>{secrets.into_iter().map(secret).collect_view()}</Panel> },
        );
        view! {
            <PluginHeader plugin findings tab=paths::PLUGIN_CONFIGURE />
            {settings}
            {secrets}
            {(!connections.is_empty()).then(|| view! { <Panel id="connections" title=t!(connections)>{connections.into_iter().map(connection).collect_view()}</Panel> })}
            {may_do.map(|may_do| plugin_trust::switches(may_do, is_first_look))}
            {plugin_trust::grants(AskedGrant::all_of(&asked, &grants, &grants))}
            {config.and_then(plugin_trust::agents)}
            {hosts.map(|hosts| reaches(hosts, has_local_server))}
            {folders.filter(|_| has_local_server).map(shared)}
            {version(can_be_fetched, may_export)}
            <Panel id="removal" title=t!(remove_plugin)>
                <Form op=RemovePlugin::NAME id="remove-plugin" fixed=this([]) next=paths::PLUGINS>
                    <p>{t!(remove_plugin_lead)}</p>
                    {holds_data.then(|| view! { <TickBox text=phrase!(tick_remove_plugin) /> })}
                    <Why wanted=!hooks.is_empty() />
                    <button class="button danger">{t!(remove_plugin)}</button>
                </Form>
            </Panel>
        }
    }))
}

pub(super) fn this<const N: usize>(more: [(&'static str, String); N]) -> Vec<(&'static str, String)> {
    [("plugin", scene().name.clone())].into_iter().chain(more).collect()
}

fn version(can_be_fetched: bool, may_export: bool) -> AnyView {
    let export = paths::with_query(&paths::named(paths::DOWNLOAD, ExportConfig::NAME), &[("plugin", &scene().name)]);
    let hint = if can_be_fetched { t!(update_hint) } else { t!(error_source_needed) };
    view! {
        <Panel id="version" title=t!(update)>
            <Form op=InspectPlugin::NAME id="inspect" fixed=this([]) next=paths::review()>
                <Field name="source" label=t!(field_source) hint optional=can_be_fetched />
                <div class="actions">
                    <button class="button">{t!(review_update)}</button>
                    {may_export.then(|| view! { <a class="button" href=export download>{t!(export_configuration)}</a> })}
                </div>
            </Form>
        </Panel>
    }
    .into_any()
}

fn connection(view: ConnectionView) -> AnyView {
    let (id, fixed) = (format!("connect-{}", view.name), this([("name", view.name.clone())]));
    let can_choose = view.choices.as_ref().is_some_and(|choices| !choices.is_empty());
    view! {
        <Form op=ConnectPlugin::NAME id fixed says_saved=true>
            <ConnectionField name="connection" view />
            {can_choose.then(|| view! { <button class="button">{t!(save)}</button> })}
        </Form>
    }
    .into_any()
}

fn secret(view: SecretView) -> AnyView {
    let (hint, SecretView { name, is_set, .. }) = (secret_hint(&view), view);
    let fixed = || this([("name", name.clone())]);
    let removal = (is_set == Some(true))
        .then(|| view! { <ActionButton op=RemoveSecret::NAME id=format!("unset-{name}") label=t!(remove_secret) fixed=fixed() /> });
    let (id, fixed) = (format!("secret-{name}"), fixed());
    view! {
        <Form op=SetSecret::NAME id fixed says_saved=true>
            <Field name="value" label=name kind="password" hint />
            <button class="button">{t!(save)}</button>
        </Form>
        {removal}
    }
    .into_any()
}

fn reaches(hosts: BTreeMap<Host, bool>, has_local_server: bool) -> AnyView {
    let row = |(host, is_extra): (Host, bool)| {
        let (id, fixed) = (format!("revoke-{host}"), this([("host", host.to_string())]));
        view! {
            <li>
                <code class="grow">{host.to_string()}</code>
                {is_extra.then(|| view! { <ActionButton op=RevokeHost::NAME id label=t!(revoke) fixed /> })}
            </li>
        }
    };
    view! {
        <Panel id="reaches" title=t!(reaches)>
            <p class="muted">{if hosts.is_empty() { t!(reaches_nothing) } else { t!(reaches_lead) }}</p>
            <ul class="rows">{hosts.clone().into_iter().map(row).collect_view()}</ul>
            {has_local_server.then(|| view! {
                <Form op=ApproveHost::NAME id="approve-host" fixed=this([]) class="inline">
                    <Field name="host" label=t!(field_host) />
                    <button class="button">{t!(approve_host)}</button>
                </Form>
            })}
        </Panel>
    }
    .into_any()
}

fn shared(folders: BTreeMap<PathBuf, bool>) -> AnyView {
    let row = |(index, (folder, is_writable)): (usize, (PathBuf, bool))| {
        let folder = folder.display().to_string();
        view! {
            <li>
                <code class="grow">{folder.clone()}</code>
                {is_writable.then(|| view! { <Badge tone=Tone::Caution text=t!(field_writable) /> })}
                <ActionButton op=UnshareFolder::NAME id=format!("unshare-{index}") label=t!(revoke) fixed=this([("folder", folder)]) />
            </li>
        }
    };
    view! {
        <Panel id="folders" title=t!(shared_folders)>
            <p class="muted">{t!(shared_folders_lead)}</p>
            <ul class="rows">{folders.into_iter().enumerate().map(row).collect_view()}</ul>
            <Form op=ShareFolder::NAME id="share-folder" fixed=this([])>
                <Field name="folder" label=t!(field_folder) />
                <Check name="writable" label=t!(field_writable) />
                <button class="button">{t!(share_folder)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
