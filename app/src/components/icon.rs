use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Glyph {
    Home,
    Apps,
    Search,
    List,
    Settings,
    Person,
    Chat,
    Plus,
    Close,
    Check,
    Warning,
    Send,
    Outward,
    History,
    Down,
    Leave,
    Inbox,
    Book,
    Server,
    Plug,
    Shield,
    Spark,
    Chart,
}

impl Glyph {
    fn path(self) -> &'static str {
        match self {
            Self::Plug => "M9 3v5M15 3v5M6 8h12v4a6 6 0 0 1-12 0zM12 18v3",
            Self::Shield => "M12 3l7 3v5c0 5-3 8-7 10-4-2-7-5-7-10V6z",
            Self::Spark => "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
            Self::Chart => "M4 20h16M7 16v-5M12 16V5M17 16V9",
            Self::Home => "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
            Self::Apps => "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
            Self::Search => "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.5 15.5L20 20",
            Self::List => "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
            Self::Settings => {
                "M4 7h9M17 7h3M4 17h3M11 17h9M17 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0zM11 17a2 2 0 1 1-4 0 2 2 0 0 1 4 0z"
            }
            Self::Person => "M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM5 20c1-3 3.5-4.5 7-4.5s6 1.5 7 4.5",
            Self::Chat => "M4 5h16v11H10l-4 4v-4H4z",
            Self::Plus => "M12 5v14M5 12h14",
            Self::Close => "M6 6l12 12M18 6L6 18",
            Self::Check => "M5 12.5l4.5 4.5L19 7.5",
            Self::Warning => "M12 4l9 16H3zM12 10v4M12 17v.1",
            Self::Send => "M12 19V5M6 11l6-6 6 6",
            Self::Outward => "M8 16L17 7M9 7h8v8",
            Self::History => "M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0zM12 8v4l3 2",
            Self::Down => "M7 10l5 5 5-5",
            Self::Inbox => "M4 13l2.5-8h11l2.5 8v6H4zM4 13h5l1 2.5h4l1-2.5h5",
            Self::Book => "M12 7c-2-1.5-5-2-8-2v13c3 0 6 .5 8 2 2-1.5 5-2 8-2V5c-3 0-6 .5-8 2zM12 7v13",
            Self::Server => "M4 5h16v6H4zM4 13h16v6H4zM8 8h.1M8 16h.1",
            Self::Leave => "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
        }
    }
}

#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" width="18" height="18" aria-hidden="true">
            <path d=glyph.path() />
        </svg>
    }
}

#[component]
pub fn Logo() -> impl IntoView {
    view! {
        <p class="logo">
            <span>
                <Icon glyph=Glyph::Check />
            </span>
            "Countersign"
        </p>
    }
}
