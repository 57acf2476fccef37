//! Printing and logging.

use std::ops::Range;

use super::format::format_like_java;
use super::{Argument, Builtin, Family, Fault, Outcome, Pure, Usage};
use crate::{Call, Notice, Term, Verbosity};

pub(super) static OUTPUT: Family<Pure> = Family {
    title: "Output",
    builtins: &[
        Builtin {
            usage: Usage::of(".print(Terms...)"),
            doc: "Prints its arguments as one line, after the agent's name. Strings lose their quotes.",
            example: (r#".print("cups: ", 2, " of ", tea("hot"))"#, r#"cups: 2 of tea("hot")"#),
            run: |call, args| join(call, args).map(|text| print(call, text, "")),
        },
        Builtin {
            usage: Usage::of(".println(Terms...)"),
            doc: "As `.print`. With `verbose=0`, where prints go out bare, it also ends the line.",
            example: (".println(kettle)", "kettle"),
            run: |call, args| join(call, args).map(|text| print(call, text, "\n")),
        },
        Builtin {
            usage: Usage::of(".printf(Format, Terms...)"),
            doc: "Prints by a Java format: `%s`, `%d`, `%f`, `%e`, `%x`, `%b` and `%n`, with flags, width and precision.",
            example: (r#".printf("%-4s|%7.2f|%03d", tea, 3.14159, 7)"#, "tea |   3.14|007"),
            run: |call, args| {
                format_like_java(call, args[0].need_string()?, &args[1..]).map(|text| print(call, text, "\n"))
            },
        },
        Builtin {
            usage: Usage::of(".puts(Template, Result?)").seeing_variables(),
            doc: "Replaces each `#{Name}` by that variable's value. Prints the text, or gives it as `Result`.",
            example: (r##"Drink = tea; .puts("a cup of #{Drink}")"##, "a cup of tea"),
            run: puts,
        },
        Builtin {
            usage: Usage::of(".print_unifier").seeing_variables(),
            doc: "Prints each bound variable of the plan, and then `done`.",
            example: ("Cups = 2; .print_unifier", "Cups = 2\ndone"),
            run: |call, args| {
                for (name, value) in variables(&args[0]).filter(|(_, value)| !value.is_variable()) {
                    let mut line = format!("{name} = ");
                    call.append_term(value, &mut line)?;
                    print_line(call, line);
                }
                print_line(call, "done".into());
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".log(Level, Terms...)"),
            doc: "As `.print`, to standard error. `severe` and `warning` always show, `info` unless \
                  `verbose=0`, and `fine` with `verbose=2`.",
            example: (r#".log(fine, "not shown"); .print(shown)"#, "shown"),
            run: |call, args| {
                let needed = match args[0].as_atom().ok_or_else(|| Fault::expected("a level", &args[0]))? {
                    "severe" | "warning" => Verbosity::Quiet,
                    "fine" => Verbosity::Detailed,
                    "finer" | "finest" => return Ok(true),
                    _ => Verbosity::Normal,
                };
                if call.memory.verbosity >= needed {
                    let text = join(call, &args[1..])?;
                    call.notify(Notice::Log(text));
                }
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".verbose(Level)"),
            doc: "Sets the agent's `verbose` option: 0, 1 or 2.",
            example: (".verbose(0); .print(a); .println(b)", "ab"),
            run: |call, args| {
                call.memory.verbosity = Verbosity::of_level(args[0].need_whole()?);
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".version(Version)"),
            doc: "The version of Jason whose language this is.",
            example: (".version(V); .print(V)", "3.3.2"),
            run: |call, args| call.give(&args[0], Term::string("3.3.2")),
        },
    ],
};

fn join(call: &mut Call, terms: &[Term]) -> Result<String, Box<Fault>> {
    let mut text = String::new();
    for term in terms {
        call.append_text(term, &mut text)?;
        if term.is_variable() {
            text.push_str("<no-value>");
        }
    }
    Ok(text)
}

fn print(call: &mut Call, text: String, bare_ending: &str) -> bool {
    let is_bare = call.memory.verbosity == Verbosity::Quiet;
    call.notify(if is_bare { Notice::Text(text + bare_ending) } else { Notice::Line(text) });
    true
}

/// Prints a line, unless the agent is quiet.
pub fn print_line(call: &mut Call, line: String) {
    if call.memory.verbosity > Verbosity::Quiet {
        call.notify(Notice::Line(line));
    }
}

/// Each `#{Name}` in `text`: where it stands, and the name.
pub(crate) fn interpolations(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices("#{").filter_map(|(start, _)| {
        let rest = &text[start + 2..];
        let name = &rest[..rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_')?];
        (!name.is_empty() && rest[name.len()..].starts_with('}'))
            .then(|| (start..start + name.len() + 3, name))
    })
}

/// Reads the argument that [`Usage::sees_variables`] adds.
fn variables(pairs: &Term) -> impl Iterator<Item = (&str, &Term)> {
    pairs.items().filter_map(|pair| Some((pair.items().next()?.text()?, pair.items().nth(1)?)))
}

fn puts(call: &mut Call, args: &[Term]) -> Outcome {
    let (pairs, args) = (&args[args.len() - 1], &args[..args.len() - 1]);
    args[0].need_string()?;
    let mut text = String::new();
    for template in args.iter().filter_map(Term::as_string) {
        let mut copied = 0;
        for (place, name) in interpolations(template) {
            text.push_str(&template[copied..place.start]);
            copied = place.end;
            match variables(pairs).find(|(known, _)| *known == name) {
                Some((_, value)) => call.append_text(value, &mut text)?,
                None => text.push_str(name),
            }
        }
        text.push_str(&template[copied..]);
    }
    match args {
        [_, result] if result.is_variable() => call.give(result, Term::string(&text)),
        _ => {
            print_line(call, text);
            Ok(true)
        }
    }
}
