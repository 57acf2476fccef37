//! How a term is one machine word, and the heap nodes that such words point to.
//!
//! The low 16 bits are a tag, laid out so that each question about it is one instruction.
//!
//! | Tag | The word is |
//! |---|---|
//! | 0 to 7 | the address of a node, above three flags |
//! | 8 | a variable: 32 bits of index, above 16 of name |
//! | 15 and up | an `f64`, rotated left by 16 bits, plus 15 |
//!
//! Nodes never change once built. Those made at run time count their owners; a program's constants
//! are immortal, so that threads which share them never write to them.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::hash::Hasher;
use std::mem::ManuallyDrop;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHasher;

use super::{Kind, Variable};
use crate::collection::Object;

const TAG_BITS: u32 = 16;
const TAG: u64 = (1 << TAG_BITS) - 1;
const VARIABLE: u64 = 8;
/// Undoing this offset turns any lower tag into a NaN.
const FIRST_NUMBER: u64 = 15;

const IMMORTAL: u64 = 4;
/// The node holds no variable or arithmetic, so bindings cannot change what it stands for.
const CLOSED: u64 = 2;
/// The node is not a literal outside the default namespace, which plain variables reject.
const DOMESTIC: u64 = 1;
const NOT_NODE: u64 = TAG & !(IMMORTAL | CLOSED | DOMESTIC);

/// A number, variable, atom, string or compound. Cloning never copies.
#[repr(transparent)]
pub struct Term(NonZeroU64);

const _: () = assert!(size_of::<Option<Term>>() == 8 && size_of::<Header>() == 16);

/// The start of a node. `len` terms follow it, or one [`Object`], or the length of a text and its bytes.
#[repr(C, align(8))]
struct Header {
    owners: AtomicU32,
    hash: u32,
    len: u32,
    depth: u16,
    kind: Kind,
}

static NIL: Header = Header { owners: AtomicU32::new(1), hash: 1, len: 0, depth: 0, kind: Kind::Nil };

#[inline(always)]
pub(crate) fn mix(hash: u32, more: u32) -> u32 {
    (hash.rotate_left(15) ^ more).wrapping_mul(0x9E37_79B1)
}

#[inline(always)]
fn layout(payload: usize) -> Layout {
    Layout::from_size_align(size_of::<Header>() + payload, 8).expect("a node's length fits in 32 bits")
}

thread_local! {
    static BALANCE: Cell<isize> = const { Cell::new(0) };
}

/// The bytes of terms that this thread has made, less those that it has freed. Only differences mean anything.
#[inline]
pub fn term_balance() -> isize {
    BALANCE.get()
}

/// # Safety
///
/// `node` has no owner left, owns nothing, and was made with this `payload`.
#[inline(always)]
unsafe fn deallocate(node: *mut Header, payload: usize) {
    let layout = layout(payload);
    BALANCE.set(BALANCE.get().wrapping_sub_unsigned(layout.size()));
    // SAFETY: the caller vouches for the node and its size.
    unsafe { alloc::dealloc(node.cast(), layout) }
}

#[inline(always)]
fn allocate(payload: usize) -> *mut Header {
    let layout = layout(payload);
    BALANCE.set(BALANCE.get().wrapping_add_unsigned(layout.size()));
    // SAFETY: the layout includes the header, so its size is not zero.
    let node = unsafe { alloc::alloc(layout) };
    if node.is_null() || node as u64 >> (64 - TAG_BITS) != 0 {
        alloc::handle_alloc_error(layout);
    }
    node.cast()
}

impl Term {
    #[inline(always)]
    fn from_bits(bits: u64) -> Term {
        debug_assert!(bits != 0);
        // SAFETY: every caller sets a tag bit or passes an address, and neither is zero.
        Term(unsafe { NonZeroU64::new_unchecked(bits) })
    }

    #[inline(always)]
    fn from_node(node: *const Header, flags: u64) -> Term {
        Term::from_bits((node as u64) << TAG_BITS | flags)
    }

    #[inline(always)]
    pub(crate) fn bits(&self) -> u64 {
        self.0.get()
    }

    /// Zero has one sign and NaN one pattern, so that equal numbers are equal words.
    #[inline(always)]
    pub fn number(value: f64) -> Term {
        let value = if value.is_nan() { f64::NAN } else { value + 0.0 };
        Term::from_bits(value.to_bits().rotate_left(TAG_BITS) + FIRST_NUMBER)
    }

    #[inline(always)]
    pub fn variable(variable: Variable) -> Term {
        Term::from_bits(u64::from(variable.index) << 32 | u64::from(variable.name) << TAG_BITS | VARIABLE)
    }

    /// The empty list, which also ends a plan's body.
    #[inline(always)]
    pub fn nil() -> Term {
        Term::from_node(&raw const NIL, IMMORTAL | CLOSED | DOMESTIC)
    }

    pub(super) fn from_text(kind: Kind, text: &str) -> Term {
        assert!(matches!(kind, Kind::Atom | Kind::String));
        let mut hasher = FxHasher::with_seed(usize::from(kind == Kind::Atom));
        hasher.write(text.as_bytes());
        let header =
            Header { owners: AtomicU32::new(1), hash: hasher.finish() as u32, len: 0, depth: 0, kind };
        let node = allocate(size_of::<usize>() + text.len());
        // SAFETY: the node is fresh, and has room for the header, the length and the text.
        unsafe {
            node.write(header);
            node.add(1).cast::<usize>().write(text.len());
            node.add(1)
                .cast::<usize>()
                .add(1)
                .cast::<u8>()
                .copy_from_nonoverlapping(text.as_ptr(), text.len());
        }
        // The name of a local namespace must not escape from its file through a variable.
        let is_local = kind == Kind::Atom && text.starts_with('#');
        Term::from_node(node, if is_local { CLOSED } else { CLOSED | DOMESTIC })
    }

    pub(crate) fn object(object: Object) -> Term {
        const _: () = assert!(align_of::<Object>() <= 8);
        let node = allocate(size_of::<Object>());
        // SAFETY: the node is fresh, and has aligned room for the header and the object.
        unsafe {
            node.write(Header { owners: AtomicU32::new(1), hash: 2, len: 0, depth: 0, kind: Kind::Object });
            node.add(1).cast::<Object>().write(object);
        }
        Term::from_node(node, CLOSED | DOMESTIC)
    }

    #[inline(always)]
    pub fn is_number(&self) -> bool {
        self.bits() as u16 >= FIRST_NUMBER as u16
    }

    #[inline(always)]
    pub fn is_variable(&self) -> bool {
        self.bits() as u16 == VARIABLE as u16
    }

    #[inline(always)]
    pub(crate) fn is_node(&self) -> bool {
        self.bits() & NOT_NODE == 0
    }

    #[inline(always)]
    fn is_node_without(&self, flag: u64) -> bool {
        self.bits() & (NOT_NODE | flag) == 0
    }

    #[inline(always)]
    pub fn is_counted(&self) -> bool {
        self.is_node_without(IMMORTAL)
    }

    #[inline(always)]
    pub(crate) fn is_open_node(&self) -> bool {
        self.is_node_without(CLOSED)
    }

    /// It holds a variable, or arithmetic that is still to be done.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.bits() & (NOT_NODE & !VARIABLE | CLOSED) == 0
    }

    /// It is a literal outside the default namespace.
    #[inline(always)]
    pub fn is_foreign(&self) -> bool {
        self.is_node_without(DOMESTIC)
    }

    #[inline(always)]
    pub fn as_number(&self) -> Option<f64> {
        if self.is_number() { Some(Word::number_or_nan(Some(Word::of(self)))) } else { None }
    }

    #[inline(always)]
    pub fn as_variable(&self) -> Option<Variable> {
        let variable = Variable { index: (self.bits() >> 32) as u32, name: (self.bits() >> TAG_BITS) as u16 };
        if self.is_variable() { Some(variable) } else { None }
    }

    #[inline(always)]
    fn address(&self) -> *mut Header {
        (self.bits() >> TAG_BITS) as *mut Header
    }

    #[inline(always)]
    fn header(&self) -> Option<&Header> {
        if self.is_node() {
            // SAFETY: the address is that of a node, which this term keeps alive. Saying that it is not
            // null spares every caller a test.
            Some(unsafe { std::ptr::NonNull::new_unchecked(self.address()).as_ref() })
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        match self.header() {
            Some(header) => header.kind,
            None if self.is_number() => Kind::Number,
            None => Kind::Variable,
        }
    }

    /// What a compound is made of; see [`Kind`]. Other terms have no parts.
    #[inline(always)]
    pub fn parts(&self) -> &[Term] {
        match self.header() {
            // SAFETY: `len` initialised terms follow every header.
            Some(header) => unsafe {
                std::slice::from_raw_parts(self.address().add(1).cast(), header.len as usize)
            },
            _ => &[],
        }
    }

    /// The text of an atom or a string.
    #[inline]
    pub fn text(&self) -> Option<&str> {
        self.header().filter(|header| matches!(header.kind, Kind::Atom | Kind::String))?;
        // SAFETY: `from_text` put a length, and that many bytes of a `str`, after the header.
        Some(unsafe {
            let length = self.address().add(1).cast::<usize>();
            str::from_utf8_unchecked(std::slice::from_raw_parts(length.add(1).cast(), *length))
        })
    }

    pub(crate) fn as_object(&self) -> Option<&Object> {
        // SAFETY: `Term::object` is the only maker of this kind, and put an object after the header.
        matches!(self.kind(), Kind::Object).then(|| unsafe { &*self.address().add(1).cast() })
    }

    /// Equal terms have equal hashes, and so have terms that differ only in annotations.
    #[inline(always)]
    pub fn hash_code(&self) -> u32 {
        match self.header() {
            Some(header) => header.hash,
            None if self.is_variable() => (self.bits() >> 32) as u32,
            None => {
                // Whole numbers differ only in their upper bits, so both halves of the product count.
                let product = u128::from(self.bits()) * 0x9E37_79B9_7F4A_7C15;
                (product >> 64) as u32 ^ (product >> 32) as u32
            }
        }
    }

    /// How deep compounds nest in it, up to `u16::MAX`. The length of a list is not depth.
    #[inline(always)]
    pub fn depth(&self) -> u16 {
        self.header().map_or(0, |header| header.depth)
    }

    /// No other term points to this node.
    pub(crate) fn is_unique(&self) -> bool {
        self.is_counted() && self.header().is_some_and(|header| header.owners.load(Ordering::Acquire) == 1)
    }

    /// Never frees this node, and stops counting the owners of the term returned.
    pub(super) fn leak(self) -> Term {
        let leaked = ManuallyDrop::new(self);
        Term::from_bits(if leaked.is_node() { leaked.bits() | IMMORTAL } else { leaked.bits() })
    }

    /// Gives up one ownership of a counted node, and tells whether it was the last.
    #[inline(always)]
    fn disown(&self) -> bool {
        // SAFETY: a counted term points to a live node.
        let owners = unsafe { &(*self.address()).owners };
        // A sole owner needs no locked instruction: nobody else can raise the count.
        owners.load(Ordering::Acquire) == 1 || owners.fetch_sub(1, Ordering::AcqRel) == 1
    }
}

impl Clone for Term {
    #[inline(always)]
    fn clone(&self) -> Term {
        if self.is_counted() {
            // SAFETY: a counted term points to a live node.
            let owners = unsafe { &(*self.address()).owners };
            if owners.fetch_add(1, Ordering::Relaxed) > u32::MAX / 2 {
                std::process::abort();
            }
        }
        Term(self.0)
    }
}

impl Drop for Term {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_counted() {
            // SAFETY: this term is counted, and is never used again.
            unsafe { release(Word(self.0)) }
        }
    }
}

/// Drops one owner of a node.
///
/// # Safety
/// `word` must be counted, and the caller must own it.
unsafe fn release(word: Word) {
    if !word.disown() {
        return;
    }
    let (node, parts) = (word.address(), word.parts());
    if parts.is_empty() || parts.iter().any(Term::is_counted) {
        // SAFETY: it has no owner left.
        return unsafe { free_all(node) };
    }
    // SAFETY: it has no owner left, owns nothing, and was made with this size.
    unsafe { deallocate(node, size_of_val(parts)) }
}

/// Frees a node and all that only it owns, with no recursion: dead nodes wait in a list that is threaded
/// through their own headers.
///
/// # Safety
/// `dead` must be a node with no owner left.
#[inline(never)]
unsafe fn free_all(mut dead: *mut Header) {
    let mut waiting: *mut Header = std::ptr::null_mut();
    loop {
        // SAFETY: `dead` has no owner left, so this loop alone touches it, and frees it once, with the
        // size that it was made with. The link overwrites only the count and hash of a dead node.
        unsafe {
            let parts = std::slice::from_raw_parts(dead.add(1).cast::<Term>(), (*dead).len as usize);
            for part in parts {
                if part.is_counted() && part.disown() {
                    part.address().cast::<*mut Header>().write(waiting);
                    waiting = part.address();
                }
            }
            let payload = match (*dead).kind {
                Kind::Atom | Kind::String => size_of::<usize>() + *dead.add(1).cast::<usize>(),
                Kind::Object => {
                    mopsus_syntax::with_stack(|| dead.add(1).cast::<Object>().drop_in_place());
                    size_of::<Object>()
                }
                _ => size_of_val(parts),
            };
            deallocate(dead, payload);
            if waiting.is_null() {
                return;
            }
            dead = waiting;
            waiting = dead.cast::<*mut Header>().read();
        }
    }
}

impl Term {
    /// A compound of `len` parts, made in order by `part`, taken as they are.
    #[inline(always)]
    pub(crate) fn build(kind: Kind, len: usize, mut part: impl FnMut(usize) -> Term) -> Term {
        assert!(kind.is_compound() && len > 0);
        let count = u32::try_from(len).expect("the memory limit keeps a node under 2^32 parts");
        let node = allocate(len * size_of::<Term>());
        let (mut hash, mut depth, mut open) = (0, 1, kind.is_evaluated());
        let (hashed, rest) = (kind.hashed_parts(), kind.rest_part());
        for position in 0..len {
            let part = part(position);
            if position < hashed {
                hash = if kind.is_transparent() { part.hash_code() } else { mix(hash, part.hash_code()) };
            }
            if let Some(inner) = part.header() {
                depth = depth.max(inner.depth.saturating_add(u16::from(position != rest)));
            }
            open |= part.is_open();
            // SAFETY: the node has room for `len` terms after its header.
            unsafe { node.add(1).cast::<Term>().add(position).write(part) };
        }
        // SAFETY: the node is fresh, and its first part was written above.
        let first = unsafe {
            node.write(Header { owners: AtomicU32::new(1), hash, len: count, depth, kind });
            &*node.add(1).cast::<Term>()
        };
        let foreign = match kind {
            Kind::Scoped => !first.is_open(),
            Kind::Structure | Kind::Annotated => first.is_foreign(),
            _ => false,
        };
        let open = open && !matches!(kind, Kind::Cyclic);
        Term::from_node(node, (u64::from(!open) * CLOSED) | (u64::from(!foreign) * DOMESTIC))
    }
}

/// A term that the machine borrows, and copies without counting.
///
/// Invariant: a word is read only while some [`Term`] owns its node. The machine's module says how
/// it sees to that; no word leaves this crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Word(NonZeroU64);

impl Word {
    /// No term: it marks a cell whose value is being copied, so that a term which contains itself ends there.
    pub const BEING_COPIED: Word = Word(NonZeroU64::new(VARIABLE + 1).unwrap());

    /// NaN for anything but a number, with no branch.
    #[inline(always)]
    pub fn number_or_nan(word: Option<Word>) -> f64 {
        f64::from_bits(
            word.map_or(0, |word| word.0.get())
                .rotate_right(TAG_BITS)
                .wrapping_sub(FIRST_NUMBER << (64 - TAG_BITS)),
        )
    }

    #[inline(always)]
    pub fn number(value: f64) -> Word {
        Word::of(&ManuallyDrop::new(Term::number(value)))
    }

    #[inline(always)]
    pub fn of_slots(slots: &[Option<Term>]) -> &[Option<Word>] {
        // SAFETY: both are transparent wrappers of one non-zero integer, so their options are laid out alike.
        unsafe { std::slice::from_raw_parts(slots.as_ptr().cast(), slots.len()) }
    }

    /// # Safety
    /// None of `cells` may be empty.
    #[inline(always)]
    pub unsafe fn of_full_cells(cells: &[Option<Word>]) -> &[Term] {
        debug_assert!(cells.iter().all(Option::is_some));
        // SAFETY: an option that is not empty is laid out as the word in it.
        Word::as_terms(unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) })
    }

    #[inline(always)]
    pub fn of(term: &Term) -> Word {
        Word(term.0)
    }

    #[inline(always)]
    pub fn variable(variable: Variable) -> Word {
        Word::of(&ManuallyDrop::new(Term::variable(variable)))
    }

    #[inline(always)]
    pub fn to_term(self) -> Term {
        Term::clone(&self)
    }

    /// The parts of a compound, for as long as the invariant holds.
    #[inline(always)]
    pub fn parts<'a>(self) -> &'a [Term] {
        let parts = Term::parts(&self);
        // SAFETY: the parts lie in the node, not in this word, and the invariant keeps the node alive.
        unsafe { std::slice::from_raw_parts(parts.as_ptr(), parts.len()) }
    }

    #[inline(always)]
    pub fn as_terms(words: &[Word]) -> &[Term] {
        // SAFETY: both are transparent wrappers of one integer, and a shared slice drops nothing.
        unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), words.len()) }
    }
}

impl std::ops::Deref for Word {
    type Target = Term;

    #[inline(always)]
    fn deref(&self) -> &Term {
        &Word::as_terms(std::slice::from_ref(self))[0]
    }
}
