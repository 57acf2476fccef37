//! The manual's examples do what it says.

use std::fs;

use mopsus::{Options, reference};

use crate::support::{lines_of, run_source, run_world};

#[test]
fn each_builtin_example_prints_what_it_says() {
    let fault_of = |entry: &reference::Entry| {
        let source = format!("!main. +!main <- {}.", entry.example);
        let (transcript, _) =
            if entry.is_for_worlds { run_world(&source, "") } else { run_source(source, Options::default()) };
        let said = transcript.printed + &transcript.remarks;
        (lines_of(if entry.is_for_worlds { "world" } else { "main" }, &said)
            != lines_of("main", entry.prints))
        .then(|| format!("{}\nshould print {:?}, but gave:\n{said}", entry.example, entry.prints))
    };
    let faults: Vec<String> = reference::entries().iter().filter_map(fault_of).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_builtins_page_is_current() {
    let is_current = fs::read_to_string("docs/builtins.md").unwrap() == reference::page();
    assert!(is_current, "run `cargo run -- builtins > docs/builtins.md`");
}

/// An example is a `prolog` block with a `text` block right after it. It may hold a world and then its agent.
#[test]
fn each_program_in_the_pages_prints_what_follows_it() {
    let mut examples = 0;
    let files = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    for page in files.filter(|file| file.extension().is_some_and(|own| own == "md")) {
        let text = fs::read_to_string(page).unwrap();
        for parts in text.split("```").collect::<Vec<_>>().windows(3) {
            if let (Some(program), "", Some(expected)) =
                (parts[0].strip_prefix("prolog\n"), parts[1].trim(), parts[2].strip_prefix("text\n"))
            {
                let (transcript, _) = match program
                    .strip_prefix("// main.world\n")
                    .and_then(|both| both.split_once("// main.asl\n"))
                {
                    Some((world, agent)) => run_world(world, agent),
                    None => run_source(program, Options::default()),
                };
                assert_eq!(transcript.printed, expected, "{program}\n{}", transcript.remarks);
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}
