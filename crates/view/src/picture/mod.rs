//! A world as shapes: those that it declares with `draw`, over those of the spaces that it does not draw.

mod colours;
mod roads;
mod svg;

use std::cell::RefCell;

use indexmap::IndexSet;
use mopsus_logic::{Machine, Term, atom};
use mopsus_sim::Simulation;
use mopsus_world::{Site, Survey, World};
use roads::Layout;
use serde::Serialize;

const MOST_SHAPES: usize = 200_000;

pub(crate) type Point = [f64; 2];

/// `web/src/api.d.ts` says what each field means.
#[derive(Debug, Default, Serialize)]
pub struct Picture {
    bounds: [f64; 4],
    is_grid: bool,
    #[serde(serialize_with = "colours::serialize")]
    colours: IndexSet<Term>,
    shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
struct Shape {
    kind: &'static str,
    at: Point,
    size: f64,
    colour: usize,
    label: Option<String>,
    /// The end of a line, or a heading.
    towards: Option<Point>,
}

impl Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Shape { kind, at: [x, y], size, colour, label, towards } = self;
        match (label, towards) {
            (None, None) => (kind, x, y, size, colour).serialize(out),
            (_, None) => (kind, x, y, size, colour, label).serialize(out),
            _ => (kind, x, y, size, colour, label, towards).serialize(out),
        }
    }
}

/// It remembers where it last put the places of a road graph.
#[derive(Debug, Default)]
pub(crate) struct Painter {
    layout: RefCell<Layout>,
}

fn text_of(term: &Term) -> String {
    term.as_string().map_or_else(|| crate::mind::short(term), str::to_owned)
}

fn distance([x, y]: Point, [other_x, other_y]: Point) -> f64 {
    (x - other_x).hypot(y - other_y)
}

impl Picture {
    /// There is none if the run has no world, or nothing in it to draw.
    pub fn of(simulation: &Simulation) -> Option<Picture> {
        Painter::default().picture(simulation)
    }

    fn add(&mut self, kind: &'static str, at: Point, size: f64, colour: &Term) -> &mut Shape {
        let colour =
            self.colours.get_index_of(colour).unwrap_or_else(|| self.colours.insert_full(colour.clone()).0);
        self.shapes.push(Shape { kind, at, size, colour, label: None, towards: None });
        self.shapes.last_mut().expect("it was just added")
    }

    /// A shape whose place is not numbers is left out.
    fn add_declared(&mut self, shape: &Term) -> Option<()> {
        let kind = ["square", "circle", "triangle", "text", "line"]
            .into_iter()
            .find(|kind| shape.functor() == Some(kind))?;
        let number = |term: &Term| term.as_number().filter(|number| number.is_finite());
        let point = |args: &[Term]| Some([number(args.first()?)?, number(args.get(1)?)?]);
        let given = |name: &Term| shape.annots().iter().find(|annot| annot.name() == name).map(Term::args);
        let towards = if kind == "line" {
            Some(point(&shape.args()[2..])?)
        } else {
            given(atom!("heading")).and_then(point)
        };
        let size = given(atom!("size")).and_then(|size| number(&size[0])).map_or(1.0, f64::abs);
        let default = if matches!(kind, "text" | "line") { atom!("ink") } else { atom!("grey") };
        let added = self.add(
            kind,
            point(shape.args())?,
            size,
            given(atom!("colour")).map_or(default, |colour| &colour[0]),
        );
        let label =
            if kind == "text" { shape.args().get(2) } else { given(atom!("label")).map(|label| &label[0]) };
        (added.label, added.towards) = (label.map(text_of), towards);
        Some(())
    }

    /// `number` counts the relations, so that each has its own colour.
    fn add_survey(
        &mut self,
        survey: &Survey,
        number: usize,
        layout: &Layout,
        crowds: &mut rustc_hash::FxHashMap<Term, usize>,
    ) {
        let (colour, is_labelled) = (Term::count(number), survey.facts.len() <= 60);
        // A point on a plane has no size of its own.
        let size =
            survey.size.filter(|_| !survey.is_grid).map_or(0.8, |[width, height]| width.min(height) / 30.0);
        for (fact, site) in &survey.facts {
            let name = fact
                .args()
                .iter()
                .find(|arg| arg.as_atom().is_some() && !matches!(site, Site::Place(place) if place == arg));
            let label = is_labelled.then(|| text_of(name.unwrap_or(fact.name())));
            match *site {
                Site::Point(at) if survey.is_solid => {
                    self.add("square", at, 1.0, atom!("grey"));
                }
                Site::Point(at) => {
                    self.add("circle", at, size, &colour).label = label.filter(|_| name.is_some())
                }
                Site::Place(place) => {
                    let crowd = crowds.entry(place.clone()).or_default();
                    let at = layout.beside(place, std::mem::replace(crowd, *crowd + 1));
                    at.into_iter()
                        .for_each(|at| self.add("circle", at, 0.6, &colour).label.clone_from(&label));
                }
                Site::Road { .. } => {}
            }
        }
    }

    /// Takes in the area, if there is one, and every shape outside it.
    fn fit(&mut self, area: Option<Point>) {
        let margin = if self.is_grid { 0.5 } else { 0.0 };
        let corners =
            area.into_iter().flat_map(|[width, height]| [[-margin; 2], [width - margin, height - margin]]);
        let is_inside = |[x, y]: Point| {
            area.is_some_and(|[width, height]| {
                (-margin..=width - margin).contains(&x) && (-margin..=height - margin).contains(&y)
            })
        };
        let extents = self.shapes.iter().flat_map(|shape| {
            let ends = [Some(shape.at), shape.towards.filter(|_| shape.kind == "line")].into_iter().flatten();
            let reach = if shape.kind == "line" { 0.0 } else { shape.size / 2.0 };
            ends.filter(|&at| !is_inside(at))
                .flat_map(move |[x, y]| [[x - reach, y - reach], [x + reach, y + reach]])
        });
        let widen = |[left, top, right, bottom]: [f64; 4], [x, y]: Point| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let [left, top, right, bottom] =
            corners.chain(extents).fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], widen);
        self.bounds = [left, top, (right - left).max(1e-9), (bottom - top).max(1e-9)];
    }

    /// Where the topmost shape that moves goes from and to.
    pub(crate) fn movement_to(&self, after: &Picture) -> Option<[Point; 2]> {
        let key = |shape: &Shape| (shape.kind, shape.at.map(f64::to_bits));
        let [old, new] =
            [self, after].map(|picture| rustc_hash::FxHashSet::from_iter(picture.shapes.iter().map(key)));
        let arrival = after.shapes.iter().rfind(|shape| !old.contains(&key(shape)))?;
        let departure =
            self.shapes.iter().rfind(|shape| shape.kind == arrival.kind && !new.contains(&key(shape)))?;
        Some([departure.at, arrival.at])
    }
}

impl Painter {
    pub fn picture(&self, simulation: &Simulation) -> Option<Picture> {
        self.paint(simulation.world()?, simulation.worker().machine())
    }

    pub fn paint(&self, world: &World, machine: &mut Machine) -> Option<Picture> {
        let (surveys, mut layout) = (Vec::from_iter(world.surveys()), self.layout.borrow_mut());
        let mut picture =
            Picture { is_grid: surveys.iter().any(|survey| survey.is_grid), ..Picture::default() };
        let undrawn = || surveys.iter().filter(|survey| !survey.is_drawn);
        layout.renew(undrawn().flat_map(|survey| &survey.facts).map(|(_, site)| *site));
        layout.draw(&mut picture);
        for &at in surveys.iter().flat_map(|survey| &survey.walls) {
            picture.add("square", at, 1.0, atom!("grey"));
        }
        let mut crowds = Default::default();
        undrawn()
            .enumerate()
            .for_each(|(number, survey)| picture.add_survey(survey, number, &layout, &mut crowds));
        // What has a name goes on top.
        picture.shapes.sort_by_key(|shape| shape.label.is_some());
        for shape in world.drawing(machine) {
            picture.add_declared(&shape);
        }
        picture.shapes.drain(..picture.shapes.len().saturating_sub(MOST_SHAPES));
        let area = surveys
            .iter()
            .filter_map(|survey| survey.size)
            .reduce(|one, other| [one[0].max(other[0]), one[1].max(other[1])]);
        picture.fit(area);
        Some(picture).filter(|picture| area.is_some() || !picture.shapes.is_empty())
    }

    /// Each name that labels a shape, or that a space's fact holds, with where that is.
    fn names<'a>(&self, simulation: &'a Simulation, picture: &'a Picture) -> Vec<(&'a str, Point)> {
        let labelled =
            picture.shapes.iter().rev().filter_map(|shape| Some((shape.label.as_deref()?, shape.at)));
        let (mut found, layout) = (Vec::new(), self.layout.borrow());
        for (fact, site) in
            simulation.world().into_iter().flat_map(World::surveys).flat_map(|survey| survey.facts)
        {
            let at = match site {
                Site::Point(at) => Some(at),
                Site::Place(place) => layout.of(place),
                Site::Road { .. } => None,
            };
            found.extend(fact.args().iter().filter_map(|arg| Some((arg.as_atom()?, at?))));
        }
        found.extend(labelled);
        found
    }

    pub fn marker(&self, simulation: &Simulation, picture: &Picture, agent: &str) -> Option<Point> {
        self.names(simulation, picture).into_iter().find(|(name, _)| *name == agent).map(|(_, at)| at)
    }

    /// The nearest, if it is near. In a run of one agent, any click is for that.
    pub fn agent_at(&self, simulation: &Simulation, point: Point) -> Option<String> {
        let picture = self.picture(simulation)?;
        let under = picture
            .shapes
            .iter()
            .filter(|shape| distance(shape.at, point) <= shape.size)
            .map(|shape| shape.size);
        let reach = under.fold(picture.bounds[2].min(picture.bounds[3]) / 30.0, f64::max);
        let near = self
            .names(simulation, &picture)
            .into_iter()
            .filter(|&(name, at)| distance(at, point) <= reach && simulation.id_of(name).is_ok());
        let nearest =
            near.min_by(|(_, one), (_, other)| distance(*one, point).total_cmp(&distance(*other, point)));
        nearest
            .map(|(name, _)| name.into())
            .or_else(|| <[String; 1]>::try_from(simulation.agents()).ok().map(|[only]| only))
    }
}
