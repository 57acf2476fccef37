//! `mind skills[Settings]`, which a program needs only to change the defaults.

use mopsus_logic::reading::Form;
use mopsus_logic::{Term, atom};
use mopsus_syntax::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// γ: of future rewards in a value, and of past ones in the average.
    pub discount: f64,
    /// α. With 0, nothing is learned or explored.
    pub rate: f64,
    /// λ
    pub decay: f64,
    /// ε
    pub exploration: f64,
    pub is_from_zero: bool,
    /// A list of the skills that may be nominated, unless all may.
    pub nominees: Option<Term>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            discount: 0.9,
            rate: 0.0,
            decay: 0.8,
            exploration: 0.1,
            is_from_zero: false,
            nominees: None,
        }
    }
}

impl Settings {
    pub const FORM: Form = Form {
        keyword: "mind",
        annots: &[
            "nominate(Skills)",
            "discount(Gamma)",
            "learn(Rate)",
            "decay(Lambda)",
            "explore(Chance)",
            "weights(Start)",
            "layer(Layer)",
        ],
        has_body: false,
        may_be_wild: false,
    };

    /// From the annotations of a declaration at `span`.
    pub fn read<'a>(annots: impl Iterator<Item = &'a Term>, span: Span) -> Result<Settings, Box<Diagnostic>> {
        let mut settings = Settings::default();
        for annot in annots {
            let (name, value) = (annot.functor().unwrap_or_default(), &annot.args()[0]);
            let needs = |what: &str| {
                Box::new(Diagnostic::error(format!("`{name}` needs {what}, and has `{value}`")).at(span, ""))
            };
            let fraction = value.as_number().filter(|number| (0.0..=1.0).contains(number));
            let needed = || fraction.ok_or_else(|| needs("a number from 0 to 1"));
            match name {
                "discount" => {
                    settings.discount = fraction
                        .filter(|discount| *discount < 1.0)
                        .ok_or_else(|| needs("a number from 0 up to, but not including, 1"))?
                }
                "layer" => {}
                "learn" => settings.rate = needed()?,
                "decay" => settings.decay = needed()?,
                "explore" => settings.exploration = needed()?,
                "weights" if value == atom!("zero") || value == atom!("written") => {
                    settings.is_from_zero = value == atom!("zero")
                }
                "weights" => return Err(needs("`zero` or `written`")),
                _ if value.is_list() && value.items().all(Term::is_literal) => {
                    settings.nominees = Some(value.clone())
                }
                _ => return Err(needs("a list of skills")),
            }
        }
        Ok(settings)
    }

    /// A value is a discounted sum of rewards. This is the reward of a tick that would add up to it.
    pub(super) fn per_tick(&self, value: f64) -> f64 {
        value * (1.0 - self.discount)
    }
}
