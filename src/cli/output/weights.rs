//! `--save-weights` and `--load-weights`: the weights of each agent's skills, as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use mopsus::{Errors, Simulation, Weights};
use serde_json::{Value, json};

use crate::cli::refusal;

const FORMAT: &str = "mopsus-weights";
const VERSION: u64 = 1;

pub fn to_text(simulation: &Simulation) -> std::io::Result<String> {
    let agents = Some(simulation.weights()).filter(|agents| !agents.is_empty());
    let agents =
        agents.ok_or_else(|| std::io::Error::other("no living agent has a skill with a list of features"))?;
    Ok(format!("{:#}\n", json!({ "format": FORMAT, "version": VERSION, "agents": agents })))
}

pub fn load(file: &Path, simulation: &mut Simulation) -> Result<(), Errors> {
    let name = file.display().to_string();
    let wrong = |why: &dyn std::fmt::Display| refusal(format!("cannot load weights from {name}: {why}"));
    let bytes = std::fs::read(file).map_err(|error| wrong(&error))?;
    let whole: Value = serde_json::from_str(&mopsus_syntax::Source::new(&name, &name, &bytes).text)
        .map_err(|error| wrong(&error))?;
    match (whole["format"] == FORMAT, whole["version"].as_u64()) {
        (true, Some(VERSION)) => {}
        (true, Some(version)) => {
            return Err(wrong(&format!("its version is {version}, and this Mopsus reads {VERSION}")));
        }
        _ => return Err(wrong(&"it is not a file that `--save-weights` writes")),
    }
    let agents: BTreeMap<String, Weights> =
        serde_json::from_value(whole["agents"].clone()).map_err(|error| wrong(&error))?;
    simulation.set_weights(&agents).map_err(|errors| wrong(&errors.0[0].title))
}
