//! Sending mail.

use mopsus_logic::builtins::{Argument, Builtin, Family, Fault, Outcome, Usage};
use mopsus_logic::{Call, Term, atom};

use super::{Run, Scope};
use crate::bdi::{Awaited, Command, Question, Wait, understands};
use crate::message::{MessageId, Performative};
use crate::{AgentId, Effect, Message};

pub(super) static TALK: Family<Run> = Family {
    title: "Mail",
    builtins: &[
        Builtin {
            usage: Usage::of(".send(To, Performative, Content, Answer?, Timeout?)").step_only(),
            doc: "Sends a message to an agent, or to each in a list. With `Answer`, a question waits for its reply: \
                  `false` if there is none, and `timeout` after `Timeout` milliseconds. For other performatives the \
                  fourth argument is the id of the message replied to.",
            example: ("+cups(3); .send(self, askOne, cups(_), cups(N)); .print(N)", "3"),
            run: send,
        },
        Builtin {
            usage: Usage::of(".broadcast(Performative, Content)").step_only(),
            doc: "Sends a message to every other agent.",
            example: (r#".create_agent(helper, "helper.asl"); .broadcast(achieve, greet)"#, "[helper] hello"),
            run: |scope, call, args| {
                let id = scope.mind.new_message_id(false);
                let message = compose(scope, call, performative(&args[0])?, &args[1], id);
                scope.emit(Effect::Broadcast(message));
                Ok(true)
            },
        },
        Builtin {
            usage: Usage::of(".kqml_handle(Sender, Performative, Content, Id)"),
            doc: "Does what the agent would do with this message if it had no `kqml_received` plans. Not in Jason.",
            example: (
                ".send(self, tell, hot). +hot <- .print(told). \
                 +!kqml_received(S, P, C, I) <- .print(P); .kqml_handle(S, P, C, I)",
                "tell\ntold",
            ),
            run: |scope, call, args| {
                let (source, id) = (Term::source(args[0].clone()), MessageId::Given(args[3].clone()));
                let message = Message {
                    source,
                    performative: performative(&args[1])?,
                    content: call.export(&args[2], 0),
                    id,
                };
                scope.order(Command::Handle(message))
            },
        },
        Builtin {
            usage: Usage::of(".kqml_understands(Performative, Content)"),
            doc: "`.kqml_handle` knows what to do with such a message. Not in Jason.",
            example: (
                "if (.kqml_understands(tell, hot) & not .kqml_understands(shout, hot)) { .print(yes) }",
                "yes",
            ),
            run: |_, _, args| Ok(understands(&performative(&args[0])?, &args[1], true)),
        },
    ],
};

#[inline(always)]
fn performative(name: &Term) -> Result<Performative, Box<Fault>> {
    name.as_atom()
        .map(|_| Performative::of(name))
        .ok_or_else(|| Fault::expected("a performative, such as `tell`", name))
}

#[inline(always)]
fn compose(
    scope: &Scope,
    call: &mut Call,
    performative: Performative,
    content: &Term,
    id: MessageId,
) -> Message {
    let content = call.memory.snapshot(content).into_owned();
    let content = if content.is_open() { call.export(&content, 0) } else { content };
    Message { source: scope.mind.source.clone(), performative, content, id }
}

/// An agent's name, given as an atom or a string.
#[inline(always)]
pub(super) fn find_agent(scope: &Scope, name: &Term) -> Result<Option<AgentId>, Box<Fault>> {
    match name.as_atom().or_else(|| name.functor().filter(|_| name.name() == name)) {
        Some("self") => Ok(Some(scope.mind.id)),
        Some(_) => Ok(scope.society.find(name.stem())),
        None => match name.as_string() {
            Some("self") => Ok(Some(scope.mind.id)),
            Some(text) => Ok(scope.society.find(&Term::atom(text))),
            None => Err(Fault::expected("an agent's name", name)),
        },
    }
}

#[inline(always)]
fn post(scope: &mut Scope, to: &Term, message: Message) -> Result<(), Box<Fault>> {
    let Some(receiver) = find_agent(scope, to)? else {
        let mut fault = Fault::new("receiver_not_found", format!("there is no agent `{to}`"));
        fault
            .annots
            .push(Term::structure(atom!("agent_not_found"), [to.text().map_or(to.clone(), Term::atom)]));
        return Err(fault);
    };
    scope.mind.dispatch(receiver, message, scope.desk);
    Ok(())
}

fn send(scope: &mut Scope, call: &mut Call, args: &[Term]) -> Outcome {
    let (to, performative, fourth) = (&args[0], performative(&args[1])?, args.get(3));
    let pattern = fourth.filter(|_| performative.is_question());
    let timeout = args.get(4).filter(|_| pattern.is_some()).map(Term::need_number).transpose()?;
    let mut id = scope.mind.new_message_id(pattern.is_some());
    if let Some(answered) = fourth.filter(|_| pattern.is_none()) {
        answered.as_atom().ok_or_else(|| Fault::expected("the id of a message", answered))?;
        id = id.in_reply_to(&MessageId::Given(answered.clone()));
    }
    let message = compose(scope, call, performative, &args[2], id);
    let question = pattern.map(|pattern| Question {
        serial: scope.mind.messages_sent,
        performative: message.performative.clone(),
        pattern: pattern.clone(),
        poll: to.is_list().then(|| (to.items().count(), Vec::new())),
    });
    if to.is_list() {
        to.items().try_for_each(|to| post(scope, to, message.clone()))?;
    } else {
        post(scope, to, message)?;
    }
    call.check_mailbox(scope.mind.mailbox.len());
    match question {
        None => Ok(true),
        Some(question) if to.is_nil() => call.give(&question.pattern, Term::nil()),
        Some(question) => scope.order(Command::Wait(
            Wait::new(Awaited::Answer(question)).with_timeout(call.memory.now, timeout),
        )),
    }
}
