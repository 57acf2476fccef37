//! Turns syntax trees into terms: numbers the variables, and resolves namespaces and functions.

use indexmap::IndexMap;
use mopsus_syntax::ast::{self, Expr, ExprKind, Name, StepKind};
use mopsus_syntax::{Diagnostic, Prefix, Span, with_stack};
use rustc_hash::FxBuildHasher;

use crate::builtins::{function_named, interpolations};
use crate::{Kind, PlanParts, Term, Variable, atom};

/// These belong to the language, and stay in the default namespace inside a module.
const KEYWORDS: [&str; 14] = [
    "atomic",
    "breakpoint",
    "all_unifs",
    "self",
    "percept",
    "tell",
    "untell",
    "achieve",
    "unachieve",
    "askOne",
    "askAll",
    "askHow",
    "tellHow",
    "untellHow",
];

/// These annotations of a declaration hold conditions, which belong to its namespace.
const CONDITIONS: [&str; 6] = ["start", "objective", "motive", "until", "unless", "forget"];

/// Reads the clauses of one file, or terms from text made while running.
#[derive(Debug)]
pub struct Reader {
    /// The namespace of beliefs, goals and triggers that name none.
    pub namespace: Term,
    /// What each local namespace is called outside the file.
    local_namespaces: Vec<(Term, Term)>,
    /// The name, arity and predicate of each function defined by a rule.
    rule_functions: Vec<(Term, usize, Term)>,
    variables: IndexMap<Box<str>, Occurrences, FxBuildHasher>,
    variable_count: u32,
    /// Where the arguments of [`CONDITIONS`] are, in the declaration being read.
    conditions: Vec<Span>,
}

#[derive(Debug)]
struct Occurrences {
    variable: Variable,
    first: Span,
    repeated: bool,
}

/// Where an expression stands. Arguments are outside the current namespace.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Top,
    Argument,
}
use Position::{Argument, Top};

impl Default for Reader {
    fn default() -> Reader {
        Reader::in_namespace(atom!("default").clone())
    }
}

impl Reader {
    pub fn in_namespace(namespace: Term) -> Reader {
        let (local_namespaces, rule_functions) = (Vec::new(), Vec::new());
        Reader {
            namespace,
            local_namespaces,
            rule_functions,
            variables: IndexMap::default(),
            variable_count: 0,
            conditions: Vec::new(),
        }
    }

    /// Reads a term from text. Its variables are numbered from 0.
    pub fn parse(text: &str) -> Result<Term, Box<Diagnostic>> {
        Ok(Reader::default().term(&mopsus_syntax::parse_term(text)?))
    }

    /// Makes `namespace` private to this file, under a name that holds `serial`.
    pub fn make_local(&mut self, namespace: &Term, serial: &str) {
        if self.resolve_namespace(namespace.clone()) == *namespace {
            self.local_namespaces.push((namespace.clone(), Term::atom(&format!("#{serial}{namespace}"))));
        }
    }

    pub fn make_global(&mut self, namespace: &Term) {
        self.local_namespaces.retain(|(local, _)| local != namespace);
    }

    /// From here on, `name` with `arity` arguments is the last argument of a solution of `predicate`.
    pub fn define_function(&mut self, name: &str, arity: usize, predicate: &str) {
        self.rule_functions.push((Term::atom(name), arity, Term::atom(predicate)));
    }

    /// Ends a clause, so that the next has variables of its own. Gives those that it used only once.
    pub fn end_clause(&mut self) -> impl Iterator<Item = (Box<str>, Span)> {
        self.variable_count = 0;
        let is_singleton = |name: &str, found: &Occurrences| !found.repeated && !name.starts_with('_');
        self.variables
            .drain(..)
            .filter_map(move |(name, found)| is_singleton(&name, &found).then_some((name, found.first)))
    }

    pub fn term(&mut self, expr: &Expr) -> Term {
        self.expr(expr, if self.conditions.contains(&expr.span) { Top } else { Argument })
    }

    /// A belief or a goal.
    pub fn literal(&mut self, literal: &ast::Literal) -> Term {
        self.literal_at(literal, Top)
    }

    pub fn rule(&mut self, rule: &ast::Rule) -> Term {
        self.rule_at(rule, Top)
    }

    pub fn plan(&mut self, plan: &ast::Plan) -> Term {
        self.plan_at(plan, Top)
    }

    pub fn declaration(&mut self, plan: &ast::Plan) -> Term {
        let annots = plan.trigger.literal.annots.items.iter();
        let condition = |annot: &Expr| match &annot.kind {
            ExprKind::Literal(annot) if CONDITIONS.contains(&annot.name.text) => {
                annot.args.first().map(|first| first.span)
            }
            _ => None,
        };
        self.conditions = annots.filter_map(condition).collect();
        let declaration = self.plan(plan);
        self.conditions.clear();
        declaration
    }

    pub fn trigger(&mut self, trigger: &ast::Trigger) -> Term {
        self.trigger_at(trigger, Top)
    }

    fn expr(&mut self, expr: &Expr, position: Position) -> Term {
        with_stack(|| match &expr.kind {
            ExprKind::Number(value) => Term::number(*value),
            ExprKind::String(text) => self.string(text),
            ExprKind::Literal(literal) => {
                self.function(literal).unwrap_or_else(|| self.literal_at(literal, position))
            }
            ExprKind::List(list) => self.list(list),
            ExprKind::Arithmetic(operator, operands) => self.operation(Kind::Arithmetic(*operator), operands),
            ExprKind::Relation(relation, operands) => self.operation(Kind::Relation(*relation), &**operands),
            ExprKind::Not(denied) => Term::compound(Kind::Not, [self.expr(denied, position)]),
            ExprKind::And(operands) => self.chain(Kind::And, operands, position),
            ExprKind::Or(operands) => self.chain(Kind::Or, operands, position),
            ExprKind::Body(steps) => self.body(steps, position).braced(),
            ExprKind::Trigger(trigger) => self.trigger_at(trigger, position).braced(),
            ExprKind::Plan(plan) => self.plan_at(plan, position).braced(),
            ExprKind::Rule(rule) => self.rule_at(rule, position).braced(),
        })
    }

    fn string(&mut self, text: &str) -> Term {
        // `.puts` uses a variable by naming it in a string.
        for (_, name) in interpolations(text) {
            self.variables.get_mut(name).into_iter().for_each(|found| found.repeated = true);
        }
        Term::string(text)
    }

    fn operation(&mut self, kind: Kind, operands: &[Expr]) -> Term {
        Term::compound_of(kind, operands.iter().map(|operand| self.term(operand)))
    }

    fn chain(&mut self, kind: Kind, operands: &[Expr], position: Position) -> Term {
        let operands: Vec<Term> = operands.iter().map(|operand| self.expr(operand, position)).collect();
        let chain = operands.into_iter().rev().reduce(|rest, first| Term::compound(kind, [first, rest]));
        chain.expect("a chain has operands")
    }

    fn list(&mut self, list: &ast::List) -> Term {
        let items: Vec<Term> = list.items.iter().map(|item| self.term(item)).collect();
        Term::list_with_tail(items, list.tail.as_ref().map_or_else(Term::nil, |tail| self.term(tail)))
    }

    fn function(&mut self, call: &ast::Literal) -> Option<Term> {
        if !call.name.is_dotted() {
            return None;
        }
        let name = Term::atom(call.name.text);
        let defined =
            self.rule_functions.iter().find(|(known, arity, _)| *known == name && *arity == call.args.len());
        let (kind, mut parts) = match defined {
            Some((.., predicate)) => (Kind::RuleFunction, vec![name, predicate.clone()]),
            None => (Kind::Function(function_named(call.name.text, call.args.len())?), vec![name]),
        };
        parts.extend(call.args.iter().map(|arg| self.term(arg)));
        Some(Term::compound_of(kind, parts.into_iter()))
    }

    fn literal_at(&mut self, literal: &ast::Literal, position: Position) -> Term {
        let name = literal.name;
        let in_module = position == Top && self.namespace != *atom!("default");
        let namespace = match literal.namespace {
            _ if name.is_dotted() || literal.args.is_empty() && KEYWORDS.contains(&name.text) => None,
            Some(namespace) => Some(self.name(namespace)),
            None => in_module.then(|| self.namespace.clone()),
        };
        let mut term = self.name(name);
        if literal.negated {
            term = term.with_negation(true);
        }
        if let Some(namespace) = namespace {
            term = term.scoped(&self.resolve_namespace(namespace));
        }
        let term = match &literal.args[..] {
            [file] if name.text == ".include" && in_module => {
                Term::structure(&term, [self.term(file), self.namespace.clone()])
            }
            args => Term::structure(&term, args.iter().map(|arg| self.term(arg))),
        };
        let annots = self.list(&literal.annots);
        if annots.is_nil() { term } else { term.annotated_with_tail([], &annots) }
    }

    fn resolve_namespace(&self, namespace: Term) -> Term {
        let local = self.local_namespaces.iter().find(|(local, _)| *local == namespace);
        local.map_or(namespace, |(_, hidden)| hidden.clone())
    }

    fn name(&mut self, name: Name) -> Term {
        match name.text {
            "this_ns" => self.namespace.clone(),
            "" => atom!("nolabel").clone(),
            _ if name.is_variable() => Term::variable(self.variable(name)),
            text => Term::atom(text),
        }
    }

    fn variable(&mut self, Name { text, span }: Name) -> Variable {
        if let Some(known) = self.variables.get_mut(text) {
            known.repeated = true;
            return known.variable;
        }
        let index = self.variable_count;
        self.variable_count += 1;
        if text == "_" {
            return Variable::anonymous(index);
        }
        let variable = Variable::named(index, text);
        // In Jason each `_Name` is a variable of its own, like `_`, while `_1` is one variable.
        if !text.starts_with('_') || text[1..].starts_with(|next: char| next.is_ascii_digit()) {
            self.variables.insert(text.into(), Occurrences { variable, first: span, repeated: false });
        }
        variable
    }

    fn rule_at(&mut self, rule: &ast::Rule, position: Position) -> Term {
        let parts = [
            self.literal_at(&rule.head, position),
            self.expr(&rule.body, position),
            Term::origin(rule.head.span),
        ];
        Term::compound(Kind::Rule, parts)
    }

    fn trigger_at(&mut self, trigger: &ast::Trigger, position: Position) -> Term {
        Term::trigger(trigger.kind, self.literal_at(&trigger.literal, position))
    }

    fn plan_at(&mut self, plan: &ast::Plan, position: Position) -> Term {
        let label = plan.label.as_ref().map(|label| {
            self.literal_at(label, if label.name.text.is_empty() { Argument } else { position })
        });
        let trigger = self.trigger_at(&plan.trigger, position);
        let context = plan.context.as_ref().map(|context| self.expr(context, position));
        let goal_condition = plan.goal_condition.as_ref().map(|condition| self.expr(condition, position));
        let body = self.body(&plan.body, position);
        let is_idle =
            |(prefix, operand, _): &(Prefix, &Term, _)| *prefix == Prefix::None && *operand == atom!("true");
        let subplans: Vec<Term> =
            plan.subplans.iter().map(|sub| with_stack(|| self.plan_at(sub, position))).collect();
        let conjuncts = plan.context.iter().flat_map(Expr::conjuncts).map(|conjunct| conjunct.span);
        PlanParts {
            label: label.as_ref().unwrap_or(atom!("nolabel")),
            trigger: &trigger,
            context: context.as_ref().unwrap_or(atom!("true")),
            body: body.as_step().filter(is_idle).map_or(&body, |(.., rest)| rest),
            goal_condition: &goal_condition.unwrap_or_else(Term::nil),
            subplans: &Term::list(subplans),
            origins: &Term::list(
                [plan.start, plan.trigger.span].into_iter().chain(conjuncts).map(Term::origin),
            ),
        }
        .to_term()
    }

    fn body(&mut self, steps: &[ast::Step], position: Position) -> Term {
        let read: Vec<_> =
            steps.iter().map(|step| with_stack(|| (self.step(step, position), step.span))).collect();
        read.into_iter().rfold(Term::nil(), |rest, ((prefix, operand), span)| {
            Term::step(prefix, operand, rest, Term::origin(span))
        })
    }

    /// As in Jason, statements are internal actions that take bodies.
    fn step(&mut self, step: &ast::Step, position: Position) -> (Prefix, Term) {
        let (name, first, blocks): (&Term, Term, Vec<&Vec<ast::Step>>) = match &step.kind {
            StepKind::Simple(prefix, operand) => return simple_step(*prefix, self.expr(operand, position)),
            StepKind::If { condition, then, otherwise } => (
                atom!(".if_then_else"),
                self.expr(condition, position),
                [then].into_iter().chain(otherwise).collect(),
            ),
            StepKind::For { condition, body } => {
                (atom!(".foreach"), self.expr(condition, position), vec![body])
            }
            StepKind::While { condition, body } => {
                (atom!(".loop"), self.expr(condition, position), vec![body])
            }
            StepKind::Fork { all, branches } => {
                (atom!(".fork"), Term::atom(if *all { "and" } else { "or" }), branches.iter().collect())
            }
        };
        let mut args = vec![first];
        for block in blocks {
            let body = self.body(block, position);
            args.push(if body.is_nil() { body.braced() } else { body });
        }
        (Prefix::None, Term::structure(name, args))
    }
}

/// `+{plan}` and `-{plan}` are internal actions too.
fn simple_step(prefix: Prefix, operand: Term) -> (Prefix, Term) {
    let add =
        |place: &Term| Term::structure(atom!(".add_plan"), [&operand, atom!("self"), place].map(Term::clone));
    match prefix {
        _ if operand.as_plan().is_none() => (prefix, operand),
        Prefix::Add => (Prefix::None, add(atom!("begin"))),
        Prefix::AddLast => (Prefix::None, add(atom!("end"))),
        _ => (Prefix::None, Term::structure(atom!(".remove_plan"), [operand])),
    }
}
