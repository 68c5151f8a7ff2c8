//! Options and requests as they are written on a command line.

use super::{Declaration, Kind, Request, Usual, declarations};
use crate::message::Mention;
use crate::named::Named;
use crate::task::names_a_puzzle;
use crate::text::Lang;

/// A quoted command names these even where they were not given, so that it reads on its own.
const ALWAYS_NAMED: [&str; 2] = ["problem", "lang"];

/// Words an option that a message mentions as its flag.
pub fn as_flag(mention: &Mention, lang: Lang) -> String {
    let name = mention.option();
    let declared = declarations().iter().find(|declared| declared.name == name);
    let flag = declared.and_then(Declaration::flag).unwrap_or_else(|| format!("--{name}"));
    match (name, mention.value()) {
        ("command", Some("new")) => lang
            .pick("`stategraph new FILE --from NAME`", "`stategraph new 文件名 --from 名称`")
            .to_owned(),
        ("command", Some(words)) if words.starts_with("new ") => format!("`stategraph {words}`"),
        ("command", Some(words)) => format!("`{}`", words.replace(' ', " --")),
        // A list of formats or numbers needs no quotes.
        (_, Some(value)) if value.split(',').all(|part| quoted(part) == part) => {
            format!("{flag} {value}")
        }
        (_, Some(value)) => format!("{flag} {}", quoted(value)),
        (_, None) => flag,
    }
}

/// Double quotes suit every shell, and single ones keep `$` and the like from PowerShell and bash.
/// No spelling suits both where a single quote is among those, so bash's is taken.
fn quoted(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_=./+".contains(c);
    if !value.is_empty() && value.chars().all(is_plain) {
        return value.to_owned();
    }
    let line = value.lines().collect::<Vec<_>>().join("; ");
    let is_expanded =
        line.contains(['"', '$', '`']) || line.contains("\\\\") || line.ends_with('\\');
    if is_expanded || (line.contains('!') && !line.ends_with('!')) {
        format!("'{}'", line.replace('\'', "'\\''"))
    } else {
        format!("\"{line}\"")
    }
}

impl Request {
    fn quoted_values(&self, declared: &Declaration) -> Vec<String> {
        let is_excluded = || {
            let excludes = |other: &Declaration| other.excludes.contains(&declared.name);
            let mut cases = self.values("case");
            self.given.iter().any(|(other, _)| excludes(other))
                || (declared.name == "problem" && cases.any(|case| names_a_puzzle(&case.text)))
        };
        match &declared.usual {
            Usual::Value(usual)
                if ALWAYS_NAMED.contains(&declared.name)
                    && !self.gives(declared.name)
                    && !is_excluded() =>
            {
                vec![quoted(usual)]
            }
            _ => self.values(declared.name).map(|value| quoted(&value.text)).collect(),
        }
    }

    /// The command that gives the same result.
    pub fn command_line(&self) -> String {
        let mut words = vec!["stategraph".to_owned(), self.command.name().to_owned()];
        let mut last_words = Vec::new();
        for declared in self.command.options().filter(|declared| !declared.is_incidental) {
            for value in self.quoted_values(declared) {
                let looks_like_a_flag = value.trim_start_matches(['"', '\'']).starts_with('-');
                match declared.flag() {
                    Some(flag) if declared.kind == Kind::Switch => words.push(flag),
                    Some(flag) if looks_like_a_flag => words.push(format!("{flag}={value}")),
                    Some(flag) => words.extend([flag, value]),
                    None if looks_like_a_flag => last_words.extend(["--".to_owned(), value]),
                    None => last_words.push(value),
                }
            }
        }
        [words, last_words].concat().join(" ")
    }
}
