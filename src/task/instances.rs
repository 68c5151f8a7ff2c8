//! Gives each student of a class list the instance that their row names.

use crate::error::{Error, Result, invalid};
use crate::import::class_list::{ClassList, is_usual_heading};
use crate::import::sheet::Row;
use crate::message::{Message, Notice, option_at, say};
use crate::problem::Problem;
use crate::puzzle::{Lang, plain, same_name};

/// A row's own settings, or why it has none.
pub(super) type Instance = Result<Vec<(String, String)>>;

pub(super) struct Instances {
    pub of_rows: Vec<Instance>,
    /// Says where they came from.
    pub origin: Message,
    pub notices: Vec<Notice>,
}

/// The user's answers about columns that look like settings.
#[derive(Clone, Debug, Default)]
pub(super) struct SettingColumns {
    /// Each is `name=heading`.
    pub chosen: Vec<String>,
    pub ignored: Vec<String>,
}

/// What else a teacher may call a setting, beside the words that explain a parameter.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("start", "initial from 初始 起点 起始"),
    ("goal", "target final 目标 终点"),
    ("seed", "种子 图号"),
    ("c", "capacity 容量"),
];
/// No column sets these, unless the puzzle has such a parameter.
const OTHER_SETTINGS: &str = "seed search algorithm prune ties goal-test max-depth move-order \
                              heuristic puzzle 种子 算法 搜索算法";

/// Our CSV puts `'` before a long number, such as a seed, and pandas may write 7 as `7.0`.
fn value(cell: &str) -> String {
    let cell = plain(cell);
    let digits = cell.strip_prefix('\'').filter(|rest| !rest.contains('\''));
    let cell = digits.unwrap_or(&cell);
    let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok());
    whole.unwrap_or(cell).to_owned()
}

/// Those that the row does not leave empty.
fn settings_of(row: &Row, columns: &[(&String, usize)]) -> Vec<(String, String)> {
    let all = columns.iter().map(|&(name, column)| (name.clone(), value(row.cell(column))));
    all.filter(|(_, value)| !value.is_empty()).collect()
}

/// Those long enough to tell something. Chinese is taken in pairs of characters.
fn words(text: &str) -> Vec<String> {
    let text = plain(text).to_lowercase();
    let characters: Vec<_> = text.chars().collect();
    let is_chinese = |pair: &&[char]| pair.iter().all(|c| !c.is_ascii() && c.is_alphabetic());
    let pairs = characters.windows(2).filter(is_chinese);
    text.split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| word.len() > 3)
        .map(|word| word.trim_end_matches('s').to_owned())
        .chain(pairs.map(String::from_iter))
        .collect()
}

/// Works out which columns of a class list give the students their own settings.
struct Columns<'a> {
    problem: &'a Problem,
    list: &'a ClassList,
    settable: Vec<String>,
    /// The parameters that differ between the rows of a key, if there is one.
    varied: Option<&'a [String]>,
}

impl Columns<'_> {
    /// Whether no option has given the setting.
    fn is_open(&self, name: &str) -> bool {
        match self.varied {
            Some(varied) => varied.iter().any(|one| same_name(one, name)),
            None => !self.problem.setup.gives(name),
        }
    }

    /// The setting whose name heads the column.
    fn named(&self, column: usize) -> Option<&String> {
        let heading = &self.list.headings[column];
        // A capital letter alone may be anything, such as a grade.
        let heads = |name: &&String| {
            plain(heading) == **name || (name.chars().count() > 1 && same_name(heading, name))
        };
        self.settable.iter().find(heads)
    }

    /// Those that are not empty.
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.list.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    fn accepts(&self, name: &str, cell: &str) -> bool {
        self.problem.varied(&[(name.to_owned(), value(cell))]).is_ok()
    }

    /// How much a heading has in common with a setting's name and meaning.
    fn likeness(&self, heading: &str, name: &str) -> usize {
        if same_name(name, heading) {
            return usize::MAX;
        }
        let parameter = self.problem.source.parameters().into_iter().find(|one| one.name == name);
        let meaning = parameter.map(|one| one.meaning.both().join(" ")).unwrap_or_default();
        let (_, others) = OTHER_NAMES.into_iter().find(|(own, _)| *own == name).unwrap_or_default();
        let known = words(&format!("{name} {meaning} {others}"));
        let is_named =
            heading.split(|c: char| !c.is_ascii_alphanumeric()).any(|part| same_name(part, name));
        words(heading).iter().filter(|word| known.contains(word)).count() + usize::from(is_named)
    }

    /// The setting that a column's heading names, if nothing puts that in doubt. A column that may be
    /// one is a question. `named` are all the columns that are chosen, or headed by a setting.
    fn setting_in(&self, column: usize, named: &[(&String, usize)]) -> Result<Option<&String>> {
        let Self { problem, list, settable, .. } = self;
        let heading = plain(&list.headings[column]);
        let Some(first) = self.cells(column).next() else {
            return Ok(self.named(column).filter(|name| self.is_open(name)));
        };
        let ask = |mut question: Error, name: Option<&String>| {
            if let Some(name) = name {
                question = question.reading(
                    option_at("set-from", format!("{name}={heading}")),
                    say!("it gives each student's {name}", "它是每名学生的 {name}"),
                );
            }
            Err(question.reading(
                option_at("ignore-column", &heading),
                say!("it is to be passed over", "不使用这一列"),
            ))
        };
        let in_doubt = invalid!(
            "the column '{heading}' may be a setting, or something else",
            "“{heading}”列可能是一项设置，也可能是别的内容"
        );
        if let Some(name) = self.named(column) {
            if !self.is_open(name) {
                let own =
                    problem.setup.parameters.iter().rfind(|(given, _)| same_name(given, name));
                if own.is_some_and(|(_, own)| self.cells(column).all(|cell| value(cell) == *own)) {
                    return Ok(None);
                }
                let question = invalid!(
                    "{name} is set for all, and the column '{heading}' gives each their own",
                    "已为全体指定 {name}，而“{heading}”列另有各人的值"
                );
                return ask(question, Some(name));
            }
            let is_a_letter = |other: &String| other.len() == 1 && !settable.contains(other);
            // One column may be right only together with another.
            let valid = list.rows.iter().filter(|row| {
                !row.cell(column).is_empty()
                    && (self.accepts(name, row.cell(column))
                        || problem.varied(&settings_of(row, named)).is_ok())
            });
            let is_doubtful = name != "seed"
                && ((name.len() == 1 && list.headings.iter().any(is_a_letter))
                    || 2 * valid.count() < self.cells(column).count());
            return if is_doubtful { ask(in_doubt, Some(name)) } else { Ok(Some(name)) };
        }
        // The table that `sweep` writes has counts such as `goals` and `hardest_start`.
        if is_usual_heading(&heading) || list.headings.iter().any(|other| other == "solvable") {
            return Ok(None);
        }
        let likeness = |name: &&String| self.likeness(&heading, name);
        let could_be = |name: &&String| {
            likeness(name) > 0
                && named.iter().all(|(other, _)| other != name)
                && self.accepts(name, first)
        };
        // Of equals, the first is taken.
        let alike = settable.iter().rev().filter(could_be).max_by_key(likeness);
        let is_another =
            OTHER_SETTINGS.split(' ').any(|name| same_name(name, &heading.replace(' ', "-")));
        if alike.is_some() || is_another { ask(in_doubt, alike) } else { Ok(None) }
    }

    /// Asks where the values come from that each student must have.
    fn ask_for(&self, name: &str) -> Error {
        let mut question = invalid!("nothing gives the {name}", "没有给出 {name}");
        for (column, heading) in self.list.headings.iter().enumerate() {
            if self.cells(column).any(|cell| self.accepts(name, cell)) {
                question = question.reading(
                    option_at("set-from", format!("{name}={heading}")),
                    say!("it is under '{heading}'", "它在“{heading}”列"),
                );
            }
        }
        let remedy = say!(
            "give the list a column '{name}', or give the homework's {key}",
            "请在名单中加一列“{name}”，或提供作业的 {key}",
            key = option_at("key", "FILE")
        );
        if self.varied.is_none() {
            return question.remedy(remedy).reading(
                option_at("set", format!("{name}=1")),
                say!("all have graph 1", "所有人都是 1 号图"),
            );
        }
        question
    }

    /// Each setting that a column gives, with that column.
    fn find(&self, wanted: &SettingColumns) -> Result<Vec<(&String, usize)>> {
        let Self { list, settable, .. } = self;
        let mut columns = Vec::new();
        for setting in &wanted.chosen {
            let (name, heading) = setting.split_once('=').unwrap_or((setting, setting));
            let Some(known) = settable.iter().find(|known| same_name(known, name)) else {
                let known = settable.iter().map(String::as_str);
                return Err(Error::unknown(["parameter", "参数"], name, known).about("set-from"));
            };
            columns.push((known, list.column_named(heading)?));
        }
        let mut taken = list.columns.clone();
        taken.extend(columns.iter().map(|(_, column)| column));
        for heading in &wanted.ignored {
            taken.push(list.column_named(heading)?);
        }
        let free = (0..list.headings.len()).filter(|column| !taken.contains(column));
        let mut named = columns.clone();
        named.extend(free.clone().filter_map(|column| Some((self.named(column)?, column))));
        for column in free {
            if let Some(name) = self.setting_in(column, &named)?
                && columns.iter().all(|&(taken, _)| taken != name)
            {
                columns.push((name, column));
            }
        }
        Ok(columns)
    }
}

impl Problem {
    /// The headings that would set something, parameters first.
    pub(super) fn settable(&self) -> Vec<String> {
        let names = self.source.parameters().into_iter().map(|parameter| parameter.name);
        names.chain(["start", "goal"].map(String::from)).collect()
    }

    /// `varied` are the parameters that differ between the rows of a key, if there is one.
    pub(super) fn instances(
        &self,
        list: &ClassList,
        wanted: &SettingColumns,
        varied: Option<&[String]>,
    ) -> Result<Instances> {
        let all = Columns { problem: self, list, settable: self.settable(), varied };
        let columns = all.find(wanted)?;
        let seed = ["seed".to_owned()];
        let needed = varied.unwrap_or(&seed[..usize::from(self.source.is_random())]);
        for name in needed {
            if all.is_open(name) && columns.iter().all(|(given, _)| !same_name(given, name)) {
                return Err(all.ask_for(name));
            }
        }
        let mut notices = Vec::new();
        let instance = |row: &Row| {
            for (name, _) in
                columns.iter().filter(|(_, column)| value(row.cell(*column)).is_empty())
            {
                if needed.contains(name) {
                    return Err(invalid!("the {name} is empty", "{name} 是空的"));
                } else if notices.is_empty() && !row.cell(list.columns[0]).is_empty() {
                    notices.push(Notice::note(say!(
                        "where the column '{name}' is empty, as in row {}, the usual value \
                         is taken",
                        "“{name}”列为空的行（如第 {} 行）按默认值批改",
                        row.number
                    )));
                }
            }
            Ok(settings_of(row, &columns))
        };
        let of_rows = list.rows.iter().map(instance).collect();
        let headings =
            Vec::from_iter(columns.iter().map(|&(_, column)| &list.headings[column][..]))
                .join(", ");
        let origin = match &headings[..] {
            "" => {
                let [en, zh] = [Lang::En, Lang::Zh].map(|lang| self.puzzle().title(lang));
                let starts = self.setup.start.iter().map(|start| option_at("start", start));
                let goals = self.setup.goals.iter().map(|goal| option_at("goal", goal));
                let same = say!("all have the same puzzle: {en}", "所有人的题目相同：{zh}");
                starts.chain(goals).fold(same, |words, end| words + ", " + end)
            }
            _ => say!(
                "each student's puzzle is from their '{headings}'",
                "每名学生的题目取自各自的“{headings}”"
            ),
        };
        Ok(Instances { of_rows, origin, notices })
    }
}
