//! Puts the places of a road graph on the page, with longer roads drawn longer.

use fjadra::{Link, ManyBody, Node, PositionX, PositionY, SimulationBuilder};
use indexmap::{IndexMap, IndexSet};
use mopsus_logic::{Term, atom};
use mopsus_world::Site;

use super::{Picture, Point, text_of};

/// The forces are tuned for roads of this length, which is then drawn as 5 cells.
const ROAD: f64 = 60.0;
const SCALE: f64 = 5.0 / ROAD;

#[derive(Debug, Default)]
pub(super) struct Layout {
    places: IndexMap<Term, Point>,
    /// Each has the numbers of its ends, and its length.
    roads: Vec<(usize, usize, f64)>,
}

impl Layout {
    /// Places stay where they are for as long as no new one comes.
    pub fn renew<'a>(&mut self, sites: impl Iterator<Item = Site<'a>>) {
        let roads = Vec::from_iter(sites.filter_map(|site| {
            if let Site::Road { ends, length } = site { Some((ends, length)) } else { None }
        }));
        let mut places: IndexSet<&Term> = roads.iter().flat_map(|(ends, _)| *ends).collect();
        let is_known = places.iter().all(|place| self.places.contains_key(*place));
        if !is_known {
            places.sort();
            self.places = places.into_iter().map(|place| (place.clone(), [0.0; 2])).collect();
        }
        let number = |place: &Term| self.places.get_index_of(place).expect("it is known");
        self.roads = roads.iter().map(|([from, to], length)| (number(from), number(to), *length)).collect();
        if !is_known {
            self.spread();
        }
    }

    fn spread(&mut self) {
        let roads = Vec::from_iter(self.roads.iter().filter(|(from, to, _)| from != to).copied());
        let mean = roads.iter().map(|road| road.2).sum::<f64>() / roads.len() as f64;
        let lengths = Vec::from_iter(roads.iter().map(|road| {
            ROAD * Some(road.2 / mean).filter(|own| own.is_finite()).map_or(1.0, |own| own.clamp(0.6, 2.0))
        }));
        let links = Link::new(roads.iter().map(|&(from, to, _)| (from, to)))
            .distance(move |_: &_, road: usize| lengths[road])
            .iterations(3);
        let mut forces = SimulationBuilder::default()
            .build(self.places.keys().map(|_| Node::default()))
            .add_force("roads", links)
            .add_force("apart", ManyBody::new().strength(-400.0))
            .add_force("across", PositionX::new().strength(0.03))
            .add_force("down", PositionY::new().strength(0.05));
        let points = forces.iter().last().unwrap_or_default();
        self.places
            .values_mut()
            .zip(points)
            .for_each(|(place, point)| *place = point.map(|coordinate| coordinate * SCALE));
    }

    pub fn of(&self, place: &Term) -> Option<Point> {
        self.places.get(place).copied()
    }

    /// Things at one place stand in rings round it.
    pub fn beside(&self, place: &Term, earlier: usize) -> Option<Point> {
        let ([x, y], angle) = (self.of(place)?, (earlier % 6) as f64 + 0.5 * (earlier / 6) as f64 - 0.6);
        let radius = 1.3 + 0.8 * (earlier / 6) as f64;
        Some([x + radius * angle.cos(), y + radius * angle.sin()])
    }

    pub fn draw(&self, picture: &mut Picture) {
        for &(from, to, _) in &self.roads {
            picture.add("line", self.places[from], 1.0, atom!("grey")).towards = Some(self.places[to]);
        }
        for (place, &at) in self.places.iter().filter(|_| !self.roads.is_empty()) {
            picture.add("circle", at, 1.2, atom!("grey")).label = Some(text_of(place));
        }
    }
}
