//! The reference of built-ins, made from their declarations.

use mopsus_logic::builtins::{FUNCTIONS, Usage};

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub family: &'static str,
    pub usage: &'static Usage,
    pub doc: &'static str,
    /// The body of a plan for `!main`, perhaps followed by more clauses.
    pub example: &'static str,
    /// What the example prints. Only other agents' lines have a name.
    pub prints: &'static str,
}

/// Every internal action and function, with each family together.
pub fn entries() -> Vec<Entry> {
    let entry = |family, usage, doc, (example, prints)| Entry { family, usage, doc, example, prints };
    let actions = mopsus_mind::catalog()
        .actions()
        .iter()
        .map(|action| entry(action.family, action.usage, action.doc, action.example));
    let functions =
        FUNCTIONS.iter().map(|function| entry("Functions", &function.usage, function.doc, function.example));
    let unsorted: Vec<Entry> = actions.chain(functions).collect();
    let mut entries = unsorted.clone();
    entries.sort_by_key(|entry| unsorted.iter().position(|first| first.family == entry.family));
    entries
}

impl Entry {
    pub fn to_markdown(&self) -> String {
        let Entry { usage, doc, example, prints, .. } = self;
        let restriction = if usage.is_step_only { " It cannot be part of a condition." } else { "" };
        let printed: String = prints.lines().map(|line| format!("    // {line}\n")).collect();
        format!("### `{}`\n\n{doc}{restriction}\n\n    {example}\n{printed}", usage.text)
    }
}

/// The page `docs/builtins.md`.
pub fn page() -> String {
    let mut page = String::from(
        "# Built-ins\n\n\
         `mopsus builtins` prints this page from the declarations in the source, and `mopsus builtins NAME` one entry.\n\n\
         An argument with `?` may be left out, and one with `...` stands for any number. \"Each\" means that the action\n\
         has a solution for each, on backtracking. Every example is tested as the body of a plan for `!main`, in an\n\
         agent named `main`, and is followed by what it prints. `helper.asl` holds `+!greet <- .print(hello).`\n",
    );
    for family in entries().chunk_by(|one, other| one.family == other.family) {
        page += &format!("\n## {}\n", family[0].family);
        page.extend(family.iter().map(|entry| format!("\n{}", entry.to_markdown())));
    }
    page
}
