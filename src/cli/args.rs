//! The table of options as clap's arguments, with their help in one language.

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction};

use crate::request::{Command, Declaration, Group, Kind, Prominence, Spelling};
use crate::{Lang, Named};

/// Lets any text through, so that the request refuses a wrong value as it does for the page, and
/// still tells the shell's completion what the choices are.
#[derive(Clone)]
struct AnyOf(&'static Declaration);

impl TypedValueParser for AnyOf {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        typed: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, typed)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = self.0.choices.iter().map(|(name, _)| PossibleValue::new(name));
        (!self.0.choices.is_empty()).then(|| Box::new(names) as _)
    }
}

/// The help must be in the right language before clap reads the arguments.
pub fn language(words: &[OsString]) -> Lang {
    let words = words.split(|word| word == "--").next().unwrap_or_default();
    let mut lang = Lang::default();
    for pair in words.windows(2) {
        let word = pair[1].to_string_lossy();
        let typed = word.strip_prefix("--lang=").or((pair[0] == "--lang").then_some(&word));
        lang = typed.and_then(|typed| Lang::named(typed).ok()).unwrap_or(lang);
    }
    lang
}

fn heading(group: Group, lang: Lang) -> &'static str {
    match group {
        Group::Own => lang.pick("Options", "选项"),
        Group::Puzzle => lang.pick("Puzzle", "问题"),
        Group::Output => lang.pick("Output", "输出"),
        Group::Diagram => lang.pick("Diagram", "图的内容"),
        Group::Appearance => lang.pick("Appearance", "外观"),
        Group::Tables => lang.pick("Tables", "表格"),
    }
}

fn argument(declared: &'static Declaration, lang: Lang) -> Arg {
    let name = declared.name;
    let arg = Arg::new(name)
        .help(declared.full_help(lang))
        .help_heading(heading(declared.group, lang))
        .hide_short_help(declared.prominence == Prominence::Rare);
    let arg = match declared.spelling {
        Spelling::Long => arg.long(name),
        Spelling::Letter(letter) if name.len() == 1 => arg.short(letter),
        Spelling::Letter(letter) | Spelling::LongOr(letter) => arg.short(letter).long(name),
        Spelling::Position { is_required } => {
            arg.required(is_required).help_heading(lang.pick("Arguments", "参数"))
        }
    };
    if declared.kind == Kind::Switch {
        return arg.action(ArgAction::SetTrue);
    }
    let takes_many =
        declared.is_repeatable || declared.minds_repeats() || declared.kind == Kind::Passage;
    let is_free_text = matches!(declared.kind, Kind::Text | Kind::Parameter);
    arg.action(if takes_many { ArgAction::Append } else { ArgAction::Set })
        .value_name(declared.value_name)
        .value_parser(AnyOf(declared))
        .value_hint(match declared.kind {
            Kind::File | Kind::Path | Kind::Puzzle => clap::ValueHint::AnyPath,
            _ => clap::ValueHint::Unknown,
        })
        .hide_possible_values(true)
        .allow_negative_numbers(true)
        .allow_hyphen_values(is_free_text && declared.flag().is_some())
}

/// With the parts of the help that clap would write in English.
fn with_help(command: clap::Command, examples: &[String], lang: Lang) -> clap::Command {
    let usage = lang.pick("Usage:", "用法:");
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help)
        .help_heading(heading(Group::Own, lang))
        .help(lang.pick(
            "Print help: the usual options with -h, and all with --help",
            "显示帮助：-h 列出常用选项，--help 列出全部选项",
        ));
    let lines = examples.iter().map(|example| format!("\n  stategraph {}", example.trim_end()));
    command
        .help_template(format!("{{about}}\n\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .disable_help_flag(true)
        .arg(help)
        .after_help(lang.pick("Examples:", "示例:").to_owned() + &lines.collect::<String>())
}

/// Whether the option may also come before the command.
fn is_global(declared: &Declaration) -> bool {
    declared.commands == Command::ALL
}

fn subcommand(command: Command, lang: Lang) -> clap::Command {
    let name = command.name();
    let examples: Vec<_> = command.examples().iter().map(|rest| format!("{name} {rest}")).collect();
    // Headings come in the order of their first options.
    let mut options: Vec<_> = command.options().collect();
    options.sort_by_key(|declared| (declared.flag().is_some(), declared.group as usize));
    let arguments = options.into_iter().map(|declared| argument(declared, lang));
    let about = command.about().get(lang).to_owned();
    with_help(clap::Command::new(name).about(about).args(arguments), &examples, lang)
}

pub fn program(lang: Lang) -> clap::Command {
    let version = Arg::new("version")
        .short('V')
        .long("version")
        .action(ArgAction::Version)
        .help_heading(heading(Group::Own, lang))
        .help(lang.pick("Print version", "显示版本"));
    let globals = crate::request::declarations().iter().filter(|declared| is_global(declared));
    let program = clap::Command::new("stategraph")
        .bin_name("stategraph")
        .about(lang.pick(
            "Builds the complete state graph of a puzzle, solves it, and draws it",
            "生成问题的完整状态空间图，求解并画出来",
        ))
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .args_override_self(true)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_help_heading(lang.pick("Commands", "命令"))
        .subcommands(Command::ALL.iter().map(|&command| subcommand(command, lang)))
        .args(globals.map(|declared| argument(declared, lang).global(true)))
        .arg(version);
    let example = format!("export {}", Command::Export.examples()[0]);
    let mut program = with_help(program, &[example], lang);
    let examples = program.get_after_help().cloned().unwrap_or_default();
    let statuses = lang.pick(
        "Exit status: 0 done; 1 the answer is no; 2 bad input or I/O; 3 a limit stopped the work.",
        "退出状态：0 完成；1 无解或答案有误；2 输入有误或读写失败；3 因达到上限而停止。",
    );
    program = program.after_help(format!("{examples}\n\n{statuses}"));
    // Only now does clap's own command exist.
    program.build();
    let about = lang.pick("Print the help of a command", "显示某个命令的帮助");
    program.mut_subcommand("help", |help| help.about(about))
}
