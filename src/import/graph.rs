//! A user's own graph: what its readers fill in, and the puzzle that it becomes.

use rustc_hash::FxHashMap;

use super::decimal::Decimal;
use super::{Input, dot, edge_list, exported};
use crate::error::{Error, Result, invalid, over_limit};
use crate::graph::ExploreOptions;
use crate::message::{Message, Notice, Place, option, say};
use crate::named::setters;
use crate::puzzle::{
    Action, Art, Choice, Field, Goal, Heuristic, Lang, Lesson, Moves, Puzzle, Schema, State,
    Status, Text, plain, text, tr,
};

const MAX_NODES: usize = 1_000_000;
const MAX_EDGES: usize = 2_000_000;
const LONGEST_NAME: usize = 2_000;

/// A file that holds a graph, and how to read it.
#[derive(Clone, Debug)]
pub struct GraphFile {
    file: Input,
    two_way: bool,
    estimates: Option<Input>,
}

impl GraphFile {
    /// The file is DOT, exported JSON, or a list of `from, to, cost` as text or a workbook.
    pub fn new(file: Input) -> Self {
        Self {
            file,
            two_way: false,
            estimates: None,
        }
    }

    setters! {
        /// Lets every edge be taken both ways.
        two_way(bool) => two_way;
        /// A list of `node, h`.
        estimates(Input) => estimates;
    }

    pub(crate) fn read(&self) -> Result<(UserGraph, Vec<Notice>)> {
        let file = &self.file;
        let mut draft = Draft {
            file: file.name.clone(),
            is_two_way: self.two_way,
            ..Draft::default()
        };
        file.check_size(exported::MAX_MEGABYTES)?;
        let text = if file.is_workbook() {
            String::new()
        } else {
            file.text()?
        };
        if file.extension() == "json" || text.trim_start().starts_with('{') {
            exported::read(&text, &mut draft)?;
        } else if ["dot", "gv"].contains(&file.extension().as_str()) || dot::begins(&text) {
            file.check_size(super::MAX_MEGABYTES)?;
            dot::read(&text, &mut draft)?;
        } else {
            edge_list::read_edges(file, &mut draft)?;
        }
        if let Some(estimates) = &self.estimates {
            edge_list::read_estimates(estimates, &mut draft)?;
        }
        let notices = std::mem::take(&mut draft.notices);
        Ok((draft.finish(file.stem())?, notices))
    }
}

#[derive(Clone, Default)]
pub struct Vertex {
    pub name: String,
    /// Where it is first named.
    pub row: usize,
    pub h: Option<Decimal>,
    pub is_goal: bool,
    pub unsafe_reason: Option<String>,
    pub position: Option<[f64; 2]>,
    /// Those that the state had in the puzzle that it was exported from.
    pub fields: Vec<(String, serde_json::Value)>,
}

#[derive(Clone)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub cost: Option<Decimal>,
    pub label: Option<String>,
    pub row: usize,
    pub is_two_way: bool,
}

#[derive(Default)]
pub struct Draft {
    pub file: String,
    pub title: Option<Text>,
    pub vertices: Vec<Vertex>,
    pub index_of: FxHashMap<String, i64>,
    pub links: Vec<Link>,
    pub start: Option<usize>,
    /// Whether a file without goals means that there are none.
    pub tells_goals: bool,
    pub is_two_way: bool,
    pub notices: Vec<Notice>,
}

impl Draft {
    pub fn place(&self, row: usize) -> Place {
        Place::row(&self.file, row)
    }

    /// The vertex of this name, new or known.
    pub fn vertex(&mut self, name: &str, row: usize) -> Result<usize> {
        let key = plain(name);
        if let Some(&index) = self.index_of.get(&key) {
            return Ok(index as usize);
        } else if key.is_empty() {
            return Err(invalid!("a node's name is missing", "缺少节点名").at(self.place(row)));
        } else if self.vertices.len() >= MAX_NODES || name.len() > LONGEST_NAME {
            return Err(over_limit!(
                "a graph has at most {MAX_NODES} nodes, and a name {LONGEST_NAME} bytes",
                "图最多有 {MAX_NODES} 个节点，名称最长 {LONGEST_NAME} 字节"
            )
            .at(self.place(row)));
        }
        self.index_of.insert(key, self.vertices.len() as i64);
        self.vertices.push(Vertex {
            name: name.trim().replace(char::is_control, " "),
            row,
            ..Vertex::default()
        });
        Ok(self.vertices.len() - 1)
    }

    pub fn add(&mut self, link: Link) -> Result<()> {
        let place = || self.place(link.row);
        if link.cost.is_some_and(|cost| cost.digits <= 0) {
            let [from, to] = [link.from, link.to].map(|end| &self.vertices[end].name);
            return Err(invalid!(
                "the cost from {from} to {to} must be above 0",
                "从 {from} 到 {to} 的代价必须大于 0"
            )
            .at(place()));
        } else if self.links.len() >= MAX_EDGES {
            return Err(over_limit!(
                "a graph has at most {MAX_EDGES} edges",
                "图最多有 {MAX_EDGES} 条边"
            )
            .at(place()));
        }
        self.links.push(link);
        Ok(())
    }

    fn estimates(&self, places: u32) -> Result<Vec<i64>> {
        let one = |vertex: &Vertex| {
            let missing = || {
                invalid!("{} has no estimate", "{} 没有估计值 h", vertex.name)
                    .at(self.place(vertex.row))
            };
            let h = vertex.h.map(|h| h.units(places));
            match h {
                None if vertex.is_goal => Ok(0),
                None => Err(missing().remedy(say!(
                    "give one for every node, or for none",
                    "请给每个节点都写上，或都不写"
                ))),
                Some(h) => h.ok_or_else(|| {
                    over_limit!(
                        "the estimate of {} is too large",
                        "{} 的估计值太大",
                        vertex.name
                    )
                    .at(self.place(vertex.row))
                }),
            }
        };
        match self.vertices.iter().any(|vertex| vertex.h.is_some()) {
            true => self.vertices.iter().map(one).collect(),
            false => Ok(Vec::new()),
        }
    }

    fn roads(&self, places: u32) -> Result<Vec<Vec<Road>>> {
        let mut roads = vec![Vec::new(); self.vertices.len()];
        let mut seen = rustc_hash::FxHashSet::default();
        for link in &self.links {
            let units = link
                .cost
                .unwrap_or(Decimal {
                    digits: 1,
                    places: 0,
                })
                .units(places);
            let cost = units
                .and_then(|units| u32::try_from(units).ok())
                .ok_or_else(|| {
                    over_limit!(
                        "with this graph's {places} decimals, the cost has over nine digits",
                        "按本图的 {places} 位小数计，这个代价超过了九位数字"
                    )
                    .remedy(say!(
                        "use fewer decimals, or a larger unit",
                        "请减少小数位数，或改用更大的单位"
                    ))
                    .at(self.place(link.row))
                })?;
            let ways = [(link.from, link.to), (link.to, link.from)];
            for (from, to) in ways
                .into_iter()
                .take(1 + usize::from(self.is_two_way || link.is_two_way))
            {
                // A road that is listed from both its ends is one road.
                if seen.insert((from, to, cost, &link.label)) || self.tells_goals {
                    roads[from].push(Road {
                        to,
                        cost,
                        label: link.label.clone(),
                    });
                }
            }
        }
        Ok(roads)
    }

    fn finish(mut self, stem: &str) -> Result<UserGraph> {
        let Some(last) = self.vertices.len().checked_sub(1) else {
            return Err(Error::invalid(say!(
                "{} holds no graph",
                "{} 中没有图",
                self.file
            )));
        };
        let numbers = self
            .links
            .iter()
            .map(|link| link.cost)
            .chain(self.vertices.iter().map(|vertex| vertex.h));
        let places = numbers
            .flatten()
            .map(|number| number.places)
            .max()
            .unwrap_or(0);
        let estimates = self.estimates(places)?;
        let roads = self.roads(places)?;
        let assumes_goal = !self.tells_goals && !self.vertices.iter().any(|vertex| vertex.is_goal);
        let goal = estimates.iter().position(|&h| h == 0).unwrap_or(last);
        self.vertices[goal].is_goal |= assumes_goal;
        let mut schema = Schema::new();
        let choices = self
            .vertices
            .iter()
            .map(|vertex| Choice::plain(&vertex.name))
            .collect();
        let node = schema.named_choice("node", text!("node", "节点"), choices);
        schema.names = Some(self.index_of);
        Ok(UserGraph {
            stem: stem.to_owned(),
            title: self.title.unwrap_or_else(|| stem.into()),
            schema,
            node,
            roads,
            estimates,
            scale: 10_u64.pow(places),
            names_moves: self.links.iter().any(|link| link.label.is_some()),
            start: self.start,
            assumed_goal: assumes_goal.then_some(goal),
            vertices: self.vertices,
        })
    }
}

#[derive(Clone)]
struct Road {
    to: usize,
    cost: u32,
    label: Option<String>,
}

/// A state is a node, and an [`Action`] the place of a road among those out of it.
#[derive(Clone)]
pub struct UserGraph {
    pub stem: String,
    title: Text,
    schema: Schema,
    node: Field,
    vertices: Vec<Vertex>,
    roads: Vec<Vec<Road>>,
    /// Empty where there are none.
    estimates: Vec<i64>,
    scale: u64,
    names_moves: bool,
    start: Option<usize>,
    assumed_goal: Option<usize>,
}

impl UserGraph {
    fn index(&self, state: &State) -> usize {
        self.node.get(state) as usize
    }

    fn road(&self, from: &State, action: Action) -> &Road {
        &self.roads[self.index(from)][action.0 as usize]
    }

    fn ends(&self, from: &State, action: Action) -> [&str; 2] {
        [self.index(from), self.road(from, action).to].map(|end| self.vertices[end].name.as_str())
    }

    /// Says which start and goal were taken, where neither the file nor the user named them.
    pub fn assumed_ends(&self, options: &ExploreOptions) -> impl Iterator<Item = Message> {
        let start = (self.start.is_none() && options.start.is_none()).then(|| {
            say!(
                "the start is {}, the first node; choose another with ",
                "以第一个节点 {} 为起点；要更换，请用 ",
                self.vertices[0].name
            ) + option("start")
        });
        let goal = self
            .assumed_goal
            .filter(|_| options.goal.is_none())
            .map(|goal| {
                say!(
                    "the file names no goal, so {} is taken; choose another with ",
                    "文件没有指定终点，暂取 {}；要更换，请用 ",
                    self.vertices[goal].name
                ) + option("goal")
            });
        start.into_iter().chain(goal)
    }
}

impl Puzzle for UserGraph {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self) -> Vec<u64> {
        self.schema.pack(&[self.start.unwrap_or(0) as i64])
    }

    fn moves(&self, state: &State, moves: &mut Moves) -> Result<()> {
        for (road, index) in self.roads[self.index(state)].iter().zip(0..) {
            moves.add_with_cost(Action(index), road.cost, state, |next| {
                self.node.set(next, road.to as i64)
            })?;
        }
        Ok(())
    }

    fn status(&self, state: &State) -> Result<Status> {
        Ok(match self.vertices[self.index(state)] {
            Vertex {
                unsafe_reason: Some(_),
                ..
            } => Status::Unsafe,
            Vertex { is_goal: true, .. } => Status::Goal,
            _ => Status::Safe,
        })
    }

    fn move_label(&self, from: &State, action: Action, _lang: Lang) -> String {
        self.road(from, action)
            .label
            .clone()
            .unwrap_or_else(|| self.ends(from, action).join("→"))
    }

    fn title(&self, lang: Lang) -> String {
        self.title.get(lang).to_owned()
    }

    fn unsafe_reason(&self, state: &State, _lang: Lang) -> String {
        self.vertices[self.index(state)]
            .unsafe_reason
            .clone()
            .unwrap_or_default()
    }

    fn move_description(&self, from: &State, action: Action, lang: Lang) -> String {
        let [here, there] = self.ends(from, action);
        self.road(from, action)
            .label
            .clone()
            .unwrap_or_else(|| tr!(lang, "from {here} to {there}", "从 {here} 到 {there}"))
    }

    fn heuristic(&self, _goal: Option<&Goal>) -> Option<Heuristic<'_>> {
        self.estimates.first()?;
        Some(Heuristic::new(
            text!("the table of estimates", "给定的估计值表"),
            |state| Ok(self.estimates[self.index(state)]),
        ))
    }

    fn cost_scale(&self) -> u64 {
        self.scale
    }

    fn lesson(&self) -> &dyn Lesson {
        self
    }

    fn art(&self) -> &dyn Art {
        self
    }
}

impl Lesson for UserGraph {
    fn statement(&self, _own_goal: bool, lang: Lang) -> Option<String> {
        let nodes = self.vertices.len();
        let edges: usize = self.roads.iter().map(Vec::len).sum();
        Some(tr!(
            lang,
            "A graph has {nodes} nodes and {edges} directed edges. The cheapest way from the start to a goal is wanted.",
            "给定一个有 {nodes} 个节点、{edges} 条有向边的图，求从起点到终点代价最小的路径。"
        ))
    }

    fn former_fields(&self, state: &State) -> &[(String, serde_json::Value)] {
        &self.vertices[self.index(state)].fields
    }

    fn other_names(&self, from: &State, action: Action) -> Vec<String> {
        vec![self.ends(from, action)[1].to_owned()]
    }
}

impl Art for UserGraph {
    fn names_moves(&self) -> bool {
        self.names_moves
    }

    fn estimate_shown(&self, state: &State) -> Option<i64> {
        self.estimates.get(self.index(state)).copied()
    }

    fn position(&self, state: &State) -> Option<[f64; 2]> {
        self.vertices[self.index(state)].position
    }
}
