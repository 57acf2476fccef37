//! What agents can look up about each other. It changes only between rounds.

use std::collections::BTreeMap;

use mopsus_logic::reading::Files;
use mopsus_logic::{Board, Digest, SharedMap, Term};
use mopsus_mind::{AgentId, Society, Watch};
use mopsus_syntax::Span;
use rustc_hash::FxHashMap;
use triomphe::Arc;

use crate::files::ProjectFiles;

/// The names of this many agents are constants, which mail copies for free. More would slow a crowd's start.
const LASTING_NAMES: AgentId = 1024;

/// How often trouble at one place is reported.
const REPORTS_A_PLACE: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    ids: SharedMap<Term, AgentId>,
    /// For each name that has been taken twice, the last number put after it.
    suffixes: FxHashMap<String, u32>,
    pub services: Arc<FxHashMap<String, Service>>,
    reports: FxHashMap<(Span, String), u32>,
    pub files: Arc<ProjectFiles>,
    pub board: Option<Arc<Board>>,
    pub is_imagined: bool,
    pub answers_questions: bool,
    pub is_recorded: bool,
    pub watch: Option<Arc<Watch>>,
    tick_length: u64,
}

/// One entry of the directory. Both lists hold names, in the order that they came.
#[derive(Clone, Debug, Default)]
pub(crate) struct Service {
    pub providers: Roll,
    pub subscribers: Roll,
}

/// Names in the order that they came, of which any can go at little cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roll {
    names: BTreeMap<u64, Term>,
    places: FxHashMap<Term, u64>,
}

impl Roll {
    pub fn insert(&mut self, name: &Term) {
        let next = self.names.last_key_value().map_or(0, |(last, _)| last + 1);
        self.names.insert(*self.places.entry(name.clone()).or_insert(next), name.clone());
    }

    pub fn remove(&mut self, name: &Term) {
        self.places.remove(name).into_iter().for_each(|place| drop(self.names.remove(&place)));
    }

    fn contains(&self, name: &Term) -> bool {
        self.places.contains_key(name)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Term> {
        self.names.values()
    }
}

impl Roster {
    pub fn new(files: ProjectFiles, tick_length: u64) -> Roster {
        let (ids, suffixes, services, reports) = Default::default();
        Roster {
            ids,
            suffixes,
            services,
            reports,
            files: Arc::new(files),
            board: None,
            is_imagined: false,
            answers_questions: true,
            is_recorded: false,
            watch: None,
            tick_length,
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Enters an agent under `wanted` or, if that is taken, under `wanted_1`, `wanted_2` and so on.
    pub fn enrol(&mut self, wanted: &str, id: AgentId) -> Term {
        let mut name = Term::atom(wanted);
        while self.ids.contains_key(&name) {
            let suffix = self.suffixes.entry(wanted.to_owned()).or_default();
            *suffix += 1;
            name = Term::atom(&format!("{wanted}_{suffix}"));
        }
        if id < LASTING_NAMES {
            name = name.immortal();
        }
        self.ids.insert(name.clone(), id);
        name
    }

    pub fn strike(&mut self, name: &Term) {
        self.ids.remove(name);
        // Jason gives out the lowest number that is free.
        if let Some((wanted, number)) = name.text().and_then(|name| name.rsplit_once('_'))
            && let (Some(suffix), Ok(freed)) = (self.suffixes.get_mut(wanted), number.parse::<u32>())
        {
            *suffix = freed.saturating_sub(1).min(*suffix);
        }
        let knows =
            |service: &Service| service.providers.contains(name) || service.subscribers.contains(name);
        if !self.services.values().any(knows) {
            return;
        }
        for service in Arc::make_mut(&mut self.services).values_mut() {
            service.providers.remove(name);
            service.subscribers.remove(name);
        }
    }

    pub fn directory_digest(&self) -> Digest {
        let of_service = |(name, service): (&String, &Service)| {
            Digest::default()
                .and_text(name)
                .and_all(service.providers.iter())
                .and(0u64)
                .and_all(service.subscribers.iter())
        };
        self.services.iter().map(of_service).sum()
    }

    pub fn service(&mut self, name: &str) -> &mut Service {
        Arc::make_mut(&mut self.services).entry(name.to_owned()).or_default()
    }

    /// Counts a report, and tells whether it is still news. Those with no place go by their titles.
    pub fn is_news(&mut self, span: Span, title: &str) -> bool {
        let kind = if span.file == 0 { title.split(['(', '[']).next().unwrap_or(title) } else { "" };
        let count = self.reports.entry((span, kind.to_owned())).or_default();
        *count = count.saturating_add(1);
        *count <= REPORTS_A_PLACE
    }
}

impl Society for Roster {
    #[inline]
    fn find(&self, name: &Term) -> Option<AgentId> {
        self.ids.get(name).copied()
    }

    fn names(&self) -> Vec<Term> {
        let mut names: Vec<_> = self.ids.iter().collect();
        names.sort_unstable_by_key(|(_, id)| **id);
        names.into_iter().map(|(name, _)| name.clone()).collect()
    }

    fn providers(&self, service: &str) -> Vec<Term> {
        self.services.get(service).iter().flat_map(|service| service.providers.iter()).cloned().collect()
    }

    fn has_heard_enough(&self, span: Span) -> bool {
        self.is_imagined
            || span.file != 0
                && self.reports.get(&(span, String::new())).is_some_and(|count| *count >= REPORTS_A_PLACE)
    }

    fn is_imagined(&self) -> bool {
        self.is_imagined
    }

    fn answers_questions(&self) -> bool {
        self.answers_questions
    }

    fn is_recorded(&self) -> bool {
        self.is_recorded && !self.is_imagined
    }

    fn watch(&self, agent: AgentId) -> Option<&Watch> {
        self.watch.as_deref().filter(|watch| watch.covers(agent) && !self.is_imagined)
    }

    fn tick_length(&self) -> u64 {
        self.tick_length
    }

    fn files(&self) -> &dyn Files {
        &*self.files
    }

    fn board(&self) -> Option<&Arc<Board>> {
        self.board.as_ref()
    }
}
