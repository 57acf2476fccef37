//! From laws to a world at tick 0.

use std::sync::Arc;

use mopsus_logic::reading::{Files, Params};
use mopsus_logic::{Inquiry, Machine, Memory, Random, Store, Term};
use mopsus_syntax::{Diagnostic, Span};

use crate::laws::FirstRow;
use crate::scene::Backstage;
use crate::space::Spaces;
use crate::stage::Stage;
use crate::{Environment, Happening, Laws, World};

/// Those of agents are numbered from 0.
const WORLD_STREAM: u64 = u64::MAX;

type Done = Result<(), Box<Diagnostic>>;

impl World {
    /// A world with nothing in it yet. `environment` goes with [`Laws::of_environment`].
    pub fn new(laws: Arc<Laws>, environment: Option<Box<dyn Environment>>, seed: u64) -> World {
        let mut store = Store::default();
        store.predicates = laws.predicates.clone();
        let mut memory = Memory::new(store);
        memory.random = Random::new(seed, WORLD_STREAM);
        World {
            quiet: vec![None; laws.events.len() + laws.stops.len()],
            perception: crate::percept::Perception::new(laws.changeable),
            laws,
            spaces: Arc::default(),
            memory,
            backstage: Backstage { environment, ..Backstage::default() },
            attempts: Vec::new(),
            departed: Default::default(),
            seed,
            tick: 0,
            certainty: None,
            is_traced: false,
        }
    }

    /// Adds the file's facts and rules, and lays out its spaces.
    pub fn lay_out(
        &mut self,
        params: &Params,
        files: &dyn Files,
        machine: &mut Machine,
        out: &mut Vec<Happening>,
    ) -> Done {
        let (laws, mut facts) = (self.laws.clone(), Vec::new());
        self.backstage.tallies = laws.tallies.iter().map(|name| (name.clone(), 0.0)).collect();
        let mut stage = Stage::new(self, machine, out);
        for param in &laws.params {
            stage.add_first(param.fact(params), param.span, &mut facts)?;
        }
        for row in &laws.rows {
            match row {
                FirstRow::Rule(pred, row) => stage.world.memory.store.insert(*pred, row.clone(), true),
                FirstRow::Fact(fact, span) => stage.add_first(fact.clone(), *span, &mut facts)?,
                FirstRow::Computed(inquiry) => {
                    let fact = stage.first(inquiry, &[]).unwrap_or_else(Term::nil);
                    stage.add_first(fact, inquiry.span, &mut facts)?;
                }
            }
        }
        self.spaces = Arc::new(Spaces::lay_out(&laws.layouts, &mut stage, files)?);
        self.memory.store.renew_journal();
        for (fact, span) in facts {
            if let Some(why) = self.spaces.misplacement(self.memory.store.predicates.find(&fact), &fact) {
                return Err(Diagnostic::error(why).at(span, "").into());
            }
            if self.is_traced {
                out.push(Happening::Changed { fact, is_added: true });
            }
        }
        Ok(())
    }

    /// Runs the plans for the first facts, and then the initial goals. The project's agents have entered.
    pub fn set_up(&mut self, machine: &mut Machine, out: &mut Vec<Happening>) -> Done {
        let laws = self.laws.clone();
        let first_facts = |(pred, reaction)| {
            self.facts()
                .rows(pred)
                .filter(|(_, row)| row.rule.is_none())
                .map(move |(_, row)| (reaction, row.head()))
        };
        let reactions: Vec<(&Inquiry, Term)> =
            laws.reactions.iter().map(|(pred, reaction)| (*pred, reaction)).flat_map(first_facts).collect();
        let mut stage = Stage::new(self, machine, out);
        stage.settle();
        reactions.iter().try_for_each(|(reaction, fact)| stage.run_first(reaction, &[fact]))?;
        laws.goals.iter().try_for_each(|goal| stage.run_first(goal, &[]))?;
        stage.settle();
        self.take_journal();
        self.perception.open(&laws.senses, &self.memory.store);
        Ok(())
    }
}

impl Stage<'_> {
    fn add_first(&mut self, fact: Term, span: Span, facts: &mut Vec<(Term, Span)>) -> Done {
        if fact.is_open() || !fact.is_literal() {
            return Err(Diagnostic::error("this fact has no value").at(span, "").into());
        }
        let mut literal = self.world.literal(&fact);
        self.world.memory.store.add(&mut literal, true);
        facts.push((fact, span));
        Ok(())
    }

    fn run_first(&mut self, body: &Inquiry, given: &[&Term]) -> Done {
        let Some(failure) = self.run(body, given).err().filter(|_| !self.is_halted) else { return Ok(()) };
        let why = failure.fault.unwrap_or_else(|| "this failed".into());
        let error = Diagnostic::error("the world could not be set up").at(failure.span, why);
        Err(if failure.span == body.span { error } else { error.at(body.span, "while this ran") }.into())
    }
}
