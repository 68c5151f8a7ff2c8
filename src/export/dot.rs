//! DOT, printed by graphviz-rust one statement at a time, and Graphviz as a layout engine.

use std::io::Write;

use graphviz_rust::dot_structures::{
    Attribute, Edge, EdgeTy, Graph, GraphAttributes, Id, Node, NodeId, Stmt, Subgraph, Vertex,
};
use graphviz_rust::printer::{DotPrinter, PrinterContext};
use kurbo::Point;

use super::Format;
use super::xml::Escaped;
use crate::draw::{Figure, LABEL, bounds, is_wide, map_colour};
use crate::error::Result;
use crate::host::SharedHost;
use crate::model::{Diagram, Direction, Emphasis, Kind, Layout, Look, Sample, Theme};
use crate::named::Named;

/// graphviz-rust escapes nothing, and Graphviz reads entities and backslashes in any label.
fn quoted(text: &str) -> Id {
    let text =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n");
    Id::Escaped(format!("\"{}\"", text.replace(char::is_control, " ")))
}

fn attribute(name: &str, value: impl ToString) -> Attribute {
    Attribute(Id::Plain(name.to_owned()), quoted(&value.to_string()))
}

fn attributes<const N: usize>(pairs: [(&str, &str); N]) -> Vec<Attribute> {
    pairs.map(|(name, value)| attribute(name, value)).to_vec()
}

fn node_id(index: usize) -> NodeId {
    NodeId(Id::Plain(format!("n{index}")), None)
}

fn points(width: f64) -> f64 {
    super::rounded(width * 14.0)
}

fn node_attributes(look: Look, theme: Theme) -> Vec<Attribute> {
    let style = theme.node(look);
    let mut all = vec![
        attribute("color", style.outline.color),
        attribute("fillcolor", style.fill),
        attribute("fontcolor", style.text),
        attribute("penwidth", points(style.outline.width)),
    ];
    all.extend(match look.kind {
        Kind::Safe if look.is_start => attributes([("shape", "oval")]),
        Kind::Safe => Vec::new(),
        Kind::Unsafe => attributes([("style", "filled,dashed"), ("height", "0.24")]),
        Kind::Faded => attributes([("style", "rounded,dotted")]),
        Kind::More => attributes([("shape", "plain")]),
    });
    all.extend(look.is_goal.then(|| attribute("peripheries", 2)));
    all.extend((look.emphasis == Emphasis::Marked).then(|| attribute("group", "marked")));
    all
}

fn edge_attributes(look: Look, theme: Theme) -> Vec<Attribute> {
    let style = theme.arrow(look);
    let color = style.stroke.color;
    let mut all = if style.double {
        vec![attribute("color", format!("{color}:invis:{color}")), attribute("weight", 3)]
    } else {
        vec![attribute("color", color), attribute("penwidth", points(style.stroke.width))]
    };
    all.push(attribute("fontcolor", style.stroke.color));
    all.extend(match look.kind {
        Kind::Safe => match style.stroke.dash {
            Some([..0.2, _]) => attributes([("style", "dotted")]),
            Some(_) => attributes([("style", "dashed")]),
            None if style.bold => attributes([("weight", "20")]),
            None => Vec::new(),
        },
        Kind::Unsafe => attributes([("style", "dashed")]),
        Kind::Faded => attributes([("style", "dotted")]),
        Kind::More => attributes([("style", "dotted"), ("arrowhead", "none")]),
    });
    all
}

/// The legend as a table in one node, below the rest.
fn legend(diagram: &Diagram, place: Option<Point>) -> Option<Stmt> {
    let mark = |(sample, meaning): &(Sample, String)| {
        let sample = match *sample {
            Sample::Node(look) => {
                let style = diagram.theme.node(look);
                let line = match look.kind {
                    Kind::Unsafe => "dashed",
                    Kind::Safe => "rounded",
                    Kind::Faded | Kind::More => "dotted",
                };
                let (border, color, fill) =
                    (if look.is_goal { 3 } else { 1 }, style.outline.color, style.fill);
                format!(
                    r#"<td fixedsize="true" width="30" height="16" border="{border}" style="{line}" color="{color}" bgcolor="{fill}"></td>"#
                )
            }
            Sample::Arrow { look, two_way } => {
                let sign = match (look.kind, look.emphasis) {
                    (Kind::More, _) => "…",
                    (_, Emphasis::Marked) => "━━",
                    (_, Emphasis::Shortest) => "══",
                    _ if diagram.is_undirected => "──",
                    _ if two_way => "↔",
                    _ => "→",
                };
                format!(
                    r#"<td><font color="{}">{sign}</font></td>"#,
                    diagram.theme.arrow(look).stroke.color
                )
            }
        };
        format!(r#"{sample}<td align="left">{}</td>"#, Escaped(meaning))
    };
    let marks = diagram
        .legend
        .marks
        .chunks(3)
        .map(|row| format!("<tr>{}</tr>", row.iter().map(mark).collect::<String>()));
    let lines = diagram.legend.notes.iter().flat_map(|note| LABEL.wrap(note, 36.0));
    let notes = lines.map(|line| {
        format!(
            r#"<tr><td colspan="6" align="left">{} </td></tr>"#,
            Escaped(&line).to_string().replace('\\', "\\\\")
        )
    });
    let rows: String = marks.chain(notes).collect();
    if rows.is_empty() {
        return None;
    }
    let mut all = attributes([("shape", "plain"), ("style", ""), ("fontsize", "12")]);
    all.extend(place.map(pinned));
    let table = format!(
        r##"<<table border="1" color="#b8b8b8" cellborder="0" cellpadding="1" cellspacing="3">{rows}</table>>"##
    );
    all.push(Attribute(Id::Plain("label".to_owned()), Id::Html(table)));
    let node = Node { id: NodeId(Id::Plain("legend".to_owned()), None), attributes: all };
    Some(Stmt::Subgraph(Subgraph {
        id: Id::Plain("key".to_owned()),
        stmts: vec![Stmt::Attribute(attribute("rank", "sink")), Stmt::Node(node)],
    }))
}

/// The figure's own positions, where Graphviz is not to find others.
fn centres(figure: &Figure) -> Result<&[Point]> {
    let diagram = &figure.diagram;
    let is_left_to_graphviz = match diagram.layout {
        Layout::Auto
            if diagram.least_points.is_some()
                || (diagram.has_positions && diagram.is_given_graph) =>
        {
            figure.drawing()?.layout == Layout::Levels
        }
        Layout::Auto | Layout::Levels => true,
        _ => false,
    };
    Ok(if is_left_to_graphviz { &[] } else { &figure.drawing()?.centres })
}

fn pinned(at: Point) -> Attribute {
    attribute("pos", format!("{},{}!", points(at.x * 1.15), points(-at.y * 1.15)))
}

pub fn write(figure: &Figure, font: Option<&str>, out: &mut dyn Write) -> Result<()> {
    let diagram = &figure.diagram;
    let centres = centres(figure)?;
    let mut context = PrinterContext::new(false, 2, "\n".to_owned(), usize::MAX);
    // Only printing a directed graph teaches the printer to write `->`.
    Graph::DiGraph { id: Id::Plain("states".to_owned()), strict: false, stmts: Vec::new() }
        .print(&mut context);
    writeln!(out, "digraph states {{")?;
    let mut print = |statement: Stmt| writeln!(out, "  {}", statement.print(&mut context));

    let heading = diagram.heading();
    let font = font.unwrap_or(if heading.chars().any(is_wide) {
        "Microsoft YaHei,PingFang SC,Noto Sans CJK SC"
    } else {
        "Arial"
    });
    let rankdir = if diagram.direction == Direction::Right { "LR" } else { "TB" };
    print(Stmt::GAttribute(GraphAttributes::Graph(attributes([
        ("label", &heading),
        ("labelloc", "t"),
        ("fontname", font),
        ("fontsize", "15"),
        ("rankdir", rankdir),
        ("ranksep", "0.2"),
        ("nodesep", "0.22"),
        ("pad", "0.1"),
    ]))))?;
    print(Stmt::GAttribute(GraphAttributes::Node(attributes([
        ("shape", "box"),
        ("style", "rounded,filled"),
        ("fontname", font),
        ("fontsize", "14"),
        ("width", "0.4"),
        ("height", "0.3"),
        ("margin", "0.07,0.02"),
    ]))))?;
    print(Stmt::GAttribute(GraphAttributes::Edge(attributes([
        ("fontname", font),
        ("fontsize", "12"),
        ("arrowsize", "0.55"),
    ]))))?;
    if !centres.is_empty() {
        let splines = if diagram.shades.is_some() { "line" } else { "true" };
        print(Stmt::GAttribute(GraphAttributes::Graph(attributes([
            ("layout", "neato"),
            ("inputscale", "72"),
            ("splines", splines),
        ]))))?;
    }
    for (index, node) in diagram.graph.node_weights().enumerate() {
        let mut attributes = vec![attribute("label", node.text())];
        attributes.extend((!node.tooltip.is_empty()).then(|| attribute("tooltip", &node.tooltip)));
        attributes.extend(match &diagram.shades {
            Some(shades) => vec![
                attribute("shape", "point"),
                attribute("width", if node.look.is_an_end() { 0.2 } else { 0.04 }),
                attribute("color", map_colour(shades.shares[index])),
            ],
            None => node_attributes(node.look, diagram.theme),
        });
        attributes.extend(centres.get(index).copied().map(pinned));
        print(Stmt::Node(Node { id: node_id(index), attributes }))?;
    }
    for (from, to, edge) in diagram.links() {
        // Graphviz sets a label right against its line.
        let padded: Vec<_> = edge.label.lines().map(|line| format!(" {line} ")).collect();
        let mut attributes = vec![attribute("label", padded.join("\n"))];
        if diagram.is_undirected {
            attributes.push(attribute("dir", "none"));
        } else if edge.two_way {
            attributes.push(attribute("dir", "both"));
        }
        let descends = diagram.node(to).level > diagram.node(from).level;
        attributes.extend((!descends).then(|| attribute("constraint", false)));
        attributes.extend(match &diagram.shades {
            Some(shades) => {
                let is_marked =
                    shades.path.windows(2).any(|pair| pair == [from, to] || pair == [to, from]);
                let marked = diagram.theme.marked_path().color.to_string();
                self::attributes([
                    ("dir", "none"),
                    ("color", if is_marked { &marked } else { "#aab2bb" }),
                    ("penwidth", if is_marked { "3" } else { "0.3" }),
                ])
            }
            None => edge_attributes(edge.look, diagram.theme),
        });
        let [from, to] = [from, to].map(|end| Vertex::N(node_id(end)));
        print(Stmt::Edge(Edge { ty: EdgeTy::Pair(from, to), attributes }))?;
    }
    let span = centres.first().map(|_| bounds(centres));
    let below = span.map(|span| Point::new(span.center().x, span.y1 + 8.0));
    legend(diagram, below).map_or(Ok(()), &mut print)?;
    Ok(writeln!(out, "}}")?)
}

/// Has the host's Graphviz lay the diagram out and draw it.
pub fn render(
    figure: &Figure,
    font: Option<&str>,
    format: Format,
    dpi: u32,
    host: &SharedHost,
    out: &mut dyn Write,
) -> Result<()> {
    let mut arguments = vec![format!("-T{}", format.name())];
    if format == Format::Png {
        arguments.extend([format!("-Gdpi={dpi}"), "-Gsize=30,30".to_owned()]);
    }
    let mut source = Vec::new();
    write(figure, font, &mut source)?;
    let mut drawn = host.graphviz(String::from_utf8_lossy(&source).into_owned(), &arguments)?;
    if format == Format::Png {
        record_resolution(&mut drawn, dpi);
    }
    Ok(out.write_all(&drawn)?)
}

/// Puts a `pHYs` chunk after the header, where Graphviz has written none.
fn record_resolution(png: &mut Vec<u8>, dpi: u32) {
    const HEADER_END: usize = 33;
    if png.len() < HEADER_END
        || png.windows(4).take_while(|name| name != b"IDAT").any(|name| name == b"pHYs")
    {
        return;
    }
    let density = super::dots_per_metre(dpi).to_be_bytes();
    let body = [&b"pHYs"[..], &density, &density, &[1]].concat();
    let chunk = [&9_u32.to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat();
    png.splice(HEADER_END..HEADER_END, chunk);
}
