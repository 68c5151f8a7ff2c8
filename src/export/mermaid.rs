//! Mermaid, for a Markdown code block. The viewer does the layout.

use std::io::{self, Write};

use crate::message::{Message, say};
use crate::model::{Diagram, Direction, Emphasis, Kind, Legend, Look, Sample, Theme};
use crate::shape::Stroke;

/// Mermaid refuses more than these unless its host is configured otherwise.
const MOST_LINKS: usize = 500;
const MOST_CHARACTERS: usize = 50_000;

/// Labels are read as Markdown, HTML and TeX, so signs are written as Mermaid's entity codes.
fn quoted(text: &str) -> String {
    let one = |c: char| match c {
        '\n' => "<br>".to_owned(),
        ',' | '(' | ')' | ' ' => c.to_string(),
        _ if c.is_control() => " ".to_owned(),
        _ if c.is_ascii_punctuation() => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    // Mermaid 11 looks for `$$` after decoding, so an invisible joiner keeps the two apart.
    let text = text.replace("$$", "$\u{2060}$\u{2060}");
    format!(
        "\"{}\"",
        if text.is_empty() { " ".to_owned() } else { text.chars().map(one).collect() }
    )
}

fn stroke(stroke: Stroke) -> String {
    let dashes = stroke
        .dash
        .map(|[dash, gap]| format!(",stroke-dasharray:{:.0} {:.0}", dash * 16.0, gap * 16.0));
    format!(
        "stroke:{},stroke-width:{:.1}px{}",
        stroke.color,
        stroke.width * 16.0,
        dashes.unwrap_or_default()
    )
}

/// The source so far. It remembers the looks of nodes and links, for the styles at the end.
#[derive(Default)]
struct Chart {
    lines: Vec<String>,
    classes: Vec<Look>,
    links: Vec<Look>,
    is_undirected: bool,
}

impl Chart {
    fn node(&mut self, id: &str, text: &str, look: Look) {
        let class = self.classes.iter().position(|&known| known == look).unwrap_or_else(|| {
            self.classes.push(look);
            self.classes.len() - 1
        });
        let (open, close) = match look {
            Look { is_goal: true, .. } => ("[[", "]]"),
            Look { is_start: true, .. } => ("([", "])"),
            Look { kind: Kind::Unsafe, .. } => ("[", "]"),
            _ => ("(", ")"),
        };
        self.lines.push(format!("{id}{open}{}{close}:::look{class}", quoted(text)));
    }

    fn link(&mut self, from: &str, to: &str, label: &str, look: Look, two_way: bool) {
        let (line, arrow) = match (look.kind, look.emphasis) {
            (Kind::More, _) => ("-.-", "-.-"),
            (Kind::Safe, Emphasis::Marked) => ("===", "==>"),
            (Kind::Safe, _) => ("---", "-->"),
            _ => ("-.-", "-.->"),
        };
        let tail = if two_way && !self.is_undirected { "<" } else { "" };
        let arrow = if self.is_undirected { line } else { arrow };
        let label = if label.is_empty() { String::new() } else { format!("|{}|", quoted(label)) };
        self.links.push(look);
        self.lines.push(format!("{from} {tail}{arrow}{label} {to}"));
    }

    fn legend(&mut self, legend: &Legend) {
        self.lines.extend([r#"subgraph legend[" "]"#.into(), "direction LR".into()]);
        for (index, (sample, meaning)) in legend.marks.iter().enumerate() {
            match *sample {
                Sample::Node(look) => self.node(&format!("key{index}"), meaning, look),
                Sample::Arrow { look, two_way } => {
                    let to = format!("key{index}[{}]:::words", quoted(meaning));
                    self.link(&format!("tail{index}[\" \"]:::words"), &to, "", look, two_way);
                }
            }
        }
        let notes = format!("notes[{}]:::words", quoted(&legend.notes.join("\n")));
        self.lines.extend([notes, "end".into(), "style legend fill:none,stroke:#b8b8b8".into()]);
    }

    fn styles(&mut self, theme: Theme) {
        self.lines.push("classDef words fill:none,stroke:none".into());
        for (class, &look) in self.classes.iter().enumerate() {
            let style = theme.node(look);
            let (fill, text, outline) = (style.fill, style.text, stroke(style.outline));
            self.lines.push(format!("classDef look{class} fill:{fill},color:{text},{outline}"));
        }
        // The heading's link is number 0.
        let mut links: Vec<_> = self.links.iter().zip(1..).collect();
        while let Some(&(look, _)) = links.first() {
            let alike = links.extract_if(.., |link| link.0 == look).map(|link| link.1.to_string());
            let style = theme.arrow(*look);
            // Mermaid has no double line, so long dashes stand in for it.
            let line = if style.double {
                Stroke::dashed(style.stroke.color, 0.15, [0.7, 0.3])
            } else {
                style.stroke
            };
            self.lines.push(format!(
                "linkStyle {} {}",
                Vec::from_iter(alike).join(","),
                stroke(line)
            ));
        }
    }
}

/// Returns the limit of Mermaid's that the diagram is past, if any.
pub fn write(diagram: &Diagram, out: &mut dyn Write) -> io::Result<Option<Message>> {
    let mut chart = Chart { is_undirected: diagram.is_undirected, ..Chart::default() };
    // Mermaid's own title drops whatever looks like HTML, so the heading is a node.
    chart.lines.push(format!("heading[{}]:::words ~~~ n0", quoted(&diagram.heading())));
    for (index, node) in diagram.graph.node_weights().enumerate() {
        chart.node(&format!("n{index}"), &node.text(), node.look);
    }
    for (from, to, edge) in diagram.links() {
        chart.link(&format!("n{from}"), &format!("n{to}"), &edge.label, edge.look, edge.two_way);
    }
    if !diagram.legend.is_empty() {
        chart.legend(&diagram.legend);
    }
    chart.styles(diagram.theme);
    let way = if diagram.direction == Direction::Right { "LR" } else { "TD" };
    let source = format!("flowchart {way}\n  {}\n", chart.lines.join("\n  "));
    out.write_all(source.as_bytes())?;
    let (links, characters) = (chart.links.len() + 1, source.encode_utf16().count());
    let excess = say!(
        "most Mermaid viewers refuse more than {MOST_LINKS} arrows or 50,000 characters; \
         with the legend there are {links} and {characters}",
        "多数 Mermaid 查看器最多接受 {MOST_LINKS} 个箭头、50,000 个字符，\
         而连同图例分别有 {links} 个和 {characters} 个"
    );
    Ok((links > MOST_LINKS || characters > MOST_CHARACTERS).then_some(excess))
}
