use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ListAudit;
use crate::base::text::in_words;
use crate::base::{Error, Language, Phrase, Result};
use crate::ops::audit::Record;
use crate::ops::{Access, Context, Excerpt, Operation, Read, Via};

const RECORDS_PER_PART: usize = 2000;
const COLUMNS: [&str; 9] = ["id", "at", "who", "via", "op", "title", "changes", "job", "change"];

/// Exports the audit trail, newest first. Join the `text` of all parts to get the file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportAudit {
    pub format: Format,
    /// Only operations whose name holds this.
    pub op: Option<String>,
    /// Only by those whose email address or key's name holds this.
    pub who: Option<String>,
    /// Only those that came this way.
    pub via: Option<Via>,
    /// The first day, in UTC, such as 2027-01-31.
    pub from: Option<String>,
    /// The last day, in UTC.
    pub to: Option<String>,
    /// The `next` of the part before.
    pub cursor: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    Csv,
    Jsonl,
}

impl Operation for ExportAudit {
    const NAME: &str = "audit.export";
    const ACCESS: Access = ListAudit::ACCESS;

    type Output = Excerpt;
}

impl Read for ExportAudit {
    async fn read(self, cx: &mut Context) -> Result<Excerpt> {
        let Self { format, op, who, via, from, to, cursor } = self;
        let is_first = cursor.is_none();
        let filter = ListAudit { op, who, via, from, to, cursor, limit: None };
        let mut records = filter.records(cx, RECORDS_PER_PART).await?;
        for record in &mut records {
            record.complete(&mut cx.conn, &cx.actor.workspace).await?;
        }
        let text = match format {
            Format::Csv => csv(&records, is_first, cx.actor.language)?,
            Format::Jsonl => {
                let line = |record| Ok(format!("{}\n", in_words(&serde_json::to_value(record)?, cx.actor.language)));
                records.iter().map(line).collect::<Result<_>>()?
            }
        };
        let next = records.get(RECORDS_PER_PART - 1).map(|last| last.id.to_string());
        Ok(Excerpt { file: format!("audit.{format}"), text, next })
    }
}

fn csv(records: &[Record], is_first: bool, language: Language) -> Result<String> {
    // Without a byte-order mark, Excel misreads every letter outside ASCII.
    let mut writer = csv::Writer::from_writer(if is_first { "\u{feff}".into() } else { Vec::new() });
    if is_first {
        writer.write_record(COLUMNS)?;
    }
    let said = |phrase: &Option<Phrase>| phrase.as_ref().map(|phrase| phrase.say(language)).unwrap_or_default();
    for Record { id, at, who, via, op, delta, job, change, .. } in records {
        let changes = delta
            .changes
            .iter()
            .map(|one| format!("{}: {} → {}", one.field.say(language), said(&one.before), said(&one.after)));
        let cells = [
            id.to_string(),
            at.to_string(),
            who.clone().unwrap_or_default(),
            via.to_string(),
            op.clone(),
            delta.title.say(language),
            changes.collect::<Vec<_>>().join(" | "),
            job.iter().map(ToString::to_string).collect(),
            change.iter().map(ToString::to_string).collect(),
        ];
        writer.write_record(cells.map(|cell| defused(&cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner().map_err(Error::internal)?)?)
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula. That includes text after
/// a separator, since one set up for semicolons splits our cells anew.
fn defused(cell: &str) -> String {
    let (mut safe, mut could_begin_cell) = (String::new(), true);
    for c in cell.chars() {
        if could_begin_cell && "=+-@＝＋－＠".contains(c) {
            safe.push('\'');
        }
        could_begin_cell = ",;\t\r\n".contains(c) || (could_begin_cell && (c.is_whitespace() || c == '"'));
        safe.push(c);
    }
    safe
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_piece_of_a_cell_is_a_formula_and_no_text_is_lost(cell in "[=+@a1 \",;\t\n-]{0,12}") {
            let safe = defused(&cell);
            for piece in safe.split([',', ';', '\t', '\n']) {
                prop_assert!(!piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{}", safe);
            }
            prop_assert_eq!(safe.replace('\'', ""), cell);
        }
    }
}
