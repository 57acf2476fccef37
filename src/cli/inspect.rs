//! `mopsus view` and `mopsus repl`: a session, behind a page or a prompt.

use std::cell::RefCell;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mopsus::{Errors, Measures, Moment, Observer, Project, Record, Simulation, Summary};
use mopsus_view::{Patience, Reply, Server, Session, Witness};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, Helper, Highlighter, Hinter, Validator};

use super::args::Inspection;
use super::console::Console;
use super::output::Recorder;
use super::{Status, WRONG_INPUT, interruption, refusal};

/// Writes the output files, and keeps what came of that.
struct Clerk<'a> {
    recorder: Recorder<'a>,
    outcome: &'a RefCell<Result<(), Errors>>,
}

impl Observer for Clerk<'_> {
    fn wants_records(&self) -> bool {
        self.recorder.wants_records()
    }

    fn record(&mut self, moment: Moment, record: Record) {
        self.recorder.record(moment, record);
    }

    fn wants_measures(&self) -> bool {
        self.recorder.wants_measures()
    }

    fn measured(&mut self, moment: Moment, measures: &Measures) {
        self.recorder.measured(moment, measures);
    }
}

impl Witness for Clerk<'_> {
    fn conclude(self: Box<Self>, summary: &Summary, simulation: &Simulation) {
        *self.outcome.borrow_mut() = self.recorder.finish(summary, simulation);
    }
}

impl Inspection {
    fn load(&self) -> Result<Project, Errors> {
        if self.paths.is_empty() { Ok(Project::blank()) } else { self.setup.load(&self.paths) }
    }

    /// Does `work` with a session, and then finishes the output files.
    fn with_session(
        &self,
        project: Project,
        ear: &mut dyn Observer,
        work: impl FnOnce(&mut Session, &mut dyn Observer) -> Status,
    ) -> Status {
        let options = mopsus::Options { ticks: self.ticks, ..self.conditions.to_options() };
        let (outcome, mut unused) = (RefCell::new(Ok(())), Console::new());
        let clerk = Clerk {
            recorder: Recorder::new(&self.outputs, &project, &options, &mut unused)?,
            outcome: &outcome,
        };
        let witness = self.outputs.files().next().map(|_| Box::new(clerk) as Box<dyn Witness>);
        let named = self.paths.first().and_then(|path| path.canonicalize().ok());
        let title = named
            .and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()))
            .unwrap_or("main".into());
        let mut session = Session::new(title, project, || self.load(), options, witness, ear);
        let status = work(&mut session, ear);
        session.close();
        outcome.into_inner().and(status)
    }

    pub fn view(&self, port: u16, opens: bool, console: &mut Console) -> Status {
        let (project, is_interrupted, is_closed) = (self.load()?, Arc::default(), Arc::default());
        interruption::listen(&is_closed)?;
        interruption::relay(&is_interrupted)?;
        let server = Server::start(port, is_interrupted)
            .map_err(|error| refusal(format!("cannot listen on port {port}: {error}")))?;
        console.remark(&server.address);
        project.warnings.iter().for_each(|warning| console.report(warning));
        let _signpost = opens.then(|| open_browser(&server.address)).transpose().unwrap_or_else(|error| {
            console.remark(&format!("Open that address in a browser, as none could be started: {error}"));
            None
        });
        console.remark("Ctrl-C ends the inspector.");
        self.with_session(project, &mut (), |session, _| {
            server.serve(session, &is_closed);
            Ok(0)
        })
    }

    pub fn repl(&self, console: &mut Console) -> Status {
        let (project, is_interrupted) = (self.load()?, Arc::default());
        interruption::listen(&is_interrupted)?;
        project.warnings.iter().for_each(|warning| console.report(warning));
        self.with_session(project, &mut Console::unbuffered(), |session, ear| {
            converse(session, &is_interrupted, ear)
        })
    }
}

/// Anyone on the machine can read a browser's command line, so the token goes by a file that only the user can.
fn open_browser(address: &str) -> std::io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::Builder::new().prefix("mopsus-").suffix(".html").tempfile()?;
    write!(
        file,
        "<!doctype html><meta http-equiv=\"refresh\" content=\"0;url={address}\"><a href=\"{address}\">Mopsus</a>"
    )?;
    open::that_detached(file.path()).map(|()| file)
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Completion<'a, 'b, 'c>(&'a RefCell<&'b mut Session<'c>>);

impl Completer for Completion<'_, '_, '_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let Reply::Completions { start, words } = self.0.borrow().complete(&line[..end]) else {
            return Ok((end, Vec::new()));
        };
        Ok((line.chars().take(start).map(char::len_utf8).sum(), words))
    }
}

/// A script with a line that is wrong ends with status 2, after its last line.
fn converse(session: &mut Session, is_interrupted: &Arc<AtomicBool>, ear: &mut dyn Observer) -> Status {
    let unreadable = |error: ReadlineError| refusal(format!("cannot read the terminal: {error}"));
    let (session, is_terminal) = (RefCell::new(session), std::io::IsTerminal::is_terminal(&std::io::stdin()));
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<_, FileHistory>::with_config(config).map_err(unreadable)?;
    editor.set_helper(Some(Completion(&session)));
    let history = std::env::home_dir().filter(|_| is_terminal).map(|home| home.join(".mopsus_history"));
    // There is none the first time, and the console is of use without one.
    history.iter().for_each(|file| drop(editor.load_history(file)));
    let mut status = 0;
    let mut say = |reply: Reply, ear: &mut dyn Observer| match reply {
        Reply::Error { text } => {
            status = if is_terminal { 0 } else { WRONG_INPUT };
            anstream::eprintln!("{text}");
        }
        reply => Some(reply.to_string())
            .filter(|text| !text.is_empty())
            .iter()
            .for_each(|text| ear.print(&[text, "\n"])),
    };
    if is_terminal {
        ear.print(&["`help` lists the commands, and Tab completes them.\n"]);
    }
    loop {
        let prompt = if is_terminal { session.borrow().prompt() } else { String::new() };
        let line = match editor.readline(&prompt) {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            line => line.map_err(unreadable)?,
        };
        match line.trim().trim_start_matches('\u{feff}') {
            "quit" | "exit" => break,
            line if line.starts_with("//") || line.is_empty() && !is_terminal => {}
            line => {
                is_interrupted.store(false, Ordering::Relaxed);
                let (mut session, patience) =
                    (session.borrow_mut(), Patience { until: None, is_interrupted: is_interrupted.clone() });
                session.reload_if_saved().into_iter().for_each(|reply| say(reply, ear));
                let reply = session.execute(line, &patience, ear);
                say(reply, ear);
            }
        }
    }
    history.iter().for_each(|file| drop(editor.save_history(file)));
    Ok(status)
}
