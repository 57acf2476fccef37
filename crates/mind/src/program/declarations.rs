//! An agent's declarations, each handed to the part of the mind that it is for.

use mopsus_logic::reading::{Clauses, Declaration, Form};
use mopsus_logic::{Concepts, Inquiries, Measure, Term};
use mopsus_syntax::{Diagnostic, Span, closest};

use crate::bdi::foresight;
use crate::layers::Architecture;
use crate::lookahead::{self, Beam, Operator};
use crate::policy::Done;
use crate::subsumption::Behaviour;
use crate::{commitments, deduction, intentions, knowledge, layers, skills, temporal};

/// Those of one program, compiled. Its concepts are with its predicates.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// As they stand in the source, to explain them by.
    pub written: Vec<Declaration>,
    pub measures: Vec<Measure>,
    pub foresight: foresight::Declared,
    pub lookahead: lookahead::Declared,
    pub knowledge: knowledge::Declared,
    pub skills: skills::Declared,
    pub behaviours: Vec<Behaviour>,
    pub deduction: deduction::Declared,
    pub intentions: intentions::Declared,
    pub temporal: temporal::Declared,
    pub layers: layers::Declared,
}

const MINDS: [(&str, &Form); 7] = [
    ("foresight", &foresight::Declared::MIND),
    ("lookahead", &lookahead::Declared::MIND),
    ("skills", &skills::Settings::FORM),
    ("deduction", &deduction::Declared::MIND),
    ("intentions", &intentions::Declared::MIND),
    ("temporal", &temporal::Declared::MIND),
    ("layers", &layers::Declared::MIND),
];

/// Topics of which each is of no use without the other, and how that is written.
const NEEDS: [(&str, &str, &str); 5] = [
    ("operator", "mind lookahead", "mind lookahead([5, 4, 3])."),
    ("mind lookahead", "operator", "operator Action[value(V)] : Condition <- Effects."),
    ("mind skills", "skill", "skill Head[objective(Condition)] <- Steps."),
    ("mind intentions", "intention", "intention Goal[motive(Condition), rating(N)] : Condition."),
    ("mind temporal", "temporal", "temporal Name : Past <- Future."),
];

impl Default for &'static Declared {
    fn default() -> Self {
        static NOTHING: std::sync::LazyLock<Declared> = std::sync::LazyLock::new(Declared::default);
        &NOTHING
    }
}

/// Its keyword, with the name of a mind.
fn topic(declaration: &Declaration) -> String {
    match declaration.keyword {
        "mind" => format!("mind {}", declaration.head().functor().unwrap_or_default()),
        keyword => keyword.to_owned(),
    }
}

fn architecture(declaration: &Declaration) -> Option<Architecture> {
    Some(match &*topic(declaration) {
        "temporal" => Architecture::Temporal,
        "behaviour" => Architecture::Subsumption,
        "mind deduction" => Architecture::Deduction,
        "skill" => Architecture::Skills,
        "intention" => Architecture::Intentions,
        "mind lookahead" => Architecture::Lookahead,
        _ => return None,
    })
}

impl Declared {
    /// Some declarations add rules and plans to `clauses`.
    pub fn compile(clauses: &mut Clauses, inquiries: &mut Inquiries) -> Declared {
        let (concepts, mut all): (Vec<_>, Vec<_>) =
            clauses.declarations.iter().cloned().partition(|own| own.keyword == Concepts::FORM.keyword);
        all.retain(|declaration| {
            check(declaration).map_err(|error| inquiries.diagnostics.push(*error)).is_ok()
        });
        for (mind, keyword) in
            [("mind skills", "skill"), ("mind intentions", "intention"), ("mind temporal", "temporal")]
        {
            let mut placed = all
                .iter()
                .filter(|own| topic(own) == mind)
                .filter_map(|mind| Some((mind, mind.annot("layer")?)));
            let layer = placed.next().map(|(_, layer)| layer.clone());
            inquiries.diagnostics.extend(placed.find(|(_, other)| Some(*other) != layer.as_ref()).map(
                |(other, _)| {
                    *other.error(
                        format!("`{mind}` is given two layers"),
                        "an agent has one such mind, with one set of settings",
                    )
                },
            ));
            let unplaced =
                all.iter_mut().filter(|own| own.keyword == keyword && own.annot("layer").is_none());
            unplaced.zip(layer.iter().cycle()).for_each(|(own, layer)| *own = own.annotated(layer.clone()));
        }
        let mut errors = Vec::new();
        let rules = all.iter().filter(|own| commitments::is_own(own)).map(commitments::rule);
        clauses.beliefs.extend(rules.filter_map(|rule| rule.map_err(|error| errors.push(*error)).ok()));
        Concepts::declare(clauses, true, inquiries);

        let about = |topics: &[&str]| Vec::from_iter(all.iter().filter(|own| topics.contains(&&*topic(own))));
        let rules = clauses.beliefs.iter().filter_map(|(belief, _)| Some(belief.as_rule()?.0));
        let derived: Vec<Term> = rules.chain(concepts.iter().map(Declaration::head)).cloned().collect();
        let parts: Vec<_> = all.iter().filter_map(|own| Some((architecture(own)?, own))).collect();
        let is_vertical = about(&["mind layers"]).iter().any(|mind| mind.annot("vertical").is_some());
        let mut declared = Declared {
            written: [&all[..], &concepts].concat(),
            temporal: temporal::Declared::compile(
                &about(&["temporal", "mind temporal"]),
                &derived,
                inquiries,
            )
            .map_err(|error| errors.push(*error))
            .unwrap_or_default(),
            layers: layers::Declared::compile(
                &parts,
                &about(&["mind layers", "suppress", "censor", "knowledge"]),
                &derived,
                inquiries,
            ),
            behaviours: (about(&["behaviour"]).into_iter())
                .map(|behaviour| Behaviour::compile(behaviour, is_vertical, &mut clauses.plans, inquiries))
                .collect(),
            ..Declared::default()
        };
        declared.skills.add_all(&about(&["skill"]), &concepts, inquiries);
        // A `mind` may name operators that come after it.
        let (minds, others): (Vec<_>, Vec<_>) = all.iter().partition(|own| own.keyword == "mind");
        for declaration in others.into_iter().chain(minds) {
            errors.extend(declared.add(declaration, inquiries).err().map(|error| *error));
        }
        inquiries.diagnostics.append(&mut errors);
        for (present, absent, example) in
            NEEDS.into_iter().filter(|(_, absent, _)| about(&[absent]).is_empty())
        {
            inquiries.diagnostics.extend(about(&[present]).first().map(|first| {
                Diagnostic::warning(format!("`{present}` does nothing without `{absent}`"))
                    .at(first.span(), "")
                    .hint(format!("add `{example}`"))
            }));
        }
        declared
    }

    /// It has a mind without goals.
    pub fn has_policy(&self) -> bool {
        !self.layers.parts.is_empty()
    }

    /// See [`crate::bdi::Library::uses`].
    pub fn may_preempt(&self) -> bool {
        let has_goals =
            !self.intentions.rules.is_empty() || self.behaviours.iter().any(|own| own.action().is_none());
        has_goals || self.layers.parts.len() > 1 || self.has_policy() && self.layers.has_censors()
    }

    /// The actions that they name, each with where.
    pub fn actions(&self) -> impl Iterator<Item = (Term, Span)> {
        (self.lookahead.operators.iter().map(|operator| (operator.head.clone(), operator.condition.span)))
            .chain(self.skills.actions())
            .chain(self.behaviours.iter().filter_map(Behaviour::action))
            .chain(self.deduction.actions.iter().cloned())
            .chain(self.temporal.actions())
    }

    /// For those that are compiled one by one.
    fn add(&mut self, declaration: &Declaration, inquiries: &mut Inquiries) -> Done<()> {
        let (head, span) = (declaration.head(), declaration.span());
        let mut heads = || inquiries.condition(&[], declaration.parts().conjuncts(), head, span);
        match &*topic(declaration) {
            "mind foresight" => {
                self.foresight.minds.push(foresight::Declared::check(declaration).map(|()| heads())?)
            }
            "mind skills" => self.skills.check_mind(declaration).map(|()| self.skills.minds.push(heads()))?,
            "mind lookahead" => {
                let written = Some(head).filter(|head| !head.is_open() || head.args().len() != 1);
                written.map(|head| Beam::read(head, span, &self.lookahead.operators)).transpose()?;
                self.lookahead.minds.push(heads());
            }
            "mind deduction" => self.deduction.add(declaration, inquiries)?,
            "mind intentions" => self.intentions.add_mind(declaration, inquiries)?,
            "intention" => self.intentions.add_rule(declaration, inquiries),
            "problem" => self.foresight.problems.push(heads()),
            "measure" => self.measures.push(Measure::compile(declaration, inquiries)?),
            "operator" => self.lookahead.operators.push(Operator::compile(declaration, inquiries)?),
            "heuristic" => self.lookahead.add_heuristic(declaration, inquiries)?,
            keyword if knowledge::Declared::FORMS.iter().any(|form| form.keyword == keyword) => {
                self.knowledge.add(declaration, inquiries)?
            }
            _ => {}
        }
        Ok(())
    }
}

fn check(declaration: &Declaration) -> Done<()> {
    let name = declaration.head().functor().unwrap_or_default();
    let mind = MINDS.iter().find(|(known, _)| *known == name);
    if declaration.keyword == "mind" && mind.is_none() {
        let names = MINDS.map(|(name, _)| name);
        if name == "subsumption" {
            return Err(declaration.error("there is no mind `subsumption`", "a `behaviour` needs no `mind`"));
        }
        let hint = closest(name, names).map_or(format!("the minds are `{}`", names.join("`, `")), |meant| {
            format!("did you mean `{meant}`?")
        });
        return Err(declaration.error(format!("there is no mind `{}`", declaration.head().name()), hint));
    }
    let forms = [
        mind.unwrap_or(&MINDS[0]).1,
        &Measure::FORM,
        &Concepts::FORM,
        &foresight::Declared::PROBLEM,
        &Operator::FORM,
        &lookahead::Declared::HEURISTIC,
        &skills::Declared::FORM,
        &Behaviour::FORM,
        &intentions::Declared::FORM,
        &temporal::Declared::FORM,
    ];
    let others = [&knowledge::Declared::FORMS[..], &commitments::FORMS, &layers::Declared::FORMS];
    declaration.check(&Vec::from_iter(forms.into_iter().chain(others.into_iter().flatten())))
}
