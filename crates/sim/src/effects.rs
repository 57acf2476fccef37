//! Carries out, at the end of a round and in agent order, what the agents did in it.

use std::sync::Arc;

use mopsus_logic::builtins::Fault;
use mopsus_logic::{Notice, Term, atom};
use mopsus_mind::{
    Agent, AgentId, Blueprint, Effect, Files, Launch, Message, Program, Request, Society, Ticket,
};
use mopsus_syntax::{Diagnostic, Span};

use crate::simulation::Ending;
use crate::{Observer, Simulation};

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
            Effect::Mail(receiver, message) => self.deliver(agent, receiver, message),
            other => self.apply_other(agent, other, observer),
        }
    }

    fn apply_other(&mut self, agent: AgentId, effect: Effect, observer: &mut dyn Observer) {
        let name = self.doer(agent).name().text().unwrap_or_default();
        match effect {
            Effect::Output(Notice::Line(line)) => observer.print(&["[", name, "] ", &line, "\n"]),
            Effect::Output(Notice::Text(text)) => observer.print(&[&text]),
            Effect::Output(Notice::Log(text) | Notice::Warning(text)) => observer.log(name, &text),
            Effect::Report(diagnostic) => self.report(agent, *diagnostic, observer),
            Effect::Mail(receiver, message) => self.deliver(agent, receiver, message),
            Effect::Broadcast(message) => {
                (0..self.population.next_id())
                    .filter(|&other| other != agent)
                    .for_each(|other| self.deliver(agent, other, message.clone()));
                self.check_memory();
            }
            Effect::Request(request) => self.serve(agent, *request, observer),
            Effect::Exceeded(exceeded) => self.exceed(exceeded.0, Some(agent), exceeded.1),
        }
    }

    #[inline]
    fn deliver(&mut self, sender: AgentId, receiver: AgentId, message: Message) {
        let limits = &self.options.limits;
        if self.population.deliver(receiver, message) > limits.mailbox as usize && self.stop.is_none() {
            self.exceed(limits.too_much_mail(), Some(sender), self.doer(sender).whereabouts());
        }
    }

    fn report(&mut self, agent: AgentId, mut diagnostic: Diagnostic, observer: &mut dyn Observer) {
        if !Arc::make_mut(&mut self.roster).is_news(diagnostic.span(), &diagnostic.title) {
            self.repeated_warnings += 1;
            return;
        }
        diagnostic.title = format!("[{}] {}", self.doer(agent).name(), diagnostic.title);
        observer.report(&diagnostic);
    }

    fn serve(&mut self, agent: AgentId, request: Request, observer: &mut dyn Observer) {
        let name = self.doer(agent).name().clone();
        match request {
            Request::Create { name, file, ticket, span } => {
                let blueprint = self.blueprint(file, agent, observer);
                let born = blueprint.and_then(|blueprint| {
                    self.give_birth(agent, &name, span, |id, name, seed| blueprint.spawn(id, name, seed))
                });
                self.answer(agent, ticket, born);
            }
            Request::Clone { name, ticket } => {
                let original = self.doer(agent).clone();
                let born = self.give_birth(agent, &name, original.whereabouts(), |id, name, seed| {
                    original.twin(id, name, seed, ticket)
                });
                self.answer(agent, ticket, born);
            }
            Request::Kill { agent: victim, after } => {
                self.put_off(Ending::Agent(victim), after, victim..victim + 1)
            }
            Request::Stop { after, status } => {
                self.put_off(Ending::Run(status), after, 0..self.population.next_id())
            }
            Request::Register(service) => {
                let entry = Arc::make_mut(&mut self.roster).services.entry(service.clone()).or_default();
                entry.providers.insert(name.clone());
                entry
                    .subscribers
                    .clone()
                    .iter()
                    .for_each(|subscriber| self.introduce(&name, &service, subscriber));
            }
            Request::Deregister(service) => {
                Arc::make_mut(&mut self.roster)
                    .services
                    .entry(service)
                    .or_default()
                    .providers
                    .shift_remove(&name);
            }
            Request::Subscribe(service) => {
                Arc::make_mut(&mut self.roster)
                    .services
                    .entry(service.clone())
                    .or_default()
                    .subscribers
                    .insert(name.clone());
                self.roster
                    .providers(&service)
                    .iter()
                    .for_each(|provider| self.introduce(provider, &service, &name));
            }
            Request::Save { file, text, ticket } => {
                let written = self.roster.files.write(&file, &text).map(|()| Term::nil());
                self.blueprints.clear();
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
    fn give_birth(
        &mut self,
        parent: AgentId,
        name: &str,
        span: Span,
        make: impl FnOnce(AgentId, Term, u64) -> Agent,
    ) -> Result<Term, Box<Fault>> {
        if self.roster.len() >= self.options.max_agents {
            self.exceed(self.too_many_agents(), Some(parent), span);
        }
        Ok(Term::string(self.admit(name, make).text().unwrap_or_default()))
    }

    fn blueprint(
        &mut self,
        file: Option<String>,
        asker: AgentId,
        observer: &mut dyn Observer,
    ) -> Result<Arc<Blueprint>, Box<Fault>> {
        if let Some(known) = self.blueprints.get(&file) {
            return Ok(known.clone());
        }
        let (files, mut diagnostics) = (&self.roster.files, Vec::new());
        let source = file
            .as_ref()
            .map(|file| files.source(file, None))
            .transpose()
            .map_err(|error| Fault::failed(error.title))?;
        let blueprint = Program::load(source.as_slice(), files, &mut diagnostics)
            .blueprint(&Launch::default(), &mut diagnostics);
        let is_broken = diagnostics.iter().any(Diagnostic::is_error);
        diagnostics.into_iter().for_each(|diagnostic| self.report(asker, diagnostic, observer));
        if is_broken {
            return Err(Fault::failed(format!("`{}` has errors", file.unwrap_or_default())));
        }
        Ok(self.blueprints.entry(file).or_insert(Arc::new(blueprint)).clone())
    }

    /// Those concerned are warned, unless it is to happen at once.
    fn put_off(&mut self, ending: Ending, milliseconds: u64, concerned: std::ops::Range<AgentId>) {
        for id in concerned.take_while(|_| milliseconds > 0) {
            self.population.wake(id).into_iter().for_each(|agent| agent.warn_of_end(milliseconds));
        }
        self.endings.insert((self.now.saturating_add(milliseconds.saturating_mul(1000)), ending));
    }

    fn introduce(&mut self, provider: &Term, service: &str, subscriber: &Term) {
        let news = Term::structure(atom!("provider"), [provider.clone(), Term::string(service)]);
        if let Some(id) = self.roster.find(subscriber) {
            self.deliver(id, id, Message::tell(atom!("df").clone(), news));
        }
    }
}
