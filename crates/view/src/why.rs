//! Why an agent did something, adopted a goal, or believes what it does.

use std::time::Duration;

use mopsus_logic::{Term, atom, own_source, percept_source};
use mopsus_mind::{Alternative, Sight, Verdict};
use mopsus_sim::Errors;
use mopsus_syntax::{Diagnostic, Span};
use serde::Serialize;

use crate::futures::Look;
use crate::journal::{Cursor, Entry, Inquest, Journal, What};
use crate::mind::{Frame, describe};
use crate::session::Session;
use crate::sources::Place;
use crate::timeline::Patience;

/// How long it may search the past.
const SEARCH: Duration = Duration::from_secs(3);
const MOST_CHOICES: usize = 4;
const MOST_OPTIONS: usize = 40;

#[derive(Debug)]
pub(crate) enum Subject {
    Last,
    Goal(Term),
    Belief(Term),
    /// An action, a goal, a message or a belief.
    Any(Term),
}

#[derive(Debug, Default, Serialize)]
pub struct Explanation {
    pub(crate) title: String,
    pub(crate) facts: Vec<Fact>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) choices: Vec<Choice>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Fact {
    pub text: String,
    pub place: Option<Place>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Choice {
    pub title: String,
    pub options: Vec<Choosable>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Choosable {
    pub text: String,
    pub verdict: &'static str,
    pub reason: String,
    pub place: Option<Place>,
}

impl Explanation {
    fn say(&mut self, text: String, span: Span) {
        self.facts.push(Fact { text, place: Place::of(span) });
    }
}

fn sight(entry: &Entry) -> Option<&Sight> {
    if let What::Sight(sight) = &entry.what { Some(sight) } else { None }
}

/// The last step in these entries, if it is of the same cycle as the last of them.
fn step_of(entries: &[Entry]) -> Option<&Sight> {
    let own = entries.iter().rev().take_while(|entry| Some(entry.at) == entries.last().map(|last| last.at));
    own.filter_map(sight).find(|sight| matches!(sight, Sight::Step { .. }))
}

/// The choices that led to the last of these entries, innermost first, and whether any more could come before them.
fn choices_behind(entries: &[Entry]) -> (Vec<&Entry>, bool) {
    let (intention, mut depth, is_of_policy) = match (entries.last().and_then(sight), step_of(entries)) {
        (Some(Sight::Adoption { intention, depth, .. }), _) => (*intention, depth + 1, false),
        (Some(Sight::Choice { .. }), _) => return (Vec::from_iter(entries.last()), false),
        (_, Some(&Sight::Step { intention, depth, is_of_policy, .. })) => {
            (intention, depth + 1, is_of_policy)
        }
        _ => return (Vec::new(), false),
    };
    let mut found = Vec::new();
    for entry in entries.iter().rev() {
        match sight(entry) {
            Some(Sight::Adoption { intention: own, depth: level, .. })
                if *own == intention && *level < depth =>
            {
                depth = *level
            }
            Some(Sight::Choice { .. }) if is_of_policy => depth = 0,
            _ => continue,
        }
        found.push(entry);
        if depth == 0 {
            return (found, false);
        }
    }
    (found, true)
}

impl Session<'_> {
    pub(crate) fn explain(
        &self,
        subject: Subject,
        cursor: Option<Cursor>,
        patience: &Patience,
    ) -> Result<Explanation, Errors> {
        let (agent, patience) = (self.agent()?, &patience.at_most(SEARCH));
        if cursor.is_some_and(|cursor| Some(cursor) > self.cursor()) {
            return Err(Diagnostic::error("that has not happened yet").into());
        }
        let until = cursor.or(self.cursor());
        let believed =
            |pattern: &Term| self.simulation().solutions(Some(&agent), pattern).ok()?.into_iter().next();
        match &subject {
            Subject::Belief(pattern) => {
                let doubted = || Diagnostic::error(format!("{agent} does not believe `{pattern}`"));
                Ok(self.explain_belief(&agent, &believed(pattern).ok_or_else(doubted)?, until, patience))
            }
            Subject::Any(pattern)
                if cursor.is_none()
                    && pattern.is_literal()
                    && !pattern.is_internal_action()
                    && believed(pattern).is_some() =>
            {
                self.explain(Subject::Belief(pattern.clone()), cursor, patience)
            }
            _ => self.explain_deed(
                &agent,
                &subject,
                cursor.or(self.focus.as_ref().map(|focus| focus.at)),
                until,
                patience,
            ),
        }
    }

    /// What to ask about by default is in the cycle at `focus`, if there is one.
    fn explain_deed(
        &self,
        agent: &str,
        subject: &Subject,
        focus: Option<Cursor>,
        until: Option<Cursor>,
        patience: &Patience,
    ) -> Result<Explanation, Errors> {
        let worker = std::cell::RefCell::new(self.simulation().worker());
        let is_like = |pattern: &Term, term: &Term| {
            let is_named = pattern.args().is_empty() && pattern.name() == term.name();
            is_named || worker.borrow_mut().machine().unifiable(pattern.bare(), term.bare())
        };
        let has_world = self.simulation().world().is_some();
        let is_meant = |entry: &Entry| match (subject, &entry.what) {
            (Subject::Last, What::Sight(Sight::Cycle(_))) => false,
            (Subject::Last, what) if focus.is_some() => {
                matches!(what, What::Attempt(_) | What::Sent(_) | What::Print(_) | What::Sight(_))
            }
            (Subject::Last, What::Attempt(_) | What::Sent(_) | What::Sight(Sight::Choice { .. })) => true,
            (Subject::Last, What::Sight(Sight::Adoption { label, .. })) => label.is_nil(),
            (Subject::Last, What::Print(_)) => !has_world,
            (Subject::Any(pattern), What::Attempt(done) | What::Sent([_, _, done])) => is_like(pattern, done),
            (Subject::Any(pattern) | Subject::Goal(pattern), What::Sight(Sight::Choice { subject, .. })) => {
                is_like(pattern, subject)
            }
            (
                Subject::Any(pattern) | Subject::Goal(pattern),
                What::Sight(Sight::Adoption { trigger, .. }),
            ) => {
                let fits = |kind: mopsus_syntax::TriggerKind| {
                    kind.adopts_goal() || matches!(subject, Subject::Any(_))
                };
                trigger.as_trigger().is_some_and(|(kind, literal)| fits(kind) && is_like(pattern, literal))
            }
            _ => false,
        };
        let up_to_it = |entries: &[Entry]| entries.iter().rposition(is_meant).map(|place| place + 1);
        let has_enough = |entries: &[Entry]| {
            up_to_it(entries)
                .map(|end| choices_behind(&entries[..end]))
                .is_some_and(|(found, is_open)| !found.is_empty() || !is_open)
        };
        let Journal { entries, since } =
            self.timeline.recall(Inquest::of(agent), until, patience, has_enough);
        let lately = if since > 0 { format!(" since {}", self.when(since)) } else { String::new() };
        let nothing = || {
            let what = if matches!(subject, Subject::Last) { "anything" } else { "that" };
            Diagnostic::error(format!("{agent} has not done {what}{lately}"))
                .hint("`history` lists what it has done")
        };
        let (entries, later) = entries.split_at(up_to_it(&entries).ok_or_else(nothing)?);
        let Entry { at, what } = &entries[entries.len() - 1];
        let step = || {
            if let What::Sight(Sight::Step { span, .. }) = what { span.text()?.lines().next() } else { None }
        };
        let (kind, text) = describe(what).unwrap_or_else(|| ("step", step().unwrap_or("true").into()));
        let title = format!("{agent}, {}: {kind} `{text}`", self.when(at.position));
        let mut explanation = Explanation { title, ..Explanation::default() };
        for entry in later {
            if let (What::Attempt(action), What::Failure(failed, why)) = (what, &entry.what)
                && action == failed
            {
                explanation.say(format!("It failed: {why}."), Span::default());
            }
        }
        self.add_causes(agent, entries, patience, &mut explanation);
        Ok(explanation)
    }

    /// The goals and the choices behind the last of `entries`.
    fn add_causes(&self, agent: &str, entries: &[Entry], patience: &Patience, explanation: &mut Explanation) {
        let (last, (choices, _)) = (&entries[entries.len() - 1], choices_behind(entries));
        // The step of a new plan comes in the cycle that adopts it, or in one soon after.
        let stack =
            self.timeline.close_up(agent, last.at).into_iter().find_map(|seen| match (seen, sight(last)) {
                (Sight::Step { intention, .. }, Some(Sight::Adoption { intention: own, .. }))
                    if intention != *own =>
                {
                    None
                }
                (Sight::Step { frames, .. }, _) => Some(frames),
                _ => None,
            });
        explanation.frames = stack.iter().flatten().map(|frame| Frame::of(frame, Some(last.at))).collect();
        if let Some(trigger) =
            stack.iter().flatten().last().and_then(|outermost| outermost.occasion.as_trigger())
        {
            let from =
                trigger.1.annots().iter().find(|annot| annot.is_source() && *annot != percept_source());
            let cause = match (from, trigger.0.is_goal()) {
                (Some(source), _) => Some(format!("a message from {}", source.args()[0])),
                (None, false) => {
                    Some(format!("the change of belief `{}{}`", trigger.0.symbol(), trigger.1.bare()))
                }
                (None, true) => None,
            };
            cause.into_iter().for_each(|cause| {
                explanation.say(format!("This intention began with {cause}."), Span::default())
            });
        }
        if let Some(Sight::Adoption { label, span, .. }) = sight(last)
            && label.is_nil()
        {
            explanation.frames.clear();
            explanation.say("No plan applied, so the goal failed.".into(), *span);
        }
        let mut is_foreseen = false;
        for entry in choices.into_iter().take(MOST_CHOICES) {
            let seen = self.timeline.close_up(agent, entry.at).into_iter().find_map(|seen| {
                match (seen, sight(entry)?) {
                    (Sight::Choice { alternatives, .. }, Sight::Choice { .. }) => {
                        Some(("Its options".to_owned(), alternatives))
                    }
                    (Sight::Adoption { trigger, alternatives, .. }, Sight::Adoption { trigger: own, .. })
                        if trigger == *own =>
                    {
                        Some((format!("Its plans for `{trigger}`"), alternatives))
                    }
                    _ => None,
                }
            });
            let Some((title, alternatives)) =
                seen.filter(|(_, all)| all.len() > usize::from(!explanation.choices.is_empty()))
            else {
                continue;
            };
            if !is_foreseen && alternatives.iter().any(|own| own.verdict == Verdict::Foreseen) {
                let look = self.last_look(agent, Some(entry.at), patience);
                look.into_iter().for_each(|look| explanation.say(self.account_of(&look), Span::default()));
                is_foreseen = true;
            }
            let options = alternatives.into_iter().take(MOST_OPTIONS).map(Choosable::of).collect();
            explanation
                .choices
                .push(Choice { title: format!("{title}, {}", self.when(entry.at.position)), options });
        }
    }

    fn account_of(&self, Look { at, tried, chosen, .. }: &Look) -> String {
        let problem = tried.first().and_then(|preferred| preferred.problem.as_ref());
        let trouble =
            problem.map(|problem| format!(" Its preferred future met `{problem}`.")).unwrap_or_default();
        let way = match chosen.end {
            "achieved" => format!("follows one that succeeds in {} actions", chosen.actions.len()),
            "unknown" => "found none that is sure, so it guessed".into(),
            end => format!("follows one that is clear as far as its {end}"),
        };
        format!(
            "It looked ahead {}.{trouble} It tried {} futures, and {way}.",
            self.when(at.position),
            tried.len()
        )
    }

    fn explain_belief(
        &self,
        agent: &str,
        belief: &Term,
        until: Option<Cursor>,
        patience: &Patience,
    ) -> Explanation {
        let (belief, nowhere) = (belief.bare(), Span::default());
        let mut explanation =
            Explanation { title: format!("{agent} believes `{belief}`"), ..Explanation::default() };
        let held = self.beliefs_in(self.simulation()).into_iter().find(|own| own.bare() == belief);
        let sources = Vec::from_iter(held.iter().flat_map(Term::annots).filter(|annot| annot.is_source()));
        let support = self.simulation().support(agent, belief);
        if let Some((condition, span)) = &support {
            explanation.say(format!("It follows from `{condition}`."), *span);
        }
        let gain =
            |entries: &[Entry]| entries.iter().rposition(|entry| matches!(entry.what, What::Gained { .. }));
        let sender = sources
            .iter()
            .find(|source| ![own_source(), percept_source()].contains(source))
            .map(|source| &source.args()[0]);
        let letter = |entries: &[Entry]| {
            let is_it = |entry: &&Entry| matches!(&entry.what, What::Received([from, _, content]) if Some(from) == sender && content.subterms().any(|part| part == belief));
            entries.iter().rfind(is_it).cloned()
        };
        let inquest = Inquest { condition: Some(belief), ..Inquest::of(agent) };
        let is_told = support.is_none()
            && sender.is_some_and(|sender| ![atom!("temporal"), atom!("user")].contains(&sender));
        let has_enough = |entries: &[Entry]| {
            gain(entries).is_some_and(|place| !is_told || letter(&entries[..place]).is_some())
        };
        let Journal { entries, since } = self.timeline.recall(inquest, until, patience, has_enough);
        let is_perceived = sources.contains(&percept_source());
        let Some(place) = gain(&entries) else {
            let what = if is_perceived { "It has perceived it" } else { "It has believed it" };
            let when = if since == 0 {
                "from the start".into()
            } else {
                format!("at least since it was {}", self.when(since))
            };
            explanation.say(format!("{what} {when}."), nowhere);
            return explanation;
        };
        let (Entry { at, what }, earlier) = (&entries[place], &entries[..=place]);
        let is_in_cycle = matches!(what, What::Gained { is_in_cycle: true });
        let when = self.when(at.position + u64::from(!is_in_cycle));
        match (letter(earlier).map(|letter| letter.what), step_of(earlier)) {
            _ if support.is_some() => explanation.say(format!("That came to hold {when}."), nowhere),
            _ if is_perceived => explanation.say(format!("It came to perceive it {when}."), nowhere),
            (Some(What::Received([from, performative, content])), _) => explanation
                .say(format!("It read the message `{performative} {content}` from {from} {when}."), nowhere),
            (_, Some(Sight::Step { span, .. })) if is_in_cycle && sender.is_none() => {
                let by = if span.file == 0 { "A step from the console" } else { "A step of its own" };
                explanation.say(format!("{by} added it {when}."), *span);
                self.add_causes(agent, earlier, patience, &mut explanation);
            }
            _ => {
                let from = sender.map(|sender| format!(", with the source `{sender}`")).unwrap_or_default();
                explanation.say(format!("It came to believe it {when}{from}."), nowhere);
            }
        }
        explanation
    }
}

impl Choosable {
    fn of(Alternative { text, verdict, reason, span }: Alternative) -> Choosable {
        let (verdict, reason) = match verdict {
            Verdict::Chosen => ("chosen", reason),
            Verdict::Foreseen => {
                ("outranked", format!("{reason}, which is better, but foresight chose another way"))
            }
            Verdict::Outranked => ("outranked", reason),
            Verdict::Inapplicable => ("inapplicable", reason),
        };
        Choosable { text, verdict, reason, place: Place::of(span) }
    }
}
