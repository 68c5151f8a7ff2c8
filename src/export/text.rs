//! Tables as aligned text, for a terminal.

use std::io::Write;

use tabwriter::TabWriter;

use super::{Content, Format, HasParts, Parts};
use crate::error::Result;
use crate::model::{Cell, Mark, Table};

/// Rows are aligned this many at a time, so that a long table needs no more memory.
const ROWS_PER_BLOCK: usize = 5_000;

/// A result that is only text, which is worked out as it is written.
pub struct Printed<F> {
    stem: String,
    pub is_yes: bool,
    write: F,
}

impl<F: Fn(&mut dyn Write) -> Result<()>> Printed<F> {
    pub fn new(stem: impl Into<String>, write: F) -> Self {
        Self { stem: stem.into(), is_yes: true, write }
    }
}

impl<F> Content for Printed<F> {
    fn stem(&self, _format: Format) -> String {
        self.stem.clone()
    }

    fn is_yes(&self) -> Result<bool> {
        Ok(self.is_yes)
    }
}

impl<F: Fn(&mut dyn Write) -> Result<()>> HasParts for Printed<F> {
    const PARTS: Parts<Self> = Parts { text: Some(|own, out| (own.write)(out)), ..Parts::NONE };
}

/// A table whose columns have no names gets no header.
pub fn write(table: &Table, out: &mut dyn Write) -> Result<()> {
    let mut aligned = TabWriter::new(out).minwidth(0).padding(2);
    let mut rows = 0;
    let mut line = |cells: &[Cell], _| {
        // Users' text must not move the cursor or start an escape sequence.
        let cells = cells.iter().map(|cell| cell.text().replace(char::is_control, " "));
        writeln!(aligned, "{}", Vec::from_iter(cells).join("\t"))?;
        rows += 1;
        Ok(if rows % ROWS_PER_BLOCK == 0 { aligned.flush() } else { Ok(()) }?)
    };
    if table.columns.iter().any(|name| !name.is_empty()) {
        line(&table.header(), Mark::Plain)?;
    }
    table.each_row(&mut line)?;
    Ok(aligned.flush()?)
}

/// Rows that need no header.
pub fn write_rows(rows: impl IntoIterator<Item = Vec<String>>, out: &mut dyn Write) -> Result<()> {
    let row = |cells: Vec<String>| (cells.into_iter().map(Cell::from).collect(), Mark::Plain);
    write(&Table::held("", [""], rows.into_iter().map(row).collect()), out)
}
