//! Other agents, the directory, files, and ending the run.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Reliance, Usage, compile_regex};
use mopsus_logic::{Call, Term, atom, own_source};

use super::talk::find_agent;
use super::{Run, Scope};
use crate::bdi::{Awaited, Command, Wait};
use crate::{Request, Ticket};

pub(super) static SOCIETY: Family<Run> = Family {
    title: "Agents, directory and files",
    builtins: &[
        Builtin {
            usage: Usage::of(".my_name(Name)").relying_on(Reliance::Arguments),
            doc: "The agent's own name.",
            example: (".my_name(N); .print(N)", "main"),
            run: |scope, call, args| call.give(&args[0], scope.mind.source.args()[0].clone()),
        },
        Builtin {
            usage: Usage::of(".all_names(Names)"),
            doc: "The names of all agents.",
            example: (".create_agent(ann); .all_names(L); .sort(L, S); .print(S)", "[ann,main]"),
            run: |scope, call, args| call.give(&args[0], in_java_order(scope.society.names())),
        },
        Builtin {
            usage: Usage::of(".create_agent(Name, File?, Options?)"),
            doc: "Starts an agent. A name that is taken gets `_1`, `_2`, ... after it. An unbound `Name` gets one made \
                  from the variable's, as a string. `Options` may not name Java classes.",
            example: (
                r#".create_agent(Helper, "helper.asl"); .send(Helper, achieve, greet)"#,
                "[helper] hello",
            ),
            run: create_agent,
        },
        Builtin {
            usage: Usage::of(".clone(Name)"),
            doc: "Starts a copy of this agent, without the calling intention.",
            example: ("+cups(3); .clone(twin); .send(twin, askOne, cups(_), cups(N)); .print(N)", "3"),
            run: |scope, call, args| {
                let (name, ticket) = (call.text(&args[0])?.into_owned(), scope.await_service(None));
                scope.request(Request::Clone { name, ticket })
            },
        },
        Builtin {
            usage: Usage::of(".kill_agent(Name, Delay?)"),
            doc: "Ends an agent, or fails if there is none. With a delay in milliseconds, the agent first gets \
                  `+jag_shutting_down(Delay)`.",
            example: (".create_agent(ann); .kill_agent(ann); .all_names(L); .print(L)", "[main]"),
            run: |scope, _, args| {
                let after = args.get(1).map_or(Ok(0), Term::need_whole)?.max(0) as u64;
                find_agent(scope, &args[0])?
                    .map_or(Ok(false), |agent| scope.request(Request::Kill { agent, after }))
            },
        },
        Builtin {
            usage: Usage::of(".stopMAS(Delay?, Status?)").step_only(),
            doc: "Ends the run, with an exit status. With a delay in milliseconds, every agent first gets \
                  `+jag_shutting_down(Delay)`.",
            example: (".stopMAS(100); .wait(200); .print(never). +jag_shutting_down(T) <- .print(T)", "100"),
            run: |scope, _, args| {
                let number = |at: usize| args.get(at).and_then(Term::as_number).unwrap_or(0.0);
                scope.request(Request::Stop { after: number(0) as u64, status: number(1) as i32 })
            },
        },
        Builtin {
            usage: Usage::of(".df_register(Service, Type?)"),
            doc: "Registers the agent as a provider of a service. As in Jason, `Type` is ignored.",
            example: (".df_register(tea); .df_search(tea, L); .print(L)", "[main]"),
            run: |scope, call, args| scope.request(Request::Register(call.text(&args[0])?.into_owned())),
        },
        Builtin {
            usage: Usage::of(".df_deregister(Service, Type?)"),
            doc: "Withdraws a registration.",
            example: (".df_register(tea); .df_deregister(tea); .df_search(tea, L); .print(L)", "[]"),
            run: |scope, call, args| scope.request(Request::Deregister(call.text(&args[0])?.into_owned())),
        },
        Builtin {
            usage: Usage::of(".df_search(Service, Type?, Providers)"),
            doc: "Lists the providers of a service.",
            example: (".df_search(coffee, L); .print(L)", "[]"),
            run: |scope, call, args| {
                let providers = scope.society.providers(&call.text(&args[0])?);
                call.give(&args[args.len() - 1], in_java_order(providers))
            },
        },
        Builtin {
            usage: Usage::of(".df_subscribe(Service, Type?)"),
            doc: "Asks to be told `provider(Agent, \"Service\")` for each provider, now and later.",
            example: (".df_subscribe(tea); .df_register(tea). +provider(A, S) <- .print(A, S)", "maintea"),
            run: |scope, call, args| scope.request(Request::Subscribe(call.text(&args[0])?.into_owned())),
        },
        Builtin {
            usage: Usage::of(".list_files(Folder, Pattern?, Paths)"),
            doc: "Lists the files in and below a folder whose names match a regular expression.",
            example: (r#".list_files(".", "help.*", L); .print(L)"#, r#"["./helper.asl"]"#),
            run: |scope, call, args| {
                let pattern = if args.len() == 3 { args[1].need_string()? } else { ".*" };
                let whole_name = compile_regex(&format!("^(?:{pattern})$"))?;
                let mut paths = scope.society.files().list(args[0].need_string()?);
                paths.retain(|path| whole_name.is_match(path.rsplit('/').next().unwrap_or(path)));
                call.give(&args[args.len() - 1], Term::list(paths.iter().map(|path| Term::string(path))))
            },
        },
        Builtin {
            usage: Usage::of(".save_agent(File, Goals?)"),
            doc: "Writes the agent's beliefs, rules and plans, with a list of initial goals, to a file in the project's folder.",
            example: (
                r#"+cups(3); .save_agent("saved.asl", [show]); .create_agent(copy, "saved.asl"). +!show : cups(N) <- .print(N)"#,
                "[copy] 3",
            ),
            run: save_agent,
        },
    ],
};

impl Scope<'_> {
    /// Makes the step wait for the run's answer. A condition cannot wait, and goes on at once.
    fn await_service(&mut self, result: Option<&Term>) -> Ticket {
        let at_action = |own: &&crate::bdi::Intention| {
            own.top().step().is_some_and(|step| matches!(step.action, crate::bdi::Action::Internal(_)))
        };
        let own = self.intention.filter(|_| self.event.is_none()).filter(at_action);
        self.desk.commands.extend(own.map(|_| Command::Wait(Wait::new(Awaited::Service(result.cloned())))));
        Ticket(own.map(|own| own.id))
    }
}

/// Jason lists agents in the order of a Java hash table, and programs print such lists.
fn in_java_order(mut names: Vec<Term>) -> Term {
    let buckets = (names.len() * 4).div_ceil(3).next_power_of_two().max(16);
    names.sort_by_cached_key(|name| {
        let hash = name
            .text()
            .unwrap_or_default()
            .encode_utf16()
            .fold(0u32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        (hash ^ hash >> 16) as usize % buckets
    });
    Term::list(names)
}

fn create_agent(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let is_class = |option: &&Term| option.functor().is_some_and(|name| name.ends_with("Class"));
    if let Some(class) =
        args.get(2).map(Term::need_list).transpose()?.and_then(|options| options.items().find(is_class))
    {
        return Err(Fault::failed(format!(
            "`{class}` needs Java; leave it out, and give the agent plans for what it does"
        )));
    }
    let name =
        match args[0].as_variable().map(|variable| variable.name().filter(|name| !name.starts_with('_'))) {
            Some(Some(variable)) => variable[..1].to_lowercase() + &variable[1..],
            Some(None) => "agent".to_owned(),
            None => call.text(&args[0])?.into_owned(),
        };
    if [atom!("self"), atom!("percept")].iter().any(|reserved| reserved.text() == Some(&name)) {
        return Err(Fault::wrong(format!("an agent cannot be named `{name}`")));
    }
    let file = args.get(1).map(Term::need_string).transpose()?.map(str::to_owned);
    let span = scope.intention.map(|own| own.span()).unwrap_or_default();
    let ticket = scope.await_service(args.first().filter(|name| name.is_variable()));
    scope.request(Request::Create { name, file, ticket, span })
}

fn save_agent(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let file = call.text(&args[0])?.into_owned();
    let mut text = String::from("// beliefs and rules\n");
    for (_, row) in call.memory.store.all_rows() {
        // A belief that is also somebody else's must still be the agent's own when it is loaded.
        let head = row.head();
        let head = head.retain_annots(|annot| {
            annot != own_source() || head.annots().iter().filter(|annot| annot.is_source()).count() > 1
        });
        let body = row.to_rule().map(|rule| format!(" :- {}", rule.parts()[1].as_source()));
        text += &format!("{}{}.\n", call.memory.snapshot(&head).as_source(), body.unwrap_or_default());
    }
    text += "\n\n// initial goals\n";
    for goal in args.get(1).map(Term::need_list).transpose()?.into_iter().flat_map(Term::items) {
        text += &format!("!{}.\n", goal.as_source());
    }
    text += &super::plans::listing(scope.mind, Term::as_source);
    let ticket = scope.await_service(None);
    scope.request(Request::Save { file, text, ticket })
}
