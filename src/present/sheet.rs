//! One problem as an exercise sheet. Nothing on it comes from a solution.

use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::trace::{Tracer, search_name};
use super::{DiagramOptions, Presenter, UnsafeStates};
use crate::catalog::Origin;
use crate::document::{Label, Picture, Worksheet};
use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::graph::StateId;
use crate::import::class_list::Student;
use crate::message::{Notice, say};
use crate::model::{Inset, Layout, Page, Theme};
use crate::present::diagram::{self, maze};
use crate::puzzle::{Operator, tr};
use crate::search::Search;

/// A figure is laid out for a landscape page, and printed at about two thirds of that size.
const LEAST_POINTS: f64 = 10.0;
const MOST_NODES: usize = 60;
/// A question of more lines leaves no room for the graph, or for a picture of the start.
const MOST_LINES_WITH_GRAPH: usize = 12;
const MOST_LINES_WITH_START: usize = 16;
/// About this many letters make a line.
const LINE_LENGTH: usize = 100;
const MOST_MOVES_NAMED: usize = 30;
const MOST_MOVES_COMPARED: usize = 20_000;

pub(crate) struct Exercise<'a> {
    tracer: &'a Tracer<'a>,
    presenter: &'a Presenter<'a>,
    search: Option<Search>,
    /// Those of its figure.
    options: DiagramOptions,
    /// Whether the figure is the question.
    is_graph: bool,
    /// Whether its statement leaves out its parameters and its moves.
    is_rule_file: bool,
}

impl<'a> Exercise<'a> {
    pub fn new(tracer: &'a Tracer<'a>, search: Option<Search>, theme: Theme) -> Self {
        let presenter = &tracer.presenter;
        let is_graph = presenter.is_given_graph();
        let is_rule_file =
            matches!(tracer.problem.source.origin, Origin::Rules(_) | Origin::Pddl(_));
        let options = DiagramOptions {
            highlight: 0,
            unsafe_states: UnsafeStates::Hide,
            title: Some(String::new()),
            legend: false,
            page: Page::A4Landscape,
            theme,
            max_nodes: MOST_NODES,
            layout: if is_graph && presenter.has_positions() { Layout::Grid } else { Layout::Auto },
            ..DiagramOptions::default()
        };
        Self { tracer, presenter, search, options, is_graph, is_rule_file }
    }

    fn is_informed(&self) -> bool {
        self.search.is_some_and(|search| self.tracer.uses_h(search))
    }

    /// The sentences on the puzzle, its start and its goal.
    fn setting(&self) -> Vec<String> {
        let presenter @ &Presenter { puzzle, graph, lang, .. } = self.presenter;
        let mut goal = presenter.goal_label();
        let mut parts = Vec::new();
        if self.is_graph {
            goal = goal.or(graph.goals().next().map(|id| presenter.label(id)));
            parts.push(if puzzle.art().is_undirected() {
                tr!(
                    lang,
                    "Each edge of the graph below can be taken both ways, at the cost written \
                     beside it.",
                    "下图中每条边都可以双向通行，边旁的数字是它的代价。"
                )
            } else {
                tr!(
                    lang,
                    "The edges of the graph below lead along their arrows.",
                    "下图中的边只能沿箭头方向通行。"
                )
            });
        } else {
            parts.extend(puzzle.lesson().statement(presenter.has_own_goal(), lang));
            parts.push(presenter.state_key() + lang.pick(".", "。"));
        }
        let start = presenter.start_label();
        parts.push(tr!(lang, "The start is {start}.", "初始状态是 {start}。"));
        parts.extend(goal.map(|goal| tr!(lang, "The goal is {goal}.", "目标状态是 {goal}。")));
        let key = puzzle.lesson().move_key(lang);
        parts.extend(key.map(|key| tr!(lang, "Key to the moves: {key}.", "算符说明：{key}。")));
        parts
    }

    /// The parameters and the moves.
    fn rules(&self) -> String {
        let Presenter { puzzle, lang, .. } = *self.presenter;
        let values = (puzzle.schema().parameters.iter())
            .map(|setting| format!("{} = {}", setting.name, setting.value));
        let values = values.collect::<Vec<_>>().join(", ");
        let rule = |Operator { name, condition, effect, .. }| match &condition[..] {
            "" => format!("\n• {name}: {effect}"),
            _ => tr!(
                lang,
                "\n• {name}: if {condition}, then {effect}",
                "\n• {name}：若 {condition}，则 {effect}"
            ),
        };
        let rules: String = puzzle.lesson().operators(lang).map(rule).collect();
        tr!(lang, "With {values}, the moves are:{rules}", "取 {values}，算符如下：{rules}")
    }

    /// The labels of the figure's arrows, if one order of them holds in every state.
    fn ordered_labels(&self) -> Result<Option<Vec<String>>> {
        let presenter @ &Presenter { graph, puzzle, lang, .. } = self.presenter;
        let is_explained = puzzle.lesson().move_key(lang).is_some();
        if !is_explained || !graph.is_whole || graph.transition_count() > MOST_MOVES_COMPARED {
            return Ok(None);
        }
        let by_state = graph.ids().map(|id| graph.transitions(id)).collect::<Result<Vec<_>>>()?;
        let mut moves: Vec<_> = by_state.iter().flatten().collect();
        moves.sort_by_key(|step| step.action.0);
        let mut labels = Vec::new();
        for label in moves.into_iter().map(|step| presenter.move_label(step)) {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        let rank = |own: String| labels.iter().position(|label| *label == own);
        let holds = by_state
            .iter()
            .all(|moves| moves.is_sorted_by_key(|step| rank(presenter.move_label(step))));
        Ok(holds.then_some(labels))
    }

    fn move_order(&self) -> Result<String> {
        let presenter @ &Presenter { graph, puzzle, lang, .. } = self.presenter;
        let neighbours =
            |id| graph.successors(id).map(|next| presenter.label(next)).collect::<Vec<_>>();
        let is_alphabetical = || {
            self.tracer.problem.source.is_random()
                || graph.ids().all(|id| neighbours(id).is_sorted())
        };
        let order = if self.is_graph && !is_alphabetical() {
            let of_node = |id| {
                (neighbours(id).len() > 1)
                    .then(|| format!("{}: {}", presenter.label(id), neighbours(id).join(", ")))
            };
            graph.ids().filter_map(of_node).collect::<Vec<_>>().join("; ")
        } else if self.is_graph {
            tr!(lang, "the alphabetical order of a node's neighbours", "相邻节点的字母顺序")
        } else if self.is_rule_file {
            tr!(lang, "that of the list above", "上面列出的顺序")
        } else {
            let operators = puzzle.lesson().operators(lang).map(|operator| operator.name);
            match self.ordered_labels()? {
                Some(labels) => presenter.few(labels, MOST_MOVES_NAMED),
                None => presenter.few(operators, MOST_MOVES_NAMED),
            }
        };
        Ok(match graph.options.move_order {
            Some(_) => tr!(lang, "Otherwise, move order is {order}.", "此外的算符顺序：{order}。"),
            None => tr!(lang, "Move order is {order}.", "算符顺序：{order}。"),
        })
    }

    fn conventions(&self, search: Search) -> Result<Vec<String>> {
        let Presenter { graph, lang, .. } = *self.presenter;
        let mut parts = vec![
            tr!(lang, "Conventions:", "约定："),
            self.tracer.tie_rule(search),
            tr!(
                lang,
                "A node counts as expanded when its children are made.",
                "生成一个节点的子节点，才算扩展了它。"
            ),
            self.tracer.goal_rule(),
            self.move_order()?,
        ];
        if graph.unsafe_count() > 0 {
            parts.push(tr!(
                lang,
                "An unsafe state never joins OPEN.",
                "不安全的状态不放入 OPEN 表。"
            ));
        }
        Ok(parts)
    }

    /// The sentences that say what to do.
    fn task(&self) -> Vec<String> {
        let Presenter { puzzle, graph, lang, .. } = *self.presenter;
        let Some(search) = self.search else {
            let task = if self.presenter.has_costs() {
                tr!(
                    lang,
                    "Find the cheapest path from the start to the goal, and its cost.",
                    "求从初始状态到目标状态代价最小的路径及其代价。"
                )
            } else {
                tr!(
                    lang,
                    "Find a solution of the fewest moves. Each move costs 1.",
                    "求步数最少的解，每步代价为 1。"
                )
            };
            let why = tr!(lang, "If there is none, say why.", "若无解，请说明理由。");
            return if self.is_graph { vec![task] } else { vec![task, why] };
        };
        let name = search_name(search, lang);
        let mut task = vec![tr!(
            lang,
            "{name}: list the states in the order in which they are expanded, with any \
             repeats, and end with the goal if it is found. Then give the path that the \
             search finds, and its cost.",
            "{name}：按扩展的先后写出各个状态（重复扩展的也要写出），若找到目标，\
             把它写在最后；再写出找到的路径及其代价。"
        )];
        task.extend(search.keeps().map(|_| {
            tr!(lang, "If it finds no goal, write “no path”.", "若未找到目标，路径一栏写“无解”。")
        }));
        if self.is_informed() {
            let heuristic = graph.options.heuristic(puzzle);
            let h = match &heuristic {
                Some(_) if self.is_graph => lang.pick("written in each node", "写在各节点中"),
                Some(heuristic) => heuristic.description.get(lang),
                None => lang.pick("always 0", "恒为 0"),
            };
            task.push(tr!(lang, "The estimate h is {h}.", "估计值 h：{h}。"));
        }
        task
    }

    /// The whole graph and how to read it, if it can be read at this size.
    fn graph(&self) -> Result<Option<(Figure, String)>> {
        let presenter @ &Presenter { lang, .. } = self.presenter;
        let diagram = Error::unless_limited(diagram::unadvised_diagram(presenter, &self.options))?;
        let Some(mut diagram) = diagram.filter(|_| presenter.graph.is_whole) else {
            return Ok(None);
        };
        diagram.subtitle.clear();
        diagram.least_points = Some(LEAST_POINTS);
        if !self.is_informed() {
            (diagram.graph.node_weights_mut()).for_each(|node| node.inset = Inset::None);
        }
        let figure = Figure::from(diagram);
        if self.is_graph {
            return Ok(Some((figure, String::new())));
        }
        let is_legible = figure.may_fit(LEAST_POINTS)
            && Error::unless_limited(figure.drawing())?.is_some_and(|drawing| {
                drawing.is_clean && drawing.small_text_on_page() >= LEAST_POINTS
            });
        let mut caption = tr!(
            lang,
            "The safe states that can be reached, and the moves between them. A goal has a \
             double outline.",
            "可达的安全状态及其间的操作。目标状态画双线框。"
        );
        if presenter.has_costs() && presenter.puzzle.art().names_moves() {
            caption += lang.pick(" Costs are in brackets.", "括号内是代价。");
        }
        Ok(is_legible.then_some((figure, caption)))
    }

    /// The start alone, if the puzzle has scenes.
    fn start(&self) -> Option<(Figure, String)> {
        let presenter @ &Presenter { graph, lang, .. } = self.presenter;
        let (state, status) = (graph.state(StateId::START), graph.status(StateId::START));
        presenter.puzzle.art().scene(state, lang)?;
        let mut diagram = diagram::blank_diagram(presenter, &self.options);
        diagram.graph.add_node(diagram::node(presenter, state, status, true));
        Some((diagram.into(), tr!(lang, "The start.", "初始状态。")))
    }

    fn figure(&self, question: &[String]) -> Result<Option<(Figure, String)>> {
        let maze = DiagramOptions { legend: true, ..self.options.clone() };
        if let Some(maze) = maze::maze(self.presenter, &maze, false)? {
            return Ok(Some((maze.into(), String::new())));
        }
        let lines = question.iter().flat_map(|text| text.lines());
        let lines: usize = lines.map(|line| line.width().div_ceil(LINE_LENGTH)).sum();
        let has_room = lines <= MOST_LINES_WITH_GRAPH || self.is_graph;
        if has_room && let Some(graph) = self.graph()? {
            return Ok(Some(graph));
        }
        self.presenter.notify(Notice::note(say!(
            "where the state graph is too large for its sheet, the question is asked without it",
            "状态空间图在练习卷上放不下时，该页只给出题目，不画状态空间图"
        )));
        Ok(self.start().filter(|_| lines <= MOST_LINES_WITH_START))
    }

    /// `number` tells its figure from the others of the document.
    pub fn sheet(&self, title: String, student: Student, number: usize) -> Result<Worksheet> {
        let lang = self.presenter.lang;
        let mut paragraphs = vec![self.setting()];
        paragraphs.extend(self.is_rule_file.then(|| vec![self.rules()]));
        paragraphs.push(self.task());
        paragraphs.extend(self.search.map(|search| self.conventions(search)).transpose()?);
        let question: Vec<_> =
            paragraphs.iter().map(|sentences| sentences.join(lang.pick(" ", ""))).collect();
        let picture = self.figure(&question)?.map(|(figure, caption)| Picture {
            label: Label::Figure(number),
            caption,
            name: String::new(),
            figure: Rc::new(figure),
        });
        let order = self.search.map(|_| lang.pick("Order of expansion", "扩展顺序"));
        // A puzzle's states take more room than letters do.
        let second_line = order.filter(|_| !self.is_graph).map(|_| "");
        let path = lang.pick(["Path", "Cost"], ["路径", "代价"]);
        Ok(Worksheet {
            title,
            student: [
                (lang.pick("Name", "姓名"), student.name),
                (lang.pick("Student number", "学号"), student.number),
            ],
            question,
            picture,
            answers: order.into_iter().chain(second_line).chain(path).collect(),
            working: lang.pick("Working:", "解题过程："),
        })
    }
}
