//! The one place that says what each format makes of a result.

use std::io::Write;

use super::content::{Destination, Json, Part};
use super::fonts::Lettering;
use super::output::Output;
use super::screen::Screen;
use super::{
    Format, csv, docx, dot, graphml, html, json, markdown, mermaid, render, svg, tikz, xlsx,
};
use crate::draw::Figure;
use crate::error::{Result, invalid};
use crate::message::{Message, Notice, option, option_at, say};
use crate::model::{Layout, Table};
use crate::screen::Section;

impl Output<'_> {
    /// Writes the result as one file. It makes many small writes, so buffer `out`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        self.check_format(format)?;
        let content = &self.content;
        let figure = || content.drawing(format);
        let lettering = self.lettering();
        match format {
            Format::Svg | Format::Png | Format::Pdf if self.rendering.through_graphviz => {
                dot::render(
                    without_scenes(figure()?, option_at("engine", "dot"))?,
                    lettering.family().as_deref(),
                    format,
                    self.rendering.dpi,
                    &self.host,
                    out,
                )?;
            }
            Format::Svg => svg::write(figure()?.drawing()?, lettering.family().as_deref(), out)?,
            Format::Png => render::png(figure()?.drawing()?, &lettering, self.rendering.dpi, out)?,
            Format::Pdf => render::pdf(figure()?.drawing()?, &lettering, out)?,
            Format::Tikz => tikz::write(figure()?.drawing()?, &self.notices, out)?,
            Format::Dot => dot::write(
                without_scenes(content.diagram(format)?, "dot".into())?,
                lettering.family().as_deref(),
                out,
            )?,
            Format::Mermaid => self.write_mermaid(content.diagram(format)?, out)?,
            Format::Html => {
                let (explorer, safe) = content.explorer()?;
                html::write(
                    &explorer,
                    figure()?.drawing()?,
                    safe.as_ref().map(|safe| safe.drawing()).transpose()?,
                    lettering.family().as_deref(),
                    out,
                )?;
            }
            Format::Csv => self.write_csv(&content.tables(Destination::OneCsv)?[0], out)?,
            Format::Xlsx => match content.appended() {
                Some(appended) => appended.write(out)?,
                None => xlsx::write(&content.tables(Destination::Workbook)?, out)?,
            },
            Format::Json => {
                content.json().and_then(|Json { head, tables }| json::write(&head, &tables, out))?
            }
            Format::Graphml => content
                .graph()
                .and_then(|(title, [nodes, edges])| graphml::write(&title, &nodes, &edges, out))?,
            Format::Docx => docx::write(&*content.document()?, &self.lenient_lettering(), out)?,
            Format::Markdown => markdown::write(&*content.folder()?, out)?,
            Format::Text => content.text(out)?,
            Format::Plan => content.plan(out)?,
        }
        let is_drawn = format.needs() == Part::Drawing
            || (format == Format::Docx && content.document()?.pictures().next().is_some());
        if is_drawn { self.tell_of_illegibility(format) } else { Ok(()) }
    }

    /// The result as the parts of a web page. One that is only text has none.
    pub(crate) fn screen(&self) -> Result<Vec<Section>> {
        let mut screen = Screen::default();
        if self.content.has(Part::Screen) {
            self.content.screen(&mut screen)?;
        }
        if let [Section::Figure(_), ..] = screen.0[..] {
            self.tell_of_illegibility(Format::Svg)?;
        }
        Ok(screen.0)
    }

    fn tell_of_illegibility(&self, format: Format) -> Result<()> {
        let content = &self.content;
        if content.has(Part::Diagram)
            && let Some(warning) = content.drawing(format)?.illegibility()
        {
            self.notices.add(Notice::note(warning).with_remedy(content.advice(format)));
        }
        Ok(())
    }

    fn write_mermaid(&self, figure: &Figure, out: &mut dyn Write) -> Result<()> {
        let diagram = &without_scenes(figure, "mermaid".into())?.diagram;
        if diagram.layout == Layout::Map {
            return Err(invalid!(
                "mermaid holds no positions, so it cannot show {layout}",
                "mermaid 不能保存位置，所以无法使用 {layout}",
                layout = option_at("layout", "map")
            ));
        }
        if matches!(diagram.layout, Layout::Grid | Layout::Free) {
            self.notices.add(Notice::note(say!(
                "Mermaid holds no positions, and does its own layout",
                "Mermaid 不能保存位置，将自行布局"
            )));
        }
        if let Some(excess) = mermaid::write(diagram, out)? {
            self.notices
                .add(Notice::note(excess).with_remedy(self.content.advice(Format::Mermaid)));
        }
        Ok(())
    }

    pub(super) fn write_csv(&self, table: &Table, out: &mut dyn Write) -> Result<()> {
        csv::write(table, self.rendering.byte_order_mark, out)
    }

    fn lettering(&self) -> Lettering<'_> {
        Lettering { host: &self.host, chosen: self.rendering.font.as_deref(), notices: None }
    }

    /// For a document, in which a missing character is a notice and no failure.
    pub(super) fn lenient_lettering(&self) -> Lettering<'_> {
        Lettering { notices: Some(&self.notices), ..self.lettering() }
    }
}

fn without_scenes(figure: &Figure, culprit: Message) -> Result<&Figure> {
    if figure.diagram.has_pictures {
        Err(invalid!(
            "{culprit} cannot draw {pictures}",
            "{culprit} 不能画 {pictures}",
            culprit = culprit,
            pictures = option("pictures")
        )
        .remedy(say!(
            "svg, png, pdf, tikz and html can, with the built-in engine",
            "可改用内置引擎，并输出 svg、png、pdf、tikz 或 html"
        )))
    } else {
        Ok(figure)
    }
}
