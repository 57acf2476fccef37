//! Terms as text, worded as Jason words them.

use std::fmt::{self, Display, Formatter, Write};

use mopsus_syntax::with_stack;

use super::{Kind, PlanParts, Term};
use crate::atom;

impl Display for Term {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.depth() < 2 && self.is_list() || self.parts().is_empty() {
            write_term(self, out)
        } else {
            with_stack(|| write_term(self, out))
        }
    }
}

impl Term {
    /// Text that reads back as this term. Printing, as in Jason, leaves strings unescaped and bodies bare.
    pub fn as_source(&self) -> String {
        fn escaped(term: &Term) -> Term {
            match (term.kind(), term.as_string()) {
                (_, Some(text)) => Term::string(&text.replace('"', "\\\"").replace('\n', "\\n")),
                (Kind::Structure, _) => {
                    term.map_parts(|arg| if arg.is_body() { escaped(arg).braced() } else { escaped(arg) })
                }
                _ => term.map_parts(escaped),
            }
        }
        escaped(self).to_string()
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}

fn write_term(term: &Term, out: &mut Formatter) -> fmt::Result {
    if let Some(value) = term.as_number() {
        return write_number(value, out);
    }
    if let Some(variable) = term.as_variable() {
        return match variable.name() {
            Some(name) => out.write_str(name),
            None => write!(out, "_{}", variable.index + 1),
        };
    }
    if let Some(object) = term.as_object() {
        return with_stack(|| object.fmt(out));
    }
    if let Some(plan) = term.as_plan().filter(|_| term.kind() == Kind::Plan) {
        return write_plan(plan, out).and_then(|()| out.write_char('.'));
    }
    match (term.kind(), term.parts()) {
        (Kind::Atom, _) => out.write_str(term.text().unwrap_or_default()),
        (Kind::String, _) => write!(out, "\"{}\"", term.text().unwrap_or_default()),
        (Kind::Nil | Kind::Cons, _) => write_list(term.items(), term.list_end(), out),
        (Kind::Annotated, [base, tail, annots @ ..]) => {
            base.fmt(out).and_then(|()| write_list(annots, tail, out))
        }
        (Kind::Structure | Kind::Function(_), [name, args @ ..])
        | (Kind::RuleFunction, [name, _, args @ ..]) => {
            name.fmt(out)?;
            if args.is_empty() {
                return Ok(());
            }
            out.write_char('(')?;
            write_separated(args, out)?;
            out.write_char(')')
        }
        (Kind::Scoped, [namespace, name]) => write!(out, "{namespace}::{name}"),
        (Kind::Negated, [name]) => write!(out, "~{name}"),
        (Kind::Arithmetic(operator), [operand]) => write!(out, "({}{operand})", operator.symbol()),
        (Kind::Arithmetic(operator), [left, right]) => write!(out, "({left}{}{right})", operator.symbol()),
        (Kind::Relation(relation), [left, right]) => write!(out, "({left}{}{right})", relation.symbol()),
        (Kind::And, [left, right]) => write!(out, "({left} & {right})"),
        (Kind::Or, [left, right]) => write!(out, "({left} | {right})"),
        (Kind::Not, [condition]) => write!(out, "not ({condition})"),
        (Kind::Trigger(kind), [literal]) => write!(out, "{}{literal}", kind.symbol()),
        (Kind::Step(prefix), [operand, rest, _]) if rest.is_nil() => {
            write!(out, "{}{operand}", prefix.symbol())
        }
        (Kind::Step(prefix), [operand, rest, _]) => write!(out, "{}{operand}; {rest}", prefix.symbol()),
        (Kind::Rule, [head, body, _]) => write!(out, "{head} :- {body}"),
        (Kind::Braces, [code]) if code.is_nil() => out.write_str("{ }"),
        (Kind::Braces, [code]) => {
            out.write_str("{ ")?;
            match code.as_plan() {
                Some(plan) => write_plan(plan, out)?,
                None => code.fmt(out)?,
            }
            out.write_str(" }")
        }
        (Kind::Cyclic, [term, variable]) => write!(out, "...{term}/{variable}"),
        (_, parts) => write_separated(parts, out),
    }
}

/// Whole numbers print as Java's `long` does, and others as its `double`.
fn write_number(value: f64, out: &mut Formatter) -> fmt::Result {
    let whole = value as i64;
    if whole as f64 == value {
        return whole.fmt(out);
    }
    if value.is_infinite() {
        return out.write_str(if value > 0.0 { "Infinity" } else { "-Infinity" });
    }
    if value.is_nan() || (1e-3..1e7).contains(&value.abs()) {
        return write!(out, "{value}");
    }
    let scientific = format!("{value:E}");
    out.write_str(&if scientific.contains('.') { scientific } else { scientific.replace('E', ".0E") })
}

fn write_separated<'a>(terms: impl IntoIterator<Item = &'a Term>, out: &mut Formatter) -> fmt::Result {
    terms.into_iter().enumerate().try_for_each(|(position, term)| {
        if position > 0 {
            out.write_char(',')?;
        }
        term.fmt(out)
    })
}

fn write_list<'a>(items: impl IntoIterator<Item = &'a Term>, end: &Term, out: &mut Formatter) -> fmt::Result {
    out.write_char('[')?;
    write_separated(items, out)?;
    if end.is_nil() { out.write_char(']') } else { write!(out, "|{end}]") }
}

fn write_plan(plan: PlanParts, out: &mut Formatter) -> fmt::Result {
    if plan.label != atom!("nolabel") {
        write!(out, "@{} ", plan.label)?;
    }
    plan.trigger.fmt(out)?;
    if plan.context != atom!("true") {
        write!(out, " : {}", plan.context)?;
    }
    if !plan.goal_condition.is_nil() {
        write!(out, " <: {}", plan.goal_condition)?;
    }
    if plan.body.is_nil() { Ok(()) } else { write!(out, " <- {}", plan.body) }
}
