//! Layers (Ferguson's TouringMachines and Müller's InteRRaP): the order in which an agent's architectures are asked,
//! what each may see, and what it may do. An agent that declares none has one for each architecture.

mod control;

pub(crate) use control::Control;
use mopsus_logic::reading::{Declaration, Form};
use mopsus_logic::{Inquiries, Inquiry, Kind, Term, Variable, atom};
use mopsus_syntax::{Diagnostic, Span, closest};

use crate::policy::Done;

/// In the order that they are asked within one layer, and that their own layers have by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Architecture {
    Temporal,
    Subsumption,
    Deduction,
    Skills,
    Intentions,
    Lookahead,
}

impl Architecture {
    /// The layer of a declaration of this architecture.
    pub fn layer_of(self, declaration: &Declaration) -> Term {
        self.layer_in(declaration.head())
    }

    /// As that, from the head.
    pub fn layer_in(self, head: &Term) -> Term {
        let own = match self {
            Architecture::Temporal => "temporal",
            Architecture::Subsumption => "behaviours",
            Architecture::Deduction => "deduction",
            Architecture::Skills => "skills",
            Architecture::Intentions => "intentions",
            Architecture::Lookahead => "lookahead",
        };
        let given = head.annots().iter().find_map(|annot| annot.args_of::<1>(atom!("layer")));
        given.map_or_else(|| Term::atom(own), |[layer]| layer.clone())
    }
}

/// The declarations of one program.
#[derive(Debug, Default)]
pub(crate) struct Declared {
    /// Each answers with its head. The first whose condition holds counts.
    minds: Vec<Inquiry>,
    /// Each architecture in each layer, in the default order.
    pub parts: Vec<(Term, Architecture)>,
    /// Given a layer, each answers with the beliefs that are kept from it.
    suppressions: Vec<Inquiry>,
    /// Each answers with the beliefs that belong to a layer, which those before it cannot see.
    knowledge: Vec<(Term, Inquiry)>,
    /// Given a layer and what it would do, each holds if it may not.
    censors: Vec<Inquiry>,
}

impl Declared {
    pub const MIND: Form =
        Form { keyword: "mind", annots: &["vertical"], has_body: false, may_be_wild: false };
    pub const FORMS: [Form; 3] = [
        Form { keyword: "suppress", annots: &["layer(Layer)"], has_body: false, may_be_wild: false },
        Form { keyword: "knowledge", annots: &["layer(Layer)"], has_body: false, may_be_wild: false },
        Form { keyword: "censor", annots: &["layer(Layer)"], has_body: false, may_be_wild: true },
    ];

    pub fn has_list(&self) -> bool {
        !self.minds.is_empty()
    }

    pub fn has_censors(&self) -> bool {
        !self.censors.is_empty()
    }

    /// `parts` has each declaration of an architecture, and `own` those of layers.
    pub fn compile(
        parts: &[(Architecture, &Declaration)],
        own: &[&Declaration],
        derived: &[Term],
        inquiries: &mut Inquiries,
    ) -> Declared {
        let mut declared = Declared::default();
        for (architecture, declaration) in parts {
            let part = (architecture.layer_of(declaration), *architecture);
            declared.parts.extend((!declared.parts.contains(&part)).then_some(part));
        }
        declared.parts.sort_by_key(|(layer, architecture)| (layer != atom!("commitments"), *architecture));
        for declaration in own {
            let added = declared.add(declaration, derived, inquiries);
            inquiries.diagnostics.extend(added.err().map(|error| *error));
        }
        inquiries.diagnostics.extend(own.first().filter(|_| parts.is_empty()).map(|rule| {
            Diagnostic::warning(format!("`{}` does nothing without a mind that has no goals", rule.keyword))
                .at(rule.span(), "")
                .hint("layers control behaviours, intentions and the like, and not plain plans")
        }));
        let lists: Vec<&Term> =
            own.iter().filter(|own| own.keyword == "mind").flat_map(|mind| mind.head().args()).collect();
        let unlisted =
            parts.iter().find_map(|(architecture, part)| check_listed(*architecture, part, &lists).err());
        inquiries.diagnostics.extend(unlisted.map(|error| *error));
        declared
    }

    fn add(&mut self, declaration: &Declaration, derived: &[Term], inquiries: &mut Inquiries) -> Done<()> {
        let (head, parts, span) = (declaration.head(), declaration.parts(), declaration.span());
        if declaration.keyword == "mind" {
            let misused =
                || declaration.error("`layers` needs a list", "write `mind layers([reactive, planning]).`");
            let [list] = head.args() else { return Err(misused()) };
            if list.is_ground() {
                self.check_list(list, span)?;
            }
            self.minds.push(inquiries.condition(&[], parts.conjuncts(), head, span));
            return Ok(());
        }
        let any = Term::variable(Variable::anonymous(parts.to_term().variable_span()));
        let (layer, subject) = (declaration.option("layer").unwrap_or(&any), head.bare());
        if !layer.is_variable() {
            self.check_name(layer, span)?;
        }
        if declaration.keyword == "censor" {
            self.censors.push(inquiries.condition(&[layer, subject], parts.conjuncts(), &Term::nil(), span));
            return Ok(());
        }
        if derived.iter().any(|derived| derived.is_like(subject)) {
            let title = format!("`{}` follows from other beliefs, so it cannot be hidden", subject.name());
            return Err(declaration.error(title, "name the beliefs that it follows from"));
        }
        // The condition goes after the belief, as a plan's does after its trigger.
        let conjuncts = subject.operands(Kind::And).map(|belief| (belief, span)).chain(parts.conjuncts());
        match declaration.keyword {
            "suppress" => self.suppressions.push(inquiries.condition(&[layer], conjuncts, subject, span)),
            _ if layer.is_variable() => {
                return Err(declaration
                    .error("this knowledge has no layer", "write `knowledge map(_)[layer(planning)].`"));
            }
            _ => self.knowledge.push((layer.clone(), inquiries.condition(&[], conjuncts, subject, span))),
        }
        Ok(())
    }

    fn check_list(&self, list: &Term, span: Span) -> Done<()> {
        if !list.is_list() {
            return Err(Diagnostic::error(format!("`{list}` is not a list of layers")).at(span, "").into());
        }
        if let Some((_, layer)) = list
            .items()
            .enumerate()
            .find(|(place, layer)| list.items().take(*place).any(|earlier| earlier == *layer))
        {
            return Err(Diagnostic::error(format!("the layer `{layer}` is listed twice"))
                .at(span, "")
                .into());
        }
        list.items().try_for_each(|layer| self.check_name(layer, span))
    }

    fn check_name(&self, layer: &Term, span: Span) -> Done<()> {
        if self.parts.iter().any(|(known, _)| known == layer) {
            return Ok(());
        }
        let known = self.parts.iter().filter_map(|(known, _)| known.functor());
        let hint = closest(layer.functor().unwrap_or_default(), known).map_or_else(
            || format!("give a `behaviour`, an `intention` or a `mind` the annotation `layer({layer})`"),
            |meant| format!("did you mean `{meant}`?"),
        );
        Err(Diagnostic::error(format!("nothing is in the layer `{layer}`")).at(span, "").hint(hint).into())
    }
}

/// Some list must name its layer, or it would never be asked.
fn check_listed(architecture: Architecture, part: &Declaration, lists: &[&Term]) -> Done<()> {
    let layer = architecture.layer_of(part);
    if layer.as_atom().is_none() {
        return Err(
            part.error(format!("`{layer}` cannot name a layer"), "use a word, as in `layer(reactive)`")
        );
    }
    let is_default = part.option("layer").is_none() || layer == *atom!("commitments");
    let names = |list: &&Term| list.is_open() || list.items().any(|listed| *listed == layer);
    if lists.iter().any(names) || lists.is_empty() && is_default {
        return Ok(());
    }
    let hint = format!("list it, as in `mind layers([{layer}]).`");
    Err(part.error(format!("no `mind layers` has the layer `{layer}`"), hint))
}
