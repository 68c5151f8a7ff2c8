//! The runs on one puzzle in one table, and which of them did better.

use super::method::{list_of, name_in_sentence};
use super::searches::Run;
use super::{Report, cases};
use crate::model::Cell;
use crate::present::stats::counts;
use crate::present::trace::{headings, search_name};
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
        let column = |heading: &str, cell: &dyn Fn(&Run) -> String| {
            Column::from_iter([heading.to_owned()].into_iter().chain(runs.iter().map(cell)))
        };
        let [search, numbers @ ..] = headings(lang);
        let [length, cost, expanded, generated, largest_open] = std::array::from_fn(|at| {
            column(numbers[at], &|run| match &run.numbers[at] {
                Cell::Empty => "–".to_owned(),
                number => number.to_string(),
            })
        });
        let mut columns = vec![
            column(lang.pick("Experiment", "组别"), &|run| {
                format!("{}  {}", run.case + 1, part.differences(run.case))
            }),
            column(search, &|run| search_name(run.search, lang).to_owned()),
        ];
        if !part.is_about_searches {
            let all = Vec::from_iter(part.presenters().map(counts));
            for (at, stat) in all[0].iter().enumerate() {
                if OF_THE_GRAPH.contains(&stat.key) && all.iter().any(|own| own[at].is_telling) {
                    columns.push(column(stat.name(lang), &|run| all[run.case][at].short(lang)));
                }
            }
            return columns.into_iter().filter(differs).chain([expanded]).collect();
        }
        let cost = Some(cost).filter(|cost| differs(cost) && cost[1..] != length[1..]);
        let effort = [generated, largest_open].into_iter().filter(differs);
        columns.retain(differs);
        columns.into_iter().chain([length]).chain(cost).chain([expanded]).chain(effort).collect()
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
        let ranks = runs.iter().filter_map(|run| run.rank);
        let (cost, least) = ranks.clone().min()?;
        let (_, most) = ranks.filter(|&(own, _)| own == cost).max()?;
        let with = |count| runs.iter().copied().filter(move |run| run.rank == Some((cost, count)));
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
        // Where each run is on another problem, only their work can be compared.
        if sentences.is_empty()
            && let Some(least) = runs.iter().filter_map(|run| Some(run.rank?.1)).min()
        {
            let names =
                self.names(runs.iter().filter(|run| run.rank.is_some_and(|(_, own)| own == least)));
            sentences.push(tr!(
                self.lang,
                "The fewest nodes expanded for a solution are {least}, in {names}.",
                "找到解时扩展节点最少的是{names}，共 {least} 个。"
            ));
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
