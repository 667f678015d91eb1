//! The parts that pages are made of.

mod apps;
mod basics;
mod delta;
mod field;
mod form;
mod icon;
mod job;
mod recipes;
mod shell;

pub use apps::{AppList, Log, StateBadge, Term, TrialWarning};
pub use basics::{Ago, Badge, Empty, Facts, NextPage, Notice, PageHeader, Panel, Tabs, Tone};
pub use delta::Changes;
pub use field::{Choice, Choices, Field, FieldError, Problem, TickBox};
pub use form::{ActionButton, Form, PlainForm, typed};
pub use icon::{Glyph, Icon, Logo};
pub use job::Timeline;
pub use recipes::{FirstSteps, Monogram};
pub use shell::Shell;
