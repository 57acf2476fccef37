//! An agent's declarations, each handed to the part of the mind that it is for.

use mopsus_logic::reading::{Clauses, Declaration, Form};
use mopsus_logic::{Concepts, Inquiries, Measure};
use mopsus_syntax::{Diagnostic, closest};

use crate::bdi::foresight;
use crate::lookahead::{self, Beam, Operator};
use crate::{knowledge, skills};

/// Those of one program, compiled. Its concepts are with its predicates.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    pub measures: Vec<Measure>,
    pub foresight: foresight::Declared,
    pub lookahead: lookahead::Declared,
    pub knowledge: knowledge::Declared,
    pub skills: skills::Declared,
}

const MINDS: [(&str, &Form); 3] = [
    ("foresight", &foresight::Declared::MIND),
    ("lookahead", &lookahead::Declared::MIND),
    ("skills", &skills::Settings::FORM),
];

impl Default for &'static Declared {
    fn default() -> Self {
        static NOTHING: std::sync::LazyLock<Declared> = std::sync::LazyLock::new(Declared::default);
        &NOTHING
    }
}

impl Declared {
    pub fn compile(clauses: &mut Clauses, inquiries: &mut Inquiries) -> Declared {
        let (mut declared, mut declarations) = (Declared::default(), clauses.declarations.clone());
        Concepts::declare(clauses, true, inquiries);
        let concepts: Vec<Declaration> = declarations
            .extract_if(.., |declaration| declaration.keyword == Concepts::FORM.keyword)
            .collect();
        declarations.retain(|declaration| {
            check(declaration).map_err(|error| inquiries.diagnostics.push(*error)).is_ok()
        });
        let (skills, mut others): (Vec<_>, Vec<_>) = declarations
            .iter()
            .partition(|declaration| declaration.keyword == skills::Declared::FORM.keyword);
        declared.skills.add_all(&skills, &concepts, inquiries);
        // A `mind` may name operators that come after it.
        others.sort_by_key(|declaration| declaration.keyword == "mind");
        for declaration in others {
            let added = declared.add(declaration, inquiries);
            inquiries.diagnostics.extend(added.err().map(|error| *error));
        }
        let lookahead = &declared.lookahead;
        let (unused, idle) = (
            lookahead.operators.first().filter(|_| lookahead.minds.is_empty()),
            lookahead.minds.first().filter(|_| lookahead.operators.is_empty()),
        );
        let warning = |title, span, hint| Diagnostic::warning(title).at(span, "").hint(hint);
        inquiries.diagnostics.extend(unused.map(|first| {
            warning("no mind uses the operators", first.condition.span, "add `mind lookahead([5, 4, 3]).`")
        }));
        inquiries.diagnostics.extend(idle.map(|mind| {
            warning(
                "this mind has no operators",
                mind.span,
                "write `operator Action[value(V)] : Condition <- Effects.`",
            )
        }));
        declared
    }

    /// It has a mind without goals.
    pub fn has_policy(&self) -> bool {
        !self.lookahead.minds.is_empty() || !self.skills.decompositions.is_empty()
    }

    fn add(&mut self, declaration: &Declaration, inquiries: &mut Inquiries) -> Result<(), Box<Diagnostic>> {
        let (head, span) = (declaration.head(), declaration.span());
        let mut heads = || inquiries.condition(&[], declaration.parts().conjuncts(), head, span);
        match (declaration.keyword, head.functor()) {
            ("mind", Some("foresight")) => {
                self.foresight.minds.push(foresight::Declared::check(declaration).map(|()| heads())?)
            }
            ("mind", Some("skills")) => {
                self.skills.check_mind(declaration).map(|()| self.skills.minds.push(heads()))?
            }
            ("mind", _) => {
                let written = Some(head).filter(|head| !head.is_open() || head.args().len() != 1);
                written.map(|head| Beam::read(head, span, &self.lookahead.operators)).transpose()?;
                self.lookahead.minds.push(heads());
            }
            ("problem", _) => self.foresight.problems.push(heads()),
            ("measure", _) => self.measures.push(Measure::compile(declaration, inquiries)?),
            ("operator", _) => self.lookahead.operators.push(Operator::compile(declaration, inquiries)?),
            ("heuristic", _) => self.lookahead.add_heuristic(declaration, inquiries)?,
            _ => self.knowledge.add(declaration, inquiries)?,
        }
        Ok(())
    }
}

fn check(declaration: &Declaration) -> Result<(), Box<Diagnostic>> {
    let name = declaration.head().functor().unwrap_or_default();
    let mind = MINDS.iter().find(|(known, _)| *known == name);
    if declaration.keyword == "mind" && mind.is_none() {
        let names = MINDS.map(|(name, _)| name);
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
    ];
    declaration.check(&forms.into_iter().chain(&knowledge::Declared::FORMS).collect::<Vec<_>>())
}
