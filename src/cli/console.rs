//! The terminal, as a run's observer.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::time::{Duration, Instant};

use mopsus::{Diagnostic, Errors, Observer};

use super::progress::Progress;

/// Output is written in blocks, but is never older than this between rounds.
const FRESH: Duration = Duration::from_millis(20);

pub struct Console {
    out: BufWriter<Stdout>,
    flushed: Option<Instant>,
    /// When the run began, if the simulated clock is to follow the real one.
    pace: Option<Instant>,
    pub progress: Option<Progress>,
    /// The first failure to write, which ends the run.
    trouble: Option<io::Error>,
}

impl Console {
    pub fn new() -> Console {
        Console {
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            flushed: None,
            pace: None,
            progress: None,
            trouble: None,
        }
    }

    /// For a prompt, before which all must have been written.
    pub fn unbuffered() -> Console {
        Console { out: BufWriter::with_capacity(0, io::stdout()), ..Console::new() }
    }

    pub fn keep_pace(&mut self) {
        self.pace = Some(Instant::now());
    }

    fn note(&mut self, outcome: io::Result<()>) {
        self.trouble = self.trouble.take().or(outcome.err());
    }

    fn flush(&mut self) {
        self.progress.iter_mut().for_each(Progress::hide);
        let outcome = self.out.flush();
        self.note(outcome);
        self.flushed = Some(Instant::now());
    }

    /// Writes a line to standard error, after what has been printed so far.
    pub fn remark(&mut self, text: &str) {
        self.flush();
        // With standard error gone, there is nowhere to say so.
        let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
    }

    /// A reader that has stopped reading, as `head` does, is no error.
    pub fn finish(&mut self) -> Result<(), Errors> {
        self.flush();
        match self.trouble.take().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            Some(error) => Err(super::refusal(format!("cannot write the output: {error}"))),
            None => Ok(()),
        }
    }
}

impl Observer for Console {
    fn print(&mut self, pieces: &[&str]) {
        let outcome = pieces.iter().try_for_each(|piece| self.out.write_all(piece.as_bytes()));
        self.note(outcome);
    }

    fn log(&mut self, agent: &str, text: &str) {
        self.remark(&format!("[{agent}] {text}"));
    }

    fn report(&mut self, diagnostic: &Diagnostic) {
        let colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        self.remark(&format!("{}\n", diagnostic.render(colour)));
    }

    fn may_reach(&mut self, time: Duration) -> bool {
        let early = self.pace.and_then(|start| time.checked_sub(start.elapsed()));
        if !self.out.buffer().is_empty()
            && (early.is_some() || self.flushed.is_none_or(|last| last.elapsed() > FRESH))
        {
            self.flush();
        }
        self.progress.iter_mut().for_each(|progress| progress.reach(time));
        early.into_iter().for_each(std::thread::sleep);
        self.trouble.is_none()
    }
}
