//! `mopsus sweep`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use mopsus::{Loader, Observer, Options};
use mopsus_experiment::{Files, Ledger, Plan};

use super::args::Sweep;
use super::console::Console;
use super::{INTERRUPTED, Status, interruption};

impl Sweep {
    pub fn run(self, console: &mut Console) -> Status {
        let project = self.world.iter().fold(Loader::default(), Loader::world).load(&self.paths)?;
        project.warnings.iter().for_each(|warning| console.report(warning));
        let options = Options { ticks: self.ticks, ..self.conditions.to_options() };
        let plan = Plan::new(project, self.set, self.seeds, options, self.series.is_some())?;
        let mut ledger =
            Ledger::open(&plan, Files { table: self.out, series: self.series, plot: self.plot }, "")?;
        let (pending, is_interrupted) = (ledger.pending(&plan), Arc::<AtomicBool>::default());
        interruption::listen(&is_interrupted)?;
        let done = plan.runs() - pending.len();
        if done > 0 {
            console.remark(&format!("{done} of {} runs were done before.", plan.runs()));
        }
        let style = ProgressStyle::with_template("{bar:30} {human_pos} of {human_len} runs, {eta} left")
            .expect("the template is fixed");
        let bar = ProgressBar::new(plan.runs() as u64).with_style(style).with_position(done as u64);
        bar.reset_eta();
        let outcome = plan.run(&pending, &(), |row| {
            bar.inc(row.is_some().into());
            row.map_or(Ok(()), |row| ledger.add(row)).map_err(Some)?;
            if is_interrupted.load(Ordering::Relaxed) { Err(None) } else { Ok(()) }
        });
        bar.finish_and_clear();
        if let Err(errors) = outcome {
            console.remark(&format!(
                "{} of {} runs are kept. The same command goes on from there.",
                plan.runs() - ledger.pending(&plan).len(),
                plan.runs()
            ));
            return errors.map_or(Ok(INTERRUPTED), Err);
        }
        let results = ledger.finish(&plan)?;
        console.print(&[&results.means()]);
        if self.seeds > 1 {
            console.remark("Each figure is a mean over seeds, with its 95% confidence interval.");
        }
        results.troubles().iter().for_each(|trouble| console.remark(trouble));
        Ok(0)
    }
}
