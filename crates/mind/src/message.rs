//! Mail between agents.

use mopsus_logic::{Term, atom};

use crate::AgentId;

#[derive(Clone, Debug)]
pub struct Message {
    /// The annotation `source(Sender)`, which the sender builds once.
    pub(crate) source: Term,
    pub(crate) performative: Performative,
    /// A portable term.
    pub(crate) content: Term,
    pub(crate) id: MessageId,
}

#[derive(Clone, Debug)]
pub(crate) enum MessageId {
    /// Spelled out only if a program asks.
    Numbered {
        sender: AgentId,
        serial: u32,
        is_awaited: bool,
    },
    /// Of the answer to a question that an intention waits for, with that question's serial number.
    Answer {
        sender: AgentId,
        serial: u32,
        question: u32,
    },
    Given(Term),
}

const AWAITED_PREFIX: &str = "samid";

impl MessageId {
    pub fn to_term(&self) -> Term {
        match self {
            MessageId::Numbered { sender, serial, is_awaited } => {
                Term::atom(&format!("{}{serial}_{sender}", if *is_awaited { AWAITED_PREFIX } else { "mid" }))
            }
            &MessageId::Answer { sender, serial, .. } => {
                MessageId::Numbered { sender, serial, is_awaited: false }.to_term()
            }
            MessageId::Given(id) => id.clone(),
        }
    }

    /// This id, for a message that replies to `other`.
    pub fn in_reply_to(self, other: &MessageId) -> MessageId {
        match (&self, other.awaited_serial()) {
            (&MessageId::Numbered { sender, serial, .. }, Some(question)) => {
                MessageId::Answer { sender, serial, question }
            }
            _ => self,
        }
    }

    fn awaited_serial(&self) -> Option<u32> {
        match self {
            MessageId::Numbered { serial, is_awaited, .. } => is_awaited.then_some(*serial),
            MessageId::Answer { .. } => None,
            MessageId::Given(id) => id.text()?.strip_prefix(AWAITED_PREFIX)?.split('_').next()?.parse().ok(),
        }
    }

    /// If this answers a question that an intention waited for, that question's serial number.
    #[inline]
    pub fn awaited_question(&self) -> Option<u32> {
        if let MessageId::Answer { question, .. } = self { Some(*question) } else { None }
    }
}

impl Message {
    /// A `tell` from a service of the run, such as the directory.
    pub fn tell(sender: Term, content: Term) -> Message {
        let id = MessageId::Given(atom!("mid0").clone());
        Message { source: Term::source(sender), performative: Performative::Tell, content, id }
    }

    pub(crate) fn digest(&self) -> mopsus_logic::Digest {
        mopsus_logic::Digest::of(&self.content).and_term(&self.source).and_term(&self.performative.to_term())
    }

    /// Its performative and its content.
    pub fn parts(&self) -> (Term, &Term) {
        (self.performative.to_term(), &self.content)
    }

    pub fn sender(&self) -> &Term {
        &self.source.args()[0]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Performative {
    Tell,
    Untell,
    Achieve,
    Unachieve,
    Signal,
    AskOne,
    AskAll,
    AskHow,
    TellHow,
    UntellHow,
    Other(Term),
}
use Performative::*;

const NAMES: [(&str, Performative); 10] = [
    ("tell", Tell),
    ("achieve", Achieve),
    ("untell", Untell),
    ("unachieve", Unachieve),
    ("signal", Signal),
    ("askOne", AskOne),
    ("askAll", AskAll),
    ("askHow", AskHow),
    ("tellHow", TellHow),
    ("untellHow", UntellHow),
];

impl Performative {
    #[inline(always)]
    pub fn of(name: &Term) -> Performative {
        let text = name.text().unwrap_or_default();
        for (known, performative) in &NAMES {
            if known.len() == text.len() && *known == text {
                return performative.clone();
            }
        }
        Other(name.clone())
    }

    pub fn to_term(&self) -> Term {
        match self {
            Other(name) => name.clone(),
            _ => Term::atom(NAMES.iter().find(|(_, known)| known == self).map_or("", |(name, _)| name)),
        }
    }

    pub fn is_question(&self) -> bool {
        matches!(self, AskOne | AskAll | AskHow)
            || matches!(self, Other(name) if name.text().is_some_and(|name| name.starts_with("ask")))
    }
}
