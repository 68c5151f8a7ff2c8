//! The command line, and the one place where errors are printed.

mod check;
mod choose;
mod class_list;
mod export;
mod figure_args;
mod input;
mod lab;
mod list;
mod new;
mod output;
mod paths;
mod progress;
mod report;
mod solve;
mod stats;
mod sweep;
mod trace;
mod values;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{ErrorKind, Result};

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
}

#[derive(Subcommand)]
enum Command {
    /// Show the puzzles, with their parameters and defaults
    #[command(after_help = "Example:\n  stategraph list --lang zh")]
    List(list::Args),
    /// Show the optimal solution, step by step
    #[command(
        after_help = "Examples:\n  stategraph solve -p mc -n 3 -c 2\n  stategraph solve -p monkey --start \"a,b,a,1,0\" --explain"
    )]
    Solve(solve::Args),
    /// List or count the solutions that repeat no state
    #[command(
        after_help = "Examples:\n  stategraph paths -p wgc\n  stategraph paths -p mc -n 20 -c 4 --count"
    )]
    Paths(paths::Args),
    /// Count states, transitions and solutions
    #[command(after_help = "Example:\n  stategraph stats -p mc -n 5 -c 3")]
    Stats(stats::Args),
    /// Hold the lab sheet's dialogue
    #[command(after_help = "Examples:\n  stategraph lab\n  stategraph lab -p monkey")]
    Lab(lab::Args),
    /// Write diagrams and tables
    #[command(
        after_help = "Examples:\n  stategraph export --problem mc -n 3 -c 2 --format svg\n  stategraph export -p wgc --pictures --lang zh -o wgc.png"
    )]
    Export(export::Args),
    /// Follow a search step by step, with OPEN and CLOSED, or draw its tree
    #[command(
        after_help = "Examples:\n  stategraph trace -p mc --search astar --set heuristic=m+c-2b\n  stategraph trace -p wgc --search dfs -o tree.png\n  stategraph trace -p sliding --search all"
    )]
    Trace(trace::Args),
    /// Judge a typed path, or a file of them
    #[command(
        after_help = "Examples:\n  stategraph check -n 2 -c 2 \"221->200->211->010->021->000\"\n  stategraph check --file class.xlsx -o marked.xlsx"
    )]
    Check(check::Args),
    /// Solve every combination of some parameters
    #[command(
        after_help = "Examples:\n  stategraph sweep -p mc -n 1..10 -c 2..6\n  stategraph sweep -p mc -n 1..10 -c 2..6 --format png,xlsx"
    )]
    Sweep(sweep::Args),
    /// Write a lab report, with its figures and tables
    #[command(after_help = "Example:\n  stategraph report -p mc -n 3 -c 2 --lang zh")]
    Report(report::Args),
    /// Start a rule file for a puzzle of your own
    #[command(
        after_help = "Examples:\n  stategraph new mine.rules\n  stategraph new mine.rules --from bridge"
    )]
    New(new::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  stategraph completions powershell | Out-String | Invoke-Expression"
    )]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Whether the question that a command answers has the answer yes.
#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

type Out = BufWriter<io::StdoutLock<'static>>;

/// Says something on stderr. A closed stderr must not stop the work.
fn tell(message: impl std::fmt::Display) {
    let _unheard = writeln!(io::stderr(), "{message}");
}

fn dispatch(command: Command, out: &mut Out) -> Result<Answer> {
    match command {
        Command::List(args) => list::run(&args, out),
        Command::Solve(args) => solve::run(&args, out),
        Command::Paths(args) => paths::run(&args, out),
        Command::Stats(args) => stats::run(&args, out),
        Command::Lab(args) => lab::run(args, out),
        Command::Export(args) => export::run(&args, out),
        Command::Trace(args) => trace::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Sweep(args) => sweep::run(&args, out),
        Command::Report(args) => report::run(&args, out),
        Command::New(args) => new::run(&args, out),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "stategraph", &mut script);
            out.write_all(&script)?;
            Ok(Answer::Yes)
        }
    }
}

/// Runs the `stategraph` command with this process's arguments.
pub fn run() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let outcome = dispatch(command, &mut out);
    let flushed = out.flush();
    ExitCode::from(
        match outcome.and_then(|answer| Ok(flushed.map(|()| answer)?)) {
            Ok(Answer::Yes) => 0,
            Ok(Answer::No) => 1,
            Err(error) if error.kind() == ErrorKind::ClosedPipe => 0,
            Err(error) => {
                tell(format_args!("error: {error}"));
                if error.kind() == ErrorKind::Limit {
                    3
                } else {
                    2
                }
            }
        },
    )
}
