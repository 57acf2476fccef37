//! Runs internal actions, and gives them their view of the machine.

use std::fmt::Write;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::choice::{Alternative, Place};
use super::{Asker, Bindings, Machine, Notice};
use crate::builtins::{Aggregate, Callee, Catalog, Fault, Outcome};
use crate::compile::{BuiltinCall, Op};
use crate::term::Word;
use crate::{Lookup, Memory, Pred, Random, Term};

/// Whoever runs the machine, and supplies the internal actions that pure logic lacks.
pub trait Host {
    fn catalog(&self) -> &'static Catalog;

    /// Runs the action that the catalog knows as [`Callee::Host`] with this number.
    fn perform(&mut self, action: u32, call: &mut Call, args: &[Term]) -> Outcome;
}

/// One call of an internal action. Its arguments come resolved.
pub struct Call<'a> {
    bindings: Bindings<'a>,
    pub memory: &'a mut Memory,
    place: Place,
    state: Option<Term>,
    args: &'a [Word],
}

impl Machine {
    #[inline(never)]
    pub(super) fn start_builtin(
        &mut self,
        call: &BuiltinCall,
        at: Place,
        memory: &mut Memory,
        host: &mut dyn Host,
    ) -> bool {
        let mut args = SmallVec::<[Word; 8]>::new();
        for arg in &call.args {
            args.push(self.operand::<true>(arg, at.env));
        }
        self.run_builtin(call, &args, None, at, memory, host)
    }

    #[inline(never)]
    pub(super) fn retry_builtin(
        &mut self,
        args: u32,
        state: Term,
        at: Place,
        memory: &mut Memory,
        host: &mut dyn Host,
    ) -> bool {
        let Op::Builtin(call) = at.pc.previous().op() else {
            unreachable!("only an internal action retries")
        };
        let saved = self.stacks.cells.drain(args as usize..).flatten().collect::<SmallVec<[Word; 8]>>();
        self.run_builtin(call, &saved, Some(state), at, memory, host)
    }

    #[inline(always)]
    fn run_builtin(
        &mut self,
        builtin: &BuiltinCall,
        args: &[Word],
        state: Option<Term>,
        place: Place,
        memory: &mut Memory,
        host: &mut dyn Host,
    ) -> bool {
        let mut call = Call { bindings: Bindings(self), memory, place, state, args };
        let outcome = match builtin.callee {
            Callee::Pure(run) => run(&mut call, Word::as_terms(args)),
            Callee::Host(action) => host.perform(action, &mut call, Word::as_terms(args)),
            Callee::Extension(extension) => (extension.run)(&mut call, Word::as_terms(args)),
        };
        outcome.unwrap_or_else(|fault| self.report(fault.raised_by(builtin.name), builtin.is_step))
    }

    /// Always fails.
    #[cold]
    pub(super) fn report(&mut self, fault: Box<Fault>, is_step: bool) -> bool {
        if is_step {
            self.fault = Some(fault);
        } else {
            self.notices.push(Notice::Warning(fault.message));
        }
        false
    }
}

impl<'a> Call<'a> {
    /// For using both at once.
    pub fn split(&mut self) -> (&mut Bindings<'a>, &mut Memory) {
        (&mut self.bindings, self.memory)
    }

    /// Puts queries of its own to the memory.
    pub fn ask<R>(&mut self, host: &mut dyn Host, asking: impl FnOnce(&mut Asker) -> R) -> R {
        self.nest(|machine, memory| asking(&mut Asker { machine, memory, host }))
    }

    /// Lends a machine that is free, and the memory.
    pub fn nest<R>(&mut self, work: impl FnOnce(&mut super::Machine, &mut Memory) -> R) -> R {
        self.bindings.0.nest(|machine| work(machine, self.memory))
    }

    /// Succeeds once for each item of `list` that unifies with `pattern`. Return its outcome at once.
    pub fn each(&mut self, pattern: &Term, list: Term) -> Outcome {
        let machine = &mut *self.bindings.0;
        let members =
            Alternative::Members { pattern: machine.keep(pattern.clone()), list: machine.keep(list) };
        machine.offer(self.place, members);
        // Failing now tries the first item.
        Ok(false)
    }

    /// Its solutions are only to be counted, so it may end with [`Call::count`] instead of giving them.
    #[inline]
    pub fn is_only_counted(&self) -> bool {
        matches!(self.place.pc.op(), Op::Collect(Aggregate::Count, _))
    }

    pub fn count(&mut self, solutions: usize) -> Outcome {
        self.bindings.0.count(solutions);
        Ok(false)
    }

    /// Asks to be called again, with `state`, on backtracking. Call it before binding anything.
    pub fn retry_with(&mut self, state: Term) {
        let machine = &mut *self.bindings.0;
        let args = machine.stacks.cells.len() as u32;
        machine.stacks.cells.extend(self.args.iter().copied().map(Some));
        machine.offer(self.place, Alternative::Retry { args, state });
    }

    /// What [`Call::retry_with`] was given, unless this is the first call.
    pub fn state(&self) -> Option<&Term> {
        self.state.as_ref()
    }

    /// Notes that the outcome depends on more than the arguments.
    pub fn reads_anything(&mut self) {
        self.bindings.0.reads = u64::MAX;
    }

    /// Notes that the outcome depends on the time or on chance.
    pub fn reads_fleeting(&mut self) {
        self.reads_anything();
        self.bindings.0.is_fleeting = true;
    }

    /// Notes that the outcome depends on the rows of `pred`. Tells whether its lookups are being noted.
    pub fn reads_rows(&mut self, pred: Pred) -> bool {
        self.bindings.0.reads |= pred.bit();
        self.bindings.0.watched & pred.bit() != 0
    }

    /// Notes that the outcome depends on the rows of `pred` that match `args`.
    pub fn looks_up(&mut self, pred: Pred, args: &[Term]) {
        if self.reads_rows(pred) {
            self.bindings.0.lookups.push(Lookup::new(pred, args));
        }
    }

    /// The caller's random stream.
    pub fn random(&mut self) -> &mut Random {
        self.reads_fleeting();
        &mut self.memory.random
    }

    /// It is not part of a future that is imagined, or of a reading or an explanation, so it may have effects outside the run.
    pub fn is_real(&self) -> bool {
        self.bindings.0.is_real && !self.memory.random.is_imagined()
    }

    pub fn notify(&mut self, notice: Notice) {
        self.bindings.0.notices.push(notice);
    }

    /// The simulated time, in milliseconds since 1970.
    pub fn calendar_time(&mut self) -> i64 {
        self.reads_fleeting();
        self.bindings.0.epoch + (self.memory.now / 1000) as i64
    }

    /// Checks that a value of this size stays within the memory limit.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Box<Fault>> {
        let machine = &mut *self.bindings.0;
        // Making a value takes a copy or two of it.
        if bytes <= (machine.limits.memory_bytes() / 4).min(u32::MAX as usize) {
            return Ok(());
        }
        machine.exceed(machine.limits.too_large());
        Err(Fault::failed("the result is too large"))
    }

    /// Ends the run if the caller has more unread messages than the limit.
    #[inline(always)]
    pub fn check_mailbox(&mut self, unread: usize) {
        let machine = &mut *self.bindings.0;
        if unread > machine.limits.mailbox as usize {
            machine.exceed(machine.limits.too_much_mail());
        }
    }

    /// Appends a term as it prints, or a string without its quotes.
    pub fn append_text(&mut self, term: &Term, text: &mut String) -> Result<(), Box<Fault>> {
        match term.text() {
            Some(plain) => self.reserve(text.len() + plain.len()).map(|()| text.push_str(plain)),
            None => self.append_term(term, text),
        }
    }

    pub fn append_term(&mut self, term: &Term, text: &mut String) -> Result<(), Box<Fault>> {
        /// A term that shares its parts can print far larger than it is.
        struct Bounded<'a, 'b>(&'a mut Call<'b>, &'a mut String, Option<Box<Fault>>);
        impl Write for Bounded<'_, '_> {
            fn write_str(&mut self, more: &str) -> std::fmt::Result {
                self.2 = self.0.reserve(4 * (self.1.len() + more.len())).err();
                self.1.push_str(more);
                if self.2.is_some() { Err(std::fmt::Error) } else { Ok(()) }
            }
        }
        let term = self.memory.snapshot(term);
        let mut bounded = Bounded(self, text, None);
        write!(bounded, "{term}").or_else(|_| bounded.2.map_or(Ok(()), Err))
    }

    /// The text of an atom or string, or any other term as it prints.
    pub fn text<'t>(&mut self, term: &'t Term) -> Result<std::borrow::Cow<'t, str>, Box<Fault>> {
        if let Some(plain) = term.text() {
            return Ok(plain.into());
        }
        let mut text = String::new();
        self.append_term(term, &mut text).map(|()| text.into())
    }

    /// Unifies an argument with a result, as most actions end.
    #[inline]
    pub fn give(&mut self, arg: &Term, result: Term) -> Outcome {
        Ok(self.unify(arg.clone(), result))
    }
}

impl<'a> Deref for Call<'a> {
    type Target = Bindings<'a>;

    fn deref(&self) -> &Bindings<'a> {
        &self.bindings
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.bindings
    }
}
