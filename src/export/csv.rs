//! CSV that a spreadsheet opens without changing a cell.

use std::borrow::Cow;
use std::io::{self, Write};

use super::DIGITS_SHOWN;
use crate::error::Result;
use crate::model::{Cell, Table};

/// Whether a spreadsheet would run the text as a formula, or turn it into another number or a date.
fn would_change(text: &str) -> bool {
    let trimmed = text.trim();
    if trimmed.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r'])
    {
        return true;
    }
    if trimmed.bytes().all(|byte| byte.is_ascii_digit()) {
        return trimmed.len() > DIGITS_SHOWN || (trimmed.len() > 1 && trimmed.starts_with('0'));
    }
    // `(4)` is read as -4, `1/2` as a date and `1e3` as 1000. A list with spaces is left alone.
    let mut bytes = trimmed.bytes();
    trimmed.starts_with(|c: char| c.is_ascii_digit() || "(.$".contains(c))
        && bytes.clone().any(|byte| byte.is_ascii_digit())
        && bytes.all(|byte| byte.is_ascii_digit() || b"().,/:-+%$eE".contains(&byte))
}

fn guarded<'a>(cell: &'a Cell) -> Cow<'a, str> {
    let text = cell.text();
    let is_at_risk = match cell {
        Cell::Number(number) => number.unsigned_abs() >= 10_u64.pow(DIGITS_SHOWN as u32),
        Cell::Decimal(_) => false,
        _ => would_change(&text),
    };
    if is_at_risk { format!("'{text}").into() } else { text }
}

/// Excel needs the byte-order mark to read Chinese.
pub fn write(table: &Table, byte_order_mark: bool, out: &mut dyn Write) -> Result<()> {
    if byte_order_mark {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    let mut write_row = |row: &[Cell]| -> Result<()> {
        let fields = row.iter().try_for_each(|cell| writer.write_field(guarded(cell).as_bytes()));
        fields.and_then(|()| writer.write_record(None::<&[u8]>)).map_err(|error| {
            match error.into_kind() {
                csv::ErrorKind::Io(error) => error.into(),
                other => io::Error::other(format!("{other:?}")).into(),
            }
        })
    };
    write_row(&table.header())?;
    table.each_row(&mut |row, _| write_row(row))?;
    Ok(writer.flush()?)
}

#[cfg(test)]
mod tests {
    use super::would_change;

    #[test]
    fn only_text_that_a_spreadsheet_would_change_is_guarded() {
        for text in [
            "=1+1",
            " =A1",
            "+1",
            "-x",
            "@a",
            "010",
            "123456789012",
            "(4)",
            "(4,3)",
            "1/2",
            "1e3",
            "3-4",
            "50%",
        ] {
            assert!(would_change(text), "{text}");
        }
        for text in [
            "",
            "0",
            "331",
            "12345678901",
            "(0, 1, 0)",
            "1M1C",
            "4, 3",
            "331->310",
            "a=b",
            "传教士",
        ] {
            assert!(!would_change(text), "{text}");
        }
    }
}
