//! Why an internal action could not do its work, and the checks of arguments that find out.

use crate::Term;

#[derive(Clone, Debug)]
pub struct Fault {
    /// The argument of the failure's `error` annotation.
    pub error: &'static str,
    pub message: String,
    /// More annotations for the failure.
    pub annots: Vec<Term>,
    /// The message is final, and does not want the action's name before it.
    pub is_worded: bool,
}

impl Fault {
    pub fn new(error: &'static str, message: impl Into<String>) -> Box<Fault> {
        Box::new(Fault { error, message: message.into(), annots: Vec::new(), is_worded: false })
    }

    pub fn wrong(message: impl Into<String>) -> Box<Fault> {
        Fault::new("wrong_arguments", message)
    }

    pub fn failed(message: impl Into<String>) -> Box<Fault> {
        Fault::new("internal_action", message)
    }

    #[cold]
    pub fn expected(wanted: &str, found: &Term) -> Box<Fault> {
        Fault::wrong(match found.is_variable() {
            true => format!("expected {wanted}, but `{found}` has no value"),
            false => format!("expected {wanted}, found `{found}`"),
        })
    }

    pub(crate) fn raised_by(mut self: Box<Self>, action: &str) -> Box<Fault> {
        if !self.is_worded {
            self.message = format!("`{action}`: {}", self.message);
        }
        self
    }
}

/// An argument, taken as what an action needs it to be.
pub trait Argument {
    fn need_number(&self) -> Result<f64, Box<Fault>>;
    fn need_string(&self) -> Result<&str, Box<Fault>>;
    fn need_list(&self) -> Result<&Term, Box<Fault>>;
    /// A literal, or a variable that stands for any.
    fn need_pattern(&self) -> Result<&Term, Box<Fault>>;

    /// Any fraction is dropped, as in Jason.
    #[inline]
    fn need_whole(&self) -> Result<i64, Box<Fault>> {
        self.need_number().map(|value| value as i64)
    }
}

impl Argument for Term {
    #[inline]
    fn need_number(&self) -> Result<f64, Box<Fault>> {
        self.as_number().ok_or_else(|| Fault::expected("a number", self))
    }

    fn need_string(&self) -> Result<&str, Box<Fault>> {
        self.as_string().ok_or_else(|| Fault::expected("a string", self))
    }

    #[inline]
    fn need_list(&self) -> Result<&Term, Box<Fault>> {
        if self.is_list() { Ok(self) } else { Err(Fault::expected("a list", self)) }
    }

    fn need_pattern(&self) -> Result<&Term, Box<Fault>> {
        if self.is_literal() || self.stem().is_variable() {
            Ok(self)
        } else {
            Err(Fault::expected("a literal", self))
        }
    }
}
