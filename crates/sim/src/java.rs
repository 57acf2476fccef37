//! The Java classes that a project file can name, and what stands for them here.

use mopsus_mind::Strategy;
use mopsus_syntax::Diagnostic;
use mopsus_syntax::project::{Class, Project};

/// Jason's own classes that need nothing to stand for them.
const DEFAULTS: [&str; 8] = [
    // It keeps agents in step, which rounds always do.
    "jason.control.ExecutionControl",
    "Local",
    "Centralised",
    "Centralized",
    "jason.environment.Environment",
    "jason.asSemantics.Agent",
    "jason.architecture.AgArch",
    "jason.bb.DefaultBeliefBase",
];

const FORESEEING: &str = "jason.future.ForeseeProblemAgent";

/// The file that an `environment` stands for: itself, or `Name.world` for the class `pkg.Name`.
pub(crate) fn world_file(environment: &Class) -> Option<String> {
    let name = &environment.name.text;
    let is_file = crate::outline::has_extension(name.as_ref(), "world");
    let of_class = || format!("{}.world", name.rsplit('.').next().unwrap_or(name));
    (!DEFAULTS.contains(&&**name)).then(|| if is_file { name.clone() } else { of_class() })
}

/// The strategy that a class of the anticipatory BDI library stands for. Its parameter may name another.
pub(crate) fn strategy_of(class: &Class) -> Option<Strategy> {
    match (&*class.name.text, &class.parameters[..]) {
        ("jason.agent.PreferenceAgent", []) => Some(Strategy::None),
        (FORESEEING, []) => Some(Strategy::One),
        (FORESEEING, [parameter]) => Strategy::named(&parameter.name.text),
        _ => None,
    }
}

/// An error for each class that would have to run as Java.
pub(crate) fn refusals(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let sections =
        [("infrastructure", &project.infrastructure), ("executionControl", &project.execution_control)];
    let of_sections = sections.into_iter().filter_map(|(role, class)| Some((role, class.as_ref()?)));
    let of_agents =
        project.agents.iter().flat_map(|agents| &agents.classes).map(|(role, class)| (*role, class));
    let of_directives = project.directives.iter().map(|class| ("directives", class));
    of_sections
        .chain(of_agents)
        .chain(of_directives)
        .filter(|(_, class)| !DEFAULTS.contains(&&*class.name.text) && strategy_of(class).is_none())
        .map(refusal)
}

fn refusal((role, class): (&str, &Class)) -> Diagnostic {
    let hint = match role {
        "infrastructure" => "remove this line: all agents run in one process, on all cores",
        "executionControl" => "remove this line: agents already run in rounds, the same way every time",
        "agentClass" if class.name.text == FORESEEING => {
            "remove its parameters, and give the settings in a `mind foresight` declaration"
        }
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
