use std::collections::BTreeMap;
use std::path::PathBuf;

use countersign_domain::base::{Phrase, Result};
use countersign_domain::net::Host;
use countersign_domain::ops::Operation;
use countersign_domain::phrase;
use countersign_domain::plugins::{
    ApproveHost, ConfigurePlugin, PluginView, RemovePlugin, RemoveSecret, RevokeHost, SecretView, SetSecret,
    ShareFolder, UnshareFolder,
};
use leptos::prelude::*;

use super::plugin::{PluginHeader, load};
use crate::components::{ActionButton, Badge, Check, Field, Form, Panel, SettingField, TickBox, Tone, Why};
use crate::web::{Page, Scene, Section, paths, scene};

pub async fn page(visit: Scene) -> Result<Page> {
    let (plugin, findings) = load(&visit).await?;
    Ok(Page::new(Phrase::verbatim(&plugin.summary.name), Section::Plugins, move || {
        let PluginView { settings, secrets, hosts, folders, hooks, has_local_server, holds_data, .. } = plugin.clone();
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
            {hosts.map(|hosts| reaches(hosts, has_local_server))}
            {folders.filter(|_| has_local_server).map(shared)}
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

fn this<const N: usize>(more: [(&'static str, String); N]) -> Vec<(&'static str, String)> {
    [("plugin", scene().name.clone())].into_iter().chain(more).collect()
}

fn secret(SecretView { name, slot, is_set }: SecretView) -> AnyView {
    let state = match is_set {
        Some(true) => t!(secret_is_set),
        Some(false) => t!(secret_not_set),
        None => t!(state_not_visible),
    };
    let hint = if slot.description.is_empty() { state } else { format!("{} · {state}", slot.description) };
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
            {(!hosts.is_empty()).then(|| view! { <ul class="rows">{hosts.clone().into_iter().map(row).collect_view()}</ul> })}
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
            {(!folders.is_empty()).then(|| view! { <ul class="rows">{folders.into_iter().enumerate().map(row).collect_view()}</ul> })}
            <Form op=ShareFolder::NAME id="share-folder" fixed=this([])>
                <Field name="folder" label=t!(field_folder) />
                <Check name="writable" label=t!(field_writable) />
                <button class="button">{t!(share_folder)}</button>
            </Form>
        </Panel>
    }
    .into_any()
}
