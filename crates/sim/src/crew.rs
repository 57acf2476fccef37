//! Takes the turns of a round, on as many threads as are worth it.
//!
//! Turns touch only their own agents, and their effects are put back in agent order. The choice of
//! threads, which goes by the wall clock, thus cannot show in the result.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use mopsus_logic::term_balance;
use mopsus_mind::{AgentId, Effect, Society, Worker};
use rayon::ThreadPool;
use triomphe::Arc;

use crate::Options;
use crate::population::Job;

/// The most cycles in one turn, which is a simulated millisecond.
pub(crate) const TURN: u32 = 1000;
/// Waking other threads takes about half of this.
const WORTH_SHARING: Duration = Duration::from_micros(100);
const BATCHES_A_THREAD: usize = 8;

pub(crate) type Effects = Vec<(AgentId, Effect)>;

pub(crate) struct Crew {
    own: Worker,
    /// They start on first need.
    helpers: Option<Helpers>,
    options: Options,
    /// What a turn has lately cost one thread.
    turn_time: Duration,
}

struct Helpers {
    pool: Option<ThreadPool>,
    workers: Vec<Worker>,
}

impl Helpers {
    fn start(options: &Options) -> Helpers {
        let threads =
            options.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).stack_size(8 << 20);
        let pool = (threads > 1).then(|| builder.build().ok()).flatten();
        let count = pool.as_ref().map_or(0, ThreadPool::current_num_threads);
        Helpers { pool, workers: (0..count).map(|_| Worker::new(options.limits, options.epoch)).collect() }
    }
}

impl Crew {
    pub fn new(options: &Options) -> Crew {
        let own = Worker::new(options.limits, options.epoch);
        Crew { own, helpers: None, options: options.clone(), turn_time: Duration::from_micros(1) }
    }

    /// Gives the effects of the turns, in order, for the caller to drain.
    #[inline]
    pub fn take_turns(
        &mut self,
        jobs: &mut [Job],
        now: u64,
        cycles: u32,
        society: &dyn Society,
    ) -> &mut Effects {
        let work = |jobs: &mut [Job], worker: &mut Worker| {
            for job in jobs {
                let before = term_balance();
                job.rest = Arc::make_mut(&mut job.agent).take_turn(now, cycles, worker, society);
                job.growth = term_balance().wrapping_sub(before);
            }
        };
        let count = jobs.len() as u32;
        if count < 2 {
            work(jobs, &mut self.own);
            return self.own.effects();
        }
        let is_worth_it = self.turn_time.saturating_mul(count) >= WORTH_SHARING;
        let helpers = is_worth_it.then(|| self.helpers.get_or_insert_with(|| Helpers::start(&self.options)));
        let start = Instant::now();
        self.turn_time = match helpers {
            Some(Helpers { pool: Some(pool), workers }) => share(jobs, &mut self.own, pool, workers, &work),
            _ => {
                work(jobs, &mut self.own);
                start.elapsed()
            }
        } / count;
        self.own.effects()
    }
}

/// Each thread takes the next batch of jobs until none is left. Gives the time that they worked in all.
fn share(
    jobs: &mut [Job],
    own: &mut Worker,
    pool: &ThreadPool,
    helpers: &mut [Worker],
    work: &(dyn Fn(&mut [Job], &mut Worker) + Sync),
) -> Duration {
    let size = jobs.len().div_ceil((helpers.len() + 1) * BATCHES_A_THREAD);
    let mut results: Vec<(Effects, Duration)> = jobs.chunks(size).map(|_| Default::default()).collect();
    let batches = Mutex::new(jobs.chunks_mut(size).zip(&mut results));
    let take_batches = |worker: &mut Worker| {
        while let Some((batch, result)) = { batches.lock().unwrap_or_else(PoisonError::into_inner).next() } {
            let start = Instant::now();
            work(batch, worker);
            *result = (std::mem::take(worker.effects()), start.elapsed());
        }
    };
    pool.in_place_scope(|scope| {
        helpers.iter_mut().for_each(|helper| scope.spawn(|_| take_batches(helper)));
        take_batches(own);
    });
    results.iter_mut().for_each(|(effects, _)| own.effects().append(effects));
    results.iter().map(|(_, time)| *time).sum()
}
