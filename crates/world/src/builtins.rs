//! The internal actions of worlds. Those of spaces are in [`crate::space`].

use std::sync::LazyLock;

use mopsus_logic::builtins::{
    Action, Argument, Builtin, Callee, Catalog, Family, Fault, Means, Outcome, Usage, changes,
};
use mopsus_logic::{Call, Host, Literal, RowId, Store, Term, atom};

use crate::laws::{agent_fact, fresh_for};
use crate::scene::{Deed, Scene};

pub(crate) type Run = fn(&mut Scene, &mut Call, &[Term]) -> Outcome;

const TITLE: &str = "In a world";

static AGENTS: Family<()> = Family {
    title: TITLE,
    builtins: &[Builtin {
        usage: Usage::of(".agent(Name, Kind)"),
        doc: "Each living agent, oldest first. `Kind` is its name in the project file, or its file's if it was created.",
        example: (
            r#".create_agent(ann, "helper.asl"); .findall(N, .agent(N, helper), L); .print(L)"#,
            "[ann]",
        ),
        run: (),
    }],
};

static WORLD: Family<Run> = Family {
    title: TITLE,
    builtins: &[
        Builtin {
            usage: Usage::of(".tick(Count)"),
            doc: "How many ticks are over. The actions and events of the first tick see 0.",
            example: (".tick(T); .print(T)", "0"),
            run: |scene, call, args| {
                call.reads_fleeting();
                call.give(&args[0], Term::number(scene.tick as f64))
            },
        },
        Builtin {
            usage: Usage::of(".tally(Name, Amount)").step_only(),
            doc: "Adds to a measure that starts at 0. Conditions cannot read it.",
            example: (".tally(cups, 2); .tally(served(tea), 1); .print(counted)", "counted"),
            run: |scene, call, args| {
                if args[0].is_open() || !args[0].is_literal() {
                    return Err(Fault::expected("the name of a measure", &args[0]));
                }
                scene.backstage()?.note(Deed::Tally(args[0].clone(), args[1].need_number()?), call)
            },
        },
        Builtin {
            usage: Usage::of(".create_agent(Name, File)").step_only(),
            doc: "Starts an agent, which first thinks after this tick. An unbound `Name` gets an atom made of the \
                  file's name and a number. A name that is taken fails.",
            example: (
                r#".create_agent(A, "helper.asl"); .create_agent(B, "helper.asl"); .print(A, " ", B)"#,
                "helper1 helper2",
            ),
            run: create_agent,
        },
        Builtin {
            usage: Usage::of(".kill_agent(Name)").step_only(),
            doc: "Ends an agent and its actions, or fails if there is none. Facts about it stay until they are removed.",
            example: (".kill_agent(main); .count(.agent(_, _), N); .print(N)", "0"),
            run: |scene, call, args| {
                let (name, backstage) = (agent_name(&args[0])?, scene.backstage()?);
                let was_alive = strike(&name, &mut call.memory.store);
                backstage.deeds.extend(was_alive.then_some(Deed::Death(name)));
                Ok(was_alive)
            },
        },
        Builtin {
            usage: Usage::of(".fail"),
            doc: "Fails, and so undoes the body of an action or event.",
            example: ("!try. +!try <- .fail. -!try <- .print(failed)", "failed"),
            run: |_, _, _| Ok(false),
        },
        Builtin {
            usage: Usage::of(".abolish(Fact)").step_only(),
            doc: "Removes every fact that unifies with `Fact`. No plan runs for that.",
            example: ("+cup(1); +cup(2); .abolish(cup(_)); .print(.count(cup(_)))", "0"),
            run: |_, call, args| {
                let (bindings, memory) = call.split();
                for id in changes::facts_like(&args[0], &memory.store, bindings)? {
                    if !memory.store.row(id).term.is_internal_action() {
                        memory.store.abolish(id);
                    }
                }
                Ok(true)
            },
        },
    ],
};

static ACTIONS: LazyLock<(Catalog, Vec<Run>)> = LazyLock::new(|| {
    let (mut catalog, mut runs) = (Catalog::pure(), Vec::new());
    catalog.hints = &[
        (&[".send", ".broadcast"], "only agents send mail; a world tells them things by `percept`"),
        (
            &[".wait", ".at"],
            "a world's bodies run at once; give an action `lasts`, or have an event read `.tick`",
        ),
        (&[".stopMAS"], "a world ends a run by a `stop` declaration"),
        (
            &[".my_name", ".all_names"],
            "`by(Me)` names the agent that acts, and `.agent(Name, Kind)` gives them all",
        ),
        (&[".asserta", ".assertz"], "in a world, `+` adds a fact before the others and `+>` after them"),
    ];
    catalog.add(&AGENTS, |()| Means::Stored);
    for family in [&WORLD, &crate::space::SPACES, &crate::environment::BRIDGE] {
        catalog.add(family, |&run| {
            runs.push(run);
            Means::Call(Callee::Host(runs.len() as u32 - 1))
        });
    }
    (catalog, runs)
});

/// Every internal action that a world can call.
pub fn catalog() -> &'static Catalog {
    &ACTIONS.0
}

/// Those that are for world files alone.
pub fn own_builtins() -> impl Iterator<Item = &'static Action> {
    catalog().actions().iter().filter(|action| [TITLE, crate::space::SPACES.title].contains(&action.family))
}

impl Host for Scene<'_> {
    fn catalog(&self) -> &'static Catalog {
        catalog()
    }

    fn perform(&mut self, action: u32, call: &mut Call, args: &[Term]) -> Outcome {
        ACTIONS.1[action as usize](self, call, args)
    }
}

fn agent_name(name: &Term) -> Result<Term, Box<Fault>> {
    let text = name.text().ok_or_else(|| Fault::expected("an agent's name", name))?;
    Ok(if name.as_atom().is_some() { name.clone() } else { Term::atom(text) })
}

pub(crate) fn find_agent(name: &Term, store: &Store) -> Option<RowId> {
    let pattern = agent_fact(name.clone(), fresh_for(name, 0));
    store.candidates(&pattern).find(|(_, row)| row.term.args()[0] == *name).map(|(id, _)| id)
}

/// Tells whether the agent was alive.
pub(crate) fn strike(name: &Term, store: &mut Store) -> bool {
    find_agent(name, store).map(|id| store.remove(id)).is_some()
}

fn create_agent(scene: &mut Scene, call: &mut Call, args: &[Term]) -> Outcome {
    let (file, backstage, store) = (args[1].need_string()?, scene.backstage()?, &call.memory.store);
    let kind = Term::atom(mopsus_logic::reading::stem_of(file));
    let number = backstage.numbers.get(&kind).copied().unwrap_or(0);
    let is_free =
        |name: &Term| find_agent(name, store).is_none() && name != atom!("self") && name != atom!("percept");
    let (taken, name) = if args[0].is_variable() {
        let mut names = (number + 1..).map(|number| (number, Term::atom(&format!("{kind}{number}"))));
        names.find(|(_, name)| is_free(name)).expect("there are more numbers than agents")
    } else {
        let name = Some(agent_name(&args[0])?).filter(is_free);
        (number, name.ok_or_else(|| Fault::failed(format!("the name `{}` is taken", args[0])))?)
    };
    let mut fact = Literal::new(&agent_fact(name.clone(), kind.clone()), &store.predicates);

    call.memory.store.add(&mut fact, true);
    backstage.numbers.insert(kind.clone(), taken);
    backstage.note(Deed::Birth { name: name.clone(), kind, file: args[1].clone(), number }, call)?;
    if args[0].is_variable() { call.give(&args[0], name) } else { Ok(true) }
}
