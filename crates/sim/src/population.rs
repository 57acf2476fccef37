//! The agents of a run, and which of them have something to do. One that sleeps costs nothing.

use imbl::OrdSet;

use mopsus_logic::{Paged, unshare};
use mopsus_mind::{Agent, AgentId, Message, Rest};
use triomphe::Arc;

/// What an agent counts for in the estimate of memory, in beliefs.
const AGENT_WEIGHT: usize = 6;
/// What a belief counts for, in bytes, beyond its term.
const BELIEF_BYTES: usize = 100;

/// The kinds of shared percept are dealt out among this many channels.
pub(crate) const CHANNELS: usize = u16::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    members: Paged<Member>,
    /// Those to take a turn in the next round, in any order.
    awake: Vec<AgentId>,
    /// For each bit of [`Member::listens`], who has it.
    listeners: Vec<Paged<AgentId>>,
    alarms: OrdSet<(u64, AgentId)>,
    weight: usize,
    /// The bytes of terms that the run has made and not freed.
    pub term_bytes: isize,
    /// The largest growth of a turn in the last round, and whose it was.
    greediest: (isize, AgentId),
}

#[derive(Clone, Debug)]
struct Member {
    /// `None` once it is dead, and while it is out for its turn.
    agent: Option<Arc<Agent>>,
    /// Its entry in `alarms`.
    alarm: Option<u64>,
    weight: u32,
    is_awake: bool,
    /// A bit for each channel of the board whose news it may notice. Any turn may change that, and sets them all.
    listens: u16,
}

/// An agent that is out for its turn.
pub(crate) struct Job {
    pub id: AgentId,
    pub agent: Arc<Agent>,
    pub report: Report,
}

/// How an agent stands after its turn. Its worker notes this, while the agent is in that core's cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct Report {
    is_awake: bool,
    weight: u32,
    alarm: Option<u64>,
    clock: u64,
    /// The bytes of terms that its turn made, less those that it freed.
    growth: isize,
}

impl Report {
    #[inline]
    pub fn of(agent: &Agent, rest: Rest, growth: isize) -> Report {
        Report {
            is_awake: rest == Rest::Awake,
            weight: agent.weight() as u32,
            alarm: agent.alarm(),
            clock: agent.clock(),
            growth,
        }
    }
}

impl Population {
    /// `channels` is at most [`CHANNELS`].
    pub fn new(channels: usize) -> Population {
        Population { listeners: vec![Paged::default(); channels], ..Population::default() }
    }

    pub fn next_id(&self) -> AgentId {
        self.members.len()
    }

    pub fn add(&mut self, agent: Agent) {
        let weight = agent.weight() as u32;
        self.awake.push(self.next_id());
        self.weight += AGENT_WEIGHT + weight as usize;
        self.members.push(Member {
            agent: Some(Arc::new(agent)),
            alarm: None,
            weight,
            is_awake: true,
            listens: 0,
        });
    }

    /// The same numbers, with only one agent left.
    pub fn only(&self, id: AgentId, channels: usize) -> Population {
        let mut alone = Population::new(channels);
        for other in 0..self.next_id() {
            match self.get(other).filter(|_| other == id) {
                Some(agent) => alone.add(agent.clone()),
                None => alone.members.push(Member {
                    agent: None,
                    alarm: None,
                    weight: 0,
                    is_awake: false,
                    listens: 0,
                }),
            }
        }
        alone
    }

    pub fn remove(&mut self, id: AgentId) -> Option<Arc<Agent>> {
        let member = &mut self.members[id];
        let agent = member.agent.take()?;
        self.weight -= AGENT_WEIGHT + member.weight as usize;
        if let Some(time) = member.alarm.take() {
            self.alarms.remove(&(time, id));
        }
        Some(agent)
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Option<&Agent> {
        self.members[id].agent.as_deref()
    }

    /// Gives an agent a turn in the next round.
    #[inline]
    pub fn rouse(&mut self, id: AgentId) -> &mut Option<Arc<Agent>> {
        let member = &mut self.members[id];
        if !std::mem::replace(&mut member.is_awake, true) {
            self.awake.push(id);
        }
        &mut member.agent
    }

    /// As [`Population::rouse`], and gives it to be changed.
    #[inline]
    pub fn wake(&mut self, id: AgentId) -> Option<&mut Agent> {
        self.rouse(id).as_mut().map(unshare)
    }

    /// Gives an agent to be changed, with no turn to follow.
    pub fn get_mut(&mut self, id: AgentId) -> Option<&mut Agent> {
        self.members[id].agent.as_mut().map(unshare)
    }

    /// Takes an agent out to be changed on another thread, with no turn to follow.
    pub fn lend(&mut self, id: AgentId) -> Option<Arc<Agent>> {
        self.members[id].agent.take()
    }

    pub fn take_back(&mut self, id: AgentId, agent: Arc<Agent>) {
        self.members[id].agent = Some(agent);
    }

    /// Wakes those who would notice news on a channel. The others are not asked again before their next turn.
    pub fn announce(&mut self, channel: usize, would_notice: impl Fn(&Agent) -> bool) {
        for &id in std::mem::take(&mut self.listeners[channel]).iter() {
            self.members[id].listens &= !(1 << channel);
            if self.get(id).is_some_and(&would_notice) {
                self.rouse(id);
            }
        }
    }

    /// Gives the number of messages that the receiver now has unread.
    #[inline]
    pub fn deliver(&mut self, id: AgentId, message: Message) -> usize {
        let Some(unread) = self.wake(id).map(|agent| agent.receive(message)) else { return 0 };
        self.members[id].weight += 1;
        self.weight += 1;
        unread
    }

    /// With this many `facts` of a world.
    pub fn estimated_bytes(&self, facts: usize) -> usize {
        ((self.weight + facts) * BELIEF_BYTES).saturating_add_signed(self.term_bytes)
    }

    /// The agent most to blame for the memory used, by the same estimate.
    pub fn heaviest(&self) -> Option<AgentId> {
        if self.term_bytes > (self.weight * BELIEF_BYTES) as isize {
            return Some(self.greediest.1);
        }
        (0..self.next_id()).filter(|&id| self.get(id).is_some()).max_by_key(|&id| self.members[id].weight)
    }

    /// When someone next has something to do, at `now` or later.
    #[inline]
    pub fn next_activity(&self, now: u64) -> Option<u64> {
        if self.awake.is_empty() { self.alarms.get_min().map(|(time, _)| now.max(*time)) } else { Some(now) }
    }

    /// Each sleeper's next timer, soonest first.
    pub fn alarms(&self) -> impl Iterator<Item = (u64, AgentId)> {
        self.alarms.iter().copied()
    }

    /// Takes out, in order, everyone who has something to do at `now`.
    #[inline]
    pub fn start_round(&mut self, now: u64, jobs: &mut Vec<Job>) {
        while let Some(&(_, id)) = self.alarms.get_min().filter(|(time, _)| *time <= now) {
            self.alarms.remove_min();
            self.members[id].alarm = None;
            self.rouse(id);
        }
        self.awake.sort_unstable();
        for id in self.awake.drain(..) {
            jobs.extend(self.members[id].agent.take().map(|agent| Job {
                id,
                agent,
                report: Report::default(),
            }));
        }
    }

    /// Puts everyone back, and gives the time at which the longest turn ended.
    #[inline]
    pub fn end_round(&mut self, jobs: &mut Vec<Job>) -> u64 {
        let mut end = 0;
        self.greediest.0 = isize::MIN;
        for Job { id, agent, report: Report { is_awake, weight, alarm, clock, growth } } in jobs.drain(..) {
            self.term_bytes += growth;
            self.greediest = self.greediest.max((growth, id));
            let member = &mut self.members[id];
            end = clock.max(end);
            self.weight =
                self.weight + weight as usize - std::mem::replace(&mut member.weight, weight) as usize;
            if member.alarm != alarm {
                if let Some(time) = member.alarm {
                    self.alarms.remove(&(time, id));
                }
                self.alarms.extend(alarm.map(|time| (time, id)));
            }
            (member.agent, member.alarm, member.is_awake) = (Some(agent), alarm, is_awake);
            if member.is_awake {
                self.awake.push(id);
            }
            for (channel, listeners) in self.listeners.iter_mut().enumerate() {
                if member.listens >> channel & 1 == 0 {
                    member.listens |= 1 << channel;
                    listeners.push(id);
                }
            }
        }
        end
    }
}
