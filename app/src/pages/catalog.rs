use countersign_domain::apps::catalog::{Listing, SearchCatalog};
use countersign_domain::base::Result;
use countersign_domain::ops::List;
use countersign_domain::phrase;
use leptos::prelude::*;

use crate::components::{Badge, Empty, Glyph, Monogram, NextPage, PageHeader, Tone};
use crate::web::{Page, Scene, Section, paths};

pub async fn page(visit: Scene) -> Result<Page> {
    let query = visit.query.get("query").cloned().unwrap_or_default();
    let List { items: listings, next } = visit.read_query::<SearchCatalog>(&["query", "cursor"]).await?;
    Ok(Page::new(phrase!(nav_catalog), Section::Catalog, move || {
        let no_match = listings.is_empty().then(|| {
            view! {
                <Empty glyph=Glyph::Search title=t!(catalog_no_match_title) text=t!(catalog_no_match)>
                    <a class="button" href=paths::CATALOG>{t!(show_all_apps)}</a>
                </Empty>
            }
        });
        view! {
            <PageHeader title=t!(nav_catalog) lead=t!(catalog_lead)>
                {(!visit.is_simple()).then(|| view! { <a class="button" href=paths::OWN_RECIPES>{t!(add_your_own)}</a> })}
            </PageHeader>
            <form class="search" role="search">
                <input type="search" name="query" value=query aria-label=t!(catalog_search_label) placeholder=t!(catalog_search_placeholder) />
                <button class="button">{t!(search)}</button>
            </form>
            <div class="tiles">{listings.into_iter().map(tile).collect_view()}</div>
            <NextPage cursor=next />
            {no_match}
        }
    }))
}

fn tile(listing: Listing) -> impl IntoView {
    view! {
        <a class="tile" href=paths::named(paths::RECIPE, &listing.id)>
            <Monogram recipe=listing.id.clone() />
            <h2>{listing.name}</h2>
            <p class="muted">{listing.summary}</p>
            {listing.obstacle.map(|_| view! { <Badge tone=Tone::Caution text=t!(cannot_run_here) /> })}
        </a>
    }
}
