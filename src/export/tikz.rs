//! TikZ: the built-in layout as a picture to `\input`.

use std::io::{self, Write};

use kurbo::{BezPath, PathSeg, Point};

use super::rounded;
use crate::draw::{Drawing, is_wide};
use crate::message::{Notice, say};
use crate::present::Notices;
use crate::shape::{Anchor, Color, Item, Stroke};

/// TeX holds no length past 16,383 pt.
const LONGEST_SIDE: f64 = 16_000.0;

/// Each sign, followed by what sets it in plain LaTeX's mathematics.
const MATH: &str = r"→\rightarrow ←\leftarrow ↔\leftrightarrow ↑\uparrow ↓\downarrow ↕\updownarrow ⇒\Rightarrow ⇐\Leftarrow
    ⇔\Leftrightarrow ↦\mapsto ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ¬\neg ∧\wedge ∨\vee ∅\emptyset ×\times −- ≤\leq ≥\geq ≠\neq
    ≈\approx ≡\equiv ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ∪\cup ∩\cap ∀\forall ∃\exists ∞\infty ∑\Sigma ∏\Pi
    √\surd ⊕\oplus ⊗\otimes ⊥\bot ⊤\top ⊢\vdash ∘\circ ⋅\cdot ∗\ast ★\star ′' ⟨\langle ⟩\rangle △\triangle ♠\spadesuit ♣\clubsuit
    ♥\heartsuit ♦\diamondsuit ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 α\alpha β\beta γ\gamma δ\delta ε\varepsilon
    ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi
    ω\omega Α\mathsf{A} Β\mathsf{B} Γ\Gamma Δ\Delta Ε\mathsf{E} Ζ\mathsf{Z} Η\mathsf{H} Θ\Theta Ι\mathsf{I} Κ\mathsf{K} Λ\Lambda
    Μ\mathsf{M} Ν\mathsf{N} Ξ\Xi Ο\mathsf{O} Π\Pi Ρ\mathsf{P} Σ\Sigma Τ\mathsf{T} Υ\Upsilon Φ\Phi Χ\mathsf{X} Ψ\Psi Ω\Omega";

fn math(c: char) -> Option<&'static str> {
    MATH.split_whitespace().take_while(|_| !c.is_ascii()).find_map(|entry| entry.strip_prefix(c))
}

fn suits_pdflatex(c: char) -> bool {
    c <= '\u{17e}' || "…–—‘’“”•€".contains(c) || math(c).is_some()
}

fn escaped(text: &str) -> String {
    let mut latex = String::new();
    let mut previous = None;
    for c in text.chars() {
        // `ctex` would put a space between Chinese and digits, which the layout has no room for.
        if previous.replace(c).is_some_and(|previous| is_wide(previous) != is_wide(c)) {
            latex.push_str("\\mbox{}");
        }
        let command = match c {
            '#' | '$' | '%' | '&' | '{' | '}' | '_' => &format!("\\{c}"),
            '\\' => "\\textbackslash{}",
            '^' => "\\textasciicircum{}",
            '~' => "\\textasciitilde{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '"' => "\\texttt{\\char34}",
            '\'' => "\\textquotesingle{}",
            '`' => "\\textasciigrave{}",
            // Keeps `--` from becoming a dash.
            '-' | ',' if latex.ends_with(c) => &format!("\\kern0pt{c}"),
            ' ' if latex.ends_with(' ') => "\\ ",
            '…' => "\\ldots{}",

            _ if c.is_control() => " ",
            _ => &math(c).map_or_else(|| c.to_string(), |command| format!("${command}$")),
        };
        latex.push_str(command);
    }
    latex
}

fn color(Color(rgb): Color) -> String {
    let [_, red, green, blue] = rgb.to_be_bytes();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn outline(path: &BezPath, point: &dyn Fn(Point) -> String) -> String {
    let (mut text, mut pen, mut first) = (String::new(), None, Point::ZERO);
    for segment in path.segments() {
        let curve = segment.to_cubic();
        if pen != Some(curve.p0) {
            first = curve.p0;
            text += &format!(" {}", point(first));
        }
        let end = if curve.p3 == first { "cycle".to_owned() } else { point(curve.p3) };
        text += &match segment {
            PathSeg::Line(_) => format!(" -- {end}"),
            _ => format!(" .. controls {} and {} .. {end}", point(curve.p1), point(curve.p2)),
        };
        pen = Some(curve.p3).filter(|&end| end != first);
    }
    text
}

pub fn write(drawing: &Drawing, notices: &Notices, out: &mut dyn Write) -> io::Result<()> {
    let scale = drawing.print_scale().min(LONGEST_SIDE / drawing.size.max_side());
    let length = |length: f64| rounded(length * scale);
    let point = |point: Point| format!("({},{})", length(point.x), length(point.y));
    writeln!(out, "% Needs \\usepackage{{tikz}}.")?;
    if let Some(c) = drawing
        .characters()
        .find(|&c| !suits_pdflatex(c) && (!is_wide(c) || !c.is_alphanumeric() && c > '\u{ffff}'))
    {
        notices.add(
            Notice::note(say!("pdfLaTeX cannot set '{c}'", "pdfLaTeX 无法排出“{c}”")).with_remedy(
                say!(
                    "use XeLaTeX or LuaLaTeX, with a font that has it",
                    "请用 XeLaTeX 或 LuaLaTeX，并选用含有该字符的字体"
                ),
            ),
        );
    }
    if drawing.characters().any(is_wide) {
        writeln!(
            out,
            "% The Chinese needs \\usepackage{{ctex}} or a ctex class, and XeLaTeX or LuaLaTeX."
        )?;
    }
    writeln!(
        out,
        "\\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, every node/.style={{inner sep=0pt, font=\\fontsize{{10}}{{10}}\\sffamily}}]"
    )?;
    writeln!(
        out,
        "\\useasboundingbox (0,0) rectangle {};",
        point(drawing.size.to_vec2().to_point())
    )?;
    for item in drawing.items() {
        match item {
            Item::TextLine(words) => {
                let anchor = if words.anchor == Anchor::Middle { "base" } else { "base west" };
                let bold = if words.bold { "\\bfseries " } else { "" };
                let (size, text) = (words.size * scale / 10.0, escaped(&words.text));
                writeln!(
                    out,
                    "\\node[anchor={anchor}, scale={size:.3}, text={}] at {} {{{bold}{text}}};",
                    color(words.color),
                    point(words.at)
                )?;
            }
            Item::Path { outline: path, fill, stroke } => {
                let mut options: Vec<_> =
                    fill.iter().map(|&fill| format!("fill={}", color(fill))).collect();
                if let Some(Stroke { color: line, width, dash }) = *stroke {
                    options.push(format!("draw={}, line width={}pt", color(line), length(width)));
                    options.extend(dash.map(|[dash, gap]| {
                        format!("dash pattern=on {}pt off {}pt", length(dash), length(gap))
                    }));
                }
                writeln!(out, "\\path[{}]{};", options.join(", "), outline(path, &point))?;
            }
        }
    }
    writeln!(out, "\\end{{tikzpicture}}")
}
