//! A result as files in memory.

use stategraph::{Format, Named, Output, Result};

use crate::protocol::Written;

/// The file in this format, and the tables that belong beside it.
pub fn write(output: &Output, format: &str) -> Result<Vec<Written>> {
    let format = Format::named(format)?;
    let name = format!("{}.{}", output.name(format), format.extension());
    let mut bytes = Vec::new();
    output.write(format, &mut bytes)?;
    let mut files = vec![Written { name, bytes }];
    for file in output.attachments(format)? {
        let (name, mut bytes) = (file.name().to_owned(), Vec::new());
        file.write(&mut bytes)?;
        files.push(Written { name, bytes });
    }
    Ok(files)
}
