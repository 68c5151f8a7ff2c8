//! The options that only the command line has: where results go, and what this computer lends.

use super::grouped;
use super::puzzle::ON_A_PUZZLE;
use crate::error::Error;
use crate::export::Format;
use crate::named::{Named, named};
use crate::request::command::Command::{self, *};
use crate::request::option::{ANY, Argument, Declaration, Group, Kind, Spelling};
use crate::request::plan::{Plan, Terminal, USUAL_EXAMPLE};
use crate::task::ExportOptions;

const WITH_FORMATS: &[Command] = &[Export, Trace, Check, Sweep];

#[derive(Clone, Copy, PartialEq)]
enum Engine {
    Builtin,
    Dot,
}

named!(Engine: Builtin "builtin", Dot "dot");

/// A format that the command cannot write is refused by its result, which knows best.
fn format(command: &'static Command) -> Declaration {
    let names = || command.formats().into_iter().map(Format::name);
    let add = move |mut terminal: Terminal, value: &Argument| {
        for typed in value.text.split(',') {
            let format = Format::named(typed)
                .ok()
                .filter(|format| Export.formats().contains(format))
                .ok_or_else(|| Error::unknown(["format", "格式"], typed, names()))?;
            if !terminal.formats.contains(&format) {
                terminal.formats.push(format);
            }
        }
        Ok(terminal)
    };
    Declaration::new("format", Kind::Choice, add)
        .of(std::slice::from_ref(command))
        .spelled(Spelling::LongOr('f'))
        .choices(names().map(|name| (name, name.into())).collect())
        .value_name("FORMAT")
        .repeatable()
        .usually(
            "that of the -o file, or else svg for a graph or tree and csv for a table",
            "由 -o 的扩展名决定；没有扩展名时，图用 svg，表用 csv",
        )
        .help("One format, or several with commas", "一种格式，或用逗号分隔的多种格式")
}

fn destination(name: &'static str) -> Declaration {
    let aim = |mut plan: Plan, value: &Argument| {
        // Only Excel needs the mark, and it reads no pipe.
        if value.text == "-" {
            plan.options = plan.options.byte_order_mark(false);
        }
        plan.terminal.output = Some(value.text.clone());
        Ok(plan)
    };
    Declaration::new(name, Kind::Path, aim).spelled(Spelling::Letter('o'))
}

fn of_output() -> Vec<Declaration> {
    let mut options: Vec<_> = WITH_FORMATS.iter().map(format).collect();
    options.extend([
        destination("output")
            .usually(
                "output/ for export or with --format, and otherwise the screen",
                "export 或指定了 --format 时为 output/，否则显示在屏幕上",
            )
            .help(
                "A file, a FOLDER/, or - for stdout",
                "文件、以 / 结尾的文件夹，或表示标准输出的 -",
            ),
        destination("output")
            .of(&[Report])
            .usually("a folder under output/", "output/ 下的一个文件夹")
            .help("A .docx file, or a folder for Markdown", ".docx 文件，或存放 Markdown 的文件夹"),
        destination("output")
            .of(&[Solve])
            .help("Write a PDDL problem's plan to this file", "把 PDDL 问题的规划写入这个文件"),
        Declaration::switch("json", |terminal, prints_json| Terminal { prints_json, ..terminal })
            .of(&[Solve, Paths, Stats, Trace, Check, Sweep])
            .excludes(&["format", "output"])
            .help("Print JSON", "输出 JSON"),
        Declaration::switch("no-bom", |options: ExportOptions, _| options.byte_order_mark(false))
            .rare()
            .help(
                "Leave out the byte-order mark that Excel needs at the start of a CSV file",
                "CSV 文件开头不写 Excel 所需的字节序标记",
            ),
        Declaration::switch("force", |terminal, replaces_edited| Terminal {
            replaces_edited,
            ..terminal
        })
        .of(&[Export, Trace, Check, Sweep, Report])
        .rare()
        .help(
            "Replace an edited report or workbook, or a file of another program",
            "覆盖被修改过的报告或工作簿，或别的程序写出的文件",
        ),
    ]);
    grouped(Group::Output, WITH_FORMATS, options)
}

fn of_this_computer() -> Vec<Declaration> {
    let threads = |terminal, threads| Terminal { threads: Some(threads), ..terminal };
    let threads = Declaration::number("threads", 1..=ANY, threads)
        .usually("one for each core", "每个核心一个")
        .rare()
        .help("Use at most this many threads", "最多使用 N 个线程");
    let engine = |options: ExportOptions, engine: Engine| options.graphviz(engine == Engine::Dot);
    let engine =
        Declaration::choice("engine", engine, &[]).usual(Engine::Builtin.name()).rare().help(
            "Who lays the diagram out: this program, or an installed Graphviz",
            "由本程序布局，还是由已安装的 Graphviz 布局",
        );
    let mut options = grouped(Group::Puzzle, ON_A_PUZZLE, vec![threads]);
    options.extend(grouped(Group::Appearance, &[Export, Trace], vec![engine]));
    options
}

fn of_setting_up() -> Vec<Declaration> {
    let required = Spelling::Position { is_required: true };
    let shells = ["bash", "elvish", "fish", "powershell", "zsh"];
    let shell = |terminal, shell| Terminal { shell: Some(shell), ..terminal };
    vec![
        destination("output")
            .of(&[New])
            .spelled(required)
            .value_name("FILE")
            .help("The file to create, or - for stdout", "要新建的文件；- 表示标准输出"),
        Declaration::text("from", |plan, example| Plan { example: Some(example), ..plan })
            .of(&[New])
            .value_name("EXAMPLE")
            .usual(USUAL_EXAMPLE)
            .help("The example to copy; `list` names them", "要复制的示例，名称见 `list`"),
        Declaration::text("shell", shell)
            .of(&[Completions])
            .spelled(required)
            .value_name("SHELL")
            .choices(shells.map(|name| (name, name.into())).into())
            .help("The shell that you use", "你使用的 shell"),
    ]
}

pub(super) fn options() -> Vec<Declaration> {
    let groups = [of_output(), of_this_computer(), of_setting_up()];
    let incidental = |declared| Declaration { is_incidental: true, ..declared };
    groups.into_iter().flatten().map(incidental).collect()
}
