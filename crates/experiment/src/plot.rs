//! A chart of each measure's mean against the axis with the most values, with a line for each combination of the others.

use indexmap::IndexMap;
use plotters::prelude::*;

use crate::Results;
use crate::statistics::{Cell, Estimate};

const PANEL: (u32, u32) = (460, 320);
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
        let draw = |text: &mut String| -> Drawn {
            let page = SVGBackend::with_string(text, (PANEL.0 * columns as u32, PANEL.1 * rows as u32))
                .into_drawing_area();
            page.fill(&WHITE)?;
            for (place, (area, measure)) in
                page.split_evenly((rows, columns)).iter().zip(&measures).enumerate()
            {
                self.panel(area, &cells, *measure, place == 0)?;
            }
            page.present()
        };
        draw(&mut text).map(|()| text).map_err(|error| error.to_string())
    }

    fn panel(
        self,
        area: &DrawingArea<SVGBackend, plotters::coord::Shift>,
        cells: &[Cell],
        measure: Option<&String>,
        has_key: bool,
    ) -> Drawn {
        let axes = &self.plan.axes;
        let across = (0..axes.len()).rev().max_by_key(|&axis| axes[axis].values.len());
        let values = across.map_or(&[][..], |axis| &axes[axis].values);
        let is_numeric =
            !values.is_empty() && values.iter().all(|value| value.as_number().is_some_and(f64::is_finite));
        let mut lines = IndexMap::<String, Vec<(f64, Estimate)>>::new();
        for cell in cells {
            let places = self.plan.places(cell.rows[0].run);
            let others = (0..axes.len()).filter(|&axis| Some(axis) != across && axes[axis].values.len() > 1);
            let name = Vec::from_iter(
                others.map(|axis| format!("{} = {}", axes[axis].name, axes[axis].values[places[axis]])),
            )
            .join(", ");
            let place = across.map_or(0, |axis| places[axis]);
            let x = values
                .get(place)
                .and_then(|value| value.as_number())
                .filter(|_| is_numeric)
                .unwrap_or(place as f64);
            lines.entry(name).or_default().extend(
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
        for ((name, points), &colour) in lines.iter_mut().zip(COLOURS.iter().cycle()) {
            points.sort_by(|(one, _), (other, _)| one.total_cmp(other));
            let joined = points.iter().filter(|_| is_numeric).map(|(x, estimate)| (*x, estimate.mean));
            chart.draw_series(LineSeries::new(joined, colour.stroke_width(2)))?;
            let bar = |(x, own): &(f64, Estimate)| {
                ErrorBar::new_vertical(*x, ends(own)[0], own.mean, ends(own)[1], colour.filled(), 7)
            };
            chart
                .draw_series(points.iter().map(bar))?
                .label(label(name))
                .legend(move |at| Circle::new(at, 4, colour.filled()));
        }
        if has_key && lines.len() > 1 {
            let mut key = chart.configure_series_labels();
            key.position(SeriesLabelPosition::UpperRight)
                .legend_area_size(12)
                .label_font((FONT, 13))
                .background_style(WHITE.mix(0.8))
                .draw()?;
        }
        Ok(())
    }
}
