//! `lab`: the lab sheet's dialogue. The sheet's own lines are spelt as the sheet spells them.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use super::choose::{Chosen, PuzzleArgs, Source};
use super::{Answer, Out, solve};
use crate::analysis::PathOrder;
use crate::error::{Error, Result};
use crate::graph::{StateId, check_endpoint};
use crate::puzzle::{Notation, plain, same_name, tr};

const MOST_SOLUTIONS: u64 = 1_000;
const LONGEST_ANSWER: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

/// Reads answers. Numbers may share a line, as they may in the sheet's own program.
#[derive(Default)]
struct Dialogue {
    typed_ahead: Option<String>,
}

impl Dialogue {
    fn ask(&mut self, what: &str, out: &mut Out) -> Result<String> {
        write!(out, "Please input {what}: ")?;
        out.flush()?;
        let must_echo =
            self.typed_ahead.is_some() || !io::stdin().is_terminal() || !io::stdout().is_terminal();
        let mut answer = match self.typed_ahead.take() {
            Some(answer) => answer,
            None => {
                let mut line = Vec::new();
                let length = io::stdin()
                    .lock()
                    .take(LONGEST_ANSWER)
                    .read_until(b'\n', &mut line)? as u64;
                if length == 0 || length == LONGEST_ANSWER {
                    writeln!(out)?;
                    let fault = if length == 0 {
                        "the input ended"
                    } else {
                        "a line was too long"
                    };
                    return Err(Error::input(format!("{fault} before {what} was given")));
                }
                plain(&String::from_utf8_lossy(&line)).replace(char::is_control, " ")
            }
        };
        if let ("n", Some((first, second))) = (what, answer.clone().split_once([' ', ',']))
            && [first, second]
                .iter()
                .all(|number| number.trim().parse::<u64>().is_ok())
        {
            (answer, self.typed_ahead) = (first.to_owned(), Some(second.trim().to_owned()));
        }
        if must_echo {
            writeln!(out, "{answer}")?;
        }
        Ok(answer)
    }
}

/// Asks for whatever the options left out, and asks again after a typo.
fn settle(mut args: PuzzleArgs, out: &mut Out) -> Result<Chosen> {
    let source = args.source()?;
    let asks = match &source {
        Source::Builtin(entry) => entry.lab_asks.to_vec(),
        Source::Rules(file) => file
            .parameters()
            .into_iter()
            .filter(|name| ["n", "c"].contains(name))
            .collect(),
    };
    let mut dialogue = Dialogue::default();
    let given = args.given()?;
    let is_given = |name: &str| given.iter().any(|(known, _)| same_name(known, name));
    let is_needed = |&&name: &&&str| match name {
        "start" => args.start.is_none(),
        "n" => !(is_given("n") || ["missionaries", "cannibals"].into_iter().all(is_given)),
        _ => !is_given(name),
    };
    let needed: Vec<_> = asks.iter().filter(is_needed).collect();
    // The options may only make sense once the answers are in, so those are tried alone.
    let alone = PuzzleArgs {
        start: None,
        goal: None,
        ..args.clone()
    };
    for &name in needed {
        loop {
            let checked = if name == "start" {
                let puzzle = alone.build(&source, args.given()?)?.puzzle;
                let usual = puzzle
                    .schema()
                    .label(&puzzle.start(), Notation::Tuple, args.lang);
                let answer = dialogue.ask(&format!("the start state, such as {usual}"), out)?;
                args.start = Some(if answer.is_empty() { usual } else { answer });
                puzzle
                    .schema()
                    .parse(args.start.as_deref().unwrap_or_default())
                    .and_then(|start| check_endpoint(puzzle.as_ref(), "start", &start))
            } else {
                let answer = dialogue.ask(name, out)?;
                args.set.push(format!("{name}={answer}"));
                alone
                    .build(&source, vec![(name.to_owned(), answer)])
                    .map(drop)
            };
            match checked {
                Ok(()) => break,
                Err(error) => writeln!(
                    out,
                    "{}",
                    tr!(
                        args.lang,
                        "Try again: {error}",
                        "输入有误，请重新输入：{error}"
                    )
                )?,
            }
        }
    }
    args.build(&source, args.given()?)
}

pub fn run(args: Args, out: &mut Out) -> Result<Answer> {
    settle(args.puzzle, out)?.present(|presenter| {
        let analysis = presenter.analysis;
        let Some(best) = analysis.optimal_path() else {
            return Ok(writeln!(
                out,
                "{}\nSuccessed or Failed?: Failed",
                presenter.no_solution()
            )?);
        };
        let paths = analysis.simple_paths(PathOrder::ShortestFirst, None);
        let listing = presenter.write_paths(paths, Some(MOST_SOLUTIONS), out)?;
        writeln!(
            out,
            "{}",
            presenter.listing_summary(listing, || analysis.quick_path_count().cloned())
        )?;
        if presenter
            .puzzle
            .course()
            .predicates(presenter.graph.state(StateId::START))
            .is_some()
        {
            solve::write_derivation(presenter, &best, out)?;
            writeln!(out)?;
        }
        writeln!(
            out,
            "Optimal Procedure: {}",
            presenter.chain(presenter.labeler, best.states())
        )?;
        Ok(writeln!(out, "Successed or Failed?: Successed")?)
    })?;
    Ok(Answer::Yes)
}
