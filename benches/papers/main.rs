//! Repeats the experiments of the five papers, and times the minds that they describe.
//!
//! Arguments select parts by name. With `speed`, only the timings run.

mod architectures;
mod foresight;
mod lookahead;
mod skills;
#[path = "../timing/mod.rs"]
pub mod timing;

use timing::Outcome;

type Part = fn(bool) -> Outcome<()>;

const PARTS: [(&str, Part); 4] = [
    ("foresight", foresight::repeat),
    ("lookahead", lookahead::repeat),
    ("skills", skills::repeat),
    ("architectures", architectures::repeat),
];

fn main() -> Outcome<()> {
    let is_given = |word: &str| std::env::args().any(|arg| arg == word);
    let wants_all = !PARTS.iter().any(|(name, _)| is_given(name));
    for (name, repeat) in PARTS.into_iter().filter(|(name, _)| wants_all || is_given(name)) {
        println!("\n## {name}\n");
        repeat(is_given("speed"))?;
    }
    Ok(())
}
