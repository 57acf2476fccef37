//! Takes the turns of a round, or the looks of a tick, on as many threads as are worth it.
//!
//! Each job touches only its own agent, and their effects are put back in order. The choice of threads,
//! which goes by the wall clock, thus cannot show in the result.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use mopsus_logic::{term_balance, unshare};
use mopsus_mind::{AgentId, Effect, Society, Worker};
use rayon::ThreadPool;

use crate::Options;
use crate::population::{Job, Report};

/// The most cycles in one turn, which is a simulated millisecond.
pub(crate) const TURN: u32 = 1000;
/// Waking other threads takes about half of this.
const WORTH_SHARING: Duration = Duration::from_micros(100);
const BATCHES_A_THREAD: usize = 8;

pub(crate) type Effects = Vec<(AgentId, Effect)>;

/// Scratch space, which lasts for one stretch of a run.
pub(crate) struct Crew {
    pub own: Worker,
    /// They start on first need.
    helpers: Option<Helpers>,
    options: Options,
    /// For each [`Chore`], what a job has lately cost one thread.
    job_times: [Duration; 2],
    /// This thread's [`term_balance`] when it was last accounted for.
    balance: isize,
}

#[derive(Clone, Copy)]
pub(crate) enum Chore {
    Turns,
    Looks,
}

struct Helpers {
    pool: Option<&'static ThreadPool>,
    workers: Vec<Worker>,
}

type Work<'a, J> = &'a (dyn Fn(&mut [J], &mut Worker) + Sync);

/// The threads that help the caller. All runs that ask for as many share them, so a step or a fork starts none.
fn pool_for(wanted: Option<NonZeroUsize>) -> Option<&'static ThreadPool> {
    static POOLS: Mutex<Vec<(Option<NonZeroUsize>, Option<&ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pools.iter().find(|(known, _)| *known == wanted) {
        return *pool;
    }
    let threads = wanted.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads - 1).stack_size(8 << 20);
    let pool = (threads > 1).then(|| builder.build().ok()).flatten().map(|pool| &*Box::leak(Box::new(pool)));
    pools.push((wanted, pool));
    pool
}

impl Helpers {
    fn start(options: &Options) -> Helpers {
        let pool = pool_for(options.threads);
        let count = pool.map_or(0, ThreadPool::current_num_threads);
        Helpers { pool, workers: (0..count).map(|_| Worker::new(options.limits, options.epoch)).collect() }
    }
}

impl Crew {
    pub fn new(options: &Options) -> Crew {
        let (own, job_times) = (Worker::new(options.limits, options.epoch), [Duration::from_micros(1); 2]);
        Crew { own, helpers: None, options: options.clone(), job_times, balance: term_balance() }
    }

    /// The bytes of terms made, less those freed, since the last call. Turns count their own.
    #[inline]
    pub fn take_growth(&mut self) -> isize {
        term_balance().wrapping_sub(std::mem::replace(&mut self.balance, term_balance()))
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
                let rest = unshare(&mut job.agent).take_turn(now, cycles, worker, society);
                job.report = Report::of(&job.agent, rest, term_balance().wrapping_sub(before));
            }
        };
        if jobs.len() < 2 {
            work(jobs, &mut self.own)
        } else {
            self.work_through(jobs, Chore::Turns, &work)
        }
        self.balance = term_balance();
        self.own.effects()
    }

    pub fn work_through<J: Send>(&mut self, jobs: &mut [J], chore: Chore, work: Work<J>) {
        let (count, job_time) = (jobs.len() as u32, &mut self.job_times[chore as usize]);
        let is_worth_it = count > 1 && job_time.saturating_mul(count) >= WORTH_SHARING;
        let helpers = is_worth_it.then(|| self.helpers.get_or_insert_with(|| Helpers::start(&self.options)));
        let (start, before) = (Instant::now(), term_balance());
        *job_time = match helpers {
            Some(Helpers { pool: Some(pool), workers }) => {
                let (time, growth) = share(jobs, &mut self.own, pool, workers, work);
                // What the helpers made counts as if this thread had.
                self.balance =
                    self.balance.wrapping_add(term_balance().wrapping_sub(before)).wrapping_sub(growth);
                time
            }
            _ => {
                work(jobs, &mut self.own);
                start.elapsed()
            }
        } / count.max(1);
    }
}

/// Each thread starts on its own stretch of the jobs, whose agents it most likely has in its cache, and then
/// takes what others have left. Gives the time that they worked in all, and the bytes of terms that they made.
fn share<J: Send>(
    jobs: &mut [J],
    own: &mut Worker,
    pool: &ThreadPool,
    helpers: &mut [Worker],
    work: Work<J>,
) -> (Duration, isize) {
    let size = jobs.len().div_ceil((helpers.len() + 1) * BATCHES_A_THREAD);
    let mut results: Vec<(Effects, Duration, isize)> =
        jobs.chunks(size).map(|_| Default::default()).collect();
    let batches: Vec<_> =
        jobs.chunks_mut(size).zip(&mut results).map(|batch| Mutex::new(Some(batch))).collect();
    let threads = helpers.len() + 1;
    let take_batches = |thread: usize, worker: &mut Worker| {
        let (earlier, own) = batches.split_at(thread * batches.len() / threads);
        let (own, later) = own.split_at(batches.len() / threads);
        for batch in own.iter().chain(later.iter().rev()).chain(earlier.iter().rev()) {
            let Some((batch, result)) = batch.lock().unwrap_or_else(PoisonError::into_inner).take() else {
                continue;
            };
            let (start, before) = (Instant::now(), term_balance());
            work(batch, worker);
            *result =
                (std::mem::take(worker.effects()), start.elapsed(), term_balance().wrapping_sub(before));
        }
    };
    pool.in_place_scope(|scope| {
        (1..).zip(helpers).for_each(|(thread, helper)| scope.spawn(move |_| take_batches(thread, helper)));
        take_batches(0, own);
    });
    drop(batches);
    results.iter_mut().for_each(|(effects, ..)| own.effects().append(effects));
    (results.iter().map(|result| result.1).sum(), results.iter().map(|result| result.2).sum())
}
