//! Drives a simulation from Rust: `cargo run --example embedding`.

use mopsus::{
    Argument, Diagnostic, Environment, Errors, Loader, Measures, Moment, Observer, Options, Simulation, Stop,
    Surroundings, Term, Transcript,
};

const FULL: f64 = 10.0;

/// A world with one plant, which dries a little in each tick.
#[derive(Clone, Debug)]
struct Garden {
    moisture: f64,
}

impl Garden {
    fn show(&self, surroundings: &mut Surroundings) {
        surroundings.set_shared_percepts([Term::structure(&Term::atom("moisture"), [self.moisture.into()])]);
        surroundings.set_measure("moisture", self.moisture);
    }
}

impl Environment for Garden {
    fn start(&mut self, surroundings: &mut Surroundings) {
        self.show(surroundings);
    }

    fn act(&mut self, _agent: &str, action: &Term, _surroundings: &mut Surroundings) -> bool {
        let (Some("water"), [litres]) = (action.functor(), action.args()) else { return false };
        let Some(litres) = litres.as_number() else { return false };
        self.moisture += litres;
        true
    }

    fn is_active(&self) -> bool {
        true
    }

    fn tick(&mut self, surroundings: &mut Surroundings) {
        self.moisture -= 1.0;
        self.show(surroundings);
        if surroundings.tick() == 9 {
            surroundings.stop("dusk");
        }
    }
}

/// An observer that keeps the moisture after each tick.
#[derive(Default)]
struct Gauge(Vec<f64>);

impl Observer for Gauge {
    fn print(&mut self, _pieces: &[&str]) {}

    fn log(&mut self, _agent: &str, _text: &str) {}

    fn report(&mut self, diagnostic: &Diagnostic) {
        eprintln!("{diagnostic}");
    }

    fn wants_measures(&self) -> bool {
        true
    }

    fn measured(&mut self, _moment: Moment, measures: &Measures) {
        self.0.extend(measures["moisture"].as_ref().and_then(Term::as_number));
    }
}

fn main() -> Result<(), Errors> {
    // Load an agent, with a world and an internal action that are written in Rust.
    let mut project = Loader::default()
        .environment(Garden { moisture: FULL })
        .action("garden.litres(Moisture, Litres)", |call, args| {
            call.give(&args[1], (FULL - args[0].need_number()?).into())
        })
        .load(&["examples/embedding/gardener.asl"])?;
    project.set("least", 7)?;

    // Run three ticks, and look inside.
    let mut simulation = Simulation::new(&project, Options { seed: 7, ..Options::default() });
    let mut transcript = Transcript::default();
    assert_eq!(simulation.step(3, &mut transcript), None);
    let beliefs = simulation.query("gardener", "moisture(_)")?;
    assert_eq!(beliefs[0].to_string(), "moisture(7)");
    assert_eq!(simulation.measures()["moisture"], Some(7.into()));

    // A fork runs to the end, and leaves the original where it was.
    let mut gauge = Gauge::default();
    let forecast = simulation.fork().run(&mut gauge);
    assert_eq!((&forecast.stop, forecast.ticks), (&Stop::Declared("dusk".into()), 10));
    assert_eq!(gauge.0, [6.0, 9.0, 8.0, 7.0, 6.0, 9.0, 8.0]);
    assert_eq!(simulation.moment().tick, 3);

    // The original then does just the same.
    assert_eq!(simulation.run(&mut transcript), forecast);
    assert_eq!(transcript.printed, "[gardener] poured 4 litres\n".repeat(2));
    print!("{}", transcript.printed);
    Ok(())
}

#[test]
fn it_does_what_it_shows() {
    main().unwrap();
}
