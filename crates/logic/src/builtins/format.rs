//! The formats of Java's `String.format`, for `.printf`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Argument, Fault};
use crate::{Call, Term};

static SPECIFIER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%(?:(\d{1,4})\$)?([-+ 0,]*)(\d{1,4})?(?:\.(\d{1,3}))?(.?)").expect("the pattern is valid")
});

pub(super) fn format_like_java(call: &mut Call, format: &str, args: &[Term]) -> Result<String, Box<Fault>> {
    let (mut text, mut copied, mut unused) = (String::new(), 0, args.iter());
    for found in SPECIFIER.captures_iter(format) {
        let whole = found.get(0).expect("a match has a whole");
        text.push_str(&format[copied..whole.start()]);
        copied = whole.end();
        let number = |group| found.get(group).and_then(|digits| digits.as_str().parse::<usize>().ok());
        let (flags, width, precision, conversion) = (&found[2], number(3).unwrap_or(0), number(4), &found[5]);
        let mut arg = || {
            let arg = number(1).map_or_else(|| unused.next(), |position| args.get(position.wrapping_sub(1)));
            arg.ok_or_else(|| Fault::wrong(format!("there is no argument for `{}`", whole.as_str())))
        };
        let mut field = match conversion.to_ascii_lowercase().as_str() {
            "%" => "%".to_owned(),
            "n" => "\n".to_owned(),
            "b" => (arg()?.as_atom() != Some("false")).to_string(),
            "s" => java_text(call, arg()?)?.chars().take(precision.unwrap_or(usize::MAX)).collect(),
            "x" => format!("{:x}", arg()?.need_whole()?),
            "d" => signed(arg()?.need_number()?.trunc(), flags, width, |size| fixed(size, 0)),
            "f" => signed(arg()?.need_number()?, flags, width, |size| fixed(size, precision.unwrap_or(6))),
            "e" => {
                signed(arg()?.need_number()?, flags, width, |size| scientific(size, precision.unwrap_or(6)))
            }
            _ => return Err(Fault::wrong(format!("`{}` is not a format that Mopsus knows", whole.as_str()))),
        };
        if conversion.chars().all(char::is_uppercase) {
            field = field.to_uppercase();
        }
        text.push_str(&if flags.contains('-') {
            format!("{field:<width$}")
        } else {
            format!("{field:>width$}")
        });
    }
    Ok(text + &format[copied..])
}

/// Java is handed numbers as doubles, and lists as its own.
fn java_text(call: &mut Call, term: &Term) -> Result<String, Box<Fault>> {
    if term.is_list() {
        let items: Result<Vec<_>, _> = term.items().map(|item| call.text(item)).collect();
        return Ok(format!("[{}]", items?.join(", ")));
    }
    let is_whole = term.as_number().is_some_and(|value| value.fract() == 0.0 && value.abs() < 1e7);
    Ok(call.text(term)?.into_owned() + if is_whole { ".0" } else { "" })
}

fn signed(value: f64, flags: &str, width: usize, digits: impl Fn(f64) -> String) -> String {
    if !value.is_finite() {
        return Term::number(value).to_string();
    }
    let sign = if value < 0.0 {
        "-"
    } else {
        ["+", " "].into_iter().find(|sign| flags.contains(sign)).unwrap_or("")
    };
    let mut digits = digits(value.abs());
    if flags.contains(',') {
        let whole = digits.find('.').unwrap_or(digits.len());
        (1..whole).rev().skip(2).step_by(3).for_each(|place| digits.insert(place, ','));
    }
    let width = if flags.contains('0') { width.saturating_sub(sign.len()) } else { 0 };
    format!("{sign}{digits:0>width$}")
}

/// Java rounds the shortest decimal form half up, where Rust rounds the exact value half to even.
fn fixed(size: f64, places: usize) -> String {
    let shortest = size.to_string();
    let is_half = shortest.split_once('.').is_some_and(|(_, fraction)| fraction.get(places..) == Some("5"));
    format!("{:.places$}", if is_half { size.next_up() } else { size })
}

fn scientific(size: f64, places: usize) -> String {
    let plain = format!("{size:.places$e}");
    let (digits, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
    format!("{digits}e{:+03}", exponent.parse().unwrap_or(0))
}
