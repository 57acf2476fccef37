//! One parameter of a sweep, with its values.

use std::str::FromStr;

use mopsus_logic::Term;

const MOST_VALUES: f64 = 1e6;

#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub values: Vec<Term>,
}

/// `NAME=A,B,C`, where any item may be a range `FROM..TO:STEP`.
impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Axis, String> {
        let (name, list) = text.split_once('=').ok_or("write NAME=A,B,C or NAME=FROM..TO:STEP")?;
        let mut values = Vec::new();
        for item in items(list).map(str::trim) {
            match item.split_once("..").and_then(|(from, rest)| Some((from.trim().parse().ok()?, rest))) {
                Some((from, rest)) => {
                    values.extend(range(from, rest).map_err(|why| format!("in `{item}`, {why}"))?)
                }
                None if item.is_empty() => return Err("a value is missing before or after a comma".into()),
                None => values
                    .push(item.parse::<Term>().map_err(|error| format!("in `{item}`, {}", error.title))?),
            }
        }
        Ok(Axis { name: name.trim().into(), values })
    }
}

/// A comma inside brackets or quotes does not split.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut is_escaped) = (0, None::<char>, false);
    list.split(move |letter: char| {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (Some(open), _) if open == letter && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = quote == Some('"') && letter == '\\' && !is_escaped;
        letter == ',' && depth == 0 && quote.is_none()
    })
}

/// It takes in its end, if a step lands there.
fn range(from: f64, rest: &str) -> Result<impl Iterator<Item = Term>, String> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let number = |text: &str| text.trim().parse::<f64>().map_err(|_| format!("`{text}` is not a number"));
    let (to, step) = (number(to)?, number(step)?);
    if step == 0.0 {
        return Err("the step cannot be 0".into());
    }
    if (to - from) * step < 0.0 {
        return Err(format!("steps of {step} lead away from {to}; write `{from}..{to}:{}`", -step));
    }
    let steps = ((to - from) / step + 1e-9).floor();
    if !(0.0..MOST_VALUES).contains(&steps) || !step.is_finite() {
        return Err(format!("steps of {step} do not lead from {from} to {to} in under a million"));
    }
    // In decimals, so that three steps of 0.1 are the 0.3 that `--set` would give.
    let decimals =
        [from, step].map(|number| number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len()));
    let digits = decimals[0].max(decimals[1]);
    let value = move |place: u32| {
        format!("{:.digits$}", from + f64::from(place) * step).parse().expect("it is a number")
    };
    Ok((0..=steps as u32).map(value).map(Term::number))
}
