//! Shows on a terminal how far a long run has come.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use mopsus::Options;

/// A run that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const FRESH: Duration = Duration::from_millis(100);

pub struct Progress {
    /// When next to draw.
    due: Instant,
    /// What is counted: ticks or, in a project that has none, simulated seconds.
    unit: (Duration, &'static str),
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn on_terminal(tick: Option<Duration>, options: &Options) -> Option<Progress> {
        let unit = tick.map_or((Duration::from_secs(1), "simulated seconds"), |tick| (tick, "ticks"));
        let total = options
            .until
            .map(|until| until.div_duration_f64(unit.0) as u64)
            .into_iter()
            .chain(options.ticks)
            .min();
        io::stderr().is_terminal().then(|| Progress {
            due: Instant::now() + PATIENCE,
            unit,
            total,
            bar: None,
        })
    }

    pub fn reach(&mut self, time: Duration) {
        if Instant::now() < self.due {
            return;
        }
        self.due = Instant::now() + FRESH;
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match self.total {
                Some(total) => {
                    (ProgressBar::new(total), "{bar:30} {human_pos} of {human_len} {msg}, {eta} left")
                }
                None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}"),
            };
            bar.with_style(ProgressStyle::with_template(template).expect("the template is fixed"))
                .with_message(self.unit.1)
        });
        bar.set_position(time.div_duration_f64(self.unit.0) as u64);
    }

    /// Makes way for other output. The bar comes back once that has paused.
    pub fn hide(&mut self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
        self.due = Instant::now() + PATIENCE;
    }
}
