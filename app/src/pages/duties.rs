//! The policy page's panel of duty rules.

use countersign_domain::governance::{AddDuty, RemoveDuty};
use countersign_domain::ops::Operation;
use countersign_domain::policy::{Duty, Mark};
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{Field, Form, Panel, Select, Why};
use crate::web::say;

pub(super) fn panel(duties: Vec<Duty>, version: i64) -> AnyView {
    let row = move |(duty, number): (Duty, usize)| {
        let fixed = vec![("number", number.to_string()), ("base", version.to_string())];
        view! {
            <li>
                <span class="number">{number}</span>
                <p class="grow">{say(&duty.sentence())}</p>
                <Form op=RemoveDuty::NAME id=format!("remove-duty-{number}") fixed class="inline">
                    <Why />
                    <button class="button">{t!(remove_entry)}</button>
                </Form>
            </li>
        }
    };
    let options = Mark::VARIANTS.iter().map(|mark| (mark.to_string(), say(&mark.label()))).collect();
    view! {
        <Panel id="duties" title=t!(duty_rules)>
            <p class="muted">{t!(duties_lead)}</p>
            <ol class="rows">{duties.into_iter().zip(1..).map(row).collect_view()}</ol>
            <details class="more" id="new-duty">
                <summary>{t!(add_duty)}</summary>
                <div>
                    <Form op=AddDuty::NAME id="add-duty">
                        <Field name="duty.one" label=t!(field_duty_one) hint=t!(for_example, example = "ledger.create_invoice") />
                        <Field name="duty.other" label=t!(field_duty_other) hint=t!(for_example, example = "bank.pay*") />
                        <Select name="duty.mark" label=t!(field_duty_mark) options />
                        <Field name="duty.reason" label=t!(field_reason) />
                        <button class="button">{t!(save)}</button>
                    </Form>
                </div>
            </details>
        </Panel>
    }
    .into_any()
}
