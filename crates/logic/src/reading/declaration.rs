//! Declarations: `keyword head[annotations] : condition <- body.`

use mopsus_syntax::{Diagnostic, Span, closest};

use super::Clauses;
use crate::builtins::Usage;
use crate::{PlanParts, Term, atom};

#[derive(Clone, Debug)]
pub struct Declaration {
    pub keyword: &'static str,
    /// A plan whose trigger holds the head.
    plan: Term,
}

/// What the declarations of one keyword may hold.
#[derive(Debug)]
pub struct Form {
    pub keyword: &'static str,
    /// How each annotation is written. If one is `...`, others may stand beside them.
    pub annots: &'static [&'static str],
    pub has_body: bool,
    /// Its head may be a variable.
    pub may_be_wild: bool,
}

/// `param name(Default).`
#[derive(Clone, Debug)]
pub struct Param {
    pub default: Term,
    pub span: Span,
}

/// The values that replace defaults, by name.
pub type Params = indexmap::IndexMap<String, Term>;

impl Param {
    const FORM: Form = Form { keyword: "param", annots: &[], has_body: false, may_be_wild: false };

    pub fn name(&self) -> &str {
        self.default.functor().unwrap_or_default()
    }

    /// The fact that it stands for.
    pub fn fact(&self, params: &Params) -> Term {
        let set = params.get(self.name()).map(|value| Term::structure(self.default.name(), [value.clone()]));
        set.unwrap_or_else(|| self.default.clone())
    }
}

impl Declaration {
    pub(super) fn new(keyword: &'static str, plan: Term) -> Declaration {
        Declaration { keyword, plan: plan.immortal() }
    }

    pub(super) fn file_in(self, clauses: &mut Clauses) -> Result<(), Box<Diagnostic>> {
        if self.keyword != Param::FORM.keyword {
            clauses.declarations.push(self);
            return Ok(());
        }
        self.check(&[&Param::FORM])?;
        let is_plain = self.head().args().len() == 1 && self.parts().context == atom!("true");
        let wrong = || {
            self.error(
                "a parameter has one fixed value",
                "write `param size(30).`, with a list for several values",
            )
        };
        let param = Param {
            default: self.head().calculated().filter(|_| is_plain).ok_or_else(wrong)?,
            span: self.span(),
        };
        match clauses.params.iter().find(|known| known.name() == param.name()) {
            None => clauses.params.push(param),
            Some(known) if known.default == param.default => {}
            Some(known) => {
                let error = self.error(format!("`{}` has two defaults", param.name()), "remove one");
                return Err(error.at(known.span, "the other").into());
            }
        }
        Ok(())
    }

    pub fn parts(&self) -> PlanParts<'_> {
        self.plan.as_plan().expect("it was read as a plan")
    }

    /// With its annotations.
    pub fn head(&self) -> &Term {
        &self.parts().trigger.parts()[0]
    }

    /// Where the head is.
    pub fn span(&self) -> Span {
        self.parts().origins.items().nth(1).map(Term::span).unwrap_or_default()
    }

    /// The annotation with this name.
    pub fn annot(&self, name: &str) -> Option<&Term> {
        self.head().annots().iter().find(|annot| annot.functor() == Some(name))
    }

    /// The first argument of the annotation with this name.
    pub fn option(&self, name: &str) -> Option<&Term> {
        self.annot(name)?.args().first()
    }

    pub fn error(&self, title: impl Into<String>, hint: impl Into<Box<str>>) -> Box<Diagnostic> {
        Diagnostic::error(title).at(self.span(), "").hint(hint).into()
    }

    /// With one more annotation on its head.
    pub fn annotated(&self, annot: Term) -> Declaration {
        let trigger = &Term::trigger(mopsus_syntax::TriggerKind::BELIEVE, self.head().annotated([annot]));
        Declaration::new(self.keyword, crate::PlanParts { trigger, ..self.parts() }.to_term())
    }

    /// For a `mind` whose settings are all annotations, as in `example`.
    pub fn check_bare(&self, example: &str) -> Result<(), Box<Diagnostic>> {
        let (head, hint) = (self.head(), format!("its settings are annotations: `{example}`"));
        if head.args().is_empty() {
            Ok(())
        } else {
            Err(self.error(format!("`{}` takes no arguments", head.name()), hint))
        }
    }

    /// Holds it to the form of its keyword, which must be among `forms`.
    pub fn check(&self, forms: &[&Form]) -> Result<(), Box<Diagnostic>> {
        let (keyword, head, parts) = (self.keyword, self.head(), self.parts());
        let form = forms.iter().find(|form| form.keyword == keyword).ok_or_else(|| self.unknown(forms))?;
        if head.is_internal_action() || head.name().is_open() && !form.may_be_wild {
            return Err(self.error(
                format!("`{}` cannot be the head of `{keyword}`", head.bare()),
                "give it a name that starts with a lower-case letter",
            ));
        }
        if !parts.goal_condition.is_nil() || !parts.body.is_nil() && !form.has_body {
            return Err(self.error(format!("`{keyword}` has no body"), "its condition follows `:`"));
        }
        head.annots().iter().try_for_each(|annot| self.check_annot(annot, form))
    }

    fn check_annot(&self, annot: &Term, form: &Form) -> Result<(), Box<Diagnostic>> {
        let (keyword, name) = (self.keyword, annot.functor().unwrap_or_default());
        let usages = || form.annots.iter().map(|text| Usage::of(text));
        match usages().find(|usage| usage.name == name) {
            Some(usage) if !usage.accepts(annot.args().len()) => {
                Err(self.error(format!("`{name}` is not used like this"), format!("write `{}`", usage.text)))
            }
            Some(_) if self.annot(name) != Some(annot) => {
                Err(self.error(format!("`{name}` is given twice"), "remove one"))
            }
            Some(_) => Ok(()),
            None if form.annots.contains(&"...") => Ok(()),
            None => {
                let hint = match closest(name, usages().map(|usage| usage.name)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None if form.annots.is_empty() => "it takes none".to_owned(),
                    None => format!("it takes `{}`", form.annots.join("`, `")),
                };
                Err(self.error(format!("`{keyword}` has no annotation `{annot}`"), hint))
            }
        }
    }

    fn unknown(&self, forms: &[&Form]) -> Box<Diagnostic> {
        let known: Vec<&str> = [&Param::FORM].iter().chain(forms).map(|form| form.keyword).collect();
        let hint = match closest(self.keyword, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "two words start a declaration, and {} can have `{}`",
                if known.contains(&"action") { "a world" } else { "an agent, unlike a world," },
                known.join("`, `")
            ),
        };
        let span = self.parts().origins.items().next().map(Term::span).unwrap_or_default();
        Diagnostic::error(format!("`{}` cannot be declared here", self.keyword))
            .at(span, "")
            .hint(hint)
            .into()
    }
}
