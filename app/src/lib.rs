//! Countersign's pages. They are drawn on the server and work with scripts off; two islands make
//! them live.

pub mod islands;

#[cfg(feature = "ssr")]
#[macro_use]
mod web;
#[cfg(feature = "ssr")]
mod chat;
#[cfg(feature = "ssr")]
mod components;
#[cfg(feature = "ssr")]
mod pages;

#[cfg(feature = "ssr")]
pub use {
    pages::{PAGES, notice, router},
    web::{Site, client_address, cookies, language_of, paths, status_of},
};
