//! The parts that pages are made of.

mod apps;
mod basics;
mod credentials;
mod delta;
mod field;
mod form;
mod icon;
mod job;
mod manual;
mod may_do;
mod overview;
mod plugins;
mod policy;
mod recipes;
mod replay;
mod shell;
mod switches;

pub use apps::{AppList, Log, StateBadge, Term, TrialWarning};
pub use basics::{Ago, AskAbout, Badge, Empty, Facts, LocalOnly, NextPage, Notice, PageHeader, Panel, Tabs, Tone};
pub use credentials::{Credentials, Expiry};
pub use delta::{Changes, via_label};
pub use field::{Check, Choice, Choices, Field, FieldError, Problem, Select, TextArea, TickBox, WhenRefused, Why};
pub use form::{ActionButton, Filter, Form, FormError, PlainForm, Redraw, typed};
pub use icon::{Glyph, Icon, Logo};
pub use job::Timeline;
pub use manual::{ManualText, Sections};
pub use may_do::WhatItMayDo;
pub use overview::{Lines, Remark, SetupOverview};
pub use plugins::{ConnectionField, Findings, Hooks, SettingField, secret_hint};
pub use policy::{Arguments, EffectBadge, Reason, Sometimes, tone_of};
pub use recipes::{FirstSteps, Monogram};
pub use replay::ReplayReport;
pub use shell::Shell;
