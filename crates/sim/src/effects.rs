//! Carries out, at the end of a round and in agent order, what the agents did in it.

use std::sync::Arc;

use mopsus_logic::builtins::Fault;
use mopsus_logic::reading::{Files, stem_of};
use mopsus_logic::{Notice, Term, atom};
use mopsus_mind::{Agent, AgentId, Blueprint, Effect, Launch, Message, Program, Request, Society, Ticket};
use mopsus_syntax::{Diagnostic, Span};
use mopsus_world::Doer;

use crate::simulation::{Ending, Who};
use crate::{Observer, Record, Simulation, Stop};

impl Simulation {
    /// Agents die only between rounds, so whoever did something is still there.
    fn doer(&self, id: AgentId) -> &Agent {
        self.population.get(id).expect("an agent outlives its turn")
    }

    #[inline]
    pub(crate) fn apply(&mut self, agent: AgentId, effect: Effect, observer: &mut dyn Observer) {
        if self.stop.is_some() {
            return;
        }
        match effect {
            Effect::Mail(receiver, message) => self.deliver(agent, receiver, message, observer),
            other => self.apply_other(agent, other, observer),
        }
    }

    fn apply_other(&mut self, agent: AgentId, effect: Effect, observer: &mut dyn Observer) {
        match effect {
            Effect::Output(notice) => self.output(Who::Agent(agent), notice, observer),
            Effect::Report(diagnostic) => self.report(Who::Agent(agent), *diagnostic, observer),
            Effect::Mail(receiver, message) => self.deliver(agent, receiver, message, observer),
            Effect::Broadcast(message) => {
                (0..self.population.next_id())
                    .filter(|&other| other != agent)
                    .for_each(|other| self.deliver(agent, other, message.clone(), observer));
                self.check_memory();
            }
            Effect::Act(action, ticket) => {
                let doer = Doer { agent, name: self.doer(agent).name().clone(), ticket };
                self.record(observer, || Record::Attempt { agent: &doer.name, action: &action });
                self.imagination
                    .iter_mut()
                    .for_each(|imagination| imagination.note_action(agent, ticket, &action));
                self.world.as_mut().expect("only a world takes actions").attempt(doer, action);
            }
            Effect::Decision(decision) => self.record(observer, || Record::Decision {
                agent: self.doer(agent).name(),
                decision: &decision,
            }),
            Effect::Glimpse(glimpse) => observer.glimpse(self.doer(agent).name(), *glimpse),
            Effect::Ponder => self.pondering.push_back(agent),
            Effect::Guess => self.imagination.iter_mut().for_each(|imagination| imagination.is_sure = false),
            Effect::Broken(error) => self.stop = Some(Stop::Broken(error)),
            Effect::LostPercept => self.forgetful.push(agent),
            Effect::Request(request) => self.serve(agent, *request, observer),
            Effect::Exceeded(exceeded) => self.exceed(exceeded.0, Who::Agent(agent), exceeded.1),
        }
    }

    pub(crate) fn output(&self, who: Who, notice: Notice, observer: &mut dyn Observer) {
        let (name, text) = (self.name_of(who), notice.text());
        match notice {
            Notice::Line(_) => observer.print(&["[", name, "] ", text, "\n"]),
            Notice::Text(_) => observer.print(&[text]),
            Notice::Log(_) | Notice::Warning(_) => observer.log(name, text),
        }
        self.record(observer, || Record::Print { agent: name, text });
    }

    #[inline]
    fn deliver(&mut self, sender: AgentId, receiver: AgentId, message: Message, observer: &mut dyn Observer) {
        if self.is_mail_recorded
            && let Some(to) = self.population.get(receiver)
        {
            let (performative, content) = message.parts();
            observer.record(
                self.moment(),
                Record::Mail { from: message.sender(), to: to.name(), performative: &performative, content },
            );
        }
        let limits = &self.options.limits;
        if self.population.deliver(receiver, message) > limits.mailbox as usize && self.stop.is_none() {
            self.exceed(limits.too_much_mail(), Who::Agent(sender), self.doer(sender).whereabouts());
        }
    }

    pub(crate) fn report(&mut self, who: Who, mut diagnostic: Diagnostic, observer: &mut dyn Observer) {
        if self.imagination.is_some() {
            return;
        }
        if !Arc::make_mut(&mut self.roster).is_news(diagnostic.span(), &diagnostic.title) {
            self.repeated_warnings += 1;
            return;
        }
        self.record(observer, || Record::Warning { agent: self.name_of(who), text: &diagnostic.title });
        diagnostic.title = format!("[{}] {}", self.name_of(who), diagnostic.title);
        observer.report(&diagnostic);
    }

    fn serve(&mut self, agent: AgentId, request: Request, observer: &mut dyn Observer) {
        let name = self.doer(agent).name().clone();
        match request {
            Request::Create { name, file, ticket, span } => {
                let kind = Term::atom(file.as_deref().map_or(&*name, stem_of));
                let born = self.blueprint(file, Who::Agent(agent), observer).map(|blueprint| {
                    self.give_birth((Who::Agent(agent), span), &name, &kind, observer, |id, name, seed| {
                        blueprint.spawn(id, name, seed)
                    })
                });
                self.answer(agent, ticket, born);
            }
            Request::Clone { name: wanted, ticket } => {
                let original = self.doer(agent).clone();
                let kind =
                    self.world.as_ref().and_then(|world| world.kind_of(&name)).unwrap_or(&name).clone();
                let born = self.give_birth(
                    (Who::Agent(agent), original.whereabouts()),
                    &wanted,
                    &kind,
                    observer,
                    |id, name, seed| original.twin(id, name, seed, ticket),
                );
                self.answer(agent, ticket, Ok(born));
            }
            Request::Kill { agent: victim, after } => {
                self.put_off(Ending::Agent(victim), after, victim..victim + 1)
            }
            Request::Stop { after, status } => {
                self.put_off(Ending::Run(status), after, 0..self.population.next_id())
            }
            Request::Register(service) => {
                let entry = Arc::make_mut(&mut self.roster).service(&service);
                entry.providers.insert(&name);
                entry
                    .subscribers
                    .clone()
                    .iter()
                    .for_each(|subscriber| self.introduce(&name, &service, subscriber, observer));
            }
            Request::Deregister(service) => {
                Arc::make_mut(&mut self.roster).service(&service).providers.remove(&name);
            }
            Request::Subscribe(service) => {
                Arc::make_mut(&mut self.roster).service(&service).subscribers.insert(&name);
                self.roster
                    .providers(&service)
                    .iter()
                    .for_each(|provider| self.introduce(provider, &service, &name, observer));
            }
            Request::Save { ticket, .. } if self.imagination.is_some() || !self.may_write => {
                self.answer(agent, ticket, Ok(Term::nil()))
            }
            Request::Save { file, text, ticket } => {
                let written = self.roster.files.write(&file, &text).map(|()| Term::nil());
                self.blueprints = Default::default();
                self.answer(
                    agent,
                    ticket,
                    written.map_err(|error| Fault::failed(format!("cannot write `{file}`: {error}"))),
                );
            }
        }
    }

    fn answer(&mut self, agent: AgentId, ticket: Ticket, outcome: Result<Term, Box<Fault>>) {
        self.population.wake(agent).into_iter().for_each(|agent| agent.answer(ticket, outcome.clone()));
    }

    /// Gives the newcomer's name, as a string.
    pub(crate) fn give_birth(
        &mut self,
        (parent, span): (Who, Span),
        name: &str,
        kind: &Term,
        observer: &mut dyn Observer,
        make: impl FnOnce(AgentId, Term, u64) -> Agent,
    ) -> Term {
        if self.roster.len() >= self.options.max_agents {
            self.exceed(self.too_many_agents(), parent, span);
        }
        let name = self.admit(name, kind, make);
        self.record(observer, || Record::Birth { agent: &name, kind });
        Term::string(name.text().unwrap_or_default())
    }

    pub(crate) fn blueprint(
        &mut self,
        file: Option<String>,
        asker: Who,
        observer: &mut dyn Observer,
    ) -> Result<Arc<Blueprint>, Box<Fault>> {
        let imagined = || self.imagination.as_ref()?.blueprints().get(&file).cloned();
        if let Some(known) = self.blueprints.get(&file).cloned().or_else(imagined) {
            return Ok(known);
        }
        let (files, mut diagnostics) = (&*self.roster.files, Vec::new());
        let source = file
            .as_ref()
            .map(|file| files.source(file, None))
            .transpose()
            .map_err(|error| Fault::failed(error.title))?;
        let blueprint = Program::load(source.as_slice(), files, self.project.extensions, &mut diagnostics)
            .blueprint(&Launch::default(), &self.project.params, &mut diagnostics);
        let is_broken = diagnostics.iter().any(Diagnostic::is_error);
        diagnostics.into_iter().for_each(|diagnostic| self.report(asker, diagnostic, observer));
        if is_broken {
            return Err(Fault::failed(format!("`{}` has errors", file.unwrap_or_default())));
        }
        let blueprint = Arc::new(blueprint);
        match &self.imagination {
            Some(imagination) => imagination.blueprints().insert(file, blueprint.clone()),
            None => self.blueprints.insert(file, blueprint.clone()),
        };
        Ok(blueprint)
    }

    /// Those concerned are warned, unless it is to happen at once.
    fn put_off(&mut self, ending: Ending, milliseconds: u64, concerned: std::ops::Range<AgentId>) {
        for id in concerned.take_while(|_| milliseconds > 0) {
            self.population.wake(id).into_iter().for_each(|agent| agent.warn_of_end(milliseconds));
        }
        self.endings.insert((self.now.saturating_add(milliseconds.saturating_mul(1000)), ending));
    }

    fn introduce(&mut self, provider: &Term, service: &str, subscriber: &Term, observer: &mut dyn Observer) {
        let news = Term::structure(atom!("provider"), [provider.clone(), Term::string(service)]);
        if let Some(id) = self.roster.find(subscriber) {
            self.deliver(id, id, Message::tell(atom!("df").clone(), news), observer);
        }
    }
}
