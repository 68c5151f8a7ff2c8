//! DOT, and Graphviz as a layout engine.

use std::io::Write;

use kurbo::Point;

use super::Format;
use super::xml::Escaped;
use crate::draw::{Figure, LABEL, bounds, is_wide, map_colour};
use crate::error::Result;
use crate::host::SharedHost;
use crate::model::{Diagram, Direction, Emphasis, Kind, Layout, Look, Sample, Theme};
use crate::named::Named;

/// Graphviz reads entities and backslashes in any label.
fn quoted(text: &str) -> String {
    let text =
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n");
    format!("\"{}\"", text.replace(char::is_control, " "))
}

fn points(width: f64) -> f64 {
    super::rounded(width * 14.0)
}

/// Like all attributes here, it begins with a space.
fn pinned(at: &Point) -> String {
    format!(r#" pos="{},{}!""#, points(at.x * 1.15), points(-at.y * 1.15))
}

fn node_attributes(look: Look, theme: Theme) -> String {
    let style = theme.node(look);
    let shape = match look.kind {
        Kind::Safe if look.is_start => r#" shape="oval""#,
        Kind::Safe => "",
        Kind::Unsafe => r#" style="filled,dashed" height="0.24""#,
        Kind::Faded => r#" style="rounded,dotted""#,
        Kind::More => r#" shape="plain""#,
    };
    let ring = if look.is_goal { r#" peripheries="2""# } else { "" };
    let group = if look.emphasis == Emphasis::Marked { r#" group="marked""# } else { "" };
    format!(
        r#" color="{}" fillcolor="{}" fontcolor="{}" penwidth="{}"{shape}{ring}{group}"#,
        style.outline.color,
        style.fill,
        style.text,
        points(style.outline.width)
    )
}

fn edge_attributes(look: Look, theme: Theme) -> String {
    let style = theme.arrow(look);
    let (color, width) = (style.stroke.color, points(style.stroke.width));
    let line = match (look.kind, style.stroke.dash) {
        (Kind::More, _) => r#" style="dotted" arrowhead="none""#,
        (Kind::Faded, _) | (_, Some([..0.2, _])) => r#" style="dotted""#,
        (_, Some(_)) => r#" style="dashed""#,
        _ if style.bold => r#" weight="20""#,
        _ => "",
    };
    if style.double {
        format!(r#" color="{color}:invis:{color}" weight="3" fontcolor="{color}"{line}"#)
    } else {
        format!(r#" color="{color}" penwidth="{width}" fontcolor="{color}"{line}"#)
    }
}

/// A sample as a cell of the legend.
fn cell(sample: Sample, diagram: &Diagram) -> String {
    match sample {
        Sample::Node(look) => {
            let style = diagram.theme.node(look);
            let line = match look.kind {
                Kind::Unsafe => "dashed",
                Kind::Safe => "rounded",
                Kind::Faded | Kind::More => "dotted",
            };
            let border = if look.is_goal { 3 } else { 1 };
            format!(
                r#"<td fixedsize="true" width="30" height="16" border="{border}" style="{line}" color="{}" bgcolor="{}"></td>"#,
                style.outline.color, style.fill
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
    }
}

/// The legend as a table in one node, below the rest.
fn legend(diagram: &Diagram, centres: &[Point]) -> String {
    let mark = |(sample, meaning): &(Sample, String)| {
        format!(r#"{}<td align="left">{}</td>"#, cell(*sample, diagram), Escaped(meaning))
    };
    let mut rows = String::new();
    for row in diagram.legend.marks.chunks(3) {
        rows += &format!("<tr>{}</tr>", row.iter().map(mark).collect::<String>());
    }
    for line in diagram.legend.notes.iter().flat_map(|note| LABEL.wrap(note, 36.0)) {
        let line = Escaped(&line).to_string().replace('\\', "\\\\");
        rows += &format!(r#"<tr><td colspan="6" align="left">{line} </td></tr>"#);
    }
    let span = centres.first().map(|_| bounds(centres));
    let place =
        span.map(|span| pinned(&Point::new(span.center().x, span.y1 + 8.0))).unwrap_or_default();
    format!(
        r##"legend[shape="plain" style="" fontsize="12"{place} label=<<table border="1" color="#b8b8b8" cellborder="0" cellpadding="1" cellspacing="3">{rows}</table>>]"##
    )
}

/// The figure's own positions, where Graphviz is not to find others.
fn centres(figure: &Figure) -> Result<&[Point]> {
    let diagram = &figure.diagram;
    let is_chosen_here =
        diagram.least_points.is_some() || (diagram.has_positions && diagram.is_given_graph);
    let layout = match diagram.layout {
        Layout::Auto if is_chosen_here => figure.drawing()?.layout,
        asked => asked,
    };
    Ok(if matches!(layout, Layout::Auto | Layout::Levels) {
        &[]
    } else {
        &figure.drawing()?.centres
    })
}

pub fn write(figure: &Figure, font: Option<&str>, out: &mut dyn Write) -> Result<()> {
    let (diagram, centres) = (&figure.diagram, centres(figure)?);
    let heading = quoted(&diagram.heading());
    let font = quoted(font.unwrap_or(if heading.chars().any(is_wide) {
        "Microsoft YaHei,PingFang SC,Noto Sans CJK SC"
    } else {
        "Arial"
    }));
    let way = if diagram.direction == Direction::Right { "LR" } else { "TB" };
    writeln!(
        out,
        r#"digraph states {{
  graph[label={heading} labelloc="t" fontname={font} fontsize="15" rankdir="{way}" ranksep="0.2" nodesep="0.22" pad="0.1"]
  node[shape="box" style="rounded,filled" fontname={font} fontsize="14" width="0.4" height="0.3" margin="0.07,0.02"]
  edge[fontname={font} fontsize="12" arrowsize="0.55"]"#
    )?;
    if !centres.is_empty() {
        let splines = if diagram.shades.is_some() { "line" } else { "true" };
        writeln!(out, r#"  graph[layout="neato" inputscale="72" splines="{splines}"]"#)?;
    }
    for (index, node) in diagram.graph.node_weights().enumerate() {
        write!(out, "  n{index}[label={}", quoted(&node.text()))?;
        if !node.tooltip.is_empty() {
            write!(out, " tooltip={}", quoted(&node.tooltip))?;
        }
        let look = match &diagram.shades {
            Some(shades) => {
                let width = if node.look.is_an_end() { 0.2 } else { 0.04 };
                format!(
                    r#" shape="point" width="{width}" color="{}""#,
                    map_colour(shades.shares[index])
                )
            }
            None => node_attributes(node.look, diagram.theme),
        };
        writeln!(out, "{look}{}]", centres.get(index).map(pinned).unwrap_or_default())?;
    }
    for (from, to, edge) in diagram.links() {
        // Graphviz sets a label right against its line.
        let padded: Vec<_> = edge.label.lines().map(|line| format!(" {line} ")).collect();
        let heads = match edge.two_way {
            _ if diagram.is_undirected => r#" dir="none""#,
            true => r#" dir="both""#,
            false => "",
        };
        let descends = diagram.node(to).level > diagram.node(from).level;
        let rank = if descends { "" } else { r#" constraint="false""# };
        let look = match &diagram.shades {
            Some(shades)
                if shades.path.windows(2).any(|pair| pair == [from, to] || pair == [to, from]) =>
            {
                format!(r#" dir="none" color="{}" penwidth="3""#, diagram.theme.marked_path().color)
            }
            Some(_) => r##" dir="none" color="#aab2bb" penwidth="0.3""##.to_owned(),
            None => edge_attributes(edge.look, diagram.theme),
        };
        writeln!(
            out,
            "  n{from} -> n{to} [label={}{heads}{rank}{look}]",
            quoted(&padded.join("\n"))
        )?;
    }
    if !diagram.legend.is_empty() {
        writeln!(out, "  subgraph key {{\nrank=\"sink\"\n{}\n}}", legend(diagram, centres))?;
    }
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
