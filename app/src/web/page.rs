use countersign_domain::base::Phrase;
use leptos::prelude::*;

/// A dashboard page with its data loaded, ready to be drawn.
pub struct Page {
    pub title: Phrase,
    pub section: Section,
    /// Called with the chat if the page hosts it.
    pub body: Box<dyn FnOnce(Option<AnyView>) -> AnyView + Send>,
    /// What makes it stale, besides changes in the workspace.
    pub topics: Vec<String>,
    /// Whether work is under way. With scripts off, such a page reloads itself.
    pub is_busy: bool,
    /// Whether the chat is in the page instead of in the drawer.
    pub hosts_chat: bool,
}

/// The item of the sidebar that a page belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Home,
    Apps,
    Catalog,
    Plugins,
    Agents,
    Policy,
    Jobs,
    Spend,
    Findings,
    Approvals,
    Audit,
    Settings,
    Server,
    Manual,
    Account,
    None,
}

impl Page {
    pub fn new<V: IntoView + 'static>(
        title: Phrase,
        section: Section,
        body: impl FnOnce() -> V + Send + 'static,
    ) -> Self {
        Self { hosts_chat: false, ..Self::around_chat(title, section, |_| body()) }
    }

    pub fn around_chat<V: IntoView + 'static>(
        title: Phrase,
        section: Section,
        body: impl FnOnce(Option<AnyView>) -> V + Send + 'static,
    ) -> Self {
        Self {
            title,
            section,
            body: Box::new(|chat| body(chat).into_any()),
            topics: Vec::new(),
            is_busy: false,
            hosts_chat: true,
        }
    }

    pub fn busy(self, is_busy: bool) -> Self {
        Self { is_busy, ..self }
    }

    pub fn watching(mut self, topic: String) -> Self {
        self.topics.push(topic);
        self
    }
}
