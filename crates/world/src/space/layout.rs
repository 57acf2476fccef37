//! `space` declarations: compiled when a world loads, and worked out when it starts.

use std::sync::Arc;

use mopsus_logic::reading::{Declaration, Files, Form};
use mopsus_logic::{Inquiries, Inquiry, Pred, Term};
use mopsus_syntax::Diagnostic;

use super::area::{Area, Metric};
use super::terrain::Terrain;
use super::{Ground, Relation, Spaces};
use crate::reach::Reach;
use crate::stage::Stage;

/// Coordinates and tiles are counted in 32 bits.
const LARGEST_GRID: f64 = 1e9;
const KINDS: [&str; 5] = ["grid", "plane", "map", "roads", "on"];

#[derive(Debug)]
pub(crate) struct Layout {
    declaration: Declaration,
    pred: Pred,
    /// The arguments that are named variables.
    columns: Vec<usize>,
    /// Its answer is the head, with the values of its annotations.
    settings: Inquiry,
}

type Laid<T> = Result<T, Box<Diagnostic>>;

impl Layout {
    pub const FORM: Form = Form {
        keyword: "space",
        annots: &[
            "grid(Width, Height)",
            "plane(Width, Height)",
            "map(FileOrRows)",
            "roads",
            "on(Relation)",
            "torus",
            "metric(Name)",
            "blocked(Marks)",
            "one_way",
            "solid",
        ],
        has_body: false,
        may_be_wild: false,
    };

    pub fn compile(declaration: &Declaration, reach: &Reach, inquiries: &mut Inquiries) -> Laid<Layout> {
        let head = declaration.head();
        let kinds: Vec<&str> = KINDS.into_iter().filter(|kind| declaration.annot(kind).is_some()).collect();
        let [kind] = kinds[..] else {
            return Err(declaration.error(
                "a space is of one kind",
                "give it one of `grid(W, H)`, `plane(W, H)`, `map(File)`, `roads` and `on(Relation)`",
            ));
        };
        let options: &[&str] = match kind {
            "grid" | "plane" => &["torus", "metric", "solid"],
            "map" => &["torus", "metric", "solid", "blocked"],
            "roads" => &["one_way"],
            _ => &["solid"],
        };
        if let Some(stray) = head
            .annots()
            .iter()
            .filter_map(Term::functor)
            .find(|name| *name != kind && !options.contains(name))
        {
            return Err(declaration.error(
                format!("`{stray}` does not go with `{kind}`"),
                format!("`{kind}` takes `{}`", options.join("`, `")),
            ));
        }
        if let Some(rule) = reach.rule_like(head) {
            return Err(declaration
                .error("a space holds only facts", "give the rule another name")
                .at(rule, "this is a rule")
                .into());
        }
        if head.args().len() > 32 || !head.args().iter().all(Term::is_variable) {
            return Err(declaration.error(
                "a space's arguments are variables, and at most 32",
                "name those that are positions, and write `_` for the rest",
            ));
        }
        let is_named = |arg: &Term| {
            arg.as_variable().and_then(|variable| variable.name()).is_some_and(|name| !name.starts_with('_'))
        };
        Ok(Layout {
            declaration: declaration.clone(),
            pred: inquiries.predicates.intern(head),
            columns: (0..head.args().len()).filter(|&column| is_named(&head.args()[column])).collect(),
            settings: inquiries.condition(&[], declaration.parts().conjuncts(), head, declaration.span()),
        })
    }

    fn relation(&self, settings: &Term, earlier: &[Relation], files: &dyn Files) -> Laid<Relation> {
        let setting = |name: &str| settings.annots().iter().find(|annot| annot.functor() == Some(name));
        let (ground, is_roads) = match (setting("on"), setting("roads")) {
            (Some(on), _) => {
                let base = earlier.iter().find(|relation| relation.name == on.args()[0]);
                let unknown = || {
                    self.declaration.error(
                        format!("there is no space `{}` before this one", on.args()[0]),
                        "declare that first",
                    )
                };
                (base.ok_or_else(unknown)?.ground.clone(), false)
            }
            (_, Some(_)) => (
                Arc::new(Ground::Roads { relation: earlier.len(), is_one_way: setting("one_way").is_some() }),
                true,
            ),
            _ => (Arc::new(Ground::Area(self.area(&setting, files)?)), false),
        };
        let (counts, example) = match *ground {
            Ground::Area(_) => (2..=2, "its two coordinates, as in `at(_, X, Y)`"),
            _ if is_roads => {
                (2..=3, "a road's two ends and perhaps its length, as in `road(From, To, Length)`")
            }
            _ => (1..=1, "its place, as in `at(_, Place)`"),
        };
        if !counts.contains(&self.columns.len()) {
            return Err(self.declaration.error(
                "the head must show which arguments are positions",
                format!("name {example}, and write `_` for the rest"),
            ));
        }
        let (name, arity) = (settings.name().clone(), settings.args().len());
        Ok(Relation {
            name,
            pred: self.pred,
            arity,
            columns: self.columns.clone(),
            is_solid: setting("solid").is_some(),
            ground,
        })
    }

    fn area<'a>(&self, setting: &impl Fn(&str) -> Option<&'a Term>, files: &dyn Files) -> Laid<Area> {
        let wrong =
            |annot: &Term, hint: &str| self.declaration.error(format!("a space cannot have `{annot}`"), hint);
        let mut terrain = setting("map").map(|map| self.terrain(&map.args()[0], files)).transpose()?;
        if let (Some(terrain), Some(blocked)) = (&mut terrain, setting("blocked")) {
            terrain.blocked = blocked.args()[0]
                .as_string()
                .ok_or_else(|| wrong(blocked, "list the marks in a string, as in `blocked(\"#~\")`"))?
                .chars()
                .collect();
        }
        let is_grid = setting("plane").is_none();
        let size = match (&terrain, setting("grid").or(setting("plane"))) {
            (None, Some(sized)) => {
                let fits = |length: &f64| {
                    if is_grid {
                        (1.0..=LARGEST_GRID).contains(length) && length.fract() == 0.0
                    } else {
                        (1e-100..1e100).contains(length)
                    }
                };
                let hint = if is_grid {
                    "its width and height are whole numbers from 1 to a billion"
                } else {
                    "its width and height are positive numbers"
                };
                let length = |axis: usize| {
                    sized.args()[axis].as_number().filter(fits).ok_or_else(|| wrong(sized, hint))
                };
                [length(0)?, length(1)?]
            }
            _ => terrain.as_ref().map_or([1.0; 2], |terrain| [terrain.width as f64, terrain.height() as f64]),
        };
        let metric = match setting("metric").map(|metric| (metric, metric.args()[0].as_atom())) {
            None if is_grid && !terrain.as_ref().is_some_and(|terrain| terrain.is_benchmark) => {
                Metric::Chebyshev
            }
            None | Some((_, Some("euclidean"))) => Metric::Euclidean,
            Some((_, Some("chebyshev"))) => Metric::Chebyshev,
            Some((_, Some("manhattan"))) => Metric::Manhattan,
            Some((metric, _)) => {
                return Err(wrong(metric, "the metrics are `chebyshev`, `manhattan` and `euclidean`"));
            }
        };
        Ok(Area { size, is_grid, wraps: setting("torus").is_some(), metric, terrain })
    }

    fn terrain(&self, map: &Term, files: &dyn Files) -> Laid<Terrain> {
        let span = self.declaration.span();
        let rows: Option<Vec<&str>> =
            map.is_list().then(|| map.items().map(Term::as_string).collect()).flatten();
        match (map.as_string(), rows) {
            (Some(file), _) => files.source(file, span.source()).and_then(Terrain::read),
            (_, Some(rows)) => Terrain::of_picture(&rows, |_, error| error),
            _ => Err(Diagnostic::error(format!("`{map}` is not a map"))
                .hint("give a file's name or a list of rows, as strings")
                .into()),
        }
        .map_err(|error| error.at(span, "").into())
    }
}

impl Spaces {
    /// Of the declarations for one relation, the first whose condition holds counts.
    pub fn lay_out(layouts: &[Layout], stage: &mut Stage, files: &dyn Files) -> Laid<Spaces> {
        let mut relations: Vec<Relation> = Vec::new();
        for layout in layouts {
            match relations.iter().find(|known| known.name == *layout.declaration.head().name()) {
                Some(known) if known.pred == layout.pred => {}
                Some(known) => {
                    return Err(layout
                        .declaration
                        .error(format!("there is another space named `{}`", known.name), "rename one"));
                }
                None => {
                    let relation = stage
                        .first(&layout.settings, &[])
                        .map(|settings| layout.relation(&settings, &relations, files));
                    relations.extend(relation.transpose()?);
                }
            }
        }
        match layouts.iter().find(|layout| relations.iter().all(|relation| relation.pred != layout.pred)) {
            Some(unused) if !stage.is_halted => Err(unused.declaration.error(
                "this space's condition does not hold",
                "it is read before the initial goals run, so it can use parameters, facts and rules",
            )),
            _ => Ok(Spaces { relations }),
        }
    }
}
