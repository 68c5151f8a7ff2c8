//! The command line: arguments, files and the terminal. Everything else is a library call.

mod args;
mod commands;
mod input;
mod lab;
mod output;
mod progress;
mod setup;
mod staging;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{ErrorKind, Lang, Mention, Notice, NoticeKind};

/// Builds the complete state graph of a puzzle, solves it, and draws it.
#[derive(Parser)]
#[command(
    name = "stategraph",
    bin_name = "stategraph",
    version,
    args_override_self = true
)]
#[command(
    after_help = "Example:\n  stategraph export --problem mc -n 3 -c 2 --format svg\n\n\
    Exit status: 0 done; 1 the answer is no; 2 bad input or I/O; 3 a limit stopped the work."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of labels, reports and messages
    #[arg(long, global = true, value_parser = args::named::<Lang>(), ignore_case = true, default_value = "en", display_order = 100)]
    lang: Lang,
}

#[derive(Subcommand)]
enum Command {
    /// Show the puzzles, with their parameters and defaults
    #[command(after_help = "Example:\n  stategraph list --lang zh")]
    List,
    /// Show the optimal solution, step by step
    #[command(
        after_help = "Examples:\n  stategraph solve -p mc -n 3 -c 2\n  stategraph solve -p monkey --start \"a,b,a,1,0\" --explain"
    )]
    Solve(commands::Solve),
    /// List or count the solutions that repeat no state
    #[command(
        after_help = "Examples:\n  stategraph paths -p wgc\n  stategraph paths -p mc -n 20 -c 4 --count"
    )]
    Paths(commands::Paths),
    /// Count states, transitions and solutions
    #[command(after_help = "Example:\n  stategraph stats -p mc -n 5 -c 3")]
    Stats(commands::Stats),
    /// Hold the lab sheet's dialogue
    #[command(after_help = "Examples:\n  stategraph lab\n  stategraph lab -p monkey")]
    Lab(lab::Lab),
    /// Write diagrams and tables
    #[command(
        after_help = "Examples:\n  stategraph export --problem mc -n 3 -c 2 --format svg\n  stategraph export -p wgc --pictures --lang zh -o wgc.png"
    )]
    Export(commands::Export),
    /// Follow a search step by step, with OPEN and CLOSED, or draw its tree
    #[command(
        after_help = "Examples:\n  stategraph trace -p mc --search astar --set heuristic=m+c-2b\n  stategraph trace -p wgc --search dfs -o tree.png\n  stategraph trace -p romania --search all"
    )]
    Trace(commands::Trace),
    /// Judge a typed answer, or a file of them
    #[command(
        after_help = "Examples:\n  stategraph check -n 2 -c 2 \"221->200->211->010->021->000\"\n  stategraph check --file class.xlsx -o marked.xlsx"
    )]
    Check(commands::Check),
    /// Solve every combination of some parameters
    #[command(
        after_help = "Examples:\n  stategraph sweep -p mc -n 1..10 -c 2..6\n  stategraph sweep -p mc -n 1..10 -c 2..6 --format png,xlsx"
    )]
    Sweep(commands::Sweep),
    /// Write a lab report, for Word or as Markdown
    #[command(
        after_help = "Examples:\n  stategraph report -p wgc --lang zh -o lab.docx\n  stategraph report --case \"n=2 c=2\" --case \"n=4 c=2\" -o lab.docx"
    )]
    Report(commands::Report),
    /// Start a rule file for a puzzle of your own
    #[command(
        after_help = "Examples:\n  stategraph new mine.rules\n  stategraph new mine.rules --from bridge"
    )]
    New(setup::New),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  stategraph completions powershell | Out-String | Invoke-Expression"
    )]
    Completions(setup::Completions),
}

/// Words the library's options as this front end's flags.
fn as_flag(mention: &Mention, lang: Lang) -> String {
    match (mention.option(), mention.value()) {
        ("command", Some("new")) => lang
            .pick(
                "`stategraph new FILE --from NAME`",
                "`stategraph new 文件名 --from 名称`",
            )
            .to_owned(),
        ("command", Some(words)) => format!("`{}`", words.replace(' ', " --")),
        ("problem", Some(value)) => format!("-p {value}"),
        (short @ ("n" | "c"), Some(value)) => format!("-{short} {value}"),
        (option, Some(value)) => format!("--{option} {value}"),
        (option, None) => format!("--{option}"),
    }
}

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

/// Runs the `stategraph` command with this process's arguments.
pub fn run() -> ExitCode {
    let Cli { command, lang } = Cli::parse();
    let is_yes = match command {
        Command::List => output::print(&crate::list(&args::options(lang)), false, lang),
        Command::Solve(command) => command.run(lang),
        Command::Paths(command) => command.run(lang),
        Command::Stats(command) => command.run(lang),
        Command::Lab(command) => command.run(lang),
        Command::Export(command) => command.run(lang),
        Command::Trace(command) => command.run(lang),
        Command::Check(command) => command.run(lang),
        Command::Sweep(command) => command.run(lang),
        Command::Report(command) => command.run(lang),
        Command::New(command) => command.run(lang),
        Command::Completions(command) => command.run(),
    };
    progress::stop();
    ExitCode::from(match is_yes {
        Ok(is_yes) => u8::from(!is_yes),
        Err(error) if error.kind() == ErrorKind::ClosedPipe => 0,
        Err(error) => {
            tell(error.notice(), lang);
            if error.kind() == ErrorKind::Limit {
                3
            } else {
                2
            }
        }
    })
}
