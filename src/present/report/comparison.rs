//! The runs on one puzzle in one table, and which of them did better.

use super::method::{list_of, name_in_sentence};
use super::searches::{Run, Work};
use super::{Report, cases};
use crate::present::stats::stats;
use crate::present::trace::search_name;
use crate::puzzle::tr;

const OF_THE_GRAPH: [&str; 6] =
    ["states", "safe_states", "shortest_length", "shortest_cost", "shortest_paths", "simple_paths"];

/// A heading, and then a cell for each run.
type Column = Vec<String>;

fn differs(column: &Column) -> bool {
    column[1..].iter().any(|cell| *cell != column[1])
}

impl Report<'_> {
    fn columns(&self, runs: &[Run]) -> Vec<Column> {
        let Self { lang, part, .. } = *self;
        let column = |en: &str, zh: &str, cell: &dyn Fn(&Run) -> Option<String>| {
            let cells = runs.iter().map(|run| cell(run).unwrap_or_else(|| "–".to_owned()));
            Column::from_iter([lang.pick(en, zh).to_owned()].into_iter().chain(cells))
        };
        let count = |en, zh, of: fn(Work) -> Option<u64>| {
            column(en, zh, &|run| Some(of(run.work?)?.to_string()))
        };
        let mut columns = vec![
            column("Experiment", "组别", &|run| {
                Some(format!("{}  {}", run.case + 1, part.differences(run.case)))
            }),
            column("Search", "搜索算法", &|run| Some(search_name(run.search, lang).to_owned())),
        ];
        let expanded = count("Expanded", "扩展节点数", |work| Some(work.expanded));
        if !part.is_about_searches {
            let all = Vec::from_iter(part.presenters().map(stats));
            for (at, stat) in all[0].iter().enumerate() {
                if OF_THE_GRAPH.contains(&stat.key) && all.iter().any(|own| own[at].is_telling) {
                    let name = stat.name(lang);
                    columns.push(column(name, name, &|run| Some(all[run.case][at].short(lang))));
                }
            }
            return columns.into_iter().filter(differs).chain([expanded]).collect();
        }
        let cost = column("Cost", "代价", &|run| {
            let (presenter, goal) = (part.presenter(run.case), run.work?.goal?);
            presenter.has_costs().then(|| presenter.amount(goal.g).to_string())
        });
        let effort = [
            count("Generated", "生成节点数", |work| Some(work.generated)),
            count("Largest OPEN", "OPEN 表最大长度", |work| Some(work.largest_open as u64)),
        ];
        columns.retain(differs);
        columns.push(count("Moves", "步数", |work| Some(work.goal?.depth.into())));
        columns.extend(Some(cost).filter(differs));
        columns.push(expanded);
        columns.extend(effort.into_iter().filter(differs));
        columns
    }

    fn names<'r>(&self, runs: impl IntoIterator<Item = &'r Run>) -> String {
        let lang = self.lang;
        let name = |run: &Run| {
            let search = name_in_sentence(run.search, lang);
            let ordinal = cases::ordinal(run.case, lang).to_lowercase();
            match (self.part.cases.len(), self.part.searches.len()) {
                (1, _) => search,
                (_, 1) => ordinal,
                _ => tr!(lang, "{search} in {ordinal}", "{ordinal}的{search}"),
            }
        };
        list_of(&Vec::from_iter(runs.into_iter().map(name)), lang)
    }

    /// Of runs on one problem, the cheapest solution wins, and then the least work.
    fn winner(&self, runs: &[&Run]) -> Option<String> {
        let lang = self.lang;
        let rank = |run: &Run| Some((run.work?.goal?.g, run.work?.expanded));
        let ranks = runs.iter().filter_map(|run| rank(run));
        let (cost, least) = ranks.clone().min()?;
        let (_, most) = ranks.filter(|&(own, _)| own == cost).max()?;
        let with = |count| runs.iter().copied().filter(move |run| rank(run) == Some((cost, count)));
        let (names, worst) = (self.names(with(least)), self.names(with(most)));
        Some(if with(least).count() == runs.len() {
            tr!(
                lang,
                "There is nothing to choose between {names}.",
                "{names}所得的解同样好，扩展的节点也一样多。"
            )
        } else if least < most {
            tr!(
                lang,
                "The best result is that of {names}, with {least} nodes expanded, against {most} \
                     for a solution as good by {worst}.",
                "效果最好的是{names}：得到同样好的解，只需扩展 {least} 个节点，而{worst}要扩展 {most} 个。"
            )
        } else {
            tr!(
                lang,
                "The best result is that of {names}, since no other finds as good a solution.",
                "效果最好的是{names}，其余的都没有找到同样好的解。"
            )
        })
    }

    /// For runs that are each on another problem.
    fn spread(&self, runs: &[Run]) -> Option<String> {
        let expanded = |run: &Run| Some(run.work?.expanded);
        let counts = runs.iter().filter_map(expanded);
        let (least, most) = (counts.clone().min()?, counts.max()?);
        let [easy, hard] = [least, most]
            .map(|count| self.names(runs.iter().filter(|run| expanded(run) == Some(count))));
        let name = name_in_sentence(runs[0].search, self.lang);
        let name = name.trim();
        (least < most).then(|| {
            tr!(
                self.lang,
                "The nodes that {name} expands are fewest in \
                 {easy} ({least}), and most in {hard} ({most}).",
                "{name}扩展的节点以{easy}最少（{least} \
                 个），{hard}最多（{most} 个）。"
            )
        })
    }

    /// Returns what it shows.
    pub(super) fn comparison(&mut self, runs: &[Run]) -> Vec<String> {
        let (part, columns) = (self.part, self.columns(runs));
        let row = |at: usize| columns.iter().map(|column| column[at].clone()).collect();
        self.heading(2, ["Comparison", "比较"]);
        self.table(
            ["The runs compared", "各次搜索的比较"],
            None,
            (0..=runs.len()).map(row).collect(),
        );
        let on_one_problem = |case: usize| {
            let own = Vec::from_iter(runs.iter().filter(|run| part.first_like(run.case) == case));
            (own.len() > 1).then(|| self.winner(&own))?
        };
        let mut sentences: Vec<_> = (0..part.cases.len()).filter_map(on_one_problem).collect();
        if sentences.is_empty() && part.searches.len() == 1 {
            sentences.extend(self.spread(runs));
        }
        let names = self.names(runs.iter().filter(|run| run.overestimates));
        if !names.is_empty() {
            sentences.push(tr!(
                self.lang,
                "Nothing guarantees an optimal solution for {names}, where h is not admissible.",
                "{names}的启发函数不是可采纳的，不能保证得到最优解。"
            ));
        }
        if !sentences.is_empty() {
            self.say(sentences.clone());
        }
        sentences
    }
}
