//! The simulated clock and calendar, in UTC.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::{Builtin, Family, Fault, Outcome, Pure, Reliance, Usage};
use crate::{Call, Term};

/// The actions and functions that read the clock.
pub const CLOCKS: [&str; 4] = [".time", ".date", ".nano_time", "system.time"];

pub(super) static TIME: Family<Pure> = Family {
    title: "Time",
    builtins: &[
        Builtin {
            usage: Usage::of(".date(Year, Month, Day)").relying_on(Reliance::More),
            doc: "The simulated date.",
            example: (r#".wait(48 * 3600000); .date(Y, M, D); .print(Y, "-", M, "-", D)"#, "2025-1-3"),
            run: |call, args| {
                read_calendar(call, args, |now| [now.year(), now.month().into(), now.day().into(), 0])
            },
        },
        Builtin {
            usage: Usage::of(".time(Hour, Minute, Second, Millisecond?)").relying_on(Reliance::More),
            doc: "The simulated time of day.",
            example: (r#".wait(90000); .time(H, M, S); .print(H, ":", M, ":", S)"#, "0:1:30"),
            run: |call, args| {
                read_calendar(call, args, |now| {
                    [now.hour().into(), now.minute().into(), now.second().into(), now.millisecond()]
                })
            },
        },
        Builtin {
            usage: Usage::of(".nano_time(Nanoseconds)").relying_on(Reliance::More),
            doc: "Simulated nanoseconds since the run began. A reasoning cycle takes 1,000.",
            example: (".nano_time(A); .nano_time(B); .print(B - A)", "1000"),
            run: |call, args| {
                call.reads_fleeting();
                call.give(&args[0], Term::number(call.memory.now as f64 * 1000.0))
            },
        },
    ],
};

fn read_calendar(call: &mut Call, args: &[Term], fields: fn(DateTime) -> [i16; 4]) -> Outcome {
    let now = Timestamp::from_millisecond(call.calendar_time())
        .map_err(|_| Fault::failed("the calendar has run out"))?;
    let fields = fields(Offset::UTC.to_datetime(now));
    Ok(args.iter().zip(fields).all(|(arg, field)| call.unify(arg.clone(), Term::number(field.into()))))
}
