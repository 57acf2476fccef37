//! Rule ProcMsg: reads one message, and does what its performative asks.
//!
//! Mail is handled here directly, and so in the order sent. Only an agent that has plans for
//! `kqml_received` gets it as goals; its last such plan, in `kqml.asl`, leads back to [`Turn::handle`].

use mopsus_logic::builtins::with_nested_source;
use mopsus_logic::{Annots, Kind, Literal, Term, atom, own_source};
use mopsus_syntax::{Diagnostic, TriggerKind};

use super::beliefs::{believe, forget};
use super::failure::Failure;
use super::select::slot;
use super::{Awaited, Desk, Event, Trigger, Turn, scope};
use crate::actions::{add_plans, relevant_plans, remove_plans};
use crate::message::{MessageId, Performative};
use crate::{AgentId, Effect, Message};

/// There is a default way to handle this. `is_strict` holds when it comes through the plans.
pub(crate) fn understands(performative: &Performative, content: &Term, is_strict: bool) -> bool {
    match performative {
        Performative::Tell => content.is_list() || is_belief(content) && (!is_strict || content.is_ground()),
        Performative::Achieve => content.is_list() || content.is_literal(),
        Performative::Signal => content.is_literal(),
        Performative::Other(_) => false,
        _ => true,
    }
}

fn is_belief(content: &Term) -> bool {
    content.is_literal() || content.as_rule().is_some()
}

/// Jason acts on these at once. It handles the others by a plan, and so after the events before them.
fn is_immediate(message: &Message) -> bool {
    use Performative::{Achieve, Signal, Tell, Untell};
    matches!(message.performative, Tell | Untell | Achieve | Signal)
        || message.id.awaited_question().is_some()
}

impl Turn<'_> {
    /// Tells whether a message was read.
    #[inline(never)]
    pub(super) fn read_mail(&mut self) -> bool {
        let Some(mut message) = self.next_message() else { return false };
        if let Some(serial) = message.id.awaited_question() {
            self.take_answer(serial, message);
            return true;
        }
        if message.source == self.mind.source {
            message.source = own_source().clone();
        }
        if self.mind.policy.is_some() && self.mind.overhear(&message, self.tick(), &self.memory.store) {
            return true;
        }
        let uses = self.mind.library.uses;
        let is_captured = uses.catch_all
            && (!is_immediate(&message)
                || message.content.is_list() && message.performative != Performative::Untell);
        if uses.own_kqml || is_captured || !understands(&message.performative, &message.content, false) {
            let args = [
                message.sender().clone(),
                message.performative.to_term(),
                message.content,
                message.id.to_term(),
            ];
            self.start(&Term::structure(atom!("kqml_received"), args));
        } else {
            self.handle(message);
        }
        true
    }

    #[inline(always)]
    fn next_message(&mut self) -> Option<Message> {
        let (mailbox, agenda) = (&mut self.mind.mailbox, &self.mind.agenda);
        if is_immediate(mailbox.front()?) || self.mind.library.uses.own_kqml {
            self.mind.mail_delay = None;
            return mailbox.pop_front();
        }
        if agenda.atomic_waiting > 0 {
            // The atomic intention may be waiting for the very mail behind this.
            self.mind.mail_delay = None;
            return mailbox.edit(|mail| mail.remove(mail.iter().position(is_immediate)?));
        }
        let delay = *self.mind.mail_delay.get_or_insert(agenda.events.len() as u32);
        let is_atomic = agenda.has_urgent_intention() || agenda.events.front().is_some_and(Event::is_atomic);
        if is_atomic || delay > 0 && !agenda.events.is_empty() {
            return None;
        }
        self.mind.mail_delay = None;
        mailbox.pop_front()
    }

    pub(super) fn start(&mut self, goal: &Term) {
        self.mind.post(Event::external(Trigger::of(
            TriggerKind::ACHIEVE,
            goal,
            &self.memory.store.predicates,
        )));
    }

    /// `content` as coming from `source`, with its earlier sources inside that.
    #[inline(always)]
    fn sourced(&self, content: Term, source: Term) -> Literal {
        let predicates = &self.memory.store.predicates;
        match content.kind() {
            Kind::Atom | Kind::Structure => {
                Literal { pred: predicates.find(&content), term: content, annots: Annots::One(source) }
            }
            _ => Literal::new(&with_nested_source(&content, &source), predicates),
        }
    }

    #[inline(always)]
    pub(super) fn handle(&mut self, message: Message) {
        let Message { performative, content, source, .. } = &message;
        match performative {
            Performative::Tell | Performative::Achieve if content.is_list() => {
                let is_fit = |item: &&Term| {
                    item.is_literal() && (*performative == Performative::Achieve || item.is_ground())
                };
                content
                    .items()
                    .filter(is_fit)
                    .for_each(|item| self.accept(performative, item.clone(), source.clone()));
            }
            Performative::Tell | Performative::Achieve => {
                self.accept(&message.performative, message.content, message.source)
            }
            _ => self.handle_seldom(message),
        }
    }

    #[inline(always)]
    fn accept(&mut self, performative: &Performative, content: Term, source: Term) {
        let mut literal = self.sourced(content, source);
        if matches!(performative, Performative::Achieve) {
            self.mind.post(Event::external(Trigger::new(TriggerKind::ACHIEVE, literal)));
        } else if believe(&mut self.memory.store, &mut literal, false) {
            self.mind.announce(TriggerKind::BELIEVE, literal);
        }
    }

    #[inline(never)]
    fn handle_seldom(&mut self, message: Message) {
        let Message { content, source, .. } = &message;
        match message.performative {
            Performative::Untell => {
                let mut session = self.machine.session(&[]);
                let pattern = with_nested_source(&session.import(content), source);
                let pattern = Literal::new(&pattern, &self.memory.store.predicates);
                if let Some(removed) = forget(&mut self.memory.store, pattern, &mut session) {
                    self.mind.announce(TriggerKind::FORGET, removed);
                }
            }
            Performative::Signal => {
                let mut literal = self.sourced(content.clone(), source.clone());
                literal.annots.insert(atom!("signal").clone());
                self.mind.announce(TriggerKind::BELIEVE, literal);
            }
            Performative::Unachieve => self.drop_goals(content, true, true),
            Performative::AskOne => self.answer_one(&message),
            Performative::AskAll => {
                let answers = self.answers(content, true).unwrap_or_else(Term::nil);
                self.reply(&message, Performative::Tell, answers);
            }
            Performative::AskHow => {
                let plans = relevant_plans(self.mind, self.memory, content, &mut self.machine.session(&[]))
                    .unwrap_or_default();
                let plans =
                    self.list_of(&plans.iter().map(|plan| plan.source.clone().braced()).collect::<Vec<_>>());
                self.reply(&message, Performative::TellHow, mopsus_logic::builtins::without_sources(&plans));
            }
            Performative::TellHow | Performative::UntellHow => {
                let done = match message.performative {
                    Performative::TellHow => {
                        let plans = mopsus_logic::builtins::without_sources(content);
                        add_plans(self.mind, self.memory, &plans, source, false)
                    }
                    _ => remove_plans(self.mind, self.memory, content, source),
                };
                if let Err(fault) = done {
                    self.report(Diagnostic::warning(format!(
                        "a plan from `{}` was refused: {}",
                        message.sender(),
                        fault.message
                    )));
                }
            }
            Performative::Tell | Performative::Achieve | Performative::Other(_) => {}
        }
    }

    /// The first belief that unifies with `query` or, if `all` is set, a list of them. Each has its
    /// annotations but for `source(self)` or, as in Jason, none if the query has any.
    fn answers(&mut self, query: &Term, all: bool) -> Option<Term> {
        let span = query.variable_span();
        let (rest, list) = (slot(span), slot(span + 1));
        let condition = query.annotated_with_tail([], &rest);
        let answer = if query.annots().is_empty() { &condition } else { query.bare() }.clone();
        let goal = if all {
            Term::structure(atom!(".findall"), [answer.clone(), condition, list.clone()])
        } else {
            condition
        };
        let unbound = vec![None; span as usize + 2];
        let mut session = self.machine.session(&unbound);
        let found = session.solve_term(goal, self.memory, scope!(self, None, None));
        let answers = found.then(|| session.export(if all { &list } else { &answer }, 0));
        self.relay(Default::default);
        let unowned = |answer: &Term| answer.retain_annots(|annot| annot != own_source());
        answers.map(|answers| if all { answers.map_parts(unowned) } else { unowned(&answers) })
    }

    fn answer_one(&mut self, question: &Message) {
        let query = &question.content;
        let has_plans = |turn: &Self| {
            !turn
                .mind
                .library
                .candidates(TriggerKind::TEST, turn.memory.store.predicates.find(query))
                .is_empty()
        };
        match self.answers(query, false) {
            Some(answer) => self.reply(question, Performative::Tell, answer),
            None if has_plans(self) => {
                let args = [
                    question.sender().clone(),
                    with_nested_source(query, &question.source),
                    question.id.to_term(),
                ];
                self.start(&Term::structure(&atom!("answer").scoped(atom!("kqml")), args));
            }
            None => self.reply(question, Performative::Untell, query.clone()),
        }
    }

    fn reply(&mut self, question: &Message, performative: Performative, content: Term) {
        let asker = if question.source == *own_source() {
            Some(self.mind.id)
        } else {
            self.society.find(question.sender())
        };
        let id = self.mind.new_message_id(false).in_reply_to(&question.id);
        let content = self.memory.snapshot(&content).into_owned();
        if let Some(asker) = asker {
            let answer = Message { source: self.mind.source.clone(), performative, content, id };
            self.mind.dispatch(asker, answer, self.desk);
        }
    }

    /// An answer that comes after its question timed out is ignored.
    fn take_answer(&mut self, serial: u32, message: Message) {
        let asker = self.mind.agenda.parked().and_then(|parked| parked.questions.get(&serial)).copied();
        let Some((mut intention, mut wait)) = asker.and_then(|id| self.unpark(id)) else { return };
        let Awaited::Answer(question) = &mut wait.awaited else { return };
        let Message { performative, content, source, .. } = message;
        let mut answer = match question.performative {
            Performative::AskOne if performative == Performative::Untell => Term::truth(false),
            Performative::AskHow => content.map_parts(|plan| crate::actions::labelled_with(plan, &source)),
            Performative::AskAll => with_nested_source(&content, &source),
            _ if content.is_list() => content,
            _ => with_nested_source(&content, &source),
        };
        if let Some((asked, answers)) = &mut question.poll {
            answers.push(answer);
            if answers.len() < *asked {
                intention.wait = Some(wait);
                return self.mind.agenda.park(intention);
            }
            answer = self.list_of(answers);
        }
        if self.bind(&mut intention, &question.pattern, &answer) {
            self.end_wait(intention, &wait);
        } else {
            self.fail(intention, Failure::Answer(answer));
        }
    }
}

impl super::Mind {
    /// Mail to oneself touches nobody else, so it arrives at once, as in Jason.
    #[inline(always)]
    pub fn dispatch(&mut self, receiver: AgentId, message: Message, desk: &mut Desk) {
        if receiver == self.id {
            self.mailbox.push_back(message);
        } else {
            desk.effects.push((self.id, Effect::Mail(receiver, message)));
        }
    }

    #[inline]
    pub fn new_message_id(&mut self, is_awaited: bool) -> MessageId {
        self.messages_sent = self.messages_sent.wrapping_add(1);
        MessageId::Numbered { sender: self.id, serial: self.messages_sent, is_awaited }
    }
}
