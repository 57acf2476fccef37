//! Tables, as CSV or Parquet.

use std::io;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;
use serde_json::Value;

const ROWS_A_GROUP: usize = 100_000;

type Rows<'a> = Box<dyn Iterator<Item = Vec<Value>> + 'a>;

/// Its rows are made afresh for each pass, as there may be too many to hold. One that is short lacks its last values.
pub struct Table<'a> {
    pub columns: Vec<String>,
    rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Parquet,
}

impl Format {
    /// By its extension.
    pub fn of(file: &Path) -> Option<Format> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        [("csv", Format::Csv), ("parquet", Format::Parquet)]
            .into_iter()
            .find(|(name, _)| *name == extension)
            .map(|(_, format)| format)
    }
}

/// A spreadsheet would run text that starts like a formula.
fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

pub(crate) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl<'a> Table<'a> {
    /// The `fixed` columns keep their names. A parameter or a measure whose name is taken gets a prefix.
    pub(crate) fn new<'n, R: Iterator<Item = Vec<Value>> + 'a>(
        params: &[&str],
        fixed: &[&str],
        measures: impl Iterator<Item = &'n String>,
        rows: impl Fn() -> R + 'a,
    ) -> Table<'a> {
        let mut columns = IndexSet::<String>::new();
        let mut add = |name: &str, prefix: &str| {
            let mut name = name.to_owned();
            while columns.contains(&name) || !prefix.is_empty() && fixed.contains(&&*name) {
                name.insert_str(0, prefix);
            }
            columns.insert(name);
        };
        params.iter().for_each(|name| add(name, "param."));
        fixed.iter().for_each(|name| add(name, ""));
        measures.for_each(|name| add(name, "measure."));
        Table { columns: columns.into_iter().collect(), rows: Box::new(move || Box::new(rows())) }
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Value>> {
        (self.rows)().map(|mut row| {
            row.resize(self.columns.len(), Value::Null);
            row
        })
    }

    pub fn to_bytes(&self, format: Format) -> io::Result<Vec<u8>> {
        match format {
            Format::Csv => self.to_csv(),
            Format::Parquet => Ok(self.to_parquet()?),
        }
    }

    fn to_csv(&self) -> io::Result<Vec<u8>> {
        let cell = |value: Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text_cell(&text),
            other => other.to_string(),
        };
        let mut out = csv::Writer::from_writer(Vec::new());
        out.write_record(self.columns.iter().map(|name| text_cell(name)))?;
        self.rows().try_for_each(|row| out.write_record(row.into_iter().map(cell)))?;
        out.into_inner().map_err(|error| error.into_error())
    }

    /// Of each column, the narrowest that holds all its values. Text holds any.
    fn types(&self) -> Vec<Physical> {
        let mut types = vec![None; self.columns.len()];
        for row in self.rows() {
            for (known, value) in types.iter_mut().zip(row).filter(|(_, value)| !value.is_null()) {
                *known = Some(match (*known, value) {
                    (None | Some(Physical::BOOLEAN), Value::Bool(_)) => Physical::BOOLEAN,
                    (None | Some(Physical::INT64), value) if value.is_i64() => Physical::INT64,
                    (None | Some(Physical::INT64 | Physical::DOUBLE), value)
                        if value.is_i64() || value.is_f64() =>
                    {
                        Physical::DOUBLE
                    }
                    _ => Physical::BYTE_ARRAY,
                });
            }
        }
        types.into_iter().map(|known| known.unwrap_or(Physical::DOUBLE)).collect()
    }

    fn to_parquet(&self) -> Result<Vec<u8>, ParquetError> {
        let types = self.types();
        let field = |(name, &physical): (&String, &Physical)| {
            let logical = (physical == Physical::BYTE_ARRAY).then_some(LogicalType::String);
            Type::primitive_type_builder(name, physical)
                .with_repetition(Repetition::OPTIONAL)
                .with_logical_type(logical)
                .build()
                .map(Arc::new)
        };
        let fields = self.columns.iter().zip(&types).map(field).collect::<Result<_, _>>()?;
        let schema = Type::group_type_builder("mopsus").with_fields(fields).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let (mut out, mut rows) = (
            SerializedFileWriter::new(Vec::new(), schema.into(), properties.into())?,
            self.rows().peekable(),
        );
        while rows.peek().is_some() {
            let (batch, mut group) =
                (Vec::from_iter(rows.by_ref().take(ROWS_A_GROUP)), out.next_row_group()?);
            for (place, physical) in types.iter().enumerate() {
                let (column, values) =
                    (group.next_column()?.expect("it is in the schema"), batch.iter().map(|row| &row[place]));
                match physical {
                    Physical::BOOLEAN => write_column::<BoolType>(column, values, Value::as_bool),
                    Physical::INT64 => write_column::<Int64Type>(column, values, Value::as_i64),
                    Physical::DOUBLE => write_column::<DoubleType>(column, values, Value::as_f64),
                    _ => write_column::<ByteArrayType>(column, values, |value| {
                        Some(plain(value).into_bytes().into())
                    }),
                }?;
            }
            group.close()?;
        }
        out.into_inner()
    }
}

fn write_column<'v, T: DataType>(
    mut column: SerializedColumnWriter,
    values: impl Iterator<Item = &'v Value> + Clone,
    convert: impl Fn(&Value) -> Option<T::T>,
) -> Result<(), ParquetError> {
    let presence = Vec::from_iter(values.clone().map(|value| i16::from(!value.is_null())));
    let present = Vec::from_iter(values.filter(|value| !value.is_null()).filter_map(convert));
    column.typed::<T>().write_batch(&present, Some(&presence), None)?;
    column.close()
}
