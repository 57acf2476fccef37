//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, value_parser};
use mopsus::{Diagnostic, Errors, Limits, Loader, Options, Project, Term};

/// Runs agents written in Jason's AgentSpeak, fast and reproducibly.
#[derive(Debug, Parser)]
#[command(name = "mopsus", version)]
pub enum Command {
    /// Run a project
    Run {
        /// A .mas2j file, a folder that holds one, or .asl files (an agent each)
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Pace the simulated clock by the real one, and start the calendar now
        #[arg(long)]
        realtime: bool,
        /// Stop after this many ticks
        #[arg(long, value_name = "N")]
        ticks: Option<u64>,
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        setup: Setup,
        #[command(flatten)]
        outputs: Box<Outputs>,
        #[command(flatten)]
        conditions: Conditions,
    },
    /// Inspect a run in the browser: step it, go back, and ask why
    #[command(mut_arg("paths", |paths| paths.required(true)))]
    View {
        /// The port to listen on, at 127.0.0.1; 0 is any that is free
        #[arg(long, value_name = "N", default_value_t = 0)]
        port: u16,
        /// Only print the address
        #[arg(long)]
        no_open: bool,
        #[command(flatten)]
        inspection: Box<Inspection>,
    },
    /// Inspect a run in the terminal or, with no PATH, try the language on a blank agent
    Repl(Box<Inspection>),
    /// Run every combination of some values with every seed, and write a row for each run
    Sweep(Box<Sweep>),
    /// Look for mistakes, without running anything
    Check {
        /// A .mas2j file, a folder that holds one, or .asl files
        #[arg(default_value = ".", value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// End with status 2 on warnings too
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        setup: Setup,
    },
    /// Run the plans labelled @[test]
    Test {
        /// Folders to search, .mas2j files, or .asl files (an agent each)
        #[arg(default_value = ".", value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        conditions: Conditions,
    },
    /// Make a folder with a small project to start from
    New {
        /// The folder to make
        name: PathBuf,
    },
    /// Describe the internal actions and functions
    Builtins {
        /// Only this one, such as .send
        name: Option<String>,
    },
}

#[derive(Debug, Args)]
#[command(mut_arg("seed", |seed| seed.help("The first seed")))]
pub struct Sweep {
    /// A .mas2j file, a folder that holds one, or .asl files (an agent each)
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The values of a param or of a count of agents: NAME=A,B,C or NAME=FROM..TO:STEP
    #[arg(long, value_name = "NAME=VALUES")]
    pub set: Vec<mopsus_experiment::Axis>,
    /// How many seeds to run each combination with
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seeds: usize,
    /// Stop each run after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Write a row for each run to FILE.csv or FILE.parquet; FILE.runs lets the sweep resume
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Write a row for each tick of each run to FILE.csv or FILE.parquet
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,
    /// Draw the means to FILE.svg
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Use this .world file as the environment
    #[arg(long, value_name = "FILE")]
    pub world: Option<PathBuf>,
    #[command(flatten)]
    pub conditions: Conditions,
}

#[derive(Debug, Args)]
pub struct Setup {
    /// Use this .world file as the environment
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,
    /// Set a param to a term, or the number of agents of a kind
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, Term)>,
}

fn assignment(text: &str) -> Result<(String, Term), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in size=30")?;
    let value = value.parse().map_err(|error: Box<Diagnostic>| {
        format!(
            "{}\nA value is one term. Text needs quotes that reach Mopsus: '{name}=\"some text\"'",
            error.title
        )
    })?;
    Ok((name.trim().to_owned(), value))
}

impl Setup {
    pub fn load(&self, paths: &[PathBuf]) -> Result<Project, Errors> {
        let mut project = self.world.iter().fold(Loader::default(), Loader::world).load(paths)?;
        self.set.iter().try_for_each(|(name, value)| project.set(name, value.clone()))?;
        Ok(project)
    }
}

#[derive(Debug, Args)]
pub struct Inputs {
    /// Ask an agent questions and tell it facts, from FILE or, with -, from the terminal
    #[arg(long, value_name = "FILE")]
    pub talk: Option<PathBuf>,
    /// Start with the weights that --save-weights wrote to FILE
    #[arg(long, value_name = "FILE")]
    pub load_weights: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Outputs {
    /// Write how the run ended, with its measures, to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub summary: Option<PathBuf>,
    /// Write the measures of each tick to FILE, as CSV or, for FILE.parquet, as Parquet
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,
    /// Write all that happens to FILE, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the weights of the agents' skills to FILE at the end, as JSON
    #[arg(long, value_name = "FILE")]
    pub save_weights: Option<PathBuf>,
    /// Draw the world as it is at the end, to FILE.svg
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
}

impl Outputs {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.summary, &self.series, &self.trace, &self.save_weights, &self.picture].into_iter().flatten()
    }
}

#[derive(Debug, Args)]
pub struct Inspection {
    /// A .mas2j file, a folder that holds one, or .asl files (an agent each)
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    #[command(flatten)]
    pub setup: Setup,
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    pub conditions: Conditions,
}

#[derive(Debug, Args)]
pub struct Conditions {
    /// The seed of every random stream
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop at this simulated time, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    until: Option<Duration>,
    /// How many threads to use at most; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Calls in one query
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().steps)]
    max_steps: u64,
    /// Nested rule calls in one query, or goals in one intention
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().depth)]
    max_depth: u32,
    /// Nesting of one term; the length of a list does not count
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().term_depth)]
    #[arg(value_parser = value_parser!(u16).range(1..=65_000))]
    max_term_depth: u16,
    /// Unread messages for one agent
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Limits::default().mailbox)]
    max_mailbox: u32,
    /// Agents alive at once
    #[arg(long, value_name = "N", help_heading = "Limits", default_value_t = Options::default().max_agents)]
    max_agents: usize,
    /// Memory, by an estimate that is the same on every machine
    #[arg(long, value_name = "MB", help_heading = "Limits", default_value_t = Limits::default().memory)]
    max_memory: u32,
}

impl Conditions {
    pub fn to_options(&self) -> Options {
        Options {
            seed: self.seed,
            until: self.until,
            threads: self.threads.and_then(|threads| NonZeroUsize::new(threads.into())),
            limits: Limits {
                steps: self.max_steps,
                depth: self.max_depth,
                term_depth: self.max_term_depth,
                memory: self.max_memory,
                mailbox: self.max_mailbox,
            },

            max_agents: self.max_agents,
            ..Options::default()
        }
    }
}
