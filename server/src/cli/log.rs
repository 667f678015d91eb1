use clap::ValueEnum;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

impl Format {
    /// For the rest of the process, on standard error.
    pub fn install(self) {
        let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
        let (lines, level) = match self {
            Self::Text => (lines.boxed(), Level::INFO),
            Self::Json => (lines.json().flatten_event(true).boxed(), Level::DEBUG),
        };
        // Only our own logs: async-openai's can hold what people wrote.
        tracing_subscriber::registry().with(lines).with(Targets::new().with_target("countersign", level)).init();
    }
}
