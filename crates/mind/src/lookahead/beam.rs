//! `mind lookahead(Beam)`: how far and how widely to search.

use mopsus_logic::{Term, atom};
use mopsus_syntax::{Diagnostic, Span, closest};

use super::Operator;

#[derive(Debug)]
pub(crate) struct Beam {
    pub levels: Vec<Level>,
    /// Each lists the places of some operators. The first has them all.
    pub repertoires: Vec<Vec<usize>>,
    /// Milliseconds a node.
    pub price: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// How many of a state's actions are searched further.
    pub width: usize,
    /// Its place in [`Beam::repertoires`].
    pub repertoire: usize,
}

impl Beam {
    /// From the head of a declaration at `span`, with its bindings.
    pub fn read(head: &Term, span: Span, operators: &[Operator]) -> Result<Beam, Box<Diagnostic>> {
        let wrong = |title: String| {
            Box::new(
                Diagnostic::error(title)
                    .at(span, "")
                    .hint("write `mind lookahead([5, 4, level(3, [walk, eat])]).`"),
            )
        };
        let levels =
            head.args().first().filter(|levels| head.args().len() == 1 && levels.list_end().is_nil());
        let levels = levels.ok_or_else(|| wrong(format!("`{}` has no list of widths", head.bare())))?;
        let price =
            head.annots().iter().find(|annot| annot.functor() == Some("price")).map_or(Ok(0.0), |annot| {
                annot.args()[0]
                    .as_number()
                    .filter(|price| *price >= 0.0)
                    .ok_or_else(|| wrong(format!("`{annot}` needs a number from 0 up")))
            })?;
        let mut beam = Beam { levels: Vec::new(), repertoires: vec![(0..operators.len()).collect()], price };
        for level in levels.items() {
            let (width, allowed) = level
                .args_of(atom!("level"))
                .map_or((level, None), |[width, allowed]| (width, Some(allowed)));
            let width = width.as_number().filter(|width| *width >= 1.0 && allowed.is_none_or(Term::is_list));
            let width = width
                .ok_or_else(|| wrong(format!("`{level}` is not a width from 1 up, or a `level`")))?
                as usize;
            let repertoire = allowed.map_or(Ok(0), |allowed| beam.repertoire(allowed, span, operators))?;
            beam.levels.push(Level { width, repertoire });
        }
        Ok(beam)
    }

    /// A bare name stands for any arity.
    fn repertoire(
        &mut self,
        allowed: &Term,
        span: Span,
        operators: &[Operator],
    ) -> Result<usize, Box<Diagnostic>> {
        let names = |listed: &Term, operator: &Operator| operator.head.is_named_by(listed);
        if let Some(stray) =
            allowed.items().find(|listed| operators.iter().all(|operator| !names(listed, operator)))
        {
            let meant = closest(
                stray.functor().unwrap_or_default(),
                operators.iter().filter_map(|operator| operator.head.functor()),
            );
            let error = Diagnostic::error(format!("there is no operator `{stray}`")).at(span, "");
            return Err(meant
                .into_iter()
                .fold(error, |error, meant| error.hint(format!("did you mean `{meant}`?")))
                .into());
        }
        let places: Vec<usize> = (0..operators.len())
            .filter(|&place| allowed.items().any(|listed| names(listed, &operators[place])))
            .collect();
        Ok(self.repertoires.iter().position(|known| *known == places).unwrap_or_else(|| {
            self.repertoires.push(places);
            self.repertoires.len() - 1
        }))
    }
}
