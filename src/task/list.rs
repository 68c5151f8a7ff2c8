//! What ships with the program: the list of puzzles with their parameters, and texts to copy.

use std::io::Write;

use super::ExportOptions;
use crate::builtin::Builtin;
use crate::catalog::Example;
use crate::error::Result;
use crate::export::Output;
use crate::export::text::{self, Printed};
use crate::host::SharedHost;
use crate::message::{Message, option_at, say};

use crate::present::Notices;
use crate::puzzle::{Lang, tr};

/// The shipped puzzles, as text. [`Source`](crate::Source) gives the same facts as values.
pub fn list(options: &ExportOptions) -> Output<'static> {
    let options = options.clone();
    printed("puzzles", move |out| write_catalogue(&options, out))
}

fn printed(name: &str, write: impl Fn(&mut dyn Write) -> Result<()> + 'static) -> Output<'static> {
    Output::new(
        Printed::new(name, write),
        Notices::default(),
        &Default::default(),
        &SharedHost::default(),
    )
}

pub(crate) fn verbatim(name: &'static str, text: &'static str) -> Output<'static> {
    printed(name, |out| Ok(out.write_all(text.as_bytes())?))
}

fn settings(entry: &Builtin, lang: Lang) -> impl Iterator<Item = Vec<String>> {
    let pick = move |[en, zh]: [&'static str; 2]| lang.pick(en, zh);
    let parameters = entry.parameters.iter().map(move |own| {
        vec![format!("  {}={}", own.name, own.default), pick(own.meaning).to_owned()]
    });
    let heuristics = entry.heuristics.iter().enumerate().map(move |(at, own)| {
        let role =
            pick(if at == 0 { ["for trace: ", "用于 trace："] } else { ["or: ", "或："] });
        vec![format!("  heuristic={}", own.name), format!("{role}{}", pick(own.meaning))]
    });
    parameters.chain(heuristics)
}

fn write_catalogue(options: &ExportOptions, out: &mut dyn Write) -> Result<()> {
    let lang = options.lang;
    let worded = |message: Message| message.worded(lang, options.chosen_wording());
    for entry in Builtin::all() {
        writeln!(out, "{}: {}", entry.name, lang.pick(entry.title[0], entry.title[1]))?;
        text::write_rows(settings(entry, lang), out)?;
        writeln!(out)?;
    }
    writeln!(
        out,
        "{}",
        worded(say!(
            "Examples to use by name, or to copy with {command}:",
            "示例，可按名称使用，也可复制：{command}",
            command = option_at("command", "new")
        ))
    )?;
    let mut examples = Vec::new();
    for example in Example::all() {
        let mut title = example.source()?.title(lang);
        if example.name() == "jugs" {
            title += &tr!(
                lang,
                " (target in the big jug; by name, jugs is the built-in puzzle, with the target in any)",
                "（目标在大壶中；按名称使用的 jugs 是内置问题，目标在任一壶中）"
            );
        }
        examples.push(vec![format!("  {}", example.name()), title]);
    }
    text::write_rows(examples, out)?;
    let advice = say!(
        "Choose a puzzle with {problem}, and change a parameter with {set}.",
        "用 {problem} 选择问题，用 {set} 修改参数。",
        problem = option_at("problem", lang.pick("NAME", "名称")),
        set = option_at("set", lang.pick("KEY=VALUE", "参数=值"))
    );
    Ok(writeln!(out, "\n{}", worded(advice))?)
}
