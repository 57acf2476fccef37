//! A run is a function of its files and its seed.

use std::num::NonZeroUsize;

use mopsus::{Options, Project, Simulation, Transcript};

use crate::support::{folder_of, run};

const GOSSIP: &str = "!start.
    +!start <- .wait(math.random(2)); !pass(6).
    +!pass(0) <- .print(system.time, \" \", .count(heard(_))).
    +!pass(N)
       <- for (.range(I, 1, 150)) { -+count(I) };
          .concat(\"peer\", math.floor(math.random(300)) + 1, Other);
          .send(Other, tell, heard(N));
          !pass(N - 1).
    +heard(1)[source(Other)] <- .print(Other).";

fn gossip() -> tempfile::TempDir {
    folder_of(&[("m.mas2j", "MAS m { agents: peer #300; }"), ("peer.asl", GOSSIP)])
}

#[test]
fn the_seed_changes_a_run_and_threads_do_not() {
    let folder = gossip();
    let said = |seed, threads| {
        run(folder.path(), Options { seed, threads: NonZeroUsize::new(threads), ..Options::default() }).0
    };
    let alone = said(7, 1);
    assert_eq!((alone.printed.lines().count() > 300, &*alone.remarks), (true, ""));
    assert!(said(7, 2) == alone && said(7, 5) == alone);
    assert!(said(8, 1) != alone);
}

#[test]
fn a_copy_of_a_simulation_runs_as_the_original_does() {
    let project = Project::load(&[gossip().path()]).unwrap();
    let mut original = Simulation::new(&project, Options::default());
    let mut copy = original.clone();
    let (mut first, mut second) = (Transcript::default(), Transcript::default());
    assert_eq!(original.run(&mut first), copy.run(&mut second));
    assert!(!first.printed.is_empty() && first == second);
}
