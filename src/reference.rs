//! The reference of built-ins, made from their declarations.

use mopsus_logic::builtins::{Action, FUNCTIONS, Usage};

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub family: &'static str,
    pub usage: &'static Usage,
    pub doc: &'static str,
    /// The body of a plan for `!main`, perhaps followed by more clauses.
    pub example: &'static str,
    /// What the example prints. Only other agents' lines have a name.
    pub prints: &'static str,
    /// Only a world can call it.
    pub is_for_worlds: bool,
}

/// Every internal action and function, with each family together.
pub fn entries() -> Vec<Entry> {
    let entry = |family, usage, doc, (example, prints)| Entry {
        family,
        usage,
        doc,
        example,
        prints,
        is_for_worlds: false,
    };
    let of_action = |action: &Action| entry(action.family, action.usage, action.doc, action.example);
    let actions = mopsus_mind::catalog().actions().iter().map(of_action);
    let functions =
        FUNCTIONS.iter().map(|function| entry("Functions", &function.usage, function.doc, function.example));
    let of_worlds =
        mopsus_world::own_builtins().map(|action| Entry { is_for_worlds: true, ..of_action(action) });
    let unsorted: Vec<Entry> = actions.chain(functions).chain(of_worlds).collect();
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
         agent named `main`, and is followed by what it prints. `helper.asl` holds `+!greet <- .print(hello).`\n\n\
         The last two families are for [worlds](worlds.md), and their examples run in one. A world also has the functions, and\n\
         the actions that need no agent: those from Solutions to Time, but for `.asserta`, `.assertz`, `.signal`, `.at` and `.perceive`.\n",
    );
    for family in entries().chunk_by(|one, other| one.family == other.family) {
        page += &format!("\n## {}\n", family[0].family);
        page.extend(family.iter().map(|entry| format!("\n{}", entry.to_markdown())));
    }
    page
}
