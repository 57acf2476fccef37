//! Values as JSON, and the summary.

use mopsus_logic::Term;
use mopsus_sim::Summary;
use serde_json::{Map, Value, json};

const SUMMARY_VERSION: u32 = 1;

/// Numbers, `true`, `false` and lists are JSON's own. Any other term is its text.
pub fn value(term: &Term) -> Value {
    match (term.as_number(), term.as_atom()) {
        (Some(number), _) if number.fract() == 0.0 && number.abs() < 2f64.powi(53) => json!(number as i64),
        (Some(number), _) => json!(number),
        (_, Some(truth @ ("true" | "false"))) => json!(truth == "true"),
        // Deeper lists would overflow the stack of whoever writes or reads them.
        _ if term.is_list() && term.list_end().is_nil() && term.depth() < 64 => {
            term.items().map(value).collect()
        }
        _ => json!(term.as_string().map_or_else(|| term.to_string(), str::to_owned)),
    }
}

pub fn measures<'a>(
    measures: impl IntoIterator<Item = (&'a String, &'a Option<Term>)>,
) -> Map<String, Value> {
    measures
        .into_iter()
        .map(|(name, term)| (name.clone(), term.as_ref().map_or(Value::Null, value)))
        .collect()
}

pub fn summary(summary: &Summary) -> Value {
    json!({
        "stop": summary.stop.to_string(),
        "seed": summary.seed,
        "ticks": summary.ticks,
        "time_ms": summary.time.as_millis() as u64,
        "measures": measures(&summary.measures),
        "version": SUMMARY_VERSION,
    })
}
