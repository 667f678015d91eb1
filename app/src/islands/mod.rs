//! The only code that runs in the browser.

mod composer;
mod dom;
mod enhancer;
mod live;
mod morph;

pub use composer::Composer;
pub use enhancer::Enhancer;

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_islands();
}
