//! A graph in DOT, the language of Graphviz.

mod lexer;
mod slips;

use std::mem::{replace, swap};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::lexer::{Kind, Lexer, Token};
use super::drawing::{Attributes, Drawing};
use super::{GraphSource, unexpected};
use crate::error::{Error, Result};
use crate::import::graph::literal::{MAX_NESTING, too_deep};
use crate::import::graph::value::{Edge, Parsed, Way};
use crate::puzzle::Text;

pub fn begins(text: &str, source: &GraphSource) -> bool {
    let mut lexer = Lexer::new(text);
    let [first, second] = [(); 2].map(|()| lexer.token().unwrap_or_default());
    // A program's variable may be called graph too.
    let is_opened = ["strict", "graph", "digraph"].iter().any(|word| first.is(word))
        && !second.is("=")
        && !second.is(":");
    (is_opened && text.contains('{')) || ["dot", "gv"].contains(&source.file.extension().as_str())
}

/// Whether the text opens as `graph {` or `graph NAME {`, which Mermaid's `graph TD` does not.
pub fn opens_with_a_brace(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    (0..3).any(|_| lexer.token().is_ok_and(|token| token.is("{")))
}

#[derive(Clone, Default)]
struct Defaults {
    node: Rc<Attributes>,
    edge: Rc<Attributes>,
}

fn over(defaults: &Rc<Attributes>, own: &Attributes) -> Rc<Attributes> {
    let mut all = defaults.clone();
    if !own.is_empty() {
        Rc::make_mut(&mut all).extend(own);
    }
    all
}

/// One with a name may be opened again, and then has its nodes and its own defaults still.
#[derive(Default)]
struct Subgraph {
    number: usize,
    own: Defaults,
    /// Its own, over those of its parent.
    defaults: Defaults,
    mentions: Vec<Range<usize>>,
}

#[derive(Default)]
struct Parser<'a> {
    lexer: Lexer<'a>,
    next: Token<'a>,
    /// That of the token before `next`.
    row: usize,
    drawing: Drawing,
    is_directed: bool,
    is_strict: bool,
    /// The graph or the subgraph whose statements are being read, and how deep it lies.
    scope: Subgraph,
    depth: usize,
    /// The graph's own attributes.
    settings: FxHashMap<String, String>,
    /// Every node, each time that it is named.
    mentions: Vec<usize>,
    /// By the number of their parent, and their name.
    subgraphs: FxHashMap<(usize, String), Subgraph>,
    subgraph_count: usize,
    /// The edges that a later statement may mean again, by their ends and their `key`.
    keyed: FxHashMap<([usize; 2], Option<Rc<str>>), usize>,
    /// The nodes that a statement only names, without quotes.
    bare_names: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Token<'a>> {
        let token = replace(&mut self.next, self.lexer.token()?);
        self.row = token.row;
        Ok(token)
    }

    fn eat(&mut self, syntax: &str) -> Result<bool> {
        Ok(self.next.is(syntax) && self.advance().map(|_| true)?)
    }

    fn unexpected(&self, wanted: &str, zh: &str) -> Error {
        let row = if self.next.kind == Kind::End { self.row } else { self.next.row };
        unexpected("DOT", [wanted, zh], &self.next.text).at_row(row)
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign)? {
            Ok(())
        } else {
            Err(self.unexpected(&format!("'{sign}'"), &format!("“{sign}”")))
        }
    }

    fn name(&mut self) -> Result<Token<'a>> {
        if self.next.is_name() {
            self.advance()
        } else {
            Err(self.unexpected("a name or a value", "名称或值"))
        }
    }

    /// Any number of lists such as `[a=1, b=2]`.
    fn attributes(&mut self, is_of_graph: bool) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while self.eat("[")? {
            while !self.eat("]")? {
                let name = self.name()?;
                self.expect("=")?;
                let value = self.name()?;
                if is_of_graph {
                    self.set(&name, &value);
                } else {
                    self.check_signs(&value, "“”")?;
                    if let Some(key) = self.drawing.key(&name.text) {
                        attributes.extend(&Attributes::of(&[(key, &value.shown())], value.row));
                    }
                }
                _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(attributes)
    }

    fn set(&mut self, name: &Token, value: &Token) {
        if self.depth == 1 && ["label", "label_zh", "nodesep"].contains(&&*name.text) {
            self.settings.insert(name.text.to_string(), value.shown().into_owned());
        }
    }

    /// `A` or `A, B:port`.
    fn node_list(&mut self, mut name: Token<'a>) -> Result<Vec<usize>> {
        let mut nodes = Vec::new();
        loop {
            self.check_signs(&name, "；，→")?;
            let node = self.drawing.node(&name.id(), &self.scope.defaults.node, name.row)?;
            self.skip_port(node)?;
            self.mentions.push(node);
            nodes.push(node);
            if !self.eat(",")? {
                return Ok(nodes);
            }
            name = self.name()?;
        }
    }

    fn is_at_subgraph(&self) -> bool {
        self.next.is("{") || self.next.is("subgraph")
    }

    fn is_at_arrow(&self) -> bool {
        self.next.is("->") || self.next.is("--")
    }

    /// Returns its nodes if it is an end of an edge.
    fn subgraph(&mut self, follows_arrow: bool) -> Result<Vec<usize>> {
        let has_name = self.eat("subgraph")? && self.next.is_name();
        let key = if has_name {
            Some((self.scope.number, self.advance()?.text.into_owned()))
        } else {
            None
        };
        self.subgraph_count += 1;
        let known = key.as_ref().and_then(|key| self.subgraphs.remove(key));
        let mut subgraph =
            known.unwrap_or(Subgraph { number: self.subgraph_count, ..Subgraph::default() });
        let (inherited, own, first) = (&self.scope.defaults, &subgraph.own, self.mentions.len());
        subgraph.defaults = Defaults {
            node: over(&inherited.node, &own.node),
            edge: over(&inherited.edge, &own.edge),
        };
        swap(&mut self.scope, &mut subgraph);
        self.body()?;
        swap(&mut self.scope, &mut subgraph);
        if first < self.mentions.len() {
            subgraph.mentions.push(first..self.mentions.len());
        }
        let mut nodes = Vec::new();
        if follows_arrow || self.is_at_arrow() {
            let mut seen = FxHashSet::default();
            for range in &subgraph.mentions {
                self.drawing.expand(range.len() * size_of::<usize>(), self.row)?;
                nodes
                    .extend(self.mentions[range.clone()].iter().filter(|&&node| seen.insert(node)));
            }
        }
        self.subgraphs.extend(key.map(|key| (key, subgraph)));
        Ok(nodes)
    }

    fn edge(&mut self, edge: Edge, own: &Attributes, all: &Rc<Attributes>) -> Result<()> {
        let key = own.get("key").filter(|_| !self.is_strict).map(|key| key.text.clone());
        if self.is_strict || key.is_some() {
            let mut ends = [edge.from, edge.to];
            if !self.is_directed {
                ends.sort_unstable();
            }
            let count = self.drawing.edges.len();
            let index = *self.keyed.entry((ends, key)).or_insert(count);
            if let Some(known) = self.drawing.edges.get_mut(index) {
                *known = over(known, own);
                return self.drawing.expand(size_of::<Edge>() + own.size(), edge.row);
            }
        }
        self.drawing.join(edge, all)
    }

    /// The rest of a statement such as `A -> B -> {C D} [label=2]`.
    fn edges(&mut self, first: Vec<usize>) -> Result<()> {
        let mut ends = vec![(first, Way::Forth, self.row)];
        while self.is_at_arrow() {
            let arrow = self.advance()?;
            // Graphviz refuses `--` in a digraph, and `->` in a graph.
            let way = match (arrow.is("->"), self.is_directed) {
                (true, true) => Way::Forth,
                (false, false) => Way::Both,
                _ => Way::Unsaid,
            };
            let nodes = if self.is_at_subgraph() {
                self.subgraph(true)?
            } else {
                self.name().and_then(|name| self.node_list(name))?
            };
            ends.push((nodes, way, self.row));
        }
        let own = self.attributes(false)?;
        let all = over(&self.scope.defaults.edge, &own);
        for ((tails, ..), (heads, way, row)) in ends.iter().zip(&ends[1..]) {
            for &from in tails {
                for &to in heads {
                    self.edge(Edge::new(from, to, *way, *row), &own, &all)?;
                }
            }
        }
        self.check_no_cost_follows(ends[0].0.first())
    }

    fn statement(&mut self) -> Result<()> {
        if ["graph", "node", "edge"].iter().any(|word| self.next.is(word)) {
            let keyword = self.advance()?;
            if !self.next.is("[") {
                return self.expect("[");
            }
            let own = self.attributes(keyword.is("graph"))?;
            for kept in [&mut self.scope.own, &mut self.scope.defaults] {
                let kept = if keyword.is("node") { &mut kept.node } else { &mut kept.edge };
                *kept = over(kept, &own);
            }
            return Ok(());
        }

        let (nodes, is_bare) = if self.is_at_subgraph() {
            (self.subgraph(false)?, false)
        } else if self.next.is_name() {
            let name = self.advance()?;
            if self.eat("=")? {
                return self.name().map(|value| self.set(&name, &value));
            }
            let is_bare = name.kind != Kind::Quoted;
            (self.node_list(name)?, is_bare)
        } else {
            return Err(self.unexpected("a node, an edge or '}'", "节点、边或“}”"));
        };
        if self.is_at_arrow() {
            return self.edges(nodes);
        } else if !self.next.is("[") {
            self.bare_names.extend(nodes.into_iter().filter(|_| is_bare));
            return Ok(());
        }
        let own = self.attributes(false)?;
        for node in nodes {
            self.drawing.nodes[node].is_used = true;
            self.drawing.describe(node, &own, self.row)?;
        }
        Ok(())
    }

    fn body(&mut self) -> Result<()> {
        self.expect("{")?;
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(too_deep(self.row));
        }

        while !self.eat("}")? {
            if !self.eat(";")? {
                self.statement()?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn graph(mut self, source: &GraphSource) -> Result<Parsed> {
        self.advance()?;
        self.is_strict = self.eat("strict")?;
        self.is_directed = self.eat("digraph")?;
        if !self.is_directed && !self.eat("graph")? {
            return Err(self.unexpected("'graph' or 'digraph'", "“graph”或“digraph”"));
        }
        let is_called_states = self.next.is_name() && self.advance()?.text == "states";
        self.body()?;
        self.eat(";")?;
        if self.next.kind != Kind::End {
            return Err(self.unexpected(
                "the end, with one graph in a file,",
                "结束文件（一个文件只放一个图）",
            ));
        }
        let has_our_spacing = self.settings.get("nodesep").is_some_and(|gap| gap == "0.22");
        if is_called_states && has_our_spacing && self.drawing.graph.index_of.contains_key("n0") {
            self.drawing.keep_own_graph(source)?;
        }
        // Any words are nodes by the grammar, so `New York -> Boston` has a node New with no edge.
        self.drawing.doubt_loose_word(&self.bare_names, "//");
        let title = self.settings.get("label").filter(|title| !title.is_empty());
        self.drawing.graph.title =
            title.map(|en| Text::new(en, self.settings.get("label_zh").unwrap_or(en)));
        self.drawing.finish(source)
    }
}

pub fn read(text: &str, source: &GraphSource) -> Result<Parsed> {
    let (next, drawing) =
        (Token { row: 1, ..Token::default() }, Drawing::new(source, Text::new("DOT", " DOT")));
    Parser { lexer: Lexer::new(text), next, drawing, ..Parser::default() }.graph(source)
}
