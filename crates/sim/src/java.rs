//! The Java classes that a project file can name, and what stands for them here.

use mopsus_syntax::Diagnostic;
use mopsus_syntax::project::{Class, Project};

/// Jason's defaults, which a project may spell out.
const DEFAULTS: [&str; 7] = [
    "Local",
    "Centralised",
    "Centralized",
    "jason.environment.Environment",
    "jason.asSemantics.Agent",
    "jason.architecture.AgArch",
    "jason.bb.DefaultBeliefBase",
];

/// An error for each class that would have to run as Java.
pub(crate) fn refusals(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let sections = [
        ("infrastructure", &project.infrastructure),
        ("environment", &project.environment),
        ("executionControl", &project.execution_control),
    ];
    let of_sections = sections.into_iter().filter_map(|(role, class)| Some((role, class.as_ref()?)));
    let of_agents =
        project.agents.iter().flat_map(|agents| &agents.classes).map(|(role, class)| (*role, class));
    let of_directives = project.directives.iter().map(|class| ("directives", class));
    of_sections
        .chain(of_agents)
        .chain(of_directives)
        .filter(|(_, class)| !DEFAULTS.contains(&&*class.name.text))
        .map(refusal)
}

fn refusal((role, class): (&str, &Class)) -> Diagnostic {
    let hint = match role {
        "infrastructure" => "remove this line: all agents run in one process, on all cores",
        "environment" => {
            "remove this line, and write the environment as an agent that the others send messages to"
        }
        "executionControl" => "remove this line: agents already run in rounds, the same way every time",
        "agentClass" => {
            "remove it; `select__option` rules choose among plans, and `kqml_received` plans filter mail"
        }
        "agentArchClass" => "remove it, and give the agent plans for what the class does",
        "beliefBaseClass" => {
            "remove it; beliefs are always indexed, `-+` replaces one, and `.save_agent` stores them"
        }
        _ => "remove it, and write out the plans that the directive makes",
    };
    Diagnostic::error(format!("`{}` needs Java, which Mopsus does not run", class.name.text))
        .at(class.name.span, "")
        .hint(hint)
}
