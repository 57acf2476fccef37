//! Functions, which stand in expressions and give numbers.

use super::{Argument, Builtin, Fault, Pure, Usage};
use crate::Term;

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Constant(f64),
    OfNumber(fn(f64) -> f64),
    /// Of two numbers, or of a list.
    Extremum(fn(f64, f64) -> f64),
    /// Of the numbers in a list. `None` if they have no such value.
    OfList(fn(Vec<f64>) -> Option<f64>),
    /// The last argument of the internal action of the same name.
    OfAction,
    /// Like an internal action with one more argument, for the result.
    Stateful(Pure),
}
use Function::{Constant, Extremum, OfAction, OfList, OfNumber, Stateful};

impl Function {
    pub(crate) fn reads_state(self) -> bool {
        matches!(self, OfAction | Stateful(_))
    }

    /// The value for ground arguments, unless it takes more than those.
    pub(crate) fn apply(self, args: &[Term]) -> Result<Option<f64>, Box<Fault>> {
        let numbers = |list: &Term| {
            Ok::<_, Box<Fault>>(list.need_list()?.items().filter_map(Term::as_number).collect::<Vec<_>>())
        };
        let value = match (self, args) {
            (Constant(value), _) => Some(value),
            (OfNumber(run), [arg]) => Some(run(arg.need_number()?)),
            (Extremum(pick), [left, right]) => Some(pick(left.need_number()?, right.need_number()?)),
            (Extremum(pick), [list]) => numbers(list)?.into_iter().reduce(pick),
            (OfList(run), [list]) => run(numbers(list)?),
            _ => return Ok(None),
        };
        value.map(Some).ok_or_else(|| Fault::wrong("the list has no numbers"))
    }
}

pub(crate) fn function_named(name: &str, arity: usize) -> Option<u8> {
    (0..)
        .zip(FUNCTIONS)
        .find(|(_, function)| function.usage.name == name && function.usage.accepts(arity))
        .map(|(place, _)| place)
}

const fn function(
    usage: &'static str,
    doc: &'static str,
    example: (&'static str, &'static str),
    run: Function,
) -> Builtin<Function> {
    Builtin { usage: Usage::of(usage), doc, example, run }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

pub static FUNCTIONS: &[Builtin<Function>] = &[
    function("math.abs(X)", "The size of a number.", (".print(math.abs(-2.5))", "2.5"), OfNumber(f64::abs)),
    function("math.floor(X)", "Rounds down.", (".print(math.floor(-2.5))", "-3"), OfNumber(f64::floor)),
    function("math.ceil(X)", "Rounds up.", (".print(math.ceil(2.1))", "3"), OfNumber(f64::ceil)),
    function(
        "math.round(X)",
        "Rounds to the nearest whole number, and halves upward.",
        (".print(math.round(-2.5))", "-2"),
        OfNumber(|number| number.floor() + f64::from(number - number.floor() >= 0.5)),
    ),
    function("math.sqrt(X)", "The square root.", (".print(math.sqrt(6.25))", "2.5"), OfNumber(f64::sqrt)),
    function("math.log(X)", "The natural logarithm.", (".print(math.log(1))", "0"), OfNumber(f64::ln)),
    function(
        "math.sin(X)",
        "The sine, of radians.",
        (".print(math.sin(math.pi / 2))", "1"),
        OfNumber(f64::sin),
    ),
    function(
        "math.cos(X)",
        "The cosine, of radians.",
        (".print(math.cos(math.pi))", "-1"),
        OfNumber(f64::cos),
    ),
    function("math.tan(X)", "The tangent, of radians.", (".print(math.tan(0))", "0"), OfNumber(f64::tan)),
    function(
        "math.asin(X)",
        "The inverse sine.",
        (".print(math.asin(1) / math.pi)", "0.5"),
        OfNumber(f64::asin),
    ),
    function(
        "math.acos(X)",
        "The inverse cosine.",
        (".print(math.acos(-1) / math.pi)", "1"),
        OfNumber(f64::acos),
    ),
    function(
        "math.atan(X)",
        "The inverse tangent.",
        (".print(math.atan(1) / math.pi)", "0.25"),
        OfNumber(f64::atan),
    ),
    function("math.pi", "π.", (".print(math.pi)", "3.141592653589793"), Constant(std::f64::consts::PI)),
    function(
        "math.e",
        "Euler's number.",
        (".print(math.e)", "2.718281828459045"),
        Constant(std::f64::consts::E),
    ),
    function(
        "math.min(X, Y?)",
        "The lesser of two numbers, or the least in a list.",
        (".print(math.min(4, 3))", "3"),
        Extremum(f64::min),
    ),
    function(
        "math.max(X, Y?)",
        "The greater of two numbers, or the greatest in a list.",
        (".print(math.max([-4, -3]))", "-3"),
        Extremum(f64::max),
    ),
    function(
        "math.sum(List)",
        "The sum of the numbers in a list. Like the next four, it skips other items.",
        (".print(math.sum([1, tea, 2]))", "3"),
        OfList(|numbers| Some(numbers.iter().sum())),
    ),
    function(
        "math.average(List)",
        "Their mean, or NaN if there are none.",
        (".print(math.average([1, 2]))", "1.5"),
        OfList(|numbers| Some(mean(&numbers))),
    ),
    function(
        "math.mean(List)",
        "Their mean.",
        (".print(math.mean([1, 2, 6]))", "3"),
        OfList(|numbers| (!numbers.is_empty()).then(|| mean(&numbers))),
    ),
    function(
        "math.median(List)",
        "Their median.",
        (".print(math.median([9, 1, 4, 2]))", "3"),
        OfList(|mut numbers| {
            numbers.sort_by(f64::total_cmp);
            Some(mean(&numbers[numbers.len().checked_sub(1)? / 2..=numbers.len() / 2]))
        }),
    ),
    function(
        "math.std_dev(List)",
        "Their standard deviation, as a sample.",
        (".print(math.std_dev([1, 4, 7]))", "3"),
        OfList(|numbers| {
            let centre = mean(&numbers);
            let squares: f64 = numbers.iter().map(|number| (number - centre) * (number - centre)).sum();
            Some((squares / (numbers.len() as f64 - 1.0)).sqrt())
        }),
    ),
    function(
        "math.random(Bound?)",
        "A random number from 0 up to `Bound`, or up to 1.",
        (".set_random_seed(7); .print(math.floor(math.random(10)))", "7"),
        Stateful(|call, args| {
            let bound = args[..args.len() - 1].first().and_then(Term::as_number).unwrap_or(1.0);
            let drawn = call.random().fraction() * bound;
            call.give(&args[args.len() - 1], Term::number(drawn))
        }),
    ),
    function(
        "system.time",
        "The simulated time, in milliseconds since 1970.",
        ("T = system.time; .wait(250); .print(system.time - T)", "250"),
        Stateful(|call, args| {
            let now = call.calendar_time();
            call.give(&args[0], Term::number(now as f64))
        }),
    ),
    function(
        ".length(Items)",
        "The size of a list, string, set, map or queue.",
        (r#".print(.length("tea") + 1)"#, "4"),
        OfAction,
    ),
    function(
        ".count(Condition)",
        "The number of solutions.",
        ("+cup(1); +cup(2); .print(.count(cup(_)) * 10)", "20"),
        OfAction,
    ),
];
