//! Times each project in `benches/scaling` as a whole process, at its `size` and at ten times that. The work of each
//! is linear in its size. Arguments select projects by name.

pub mod timing;

use mopsus::{Project, Term};
use timing::{Outcome, chosen_folders, medians, run, show};

fn main() -> Outcome<()> {
    for folder in chosen_folders("benches/scaling")? {
        let params = Project::load(&[&folder])?.params();
        let size = params.get("size").and_then(Term::as_number);
        let (size, path) = (size.ok_or("it has no `size`")?, folder.display().to_string());
        let at =
            |size: f64| run(&[env!("CARGO_BIN_EXE_mopsus"), "run", &path, "--set", &format!("size={size}")]);
        show(&path, "ms", 1e3, medians([&mut || at(size), &mut || at(10.0 * size)])?);
    }
    Ok(())
}
