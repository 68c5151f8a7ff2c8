//! Where a result goes: to the terminal or into files.

use std::io::{self, BufWriter, IsTerminal, Write};

use super::{progress, tell};
use crate::error::invalid;
use crate::files::{self, Files};
use crate::message::say;
use crate::request::{Command, Request, Terminal};
use crate::{ErrorKind, Format, Lang, Named, Output, Result};

/// A reader that goes away, as `head` does, changes neither the answer nor the status.
fn to_stdout(output: &Output, format: Format) -> Result<()> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() && format.is_binary() {
        return Err(invalid!("{} is not text", "{} 不是文本", format.name())
            .remedy(say!("give -o a file name", "请用 -o 指定文件名")));
    } else if stdout.is_terminal() {
        // Unbuffered, so that each line shows as soon as it is found.
        return output.write(format, &mut progress::Quieting(stdout));
    }
    let mut buffer = BufWriter::with_capacity(1 << 16, stdout);
    match output.write(format, &mut buffer).and_then(|()| Ok(buffer.flush()?)) {
        Err(error) if error.kind() == ErrorKind::ClosedPipe => Ok(()),
        written => written,
    }
}

pub fn deliver(
    request: &Request,
    files: &Files,
    output: &Output,
    terminal: &Terminal,
    lang: Lang,
) -> Result<()> {
    let is_for_a_file = matches!(request.command, Command::Export | Command::Report)
        || request.gives("format")
        || request.gives("output")
        || terminal.picture.is_some();
    if terminal.prints_json || !is_for_a_file {
        return to_stdout(output, if terminal.prints_json { Format::Json } else { Format::Text });
    } else if terminal.output.as_deref() != Some("-") {
        let _no_signals =
            ctrlc::set_handler(|| files::discard_unfinished_and(|| std::process::exit(130)));
        return files.stage(request, output, terminal)?.finish(|notice| tell(&notice, lang));
    }
    match request.command {
        Command::New => to_stdout(output, Format::Text),
        Command::Report => Err(invalid!(
            "a report is a folder, and cannot go to stdout",
            "报告是一个文件夹，不能写到标准输出"
        )),
        _ => files::formats(request, output, terminal)?
            .into_iter()
            .try_for_each(|format| to_stdout(output, format)),
    }
}
