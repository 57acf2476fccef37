//! Literals in English. The first argument is the subject, and the name is what is said of it.

use mopsus_logic::{Term, atom};
use mopsus_syntax::with_stack;

use super::{Knower, proposition};

/// Of one sentence. Further ones are worded plainly, since a `wording` may mention itself.
const MOST_CLAUSES: u32 = 50;

const AUXILIARIES: [&str; 9] = ["can", "cannot", "could", "may", "might", "must", "should", "will", "would"];

/// It looks like a verb in the third person, as `likes` does and `nervous` does not.
fn is_verb(word: &str) -> bool {
    AUXILIARIES.contains(&word)
        || word.ends_with('s') && !["ss", "us"].iter().any(|ending| word.ends_with(ending))
}

fn in_first_person(verb: &str) -> String {
    let has_extra_e = ["sses", "shes", "ches", "xes", "oes"].iter().any(|ending| verb.ends_with(ending));
    match verb {
        "is" => "am".into(),
        "has" => "have".into(),
        "was" => verb.into(),
        _ if verb.len() > 4 && verb.ends_with("ies") => format!("{}y", &verb[..verb.len() - 3]),
        _ if is_verb(verb) => verb.strip_suffix(if has_extra_e { "es" } else { "s" }).unwrap_or(verb).into(),
        _ => verb.into(),
    }
}

/// A subject, a verb and the rest, for a literal with no `wording`.
fn plain_wording(atom: &Term) -> Vec<Term> {
    let name = atom.functor().unwrap_or_default().replace('_', " ");
    let verb =
        Term::string(&if name.split(' ').next().is_some_and(is_verb) { name } else { format!("is {name}") });
    let (subject, objects) = atom.args().split_first().unwrap_or((atom!("it"), &[]));
    let objects = objects.iter().flat_map(|object| [atom!("and").clone(), object.clone()]).skip(1);
    [subject.clone(), verb].into_iter().chain(objects).collect()
}

impl Knower<'_, '_> {
    pub(super) fn clause(&mut self, literal: &Term) -> String {
        self.clauses = 0;
        self.inner_clause(literal)
    }

    fn inner_clause(&mut self, literal: &Term) -> String {
        let atom = literal.with_negation(false);
        self.clauses += 1;
        let is_short = self.clauses <= MOST_CLAUSES;
        let declared = self
            .declared
            .wordings
            .iter()
            .filter(|_| is_short)
            .find_map(|wording| self.asker.first(wording, &[&atom]));
        let parts = declared
            .filter(Term::is_list)
            .map_or_else(|| plain_wording(&atom), |list| list.items().cloned().collect());
        let mut phrases: Vec<String> = parts.iter().map(|part| with_stack(|| self.phrase(part))).collect();
        if let [subject, said, ..] = &mut phrases[..]
            && self.is_me(&parts[0])
        {
            let (verb, rest) = said.split_at(said.find(' ').unwrap_or(said.len()));
            (*subject, *said) = ("I".into(), in_first_person(verb) + rest);
        }
        format!("{}{}", if literal.is_negated() { "it is not the case that " } else { "" }, phrases.join(" "))
    }

    fn phrase(&mut self, term: &Term) -> String {
        let content = term.args().first().and_then(|content| proposition(content.clone()).ok());
        match (term.functor(), content) {
            _ if self.is_me(term) => "me".into(),
            _ if term.is_variable() || matches!(term.args(), [content] if content.is_variable()) => {
                "anything".into()
            }
            (Some(link @ ("that" | "whether")), Some(content)) => {
                format!("{link} {}", self.inner_clause(&content))
            }
            _ => term
                .as_atom()
                .map(|name| name.replace('_', " "))
                .or(term.as_string().map(str::to_owned))
                .unwrap_or_else(|| term.to_string()),
        }
    }
}
