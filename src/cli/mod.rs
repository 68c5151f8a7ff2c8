//! The command line. It turns arguments into a request, and prints or saves the result.
//!
//! It knows no rule of any puzzle or search. Its flags and their help come from the table of
//! options.

mod args;
mod lab;
mod output;
mod progress;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use clap::ArgMatches;
use clap_complete::Shell;

use crate::files::Files;
use crate::request::{Command, Kind, Request, Session, as_flag};
use crate::{Error, ErrorKind, Lang, Machine, Named, Notice, NoticeKind, Result};

/// Says something on stderr. A closed stderr must not stop the work.
fn tell(notice: &Notice, lang: Lang) {
    let heading = match notice.kind() {
        NoticeKind::Summary => "",
        NoticeKind::Note => lang.pick("note: ", "说明："),
        NoticeKind::Warning => lang.pick("warning: ", "警告："),
        NoticeKind::Error => lang.pick("error: ", "错误："),
    };
    progress::stop();
    let _unheard = writeln!(io::stderr(), "{heading}{}", notice.worded(lang, as_flag));
}

fn print_completions(request: &Request, shell: &str, lang: Lang) -> Result<bool> {
    let shell: Shell = shell.to_lowercase().parse().map_err(|_| {
        let declared = request.command.options().filter(|declared| declared.name == "shell");
        let known = declared.flat_map(|declared| &declared.choices).map(|(name, _)| *name);
        Error::unknown(["shell", " shell"], shell, known)
    })?;
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::program(lang), "stategraph", &mut script);
    io::stdout().write_all(&script)?;
    Ok(true)
}

fn request(command: Command, matches: &ArgMatches, files: &mut Files) -> Result<Request> {
    let mut request = Request::new(command);
    for declared in command.options() {
        let name = declared.name;
        let words = || matches.get_many::<String>(name).into_iter().flatten().cloned();
        let values = match declared.kind {
            Kind::Switch => Vec::from_iter(matches.get_flag(name).then(String::new)),
            // An answer without quotes comes as several words.
            Kind::Passage => Vec::from_iter(words().reduce(|all, word| all + " " + &word)),
            _ => words().collect(),
        };
        for (typed, number) in values.iter().zip(1..) {
            if number < values.len() && !declared.is_repeatable {
                // The next value replaces it, so its file is not read.
                request.give(name, typed)?;
            } else {
                files.give(&mut request, name, typed)?;
            }
        }
    }
    files.find_domain(&mut request)?;
    let is_given = |name| request.gives(name);
    let lacks_answers =
        command == Command::Check && !["answer", "file", "diagram"].into_iter().any(is_given);
    if lacks_answers && !io::stdin().is_terminal() {
        files.give(&mut request, "file", "-")?;
    }
    Ok(request)
}

/// Whether the answer is yes.
fn obey(matches: &ArgMatches, lang: Lang) -> Result<bool> {
    let (name, matches) = matches.subcommand().unwrap_or(("", matches));
    let mut files = Files::default();
    let mut request = request(Command::named(name)?, matches, &mut files)?;
    request.check_repeats()?;
    let plan = request.plan()?;
    let terminal = &plan.terminal;
    if let Some(shell) = &terminal.shell {
        return print_completions(&request, shell, lang);
    }
    if request.command == Command::Lab {
        lab::converse(&mut request, &plan, lang)?;
    }
    let host = Machine::watched(terminal.threads, Box::new(progress::show));
    let mut session = Session::new(Arc::new(host));
    let output = session.run(&request)?;
    output::deliver(&request, &files, &output, terminal, lang)?;
    output.notices().iter().for_each(|notice| tell(notice, lang));
    output.is_yes()
}

/// Runs the `stategraph` command, and gives its exit status. The first word is the program's name.
pub fn run(words: Vec<OsString>) -> u8 {
    let lang = args::language(&words);
    let is_yes = obey(&args::program(lang).get_matches_from(words), lang);
    progress::stop();
    match is_yes {
        Ok(is_yes) => u8::from(!is_yes),
        Err(error) if error.kind() == ErrorKind::ClosedPipe => 0,
        Err(error) => {
            tell(error.notice(), lang);
            if error.kind() == ErrorKind::Limit { 3 } else { 2 }
        }
    }
}
