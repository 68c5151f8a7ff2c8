//! The trees of all rounds laid over each other, so that a node has one place in every step.

use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::frames::Stage;
use super::moment::Moment;
use super::tree::{Marks, Painter};
use crate::error::Result;
use crate::model::{Diagram, Kind, Legend, Look, Node, Standing};
use crate::present::legend;
use crate::search::{Outcome, Reopens, Step};

fn rounds(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|_, next| next.node.depth > 0)
}

impl<'a> Painter<'a> {
    /// With room for all the steps that the trace holds.
    pub fn stage(self) -> Result<Stage<'a>> {
        let Self { tracer, trace, .. } = self;
        // Every node that may be taken has the same room for a number.
        let turn_of_all = rounds(&trace.steps).map(<[Step]>::len).max();
        let widest = Marks { turn_of_all, ..Marks::default() };
        let mut plan = self.diagram(&[], &widest)?;
        // For each round, where the nodes of its tree are in the plan.
        let (mut places, mut place_of) = (Vec::new(), FxHashMap::default());
        for round in rounds(&trace.steps) {
            let tree = self.diagram(round, &widest)?.graph;
            let mut found = vec![0];
            for edge in tree.raw_edges() {
                let (parent, node) =
                    (NodeIndex::new(found[edge.source().index()]), &tree[edge.target()]);
                let key = (parent, edge.weight.actions[0], node.state_words.clone());
                let place = *place_of.entry(key).or_insert_with(|| {
                    let place = plan.graph.add_node(node.clone());
                    plan.graph.add_edge(parent, place, edge.weight.clone());
                    place
                });
                if node.look.kind == Kind::Safe {
                    plan.graph[place] = node.clone();
                }
                found.push(place.index());
            }
            places.push(found);
            self.check_size(plan.graph.node_count())?;
        }
        if self.options.legend {
            plan.legend = self.steps_legend();
        }
        let paint = move |moment: Moment| {
            let taken = rounds(&trace.steps[..moment.number as usize]);
            let (index, round) = taken.enumerate().last().unwrap_or_default();
            let mut marks = Marks::after(round, moment.solution());
            let closed = moment.closed().iter().map(|node| (node.number, Standing::Closed));
            let open = moment.open().iter().map(|node| (node.number, Standing::Open));
            let last = round.last().map(|step| (step.node.number, Standing::Taken));
            marks.standings = Some(closed.chain(open).chain(last).collect());
            let dropped =
                round.iter().rev().skip(1).filter(|step| step.outcome == Outcome::Repeated);
            marks.dropped.extend(dropped.map(|step| step.node.number));
            let tree = self.diagram(round, &marks)?;
            let nodes = places[index][..tree.graph.node_count()].to_vec();
            // The edge into a node is added with it.
            let edges = nodes[1..].iter().map(|place| place - 1).collect();
            Ok((tree, nodes, edges))
        };
        Ok(Stage { tracer, whole: trace, plan, paint: Box::new(paint) })
    }

    /// It explains all that such a search may show, and so does not tell what this one will.
    fn steps_legend(self) -> Legend {
        let (tracer, search) = (self.tracer, self.trace.search);
        let kinds = [
            Some(Kind::Safe),
            (tracer.presenter.graph.unsafe_count() > 0).then_some(Kind::Unsafe),
            (self.repeats || search.prunes()).then_some(Kind::Faded),
        ];
        // A diagram with a goal of each kind has all those marks.
        let mut samples = Diagram::default();
        for kind in kinds.into_iter().flatten() {
            let look = Look { kind, ..Look::GOAL };
            samples.graph.add_node(Node { look, ..Node::default() });
        }
        let may_forget = search.has_rounds()
            || search.strategy().reopens == Reopens::IfCheaper
            || tracer.conventions.max_depth.is_some();
        let mut standings = vec![Standing::Taken, Standing::Open, Standing::Closed];
        standings.extend(may_forget.then_some(Standing::Forgotten));
        let mut legend = legend::of_nodes(tracer.lang, &samples, self.faded_name());
        legend.marks.extend(tracer.legend_marks(search, standings, false));
        legend.notes = legend::key_notes(&tracer.presenter, self.options.labels);
        legend.notes.push(tracer.order_note(search, "#", None));
        legend
    }
}
