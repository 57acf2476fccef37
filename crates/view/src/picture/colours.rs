//! What the terms in `colour(...)` look like.

use indexmap::IndexSet;
use mopsus_logic::Term;

/// For numbers, and for names that are not those of colours. They differ for the colour-blind too.
const PALETTE: [&str; 8] =
    ["#3b82c4", "#ec9a2e", "#3fa46a", "#d9534f", "#8e6bbf", "#4fb8c9", "#d977ad", "#9a7355"];

/// Quieter than those of CSS, and as good on a dark ground as on a light one.
const PLAIN: [(&str, &str); 11] = [
    ("blue", PALETTE[0]),
    ("orange", PALETTE[1]),
    ("green", PALETTE[2]),
    ("red", PALETTE[3]),
    ("purple", PALETTE[4]),
    ("brown", PALETTE[7]),
    ("yellow", "#e8c840"),
    ("grey", "#8b939e"),
    ("gray", "#8b939e"),
    ("black", "#23272e"),
    ("ink", "ink"),
];

/// `#rrggbb`, or `ink`.
pub(super) fn of(colour: &Term) -> String {
    let name = colour.text().unwrap_or_default();
    // A word such as `bee` is made of hexadecimal digits too.
    let is_css = name.starts_with('#') || !name.chars().all(|letter| letter.is_ascii_hexdigit());
    let css = || csscolorparser::parse(name).ok().filter(|_| is_css).map(|colour| colour.to_rgba8());
    let number = colour.as_number().map_or(colour.hash_code() as usize, |number| number.abs() as usize);
    (PLAIN.iter().find(|(known, _)| *known == name).map(|(_, plain)| plain.to_string()))
        .or_else(|| css().map(|[red, green, blue, _]| format!("#{red:02x}{green:02x}{blue:02x}")))
        .unwrap_or_else(|| PALETTE[number % PALETTE.len()].into())
}

pub(super) fn serialize<S: serde::Serializer>(colours: &IndexSet<Term>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(colours.iter().map(of))
}
