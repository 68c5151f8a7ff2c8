//! Judges somebody's state diagram: it reads each node as a state, and compares the whole with the
//! true graph.
//!
//! A node that is no state makes the diagram unreadable, and never wrong.

mod differences;

pub use differences::{Differences, Excess, WrongEnd, is_unsafe};
use rustc_hash::FxHashSet;

use super::StateReader;
use crate::analysis::Analysis;
use crate::error::{ErrorKind, Result, invalid, over_limit};
use crate::graph::StateId;
use crate::import::GraphFile;
use crate::import::graph::Sketch;
use crate::import::graph::value::Way;
use crate::message::{Message, Notice, Place, option, option_at, say};
use crate::problem::Problem;
use crate::puzzle::Lang;

/// In the true graph, and in the diagram.
const MOST_STATES: usize = 100_000;
/// Other orders of the fields are tried up to these sizes.
const MOST_NODES_TO_SHUFFLE: usize = 300;

/// One for each node.
type States = Vec<Vec<u64>>;

pub struct Judgement {
    /// The error says why the diagram is unreadable.
    pub differences: Result<Differences>,
    /// The option under which a wrong diagram would be right.
    pub doubt: Option<Message>,
    /// How the file was read.
    pub notices: Vec<Notice>,
}

pub struct Judge<'a> {
    problem: &'a Problem,
    analysis: &'a Analysis<'a>,
    reader: StateReader<'a>,
    /// Whether `S0`, `S1`, … are known to be our own numbers.
    is_numbered: bool,
}

fn as_in_export() -> Message {
    say!(
        "write the model's states as the puzzle's export() does; a class's __str__ can do that",
        "请把模型的状态写成本题 export() 中的样子，可以用类的 __str__ 来写"
    )
}

/// `first` is the node that the reader may take for the start. The error names one that is no state.
fn read_nodes(sketch: &Sketch, reader: &StateReader, first: usize) -> Result<States> {
    let texts = sketch.texts(first);
    if FxHashSet::from_iter(&texts).len() > MOST_STATES {
        return Err(over_limit!(
            "a diagram to be marked has at most {MOST_STATES} states",
            "要批改的状态图最多有 {MOST_STATES} 个状态"
        ));
    }
    let states = reader.each(&texts).map_err(|(culprit, error)| {
        let (text, place) = &sketch.nodes[culprit.checked_sub(1).unwrap_or(first)];
        let error = error
            .context(say!("the node '{text}' is no state", "节点“{text}”不是状态"))
            .at(place.clone());
        if sketch.model.is_some() { error.remedy(as_in_export()) } else { error }
    });
    Ok(states?.split_off(1))
}

/// In `331 320 310` the last number may be a second target, and `-x->` may deny a move.
fn check_captions(sketch: &Sketch, reader: &StateReader) -> Result<()> {
    let start = &sketch.nodes[sketch.start].0;
    let is_in_doubt = |(text, _): &&(String, Place)| {
        ["x", "X", "×", "✗", "/"].contains(&text.as_str()) || reader.each(&[start, text]).is_ok()
    };
    match sketch.captions.iter().find(is_in_doubt) {
        Some((text, place)) => Err(invalid!(
            "'{text}' may be more than the name of a move",
            "“{text}”可能不只是操作的名称"
        )
        .remedy(say!("write each move on a line, as in A -> B", "请每行写一个转移，如 A -> B"))
        .at(place.clone())),
        None => Ok(()),
    }
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, fields: Option<&str>, is_numbered: bool) -> Result<Self> {
        let analysis = problem.beginning()?;
        let graph = analysis.graph();
        if !graph.is_whole || graph.state_count() > MOST_STATES {
            let most = MOST_STATES.min(problem.options.max_states);
            return Err(over_limit!(
                "the puzzle's graph is too large to mark a diagram of; the limit is {most} states",
                "本题的状态空间太大，无法批改状态图；上限是 {most} 个状态"
            )
            .remedy(say!("try smaller parameters", "请改用较小的参数")));
        }
        Ok(Self { problem, analysis, reader: StateReader::new(problem, fields)?, is_numbered })
    }

    pub fn judge(mut self, file: &GraphFile, lacks_two_way: bool) -> Result<Judgement> {
        let (mut doubt, mut notices) = (None, Vec::new());
        let sketch = file.sketch(self.problem.puzzle().schema());
        let differences = sketch.and_then(|sketch| {
            notices.clone_from(&sketch.notices);
            if let Some(model) = &sketch.model {
                self.reader.heed_names(&model.names);
            }
            let (states, differences) = self.compare(&sketch)?;
            if differences.count() > 0 {
                check_captions(&sketch, &self.reader)?;
                self.check_start(&sketch, &states, &differences)?;
                doubt = self.doubt(&sketch, &states, lacks_two_way);
            }
            notices.extend(self.other_way_round(&sketch, &states));
            Ok(differences)
        });
        match differences {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            differences => Ok(Judgement { differences, doubt, notices }),
        }
    }

    /// A model that begins elsewhere is at fault only if its moves are ours, and so show that its notation is.
    fn check_start(&self, sketch: &Sketch, states: &States, found: &Differences) -> Result<()> {
        if sketch.model.is_none()
            || states[sketch.start] == self.problem.start()
            || found.extra_moves.is_empty()
        {
            return Ok(());
        }
        Err(invalid!(
            "the model begins at {}, which is not the start, or is in another notation",
            "模型从 {} 开始，它不是初始状态，也可能是另一种记法",
            sketch.nodes[sketch.start].0
        )
        .remedy(as_in_export()))
    }

    /// Says so where the first state, as it is written, is another than the one it was read as.
    fn other_way_round(&self, sketch: &Sketch, states: &States) -> Option<Notice> {
        let (schema, read) = (self.problem.puzzle().schema(), &states[sketch.start]);
        let (text, _) = &sketch.nodes[sketch.start];
        let label = schema.label(read, self.problem.puzzle().lesson().notation(), Lang::En);
        let note = say!("{text} is read as {label}", "{text} 按 {label} 理解");
        (schema.parse(text).ok()? != *read).then(|| Notice::note(note))
    }

    /// The start tells which form the states are in, such as which bank they count. It is the
    /// file's own or, where that is no better, the node that is written as we write the start.
    fn compare(&self, sketch: &Sketch) -> Result<(States, Differences)> {
        let compared = |states: States| {
            let differences = Differences::new(self.analysis, &states, sketch);
            (states, differences)
        };
        if let Some(numbered) = self.read_numbers(sketch) {
            return numbered.map(compared);
        }
        let (schema, start) = (self.problem.puzzle().schema(), self.problem.start());
        let is_start = |(text, _): &(String, Place)| schema.parse(text).is_ok_and(|s| s == start);
        let as_ours = sketch.nodes.iter().position(is_start);
        let own = read_nodes(sketch, &self.reader, sketch.start).map(compared);
        // A model knows its start.
        let Some(first) = as_ours.filter(|&first| first != sketch.start && sketch.model.is_none())
        else {
            return own;
        };
        match (own, read_nodes(sketch, &self.reader, first).map(compared)) {
            (Ok(own), Ok(ours)) if own.1.count() < ours.1.count() => Ok(own),
            (own, ours) => ours.or(own),
        }
    }

    /// The states, if the nodes show numbers. Students have orders of their own for those.
    fn read_numbers(&self, sketch: &Sketch) -> Option<Result<States>> {
        let graph = self.analysis.graph();
        let number = |text: &str| {
            let number: usize = text.strip_prefix(['S', 's'])?.parse().ok()?;
            graph.puzzle().schema().parse(text).is_err().then_some(number)
        };
        let are_ours = self.is_numbered || sketch.is_own;
        let state = |(text, place): &(String, Place)| {
            let known = number(text).filter(|&number| are_ours && number < graph.state_count());
            match known {
                Some(number) => Ok(graph.state(StateId(number as u32)).to_vec()),
                None => Err(invalid!(
                    "the node '{text}' does not tell which state it is",
                    "看不出节点“{text}”是哪个状态"
                )
                .remedy(say!(
                    "write the state in each label or, if all are stategraph's numbers, \
                         give {notation}",
                    "请在每个标签中写出状态；若用的都是 stategraph 的编号，请加上 \
                         {notation}",
                    notation = option_at("notation", "number")
                ))
                .at(place.clone())),
            }
        };
        let first = sketch.nodes.iter().find(|(text, _)| number(text).is_some())?;
        Some(state(first).and_then(|_| sketch.nodes.iter().map(state).collect()))
    }

    fn doubt(&self, sketch: &Sketch, states: &[Vec<u64>], lacks_two_way: bool) -> Option<Message> {
        let is_right = |states: &[Vec<u64>], sketch: &Sketch| {
            Differences::new(self.analysis, states, sketch).count() == 0
        };
        let with_lines = || {
            let mut lines = sketch.clone();
            lines.links.iter_mut().for_each(|link| link.way = Way::Both);
            lines
        };
        if sketch.may_mean_two_way && is_right(states, &with_lines()) {
            return Some(if lacks_two_way {
                say!("a first line that says 'undirected'", "在文件的第一行写上“无向”")
            } else {
                option("two-way")
            });
        }
        // Counted on the far bank, the start looks like the goal.
        let graph = self.analysis.graph();
        let goal = graph.goals().next().map(|goal| graph.state(goal));
        if let Some(first) = states.iter().position(|state| Some(&state[..]) == goal)
            && read_nodes(sketch, &self.reader, first).is_ok_and(|states| is_right(&states, sketch))
        {
            let text = &sketch.nodes[first].0;
            return Some(say!(
                "{text} written first, if that is the start",
                "若 {text} 是初始状态，把它写在最前面"
            ));
        }
        if sketch.nodes.len() > MOST_NODES_TO_SHUFFLE {
            return None;
        }
        let texts = sketch.texts(sketch.start);
        let order = self.reader.order_that_gives(&texts, |states| is_right(&states[1..], sketch));
        order.map(|order| option_at("fields", order))
    }
}
