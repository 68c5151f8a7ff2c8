//! A table whose rows stream from their source to a writer.

use std::borrow::Cow;

use crate::error::Result;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Empty,
    Number(i64),
    Flag(bool),
    Text(Cow<'a, str>),
    /// A count of paths, in decimal. It may outgrow every number type.
    Count(String),
    /// A number with decimals, as it is written.
    Decimal(String),
}

impl Cell<'_> {
    /// `units` divided by `scale`, which is a power of ten.
    pub fn scaled(units: i128, scale: u64) -> Self {
        let places = scale.max(1).ilog10() as usize;
        let scale = 10_i128.pow(places as u32);
        if units % scale == 0 {
            return i64::try_from(units / scale)
                .map_or_else(|_| Self::Count((units / scale).to_string()), Self::Number);
        }
        let (sign, size) = (if units < 0 { "-" } else { "" }, units.abs());
        let digits = format!("{sign}{}.{:0places$}", size / scale, size % scale);
        Self::Decimal(digits.trim_end_matches('0').to_owned())
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => if *flag { "true" } else { "false" }.into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Count(digits) | Self::Decimal(digits) => digits.into(),
        }
    }

    pub fn json(&self) -> serde_json::Value {
        match self {
            Self::Empty => serde_json::Value::Null,
            Self::Number(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Decimal(digits) => digits.parse::<f64>().ok().into(),
            Self::Text(_) | Self::Count(_) => self.text().into(),
        }
    }
}

impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text())
    }
}

/// A heading that is taken gets a trailing `_`.
pub(crate) fn unused_name(wanted: &str, taken: &[String]) -> String {
    let mut name = wanted.to_owned();
    while taken.contains(&name) {
        name.push('_');
    }
    name
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Cell<'_> {
    fn from(number: usize) -> Self {
        (number as u64).into()
    }
}

impl From<u64> for Cell<'_> {
    fn from(number: u64) -> Self {
        i64::try_from(number).map_or_else(|_| Self::Count(number.to_string()), Self::Number)
    }
}

impl From<bool> for Cell<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// How a row stands out, in formats that can show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Plain,
    Good,
    Bad,
}

pub(crate) type RowSink<'s> = dyn FnMut(&[Cell], Mark) -> Result<()> + 's;
type RowSource<'a> = dyn Fn(&mut RowSink) -> Result<()> + 'a;

pub(crate) struct Table<'a> {
    pub name: &'static str,
    pub columns: Vec<String>,
    /// The number of rows, where it is known before they are made.
    pub length: Option<usize>,
    /// The columns whose numbers may have decimals.
    pub decimal_columns: Vec<usize>,
    source: Box<RowSource<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(
        name: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        source: impl Fn(&mut RowSink) -> Result<()> + 'a,
    ) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { name, columns, length: None, decimal_columns: Vec::new(), source: Box::new(source) }
    }

    /// A table of rows that are already at hand.
    pub fn held(
        name: &'static str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: Vec<(Vec<Cell<'a>>, Mark)>,
    ) -> Self {
        Self::new(name, columns, move |sink| {
            rows.iter().try_for_each(|(row, mark)| sink(row, *mark))
        })
    }

    pub fn header(&self) -> Vec<Cell<'_>> {
        self.columns.iter().map(|name| name.as_str().into()).collect()
    }

    pub fn with_length(self, length: usize) -> Self {
        Self { length: Some(length), ..self }
    }

    pub fn each_row(&self, sink: &mut RowSink) -> Result<()> {
        (self.source)(sink)
    }
}
