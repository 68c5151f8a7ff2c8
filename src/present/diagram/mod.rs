//! The state graph as a diagram.

mod builder;

use builder::Builder;
use rustc_hash::FxHashMap;

use super::selection::Filter;
use super::{Presenter, UnsafeStates, View};
use crate::analysis::{Path, PathOrder, possible};
use crate::error::{Error, Result};
use crate::message::{Message, option_at, say};
use crate::model::{Diagram, Direction, Inset, Kind, Look, Node, Theme};
use crate::puzzle::{State, Status, counted, tr};

#[derive(Clone, Debug)]
pub(crate) struct DiagramOptions {
    pub view: View,
    pub unsafe_states: UnsafeStates,
    pub merge_arrows: bool,
    pub depth: Option<usize>,
    /// The rank of the path to mark, from 1.
    pub highlight: usize,
    pub unreachable: bool,
    pub pictures: bool,
    pub direction: Direction,
    pub theme: Theme,
    pub title: Option<String>,
    pub legend: bool,
    pub max_nodes: usize,
}

impl DiagramOptions {
    pub const MAX_NODES: usize = 2_000;
}

impl Default for DiagramOptions {
    fn default() -> Self {
        Self {
            view: View::All,
            unsafe_states: UnsafeStates::Leaves,
            merge_arrows: true,
            depth: None,
            highlight: 1,
            unreachable: false,
            pictures: false,
            direction: Direction::Down,
            theme: Theme::Color,
            title: None,
            legend: true,
            max_nodes: Self::MAX_NODES,
        }
    }
}

impl Presenter<'_> {
    pub fn diagram(&self, options: &DiagramOptions) -> Result<Diagram> {
        let path = self.marked_path(options.highlight)?;
        let filter = Filter::new(
            self.analysis,
            options.view,
            options.unsafe_states,
            path.as_ref(),
        );
        let selection = filter.select(options.depth);
        let unreachable = if options.unreachable {
            possible::unreachable(self.graph)?
        } else {
            Vec::new()
        };
        let shown = |(_, status): &(_, Status)| {
            *status != Status::Unsafe || options.unsafe_states != UnsafeStates::Hide
        };
        let unreachable: Vec<_> = unreachable.into_iter().filter(shown).collect();
        let (count, most) = (selection.node_count + unreachable.len(), options.max_nodes);
        if count > most {
            let csv = || {
                say!("no view is that small, but ", "没有这么小的视图，不过 ")
                    + option_at("format", "csv")
                    + say!(" holds any graph", " 能容纳任意大的图")
            };
            let message = say!(
                "the diagram has {count} nodes, more than ",
                "图中有 {count} 个节点，超过了 "
            ) + option_at("max-nodes", most);
            return Err(
                Error::limit(message).remedy(self.views_within(most, options).unwrap_or_else(csv))
            );
        }
        let steps = path
            .as_ref()
            .map(|path| self.analysis.steps(path))
            .transpose()?
            .unwrap_or_default();
        let mut marked: FxHashMap<_, _> = path
            .iter()
            .flat_map(Path::states)
            .map(|&id| (id, None))
            .collect();
        marked.extend(steps.iter().map(|step| (step.from, Some(*step))));
        let diagram = Diagram {
            subtitle: self.subtitle(options, path.as_ref(), !selection.cut.is_empty()),
            is_storyboard: options.pictures && options.view == View::Path && path.is_some(),
            ..self.blank_diagram(options)
        };
        let mut builder = Builder {
            presenter: self,
            options,
            filter,
            marked,
            diagram,
        };
        if builder.diagram.is_storyboard {
            builder.add_frames(&steps[..selection.states.len() - 1]);
            return Ok(self.with_storyboard_legend(builder.diagram, options));
        }
        builder.add_graph(&selection)?;
        for (state, status) in unreachable {
            let mut node = self.node(&state, status, options.pictures);
            node.look.kind = if status == Status::Unsafe {
                Kind::Unsafe
            } else {
                Kind::Faded
            };
            builder.diagram.graph.add_node(node);
        }
        Ok(self.with_legend(builder.diagram, options))
    }

    pub(super) fn blank_diagram(&self, options: &DiagramOptions) -> Diagram {
        let title = options.title.clone().unwrap_or_else(|| self.title());
        Diagram {
            title,
            direction: options.direction,
            theme: options.theme,
            has_pictures: options.pictures,
            ..Diagram::default()
        }
    }

    fn marked_path(&self, rank: usize) -> Result<Option<Path>> {
        if rank == 1 {
            return Ok(self.analysis.optimal_path());
        }
        let mut paths = self.analysis.simple_paths(PathOrder::ShortestFirst, None);
        let passed = (1..rank).take_while(|_| paths.advance().is_some()).count();
        let missing = || {
            let paths = counted(passed, "simple path", "simple paths");
            Error::invalid(say!(
                "this puzzle has {paths}",
                "本题只有 {passed} 条简单路径"
            ))
            .context(option_at("highlight", rank))
            .about("highlight")
        };
        paths.next().map(Some).ok_or_else(missing)
    }

    /// Names the views of at most `most` nodes.
    pub fn views_within(&self, most: usize, options: &DiagramOptions) -> Option<Message> {
        let path = self.analysis.optimal_path();
        let filter =
            |view, unsafe_states| Filter::new(self.analysis, view, unsafe_states, path.as_ref());
        let mut views = vec![(option_at("unsafe", "hide"), View::All)];
        // Finding dead ends is slow in a graph so large that the view could hardly fit.
        if path.is_some() && self.graph.state_count() <= 100_000 {
            views.push((option_at("view", "solutions"), View::Solutions));
        }
        if path.is_some() {
            views.extend([
                (option_at("view", "shortest"), View::Shortest),
                (option_at("view", "path"), View::Path),
            ]);
        }
        views.retain(|_| self.graph.is_whole);
        let sized = views.into_iter().map(|(flag, view)| {
            (
                flag,
                filter(view, UnsafeStates::Hide).select(None).node_count,
            )
        });
        let chosen = filter(options.view, options.unsafe_states);
        let depths = (1..=8).map(|depth| (option_at("depth", depth), chosen.select(Some(depth))));
        let deepest = depths
            .take_while(|(_, shown)| shown.node_count <= most && !shown.cut.is_empty())
            .last();
        let fitting = sized
            .filter(|(_, count)| *count <= most)
            .chain(deepest.map(|(flag, shown)| (flag, shown.node_count)));
        Message::try_one_of(fitting.map(|(view, count)| {
            let nodes = counted(count, "node", "nodes");
            view + say!(" ({nodes})", "（{count} 个节点）")
        }))
    }

    fn subtitle(&self, options: &DiagramOptions, path: Option<&Path>, is_cut: bool) -> String {
        let (lang, states, bad) = (
            self.lang,
            self.graph.state_count(),
            self.graph.unsafe_count(),
        );
        let mut parts = Vec::new();
        match path {
            None if !self.graph.is_whole
                && !self.puzzle.census().is_hopeless(
                    self.graph.state(crate::graph::StateId::START),
                    self.graph.options.goal.as_ref(),
                ) => {}
            None => parts.push(self.no_solution()),
            Some(path) => {
                let (extent, rank) = (self.extent(path.length(), path.cost()), options.highlight);
                if options.view == View::All && self.graph.is_whole {
                    let all = counted(states, "state", "states");
                    parts.push(match bad {
                        0 => tr!(lang, "{all}", "共 {states} 个状态"),
                        _ => tr!(
                            lang,
                            "{all}, {bad} of them unsafe",
                            "共 {states} 个状态，其中 {bad} 个不安全"
                        ),
                    });
                }
                parts.push(match rank {
                    1 => tr!(lang, "Optimal solution: {extent}", "最优解：{extent}"),
                    _ => tr!(
                        lang,
                        "Solution {rank}: {extent}",
                        "第 {rank} 个解：{extent}"
                    ),
                });
            }
        }
        if let (true, Some(depth)) = (is_cut, options.depth) {
            parts.push(tr!(lang, "Shown to depth {depth}", "只画到深度 {depth}"));
        }
        parts.join(lang.pick(". ", "；"))
    }

    pub(super) fn node(&self, state: &State, status: Status, pictures: bool) -> Node {
        let is_unsafe = status == Status::Unsafe;
        let kind = if is_unsafe { Kind::Unsafe } else { Kind::Safe };
        Node {
            label: self.labeler.label(state),
            look: Look {
                kind,
                is_goal: status == Status::Goal,
                ..Look::default()
            },
            inset: if pictures {
                self.picture(state)
            } else {
                Inset::None
            },
            tooltip: if is_unsafe {
                self.puzzle.unsafe_reason(state, self.lang)
            } else {
                String::new()
            },
            ..Node::default()
        }
    }

    fn picture(&self, state: &State) -> Inset {
        let colon = self.lang.pick(": ", "：");
        let in_words = || {
            let lines: Vec<_> = self
                .state_in_words(state)
                .iter()
                .map(|(name, value)| format!("{name}{colon}{value}"))
                .collect();
            Inset::Text(lines.join("\n"))
        };
        self.puzzle
            .art()
            .scene(state)
            .map_or_else(in_words, Inset::Scene)
    }
}

impl Presenter<'_> {
    pub(super) fn arrow_label(&self, label: String, cost: u64) -> String {
        match (self.puzzle.art().names_moves(), self.has_costs()) {
            (true, _) => self.with_cost(label, cost),
            (false, true) => self.amount(cost).to_string(),
            (false, false) => String::new(),
        }
    }

    pub(super) fn with_cost(&self, label: String, cost: u64) -> String {
        if self.has_costs() {
            format!("{label} ({})", self.amount(cost))
        } else {
            label
        }
    }
}
