//! Names the formats that are not read, so that a message gives the true cause.

use super::headings::measure;
use crate::error::{Error, ErrorKind, Result, invalid};
use crate::message::{Message, option_at, say};

pub fn python_package() -> Message {
    say!(
        "hand the objects themselves to the Python package, with Problem.from_functions or \
         from_networkx (docs/python.md)",
        "可用 Python 包的 Problem.from_functions 或 from_networkx 直接传入这些对象（见 docs/python.md）"
    )
}

/// A remedy for Python that cannot be read, with the way round it.
pub fn or_python_package(remedy: Message) -> Message {
    remedy + say!("; or ", "；也") + python_package()
}

/// Whether the line holds an object as Python prints it, such as `State(m=3, c=3)`, or an expression.
fn is_python(line: &str) -> bool {
    const MARKS: &str = " at 0x|<class '|frozenset(|EdgeView(|np.float|np.int|lambda |print(";
    // `A(cost=3)` is a node with its cost.
    let opens_fields = |(at, _)| {
        let after = &line[at + 1..];
        let rest = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        line[..at].ends_with(char::is_alphabetic)
            && rest.starts_with('=')
            && measure(&after[..after.len() - rest.len()]).is_none()
    };
    MARKS.split('|').any(|mark| line.contains(mark))
        || line.match_indices('(').any(opens_fields)
        || (line.starts_with(['[', '(']) && line.contains(" for "))
}

/// Points to the Python package, if the fault is in a line of Python or among its functions.
pub fn heeding_python(error: Error, text: &str) -> Error {
    let line =
        error.notice().place().and_then(|place| text.lines().nth(place.line().checked_sub(1)?));
    let has_function = text.lines().any(|line| line.starts_with("def "));
    if has_function || line.is_some_and(is_python) { error.remedy(python_package()) } else { error }
}

pub fn refuse_xml(text: &str) -> Result<()> {
    const TAGS: [&str; 6] = ["<?xml", "<graphml", "<gexf", "<svg", "<!doctype", "<html"];
    let (row, first) =
        (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty()).unwrap_or_default();
    let first = first.trim().to_lowercase();
    if !TAGS.iter().any(|tag| first.starts_with(tag)) {
        return Ok(());
    }
    Err(invalid!("GraphML and other XML are not read", "本程序不能读取 GraphML 等 XML")
        .remedy(say!(
            "export the graph as JSON, or give a list of edges",
            "请把图导出为 JSON，或改用边的列表"
        ))
        .at_row(row))
}

/// Says what a text that could not be read as a list looks like.
pub fn naming_the_kind(error: Error, text: &str) -> Error {
    let lines = || text.lines().map(str::trim);
    let has = |words: &[&str]| lines().any(|line| words.iter().any(|word| line.starts_with(word)));
    let kind = if error.kind() != ErrorKind::Input {
        return error;
    } else if lines().filter(|line| line.ends_with(").") && line.contains('(')).count() > 1 {
        "Prolog"
    } else if has(&["var "]) && has(&["rule "]) {
        return error.remedy(say!(
            "it looks like a rule file, which is given with {problem}",
            "它像是规则文件，应当用 {problem}",
            problem = option_at("problem", "FILE")
        ));
    } else if has(&["#include", "public ", "function ", "int "]) {
        "C/Java/JavaScript"
    } else if has(&["def ", "import ", "class "]) || text.contains("add_edge") {
        let program = say!(
            "the file looks like a program, which is not run",
            "这个文件像是一段程序，而本程序不运行代码"
        );
        return error.remedy(program.and(python_package()));
    } else if has(&["\\begin{", "\\draw", "\\node"]) {
        "LaTeX"
    } else if has(&["graph [", "*Vertices", "*vertices", "p sp ", "p edge "]) {
        "GML/Pajek/DIMACS"
    } else if lines().filter(|&line| line == "#").count() == 1 && text.starts_with(char::is_numeric)
    {
        "TGF"
    } else {
        return heeding_python(error, text);
    };
    error.remedy(say!(
        "the file looks like {kind}, which is not read; write each edge on a line, as in S -> A: 1",
        "这个文件像是 {kind}，本程序不能读取；请每行写一条边，如 S -> A: 1"
    ))
}
