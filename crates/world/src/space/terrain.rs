//! The fixed ground of a grid, read from a text picture or a MovingAI map.

use mopsus_syntax::{Diagnostic, Source};

/// The most cells that a map may have once its rows are padded.
const MOST_CELLS: usize = 1 << 28;

#[derive(Debug)]
pub(super) struct Terrain {
    pub width: usize,
    /// Row by row.
    pub marks: Vec<char>,
    /// The marks of the cells that nothing can enter.
    pub blocked: Vec<char>,
    /// It is a MovingAI map, whose lengths are Euclidean.
    pub is_benchmark: bool,
}

type Read = Result<Terrain, Box<Diagnostic>>;

impl Terrain {
    pub fn height(&self) -> usize {
        self.marks.len() / self.width
    }

    /// The cell must be on the map.
    pub fn mark(&self, [x, y]: [f64; 2]) -> char {
        self.marks[y as usize * self.width + x as usize]
    }

    pub fn read(source: &Source) -> Read {
        let mut lines: Vec<&str> = source.text.lines().collect();
        while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        let blame = |line: &str, error: Diagnostic| error.at(source.span_of(line), "");
        if let Some(line) = lines.iter().find(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(blame(line, Diagnostic::error("this map is not UTF-8 text"))
                .hint("save it as UTF-8")
                .into());
        }
        let lines = &lines[lines.iter().take_while(|line| line.trim().is_empty()).count()..];
        match lines.first().and_then(|line| line.split_whitespace().next()) {
            Some("type") => Terrain::of_benchmark(lines, blame),
            _ => Terrain::of_picture(lines, blame),
        }
    }

    /// Short rows are padded with spaces, which editors strip.
    pub fn of_picture(rows: &[&str], blame: impl Fn(&str, Diagnostic) -> Diagnostic) -> Read {
        if let Some(row) = rows.iter().find(|row| row.trim_end().contains('\t')) {
            return Err(blame(row, Diagnostic::error("a tab has no fixed width"))
                .hint("each cell is one character")
                .into());
        }
        let width = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
        if !(1..=MOST_CELLS).contains(&(width * rows.len())) {
            return Err(Diagnostic::error(format!("this map has {} cells", width * rows.len()))
                .hint(format!("a map has from 1 to {MOST_CELLS}"))
                .into());
        }
        let marks = rows
            .iter()
            .flat_map(|row| row.trim_end().chars().chain(std::iter::repeat(' ')).take(width))
            .collect();
        Ok(Terrain { width, marks, blocked: vec!['#'], is_benchmark: false })
    }

    /// `type octile`, `height H`, `width W`, `map`, and then the rows.
    fn of_benchmark(lines: &[&str], blame: impl Fn(&str, Diagnostic) -> Diagnostic) -> Read {
        let wrong = |line: &str, title: String| Box::new(blame(line, Diagnostic::error(title)));
        let end = lines
            .iter()
            .position(|line| line.trim() == "map")
            .ok_or_else(|| wrong(lines[0], "this header has no line `map` after it".into()))?;
        let (header, rows) = (&lines[..end], &lines[end + 1..]);
        let field = |name: &str| {
            let value = |line: &&str| line.trim().strip_prefix(name)?.trim().parse::<usize>().ok();
            header
                .iter()
                .find_map(value)
                .ok_or_else(|| wrong(lines[0], format!("this header has no `{name}` with a whole number")))
        };
        let (width, height) = (field("width")?, field("height")?);
        if rows.len() != height {
            return Err(wrong(
                lines[end],
                format!("the header's height is {height}, and the map has {} rows", rows.len()),
            ));
        }
        if let Some(row) = rows.iter().find(|row| row.trim_end().chars().count() != width) {
            return Err(wrong(
                row,
                format!(
                    "the header's width is {width}, and this row has {} cells",
                    row.trim_end().chars().count()
                ),
            ));
        }
        Ok(Terrain {
            blocked: "@OTW".chars().collect(),
            is_benchmark: true,
            ..Terrain::of_picture(rows, blame)?
        })
    }
}
