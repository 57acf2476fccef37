//! A program as a tree of text, which stays well formed and still ends when parts are taken out.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};

use crate::generator;

/// One agent's source. It ends by itself, and uses neither time nor chance.
#[derive(Clone)]
pub struct Program(Vec<Part>);

/// A clause or a step.
#[derive(Clone)]
pub(crate) enum Part {
    Text(String),
    /// Each body with the text before it, and then the text that closes the last.
    Blocks(Vec<(String, Vec<Part>)>, &'static str),
}

impl Program {
    pub fn from_seed(seed: u64) -> Program {
        let mut bytes = [0; 1 << 14];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        Program(generator::clauses(&mut Unstructured::new(&bytes)))
    }

    /// A copy without the clauses and steps for which `is_dropped` holds. It is asked once for each.
    pub fn without(&self, is_dropped: &mut dyn FnMut() -> bool) -> Program {
        Program(prune(&self.0, is_dropped))
    }
}

fn prune(parts: &[Part], is_dropped: &mut dyn FnMut() -> bool) -> Vec<Part> {
    let kept = |part: &Part| {
        (!is_dropped()).then(|| match part {
            Part::Text(_) => part.clone(),
            Part::Blocks(blocks, close) => Part::Blocks(
                blocks.iter().map(|(open, body)| (open.clone(), prune(body, is_dropped))).collect(),
                close,
            ),
        })
    };
    parts.iter().filter_map(kept).collect()
}

impl Part {
    pub fn block(open: String, body: Vec<Part>, close: &'static str) -> Part {
        Part::Blocks(vec![(open, body)], close)
    }

    fn write(&self, out: &mut fmt::Formatter, indent: usize) -> fmt::Result {
        let (blocks, close) = match self {
            Part::Text(text) => return out.write_str(text),
            Part::Blocks(blocks, close) => (blocks, close),
        };
        for (open, body) in blocks {
            out.write_str(open)?;
            // Listed: Jason runs `true` as an action.
            if body.is_empty() {
                out.write_str(" 0 = 0")?;
            }
            for (place, step) in body.iter().enumerate() {
                write!(out, "{}\n{:indent$}", if place == 0 { "" } else { ";" }, "")?;
                step.write(out, indent + 4)?;
            }
        }
        out.write_str(close)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|clause| clause.write(out, 4).and_then(|()| writeln!(out)))
    }
}

/// libFuzzer shows a failing input this way.
impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl<'a> Arbitrary<'a> for Program {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Program> {
        Ok(Program(generator::clauses(bytes)))
    }
}
