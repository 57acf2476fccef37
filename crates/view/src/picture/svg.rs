//! A picture as an SVG file.

use svg::node::element::{Circle, Line, Polygon, Rectangle, Text};
use svg::{Document, Node};

use super::{Picture, Shape, colours};

/// In pixels. A thin world is drawn longer, to keep some breadth.
const SIDE: f64 = 720.0;
const LEAST_BREADTH: f64 = 60.0;
/// Room for labels.
const MARGIN: f64 = 32.0;
const INK: &str = "#23272e";

/// The library escapes markup, but XML has no way at all to hold most control characters.
fn xml_text(text: &str) -> Text {
    Text::new(
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " "),
    )
}

impl Picture {
    pub fn to_svg(&self) -> String {
        let [left, top, width, height] = self.bounds;
        let scale = (LEAST_BREADTH / width.min(height))
            .clamp(SIDE / width.max(height), 200.0 * SIDE / width.max(height));
        let pixels = |length: f64| (length * scale * 100.0).round() / 100.0;
        let place = |[x, y]: [f64; 2]| [pixels(x - left), pixels(y - top)];
        let ground =
            Rectangle::new().set("width", pixels(width)).set("height", pixels(height)).set("fill", "#e9ecf0");
        let [across, down] = [width, height].map(|length| pixels(length) + 2.0 * MARGIN);
        let paper = Rectangle::new()
            .set("x", -MARGIN)
            .set("y", -MARGIN)
            .set("width", across)
            .set("height", down)
            .set("fill", "white");
        let mut document = (Document::new().set("viewBox", (-MARGIN, -MARGIN, across, down)))
            .set("width", across)
            .set("height", down)
            .set("font-family", "sans-serif")
            .set("text-anchor", "middle")
            .add(paper)
            .add(ground);
        let fills = Vec::from_iter(self.colours.iter().map(|colour| colours::of(colour).replace("ink", INK)));
        let text = |text: &str, [x, y]: [f64; 2], size: f64| {
            xml_text(text).set("x", x).set("y", y + size * 0.35).set("font-size", size)
        };
        for Shape { kind, at, size, colour, label, towards } in &self.shapes {
            let ([x, y], radius, fill) = (place(*at), pixels(size / 2.0), &*fills[*colour]);
            match (*kind, *towards) {
                ("square", _) => document.append(
                    Rectangle::new()
                        .set("x", x - radius)
                        .set("y", y - radius)
                        .set("width", 2.0 * radius)
                        .set("height", 2.0 * radius)
                        .set("fill", fill),
                ),
                ("circle", _) => document
                    .append(Circle::new().set("cx", x).set("cy", y).set("r", radius * 0.9).set("fill", fill)),
                ("line", Some(end)) => {
                    let ([x2, y2], line) = (place(end), Line::new().set("x1", x).set("y1", y));
                    document.append(
                        line.set("x2", x2)
                            .set("y2", y2)
                            .set("stroke", fill)
                            .set("stroke-width", (radius / 5.0).max(1.0)),
                    );
                }
                ("triangle", heading) => {
                    let angle = heading.map_or(-std::f64::consts::FRAC_PI_2, |[dx, dy]| dy.atan2(dx));
                    let corner = |turn: f64| {
                        format!(
                            "{:.2},{:.2}",
                            x + radius * (angle + turn).cos(),
                            y + radius * (angle + turn).sin()
                        )
                    };
                    document.append(
                        Polygon::new()
                            .set("points", [0.0, 2.4, -2.4].map(corner).join(" "))
                            .set("fill", fill),
                    );
                }
                _ => document
                    .append(text(label.as_deref().unwrap_or_default(), [x, y], radius).set("fill", fill)),
            }
        }
        for shape in self.shapes.iter().filter(|shape| shape.kind != "text") {
            let ([x, y], radius) = (place(shape.at), pixels(shape.size / 2.0));
            let size = (radius * 0.7).clamp(9.0, 16.0);
            shape.label.iter().for_each(|label| {
                document.append(text(label, [x, y + radius + size * 0.6], size).set("fill", INK))
            });
        }
        format!("{document}\n")
    }
}
