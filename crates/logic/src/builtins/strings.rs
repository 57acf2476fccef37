//! Strings. Positions count characters, from 0.

use std::cell::RefCell;

use regex_lite::Regex;

use super::{Argument, Builtin, Family, Fault, Outcome, Pure, Usage};
use crate::{Call, Reader, Term};

pub(super) static STRINGS: Family<Pure> = Family {
    title: "Strings",
    builtins: &[
        Builtin {
            usage: Usage::of(".substring(Part, Whole, Start?, Last?)"),
            doc: "Each place where `Part` is in `Whole`, with its first and last position. If either is unbound \
                  and `Start` is bound, it is the other's text from `Start` up to, but not including, `Last`.",
            example: (
                r#".substring("po", "teapot", At); .substring(S, "teapot", 1, 3); .print(At, S)"#,
                "3ea",
            ),
            run: substring,
        },
        Builtin {
            usage: Usage::of(".replace(Text, Pattern, Replacement, Result)"),
            doc: "Replaces each match of a regular expression. `$1` in `Replacement` is the first group.",
            example: (r#".replace("tea pot", "(.)ea", "$1ap", S); .print(S)"#, "tap pot"),
            run: |call, args| {
                let (text, replacement) = (call.text(&args[0])?, args[2].need_string()?);
                call.reserve(text.len().saturating_mul(replacement.len()))?;
                let replaced = with_regex(args[1].need_string()?, |regex| {
                    Term::string(&regex.replace_all(&text, replacement_from_java(replacement)))
                })?;
                call.give(&args[3], replaced)
            },
        },
        Builtin {
            usage: Usage::of(".lower_case(Text, Lower)"),
            doc: "The text of a term, in lower case.",
            example: (r#".lower_case("Earl Grey", S); .print(S)"#, "earl grey"),
            run: |call, args| {
                call.text(&args[0]).and_then(|text| call.give(&args[1], Term::string(&text.to_lowercase())))
            },
        },
        Builtin {
            usage: Usage::of(".upper_case(Text, Upper)"),
            doc: "The text of a term, in upper case.",
            example: (".upper_case(tea, S); .print(S)", "TEA"),
            run: |call, args| {
                call.text(&args[0]).and_then(|text| call.give(&args[1], Term::string(&text.to_uppercase())))
            },
        },
        Builtin {
            usage: Usage::of(".term2string(Term, String)"),
            doc: "Relates a term to its text. Text that is not a term becomes an atom.",
            example: (
                r#".term2string(T, "cup(1 + 1)"); T = cup(N); .term2string(pot(N), S); .print(S)"#,
                "pot(2)",
            ),
            run: |call, args| {
                let (term, string) = (&args[0], &args[1]);
                if term.is_variable() {
                    let text = call.text(string)?;
                    let parsed = Reader::parse(&text).unwrap_or_else(|_| Term::atom(&text));
                    let parsed = call.import(&parsed.or_constant());
                    return call.give(term, parsed);
                }
                let mut text = String::new();
                call.append_term(term, &mut text)?;
                call.give(string, Term::string(&text))
            },
        },
    ],
};

pub(super) fn chars_between(text: &str, start: usize, end: usize) -> Option<&str> {
    let offset = |position| text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(position);
    if text.is_ascii() { text.get(start..end) } else { text.get(offset(start)?..offset(end)?) }
}

fn substring(call: &mut Call, args: &[Term]) -> Outcome {
    let (part, whole) = (call.text(&args[0])?, call.text(&args[1])?);
    let Some(start) = args.get(2) else { return Ok(whole.contains(&*part)) };
    let unbound = [(&args[0], &whole), (&args[1], &part)].into_iter().find(|(arg, _)| arg.is_variable());
    if let (Some(start), Some((result, text))) = (start.as_number(), unbound) {
        let end = args.get(3).and_then(Term::as_number).unwrap_or_else(|| text.chars().count() as f64);
        let cut = chars_between(text, start as usize, end as usize).filter(|_| start >= 0.0);
        let outside = || Fault::failed(format!("\"{text}\" has no characters from {start} to {end}"));
        return call.give(result, Term::string(cut.ok_or_else(outside)?));
    }
    let (length, wanted) = (part.chars().count(), args.len() - 2);
    let starts =
        whole.char_indices().enumerate().filter(|(_, (offset, _))| whole[*offset..].starts_with(&*part));
    let place = |first: usize| {
        Term::list([first as f64, (first + length) as f64 - 1.0].into_iter().take(wanted).map(Term::number))
    };
    let places: Vec<Term> = starts.map(|(first, _)| place(first)).collect();
    call.each(&Term::list(args[2..].iter().cloned()), Term::list(places))
}

pub(super) fn remove_matches(pattern: &str, text: &str) -> Result<Term, Box<Fault>> {
    with_regex(pattern, |regex| Term::string(&regex.replace_all(text, "")))
}

pub fn compile_regex(pattern: &str) -> Result<Regex, Box<Fault>> {
    Regex::new(pattern)
        .map_err(|error| Fault::wrong(format!("\"{pattern}\" is not a regular expression: {error}")))
}

/// A loop is likely to use the same few patterns again.
fn with_regex<R>(pattern: &str, work: impl FnOnce(&Regex) -> R) -> Result<R, Box<Fault>> {
    thread_local!(static RECENT: RefCell<Vec<Regex>> = const { RefCell::new(Vec::new()) });
    RECENT.with_borrow_mut(|recent| {
        if let Some(regex) = recent.iter().find(|regex| regex.as_str() == pattern) {
            return Ok(work(regex));
        }
        recent.truncate(7);
        recent.insert(0, compile_regex(pattern)?);
        Ok(work(&recent[0]))
    })
}

/// In Java `\` escapes the next character, and a group's number ends after one digit.
fn replacement_from_java(replacement: &str) -> String {
    let (mut translated, mut characters) = (String::new(), replacement.chars().peekable());
    while let Some(character) = characters.next() {
        match (
            character,
            characters.next_if(|next| character == '\\' || character == '$' && next.is_ascii_digit()),
        ) {
            ('$', Some(digit)) => translated.extend(['$', '{', digit, '}']),
            (_, Some('$')) => translated.push_str("$$"),
            (character, escaped) => translated.push(escaped.unwrap_or(character)),
        }
    }
    translated
}
