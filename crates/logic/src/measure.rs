//! `measure` declarations, which worlds and agents have alike.

use indexmap::IndexMap;
use mopsus_syntax::Diagnostic;

use crate::reading::{Declaration, Form};
use crate::{Asker, Inquiries, Inquiry, Term};

/// Values by name, such as `moves` or `alive(wolf)`. A measure with no solution has none.
pub type Measures = IndexMap<String, Option<Term>>;

#[derive(Debug)]
pub struct Measure {
    pub inquiry: Inquiry,
    /// Unless it depends on the solutions.
    pub name: Option<String>,
}

/// All of a head but its last argument, and that.
fn split(head: &Term) -> Option<(String, &Term)> {
    let (value, keys) = head.args().split_last()?;
    Some((Term::structure(head.name(), keys.iter().cloned()).to_string(), value))
}

impl Measure {
    pub const FORM: Form = Form { keyword: "measure", annots: &[], has_body: false, may_be_wild: true };

    pub fn compile(declaration: &Declaration, inquiries: &mut Inquiries) -> Result<Measure, Box<Diagnostic>> {
        let head = declaration.head();
        if head.args().is_empty() && !head.is_variable() {
            let hint = format!("its last argument is what is recorded, as in `measure {head}(N) : ...`");
            return Err(declaration.error("this measure has no value", hint));
        }
        let is_fixed = head.args().iter().rev().skip(1).all(|key| !key.is_open());
        let inquiry = inquiries.condition(&[], declaration.parts().conjuncts(), head, declaration.span());
        Ok(Measure { inquiry, name: split(head).filter(|_| is_fixed).map(|(name, _)| name) })
    }

    /// Enters its values, each with `prefix` before its name. The first for a name counts.
    pub fn read(&self, asker: &mut Asker, prefix: &str, measures: &mut Measures) {
        let answers = match &self.name {
            Some(name) => {
                measures.entry(format!("{prefix}{name}")).or_default();
                asker.first(&self.inquiry, &[]).into_iter().collect()
            }
            None => asker.all(&self.inquiry, &[]),
        };
        for (name, value) in answers.iter().filter_map(split).filter(|(_, value)| !value.is_open()) {
            let value = asker.memory.snapshot(value).into_owned();
            measures.entry(format!("{prefix}{name}")).or_default().get_or_insert(value);
        }
    }
}
