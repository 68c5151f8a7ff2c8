//! `list`: the puzzles and their parameters.

use std::io::Write;

use super::values::{LANGS, one_of};
use super::{Answer, Out};
use crate::builtin::REGISTRY;
use crate::error::Result;
use crate::export;
use crate::model::{Mark, Table};
use crate::puzzle::{Lang, tr};
use crate::rules::{RuleFile, examples::EXAMPLES};

#[derive(clap::Args)]
pub struct Args {
    /// The language of the descriptions
    #[arg(long, value_parser = one_of(LANGS), ignore_case = true, default_value = "en")]
    lang: Lang,
}

pub fn run(args: &Args, out: &mut Out) -> Result<Answer> {
    let lang = args.lang;
    let pick = |[en, zh]: [&'static str; 2]| lang.pick(en, zh);
    for entry in REGISTRY {
        writeln!(out, "{}: {}", entry.name, pick(entry.title))?;
        let rows = entry.parameters.iter().map(|parameter| {
            (
                vec![
                    format!("  {}={}", parameter.name, parameter.default).into(),
                    pick(parameter.meaning).into(),
                ],
                Mark::Plain,
            )
        });
        let heuristics = entry
            .heuristics
            .iter()
            .enumerate()
            .map(|(index, heuristic)| {
                let role = if index == 0 {
                    lang.pick("for trace: ", "用于 trace：")
                } else {
                    lang.pick("or: ", "或：")
                };
                (
                    vec![
                        format!("  heuristic={}", heuristic.name).into(),
                        format!("{role}{}", pick(heuristic.meaning)).into(),
                    ],
                    Mark::Plain,
                )
            });
        export::text::write(
            &Table::held("parameters", ["", ""], rows.chain(heuristics).collect()),
            out,
        )?;
        writeln!(out)?;
    }
    writeln!(
        out,
        "{}",
        tr!(
            lang,
            "Rule files to copy with `stategraph new FILE --from NAME`:",
            "规则文件示例，可用 `stategraph new 文件名 --from 名称` 复制："
        )
    )?;
    let example = |&(name, text): &(&str, &str)| {
        Ok((
            vec![
                format!("  {name}").into(),
                RuleFile::parse(name, text)?.title(lang).into(),
            ],
            Mark::Plain,
        ))
    };
    export::text::write(
        &Table::held(
            "examples",
            ["", ""],
            EXAMPLES.iter().map(example).collect::<Result<_>>()?,
        ),
        out,
    )?;
    writeln!(out)?;
    let advice = tr!(
        lang,
        "Choose a puzzle with -p NAME, and change a parameter with --set KEY=VALUE.",
        "用 -p 名称 选择问题，用 --set 参数=值 修改参数。"
    );
    writeln!(out, "{advice}")?;
    Ok(Answer::Yes)
}
