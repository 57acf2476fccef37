//! A chart of each measure's mean against the axis with the most values, with a line for each combination of the others.

use indexmap::{IndexMap, IndexSet};
use plotters::prelude::*;

use crate::Results;
use crate::statistics::{Cell, Estimate};

const PANEL: (u32, u32) = (460, 320);
const KEY_ROW: usize = 22;
const FONT: &str = "sans-serif";
const COLOURS: [RGBColor; 8] = [
    RGBColor(59, 130, 196),
    RGBColor(236, 154, 46),
    RGBColor(63, 164, 106),
    RGBColor(217, 83, 79),
    RGBColor(142, 107, 191),
    RGBColor(79, 184, 201),
    RGBColor(217, 119, 173),
    RGBColor(154, 115, 85),
];

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// XML has no way to hold most control characters.
fn label(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn padded(values: impl Iterator<Item = f64>, least: f64) -> std::ops::Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let (low, high) = if low > high { (0.0, 1.0) } else { (low.max(-1e300), high.min(1e300)) };
    let pad = if high > low { (high - low) * 0.06 } else { (low.abs() * 0.06).max(0.5) }.max(least);
    low - pad..high + pad
}

impl Results<'_> {
    pub(crate) fn plot(self) -> Result<String, String> {
        let (cells, mut text) = (self.cells(), String::new());
        let measures = self.estimated(&cells);
        let columns = measures.len().min(if measures.len() == 4 { 2 } else { 3 });
        let rows = measures.len().div_ceil(columns);
        let (width, height) = (PANEL.0 * columns as u32, PANEL.1 * rows as u32);
        // The key is below the panels, where it hides no point.
        let names: IndexSet<String> =
            cells.iter().map(|cell| self.line_of(cell)).filter(|name| !name.is_empty()).collect();
        let entry_width = 36 + 7 * names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let abreast = (width as usize / entry_width).max(1);
        let key_height = (names.len().div_ceil(abreast) * KEY_ROW) as u32;
        let draw = |text: &mut String| -> Drawn {
            let page = SVGBackend::with_string(text, (width, height + key_height)).into_drawing_area();
            page.fill(&WHITE)?;
            let (panels, _) = page.split_vertically(height);
            for (area, measure) in panels.split_evenly((rows, columns)).iter().zip(&measures) {
                self.panel(area, &cells, *measure)?;
            }
            for (place, (name, &colour)) in names.iter().zip(COLOURS.iter().cycle()).enumerate() {
                let x = (20 + place % abreast * entry_width) as i32;
                let y = (height as usize + place / abreast * KEY_ROW) as i32;
                page.draw(&Circle::new((x, y + 5), 4, colour.filled()))?;
                page.draw(&Text::new(label(name), (x + 10, y), (FONT, 14)))?;
            }
            page.present()
        };
        draw(&mut text).map(|()| text).map_err(|error| error.to_string())
    }

    /// The axis that runs across each panel.
    fn across(self) -> Option<usize> {
        let axes = &self.plan.axes;
        (0..axes.len()).rev().max_by_key(|&axis| axes[axis].values.len())
    }

    /// Its values on the other axes that vary.
    fn line_of(self, cell: &Cell) -> String {
        let (axes, places) = (&self.plan.axes, self.plan.places(cell.rows[0].run));
        let others =
            (0..axes.len()).filter(|&axis| Some(axis) != self.across() && axes[axis].values.len() > 1);
        let settings =
            others.map(|axis| format!("{} = {}", axes[axis].name, axes[axis].values[places[axis]]));
        Vec::from_iter(settings).join(", ")
    }

    fn panel(
        self,
        area: &DrawingArea<SVGBackend, plotters::coord::Shift>,
        cells: &[Cell],
        measure: Option<&String>,
    ) -> Drawn {
        let (axes, across) = (&self.plan.axes, self.across());
        let values = across.map_or(&[][..], |axis| &axes[axis].values);
        let is_numeric =
            !values.is_empty() && values.iter().all(|value| value.as_number().is_some_and(f64::is_finite));
        let mut lines = IndexMap::<String, Vec<(f64, Estimate)>>::new();
        for cell in cells {
            let places = self.plan.places(cell.rows[0].run);
            let place = across.map_or(0, |axis| places[axis]);
            let x = values
                .get(place)
                .and_then(|value| value.as_number())
                .filter(|_| is_numeric)
                .unwrap_or(place as f64);
            lines.entry(self.line_of(cell)).or_default().extend(
                cell.estimate(measure).filter(|own| own.mean.is_finite()).map(|estimate| (x, estimate)),
            );
        }
        let ends = |own: &Estimate| {
            [-1.0, 1.0]
                .map(|side| own.mean + side * own.margin.filter(|margin| margin.is_finite()).unwrap_or(0.0))
        };
        let xs = padded(lines.values().flatten().map(|(x, _)| *x), if is_numeric { 0.0 } else { 0.5 });
        let ys = padded(lines.values().flatten().flat_map(|(_, estimate)| ends(estimate)), 0.0);
        let mut chart = (ChartBuilder::on(area)
            .caption(label(measure.map_or("ticks", String::as_str)), (FONT, 18)))
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(xs, ys)?;
        let number = |value: &f64| format!("{value:.6e}").parse::<f64>().unwrap_or(*value).to_string();
        let name = |x: &f64| {
            values
                .get(x.round() as usize)
                .filter(|_| (x - x.round()).abs() < 1e-6 && *x > -0.5)
                .map(|value| label(&value.to_string()))
        };
        (chart.configure_mesh().disable_x_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.08)))
            .label_style((FONT, 14))
            .x_labels(if is_numeric { 6 } else { values.len() + 2 })
            .y_labels(6)
            .x_desc(across.map_or("", |axis| &axes[axis].name))
            .x_label_formatter(&|x| if is_numeric { number(x) } else { name(x).unwrap_or_default() })
            .y_label_formatter(&number)
            .draw()?;
        for (points, &colour) in lines.values_mut().zip(COLOURS.iter().cycle()) {
            points.sort_by(|(one, _), (other, _)| one.total_cmp(other));
            let joined = points.iter().filter(|_| is_numeric).map(|(x, estimate)| (*x, estimate.mean));
            chart.draw_series(LineSeries::new(joined, colour.stroke_width(2)))?;
            let bar = |(x, own): &(f64, Estimate)| {
                ErrorBar::new_vertical(*x, ends(own)[0], own.mean, ends(own)[1], colour.filled(), 7)
            };
            chart.draw_series(points.iter().map(bar))?;
        }
        Ok(())
    }
}
