//! What a debugger shows of the minds without goals. All this works on a copy of the agent.

use mopsus_logic::reading::Declaration;
use mopsus_logic::{Term, atom};

use super::{Deed, Proposal};
use crate::bdi::Turn;
use crate::bdi::inspection::{Alternative, Panel, Verdict, brief};
use crate::layers::Architecture;
use crate::{commitments, deduction, intentions, lookahead, skills};

impl Turn<'_> {
    pub(crate) fn panels(&mut self) -> Vec<Panel> {
        let Some(policy) = self.mind.policy.clone() else { return Vec::new() };
        let declared = self.mind.library.declared;
        let has = |wanted| declared.layers.parts.iter().any(|(_, architecture)| *architecture == wanted);
        let taken = policy.taken.as_ref().map(|taken| &taken.option);
        let mut panels = Vec::new();
        if declared.layers.parts.len() > 1 {
            let (mut layers, listed) =
                (Panel::new("Layers", &["Layer", "Architecture", "Last choice"]), self.listed_layers());
            for (layer, architecture) in listed.unwrap_or_default() {
                let own = taken.filter(|own| own.layer == *layer && own.deed.architecture() == *architecture);
                let choice = own.map(|own| own.subject.to_string()).unwrap_or_default();
                layers.add(0, layer, [format!("{architecture:?}").to_lowercase(), choice], own.is_some());
            }
            panels.push(layers);
        }
        let mut behaviours = Panel::new("Behaviours", &["Behaviour", "Now"]);
        for declaration in declared.written.iter().filter(|own| is_choice(own) && own.keyword == "behaviour")
        {
            let now = self.obstacle_in_layer(declaration).map_or("holds".into(), |(_, reason)| reason);
            let is_taken = taken.is_some_and(|own| own.span == declaration.span());
            behaviours.add(0, declaration.head().bare(), [now], is_taken);
        }
        panels.push(behaviours);
        if has(Architecture::Deduction) {
            let mut actions = Panel::new("Deduction", &["Action", "Now"]);
            for (action, _, proof) in deduction::proofs(self) {
                actions.add(0, &action, [proof.into()], taken.is_some_and(|own| own.subject == action));
            }
            panels.push(actions);
        }
        panels.push(policy.intentions.panel(taken.map(|own| &own.subject), &declared.intentions));
        panels.extend(has(Architecture::Skills).then(|| skills::panel(self, taken)));
        panels.extend([commitments::panel(&self.memory.store), policy.timeline.panel()]);
        panels.extend(lookahead::panel(self));
        panels.retain(|panel| !panel.rows.is_empty());
        panels
    }

    fn obstacle_in_layer(&mut self, declaration: &Declaration) -> Option<(mopsus_syntax::Span, String)> {
        let architecture = match declaration.keyword {
            "behaviour" => Architecture::Subsumption,
            "intention" => Architecture::Intentions,
            _ => Architecture::Lookahead,
        };
        let (layer, listed) = (architecture.layer_of(declaration), self.listed_layers().unwrap_or_default());
        if declaration.keyword != "operator" && listed.iter().all(|(own, _)| *own != layer) {
            return Some((declaration.span(), format!("the layer `{layer}` is switched off")));
        }
        let is_true_unhidden = self.obstacle_to(declaration, None).is_none();
        let (span, reason) = self.as_seen_by(&layer, |turn| turn.obstacle_to(declaration, None))?;
        Some((
            span,
            if is_true_unhidden { format!("{reason}, for what is kept from `{layer}`") } else { reason },
        ))
    }

    /// The ranked options, of which that at `chosen` is taken, and then the declarations that gave none.
    pub(crate) fn other_options(&mut self, chosen: usize) -> Vec<Alternative> {
        let (declared, options) = (self.mind.library.declared, self.mind.policy().options.clone());
        let (is_layered, taken) = (declared.layers.parts.len() > 1, &options[chosen]);
        let ranked = options.iter().enumerate().map(|(place, option)| {
            let layer = if is_layered { format!(", in the layer `{}`", option.layer) } else { String::new() };
            Alternative::of(
                &option.subject,
                Verdict::of(place, chosen),
                (option.span, option.merit() + &layer),
            )
        });
        let mut found: Vec<Alternative> = ranked.collect();
        let is_listed = |subject: &Term| options.iter().any(|option| option.subject == *subject);
        for (action, span, proof) in
            deduction::proofs(self).into_iter().filter(|(action, ..)| !is_listed(action))
        {
            let verdict =
                if proof == deduction::FORBIDDEN { Verdict::Inapplicable } else { Verdict::Outranked };
            found.push(Alternative::of(&action, verdict, (span, proof.into())));
        }
        let held = intentions::ratings(self);
        for (goal, span, rating) in held.iter().filter(|(goal, ..)| !is_listed(goal)) {
            found.push(Alternative::of(
                goal,
                Verdict::Outranked,
                (*span, format!("rating {}", brief(*rating))),
            ));
        }
        let route = if let Deed::Skill(route) = &taken.deed { route.skills() } else { Vec::new() };
        for declaration in declared.written.iter().filter(|own| is_choice(own)) {
            if found.iter().all(|known| known.span != declaration.span()) {
                found.extend(self.why_no_option(declaration, &route));
            }
        }
        found
    }

    /// A skill counts only if it is a decomposition of one on the `route` that was taken.
    fn why_no_option(&mut self, declaration: &Declaration, route: &[Term]) -> Option<Alternative> {
        let (head, span) = (declaration.head().bare(), declaration.span());
        if declaration.keyword == "skill" {
            let call = route.iter().find(|call| call.is_like(head))?;
            return Some(Alternative::of(
                call,
                Verdict::Inapplicable,
                self.obstacle_to(declaration, Some(call))?,
            ));
        }
        if let Some(obstacle) = self.obstacle_in_layer(declaration) {
            return Some(Alternative::of(head, Verdict::Inapplicable, obstacle));
        }
        let (verdict, reason) = match declaration.keyword {
            "intention" => (Verdict::Inapplicable, "its goal is believed, or its motive is not"),
            "operator" => (Verdict::Inapplicable, "its condition holds, but no search has weighed it"),
            _ if self.is_censored(head, &Architecture::Subsumption.layer_of(declaration)) => {
                (Verdict::Inapplicable, "it is censored")
            }
            _ => (Verdict::Outranked, "its condition holds, but another goes first"),
        };
        Some(Alternative::of(head, verdict, (span, reason.into())))
    }
}

fn is_choice(declaration: &Declaration) -> bool {
    matches!(declaration.keyword, "behaviour" | "intention" | "operator" | "skill")
        && declaration.head().namespace() != atom!("mopsus")
}

impl Proposal {
    fn merit(&self) -> String {
        let score = brief(self.score);
        match &self.deed {
            Deed::Deduced => if self.score > 0.0 { deduction::PRESCRIBED } else { deduction::ALLOWED }.into(),
            Deed::Operator { .. } => format!("score {score}"),
            Deed::Skill(route) => {
                let path = Vec::from_iter(route.skills().iter().map(|skill| format!("`{skill}`")));
                format!("value {score}, by {}", path.join(" > "))
            }
            Deed::Behaviour { .. } => "its condition holds".into(),
            Deed::Intention { .. } => format!("rating {score}"),
            Deed::State(_) => "it satisfies the rules".into(),
        }
    }
}
