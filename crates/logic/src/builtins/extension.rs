//! Internal actions that a program embedding Mopsus adds.

use std::fmt;

use super::{Action, Callee, Means, Outcome, Usage};
use crate::{Call, Term};

type Run = dyn Fn(&mut Call, &[Term]) -> Outcome + Send + Sync;

pub struct Extension {
    usage: Usage,
    pub(crate) run: Box<Run>,
    earlier: Extensions,
}

/// A list of extensions. Like the code that calls them, they are never freed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extensions(Option<&'static Extension>);

impl Extensions {
    /// These and one more, which hides any other action of its name and arity.
    pub fn with(
        self,
        usage: &str,
        run: impl Fn(&mut Call, &[Term]) -> Outcome + Send + Sync + 'static,
    ) -> Extensions {
        let usage = Usage::of(usage.to_owned().leak());
        Extensions(Some(Box::leak(Box::new(Extension { usage, run: Box::new(run), earlier: self }))))
    }

    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }

    pub(super) fn actions(self) -> impl Iterator<Item = Action> {
        std::iter::successors(self.0, |extension| extension.earlier.0).map(|extension| Action {
            family: "",
            usage: &extension.usage,
            doc: "",
            example: ("", ""),
            means: Means::Call(Callee::Extension(extension)),
        })
    }
}

impl fmt::Debug for Extension {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.usage.text)
    }
}
