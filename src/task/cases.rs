//! A report's cases, from what was typed to the problems that they name.

use super::ExportOptions;
use crate::catalog::{Origin, Source};
use crate::error::{Error, Result, invalid};
use crate::message::{Message, option, option_at, say};
use crate::problem::{Problem, Setup};
use crate::puzzle::same_name;

/// The key by which a case names its puzzle.
const PUZZLE: &str = "problem";

type Settings = Vec<(String, String)>;

const COMMAS: [char; 3] = [',', ';', '、'];

/// A space or a comma parts the settings. What has no `=` belongs to the value before it, as in
/// `start=(3, 3, 1)`, and so does the rest of a word such as `goal=m=0,c=0`.
fn settings(case: &str) -> Result<Settings> {
    let tight = case.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let mut settings = Settings::new();
    'words: for word in tight.split_whitespace() {
        for (at, piece) in word.split_inclusive(COMMAS).enumerate() {
            match (piece.split_once('='), settings.last_mut()) {
                (None, Some((_, value))) if at == 0 => *value += &format!(" {piece}"),
                (None, Some((_, value))) => *value += piece,
                (_, Some((_, value))) if at > 0 && value.contains('=') => *value += piece,
                (Some((name, value)), _) => settings.push((name.to_owned(), value.to_owned())),
                (None, None) => break 'words,
            }
        }
    }
    settings.iter_mut().for_each(|(_, value)| *value = value.trim_end_matches(COMMAS).to_owned());
    if settings.is_empty() {
        Err(invalid!("a case is written like n=2 c=2", "一组实验应写作 n=2 c=2 这样的形式"))
    } else {
        Ok(settings)
    }
}

fn count(settings: &[(String, String)], key: &str) -> usize {
    settings.iter().filter(|(name, _)| same_name(name, key)).count()
}

pub(crate) fn names_a_puzzle(case: &str) -> bool {
    settings(&crate::text::plain(case)).is_ok_and(|settings| count(&settings, PUZZLE) > 0)
}

/// Where a key comes twice: an error, with the separate cases that were probably meant.
fn repeated_key(settings: &Settings) -> Option<Error> {
    let (key, _) = settings.iter().find(|(key, _)| count(settings, key) > 1)?;
    let mut meant = vec![Settings::new()];
    for setting in settings {
        match meant.last_mut() {
            Some(open) if count(open, &setting.0) == 0 => open.push(setting.clone()),
            _ => meant.push(vec![setting.clone()]),
        }
    }
    let is_one_puzzle = count(settings, PUZZLE) < 2;
    let typed = |own: &Settings| {
        let is_common = |(key, _): &&(String, String)| {
            is_one_puzzle && count(settings, key) == 1 && count(own, key) == 0
        };
        let all = own.iter().chain(settings.iter().filter(is_common));
        let words: Vec<_> = all.map(|(key, value)| format!("{key}={value}")).collect();
        words.join(" ")
    };
    let error = invalid!("{key} is given more than once", "{key} 给出了多次");
    Some(error.remedy(as_cases(meant.iter().map(typed))))
}

/// What to type for an experiment on each of these.
pub(crate) fn as_cases(cases: impl Iterator<Item = String>) -> Message {
    cases.fold(
        say!("for an experiment on each, type", "要各做一组实验，请写"),
        |all, case| all + " " + option_at("case", case),
    )
}

/// One experiment.
pub(super) struct Case {
    pub problem: Problem,
    /// What it sets anew.
    pub keys: Vec<String>,
}

impl Problem {
    /// The puzzle of this name, unless it is this problem's own.
    fn other_puzzle(&self, name: &str) -> Result<Option<Source>> {
        let file = crate::import::Input::new(name, []);
        let is_shipped = matches!(self.source.origin, Origin::Builtin(_));
        if !is_shipped && same_name(file.stem(), self.source.name()) {
            return Ok(None);
        } else if file.stem() != name {
            let remedy = say!(
                "give the file with {problem} or {graph}, and then name it here",
                "请用 {problem} 或 {graph} 给出文件，再在这里写它的名字",
                problem = option("problem"),
                graph = option("graph")
            );
            return Err(invalid!("a case opens no file", "一组实验不能自行打开文件").remedy(remedy));
        }
        let source = Source::find(name)?;
        Ok((!is_shipped || source.name() != self.source.name()).then_some(source))
    }

    fn case(&self, typed: &str, options: &ExportOptions) -> Result<Case> {
        let mut settings = settings(typed)?;
        repeated_key(&settings).map_or(Ok(()), Err)?;
        // A rule file may have a parameter of that name.
        let parameters = &self.puzzle().schema().parameters;
        let is_taken = parameters.iter().any(|own| same_name(&own.name, PUZZLE));
        let named = settings.extract_if(.., |(key, _)| !is_taken && same_name(key, PUZZLE));
        let problem = if let Some((_, name)) = named.last()
            && let Some(source) = self.other_puzzle(&name)?
        {
            let bare = Setup { explore: self.setup.explore.clone(), ..Setup::default() };
            Self::new(&source, &bare)?.varied(&settings)?
        } else {
            self.varied(&settings)?
        };
        options.check_notation(&problem)?;
        let keys = settings.into_iter().map(|(key, _)| key).collect();
        Ok(Case { problem, keys })
    }

    /// The cases of each puzzle, in the order in which the puzzles first come.
    pub(super) fn cases(
        &self,
        typed: &[String],
        options: &ExportOptions,
    ) -> Result<Vec<Vec<Case>>> {
        let mut parts: Vec<Vec<Case>> = Vec::new();
        for typed in typed {
            let blame = |error: Error| error.context(option_at("case", typed)).about("case");
            let case = self.case(typed, options).map_err(blame)?;
            let name = case.problem.source.name();
            match parts.iter().position(|part| part[0].problem.source.name() == name) {
                Some(at) => parts[at].push(case),
                None => parts.push(vec![case]),
            }
        }
        Ok(parts)
    }
}
