//! `recurrence`.

use anyhow::Result;
use num_bigint::BigInt;
use serde_json::json;

use super::arguments::{Limits, Recurrence};
use super::output::print;
use super::progress::Bar;
use super::status::Status;
use super::supervisor::{Supervisor, stop_status};
use crate::base::error::Error;
use crate::base::wording::{plural, printable, printable_json};
use crate::phrase::phrase_of;
use crate::runtime::report::Rows;
use crate::runtime::{self, Found};

pub fn recurrence(arguments: &Recurrence, limits: Limits) -> Result<Status> {
    let (supervisor, template) = (Supervisor::new(limits, None)?, phrase_of(&arguments.problem));
    let (own, mut guess, mut bar) = (template.clone(), None, Bar::new());
    let outcome = supervisor.run(
        move |control, news| runtime::recurrence(&own, control, &|found| _ = news.send(found)),
        |found| {
            guess = found.or(guess.take());
            bar.show(
                if guess.is_some() { "proving" } else { "counting terms" },
                supervisor.control.progress(),
            );
            Ok(())
        },
    );
    drop(bar);
    let found = match (outcome, guess) {
        (Err(Error::Stopped), Some(guess)) => guess,
        (outcome, _) => outcome?,
    };
    print(if arguments.json { json(&template, &found) } else { text(&template, &found) })?;
    Ok(if found.is_proved() { Status::Done } else { stop_status() })
}

fn decimals(numbers: &[BigInt]) -> Vec<String> {
    numbers.iter().map(BigInt::to_string).collect()
}

fn json(template: &str, found: &Found) -> String {
    let recurrence = &found.recurrence;
    let fields = json!({
        "problem": template,
        "coefficients": decimals(&recurrence.coefficients),
        "from": recurrence.holds_from(),
        "offset": recurrence.offset,
        "terms": decimals(&recurrence.terms),
        "numerator": decimals(&recurrence.numerator()),
        "denominator": decimals(&recurrence.denominator()),
        "proved": found.is_proved(),
    });
    printable_json(&fields.to_string())
}

/// In the notation of the OEIS.
fn text(template: &str, found: &Found) -> String {
    let (recurrence, mut rows) = (&found.recurrence, Rows::default());
    rows.add(if found.is_proved() { "recurrence" } else { "conjecture" }, recurrence.equation());
    if !recurrence.terms.is_empty() {
        rows.add(format_args!("from a({})", recurrence.offset), decimals(&recurrence.terms).join(", "));
    }
    rows.add("g.f.", recurrence.generating_function());
    let fits = format!("it holds for the first {}", plural(found.terms, "term"));
    rows.add(
        "proved",
        match found.bound {
            Some(bound) if found.is_proved() => {
                format!("yes: {fits}, which is enough because a transfer matrix limits the order to {bound}")
            }
            Some(bound) => {
                format!("NO: {fits}, but a proof needs {}", recurrence.terms.len().saturating_add(bound))
            }
            None => format!("NO: {fits}, but a proof needs a limit on the order, and none is known"),
        },
    );
    format!("{}{}", printable(template), rows.aligned())
}
