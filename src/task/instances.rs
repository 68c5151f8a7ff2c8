//! Gives each student of a class list the instance that their row names.

use std::collections::BTreeMap;

use crate::import::class_list::ClassList;
use crate::message::{Notice, say};
use crate::problem::Problem;
use crate::puzzle::plain;

type Settings = Vec<(String, String)>;

impl Problem {
    /// The headings that would set something, parameters first.
    pub(super) fn settable(&self) -> Vec<String> {
        self.source
            .parameters()
            .into_iter()
            .map(|parameter| parameter.name)
            .chain(["start", "goal"].map(String::from))
            .collect()
    }

    /// The indices of the rows that share each instance, and what to tell the user.
    pub(super) fn instances(
        &self,
        list: &ClassList,
    ) -> (BTreeMap<Settings, Vec<usize>>, Vec<Notice>) {
        let grouped = |columns: &[(String, usize)]| {
            let mut groups = BTreeMap::<Settings, Vec<usize>>::new();
            for (index, row) in list.rows.iter().enumerate() {
                let settings = columns
                    .iter()
                    .map(|(name, column)| (name.clone(), plain(row.cell(*column))));
                groups
                    .entry(settings.filter(|(_, value)| !value.is_empty()).collect())
                    .or_default()
                    .push(index);
            }
            groups
        };
        let failure = |columns: &[(String, usize)]| {
            grouped(columns).iter().find_map(|(settings, rows)| {
                Some((list.rows[rows[0]].number, self.varied(settings).err()?))
            })
        };
        let column = |name: String| {
            list.headings
                .iter()
                .position(|heading| plain(heading) == name)
                .filter(|&column| column != list.column)
                .map(|column| (name, column))
        };
        let (overruled, mut columns): (Vec<_>, Vec<_>) = self
            .settable()
            .into_iter()
            .filter_map(column)
            .partition(|(name, _)| self.setup.gives(name));
        let mut notices: Vec<_> = overruled
            .iter()
            .map(|(name, _)| {
                Notice::note(say!(
                    "the column '{name}' is not used, since {name} is set for all",
                    "已为全体指定 {name}，所以未使用“{name}”列"
                ))
            })
            .collect();
        // One column may be right only together with another, so they are first tried all at once.
        if failure(&columns).is_some() {
            for column in std::mem::take(&mut columns) {
                columns.push(column);
                if let Some((row, error)) = failure(&columns)
                    && let Some((name, _)) = columns.pop()
                {
                    notices.push(Notice::note(
                        say!(
                            "the column '{name}' is not used, because of row {row}: ",
                            "因第 {row} 行有误，未使用“{name}”列："
                        ) + error.notice().message().clone(),
                    ));
                }
            }
        }
        if !columns.is_empty() {
            let names = columns
                .iter()
                .map(|(name, _)| name.as_str())
                .collect::<Vec<_>>()
                .join(", ");
            notices.push(Notice::note(say!(
                "each row is marked on its own instance, from the columns {names}",
                "每行按自己的 {names} 批改"
            )));
        }
        (grouped(&columns), notices)
    }
}
