//! The one kind of result, and the one place that says what each format makes of it.

use std::io::Write;
use std::rc::Rc;

use serde_json::Value;

use super::fonts::Lettering;
use super::{
    Format, csv, docx, dot, graphml, html, json, markdown, mermaid, render, svg, tikz, xlsx,
};
use crate::document::{Document, Picture};
use crate::draw::Figure;
use crate::error::{Error, Result, invalid};
use crate::host::SharedHost;
use crate::message::{Message, Notice, option, option_at, say};
use crate::model::{Explorer, Layout, Table};
use crate::named::Named;
use crate::present::Notices;
use crate::problem::Problem;

/// What a result must have to be written in some format.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Text,
    Tables,
    Json,
    /// A figure that can be drawn.
    Drawing,
    /// A figure of nodes and arrows, which another program can lay out.
    Diagram,
    Explorer,
    /// The tables of nodes and edges.
    Graph,
    Document,
    /// A document that links to files beside it.
    Folder,
}

/// Where tables are going.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    OneCsv,
    CsvFiles,
    Workbook,
}

/// The members that come first, and the tables that are streamed after them.
pub(crate) struct Json<'a> {
    pub head: Value,
    pub tables: Vec<Table<'a>>,
}

fn lacking<T>() -> Result<T> {
    Err(invalid!(
        "this result has no such part",
        "这个结果没有这一部分"
    ))
}

/// What one command gives. Each part is worked out when a format asks for it.
pub(crate) trait Content {
    /// The parts that it has. It implements the method of each.
    fn parts(&self) -> &'static [Part];

    /// The name of a file in this format, without its extension.
    fn stem(&self, format: Format) -> String;

    /// The name of the file of one table among several.
    fn table_stem(&self, _table: &Table) -> String {
        self.stem(Format::Csv)
    }

    fn is_yes(&self) -> Result<bool> {
        Ok(true)
    }

    /// What else there is to tell, once the work is done.
    fn notices(&self) -> Vec<Notice> {
        Vec::new()
    }

    fn text(&self, _out: &mut dyn Write) -> Result<()> {
        lacking()
    }

    fn tables(&self, _destination: Destination) -> Result<Vec<Table<'_>>> {
        lacking()
    }

    /// The user's own workbook, which an XLSX then is, and what to add to it.
    fn appended(&self) -> Option<super::appended::Appended<'_>> {
        None
    }

    fn json(&self) -> Result<Json<'_>> {
        lacking()
    }

    fn figure(&self, _format: Format) -> Result<&Rc<Figure>> {
        lacking()
    }

    /// What would make the figure smaller.
    fn advice(&self, _format: Format) -> Option<Message> {
        None
    }

    /// With the figure that shows while unsafe states are hidden.
    fn explorer(&self) -> Result<(Explorer, Option<Rc<Figure>>)> {
        lacking()
    }

    /// The title, the nodes and the edges.
    fn graph(&self) -> Result<(String, [Table<'_>; 2])> {
        lacking()
    }

    fn document(&self) -> Result<Rc<Document>> {
        lacking()
    }

    /// The tables that are written as CSV beside the main file, each with its file's name.
    fn attachments(&self, _format: Format) -> Result<Vec<(String, Table<'_>)>> {
        Ok(Vec::new())
    }
}

/// How figures are turned into bytes.
#[derive(Clone, Debug)]
pub(crate) struct Rendering {
    pub font: Option<String>,
    pub dpi: u32,
    pub through_graphviz: bool,
    pub byte_order_mark: bool,
}

impl Default for Rendering {
    fn default() -> Self {
        Self {
            font: None,
            dpi: 300,
            through_graphviz: false,
            byte_order_mark: false,
        }
    }
}

/// The result of any command: tables, JSON, a figure or a document, and notices about them.
///
/// Long work may wait until a format needs it, so ask for the notices after writing.
pub struct Output<'a> {
    content: Box<dyn Content + 'a>,
    notices: Notices,
    rendering: Rendering,
    host: SharedHost,
    /// It has notices of its own.
    problem: Option<&'a Problem>,
}

type Writer<'a> = dyn Fn(&mut dyn Write) -> Result<()> + 'a;

/// One file of an [`Output`].
pub struct File<'a> {
    name: String,
    writer: Box<Writer<'a>>,
}

impl<'a> File<'a> {
    fn new(stem: &str, format: Format, writer: impl Fn(&mut dyn Write) -> Result<()> + 'a) -> Self {
        Self {
            name: format!("{}.{}", shortened(stem), format.extension()),
            writer: Box::new(writer),
        }
    }

    /// A name that is safe on every system, and tells apart whatever changes the content.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// It makes many small writes, so buffer `out`.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        (self.writer)(out)
    }
}

/// Cuts a name to leave room under the usual limit of 255 bytes, and keeps it unique with a hash.
fn shortened(stem: &str) -> String {
    const LONGEST: usize = 150;
    if stem.len() <= LONGEST {
        return stem.to_owned();
    }
    let kept: String = stem
        .char_indices()
        .take_while(|(at, _)| *at < LONGEST)
        .map(|(_, c)| c)
        .collect();
    format!("{kept}-{:08x}", crc32fast::hash(stem.as_bytes()))
}

impl<'a> Output<'a> {
    pub(crate) fn new(
        content: impl Content + 'a,
        notices: Notices,
        rendering: &Rendering,
        host: &SharedHost,
    ) -> Self {
        Self {
            content: Box::new(content),
            notices,
            rendering: rendering.clone(),
            host: host.clone(),
            problem: None,
        }
    }

    pub(crate) fn about(self, problem: &'a Problem) -> Self {
        Self {
            problem: Some(problem),
            ..self
        }
    }

    /// The formats that it can be written in.
    pub fn formats(&self) -> Vec<Format> {
        Format::ALL
            .iter()
            .copied()
            .filter(|format| self.content.parts().contains(&format.needs()))
            .collect()
    }

    /// Whether the question has the answer yes: there is a solution, say, or every answer is right.
    pub fn is_yes(&self) -> Result<bool> {
        self.content.is_yes()
    }

    /// What the user should be told about the result, as far as it has been written.
    pub fn notices(&self) -> Vec<Notice> {
        let mut notices = self.problem.map(Problem::notices).unwrap_or_default();
        notices.extend(self.content.notices());
        notices.extend(self.notices.all());
        notices
    }

    /// A name for the result in this format, without an extension.
    pub fn name(&self, format: Format) -> String {
        shortened(&self.content.stem(format))
    }

    /// Fails unless the result can be written in this format.
    pub fn check_format(&self, format: Format) -> Result<()> {
        let name = format.name();
        if !self.formats().contains(&format) {
            let others: Vec<_> = self
                .formats()
                .into_iter()
                .filter(|&other| other != Format::Text)
                .map(Format::name)
                .collect();
            return Err(invalid!(
                "this command cannot write {name}",
                "这个命令不能输出 {name}"
            )
            .remedy(say!("choose from: {}", "可选：{}", others.join(", "))));
        } else if self.rendering.through_graphviz
            && matches!(format, Format::Tikz | Format::Html | Format::Docx)
        {
            return Err(Error::invalid(
                option_at("engine", "dot")
                    + say!(
                        " draws svg, png and pdf, not {name}",
                        " 只能画 svg、png 和 pdf，不能画 {name}"
                    ),
            ));
        }
        Ok(())
    }

    /// Writes the result as one file. It makes many small writes, so buffer `out`.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        self.check_format(format)?;
        let content = &self.content;
        let figure = || content.figure(format);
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
                without_scenes(figure()?, "dot".into())?,
                lettering.family().as_deref(),
                out,
            )?,
            Format::Mermaid => {
                let diagram = &without_scenes(figure()?, "mermaid".into())?.diagram;
                if diagram.layout == Layout::Map {
                    return Err(Error::invalid(
                        say!(
                            "mermaid holds no positions, so it cannot show ",
                            "mermaid 不能保存位置，所以无法使用 "
                        ) + option_at("layout", "map"),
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
                        .add(Notice::note(excess).with_remedy(content.advice(format)));
                }
            }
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
            Format::Json => content
                .json()
                .and_then(|Json { head, tables }| json::write(&head, &tables, out))?,
            Format::Graphml => content
                .graph()
                .and_then(|(title, [nodes, edges])| graphml::write(&title, &nodes, &edges, out))?,
            Format::Docx => docx::write(
                &*content.document()?,
                &Lettering {
                    notices: Some(&self.notices),
                    ..lettering
                },
                out,
            )?,
            Format::Markdown => markdown::write(&*content.document()?, out)?,
            Format::Text => content.text(out)?,
        }
        let is_drawn = format.needs() == Part::Drawing
            || (format == Format::Docx && content.document()?.pictures().next().is_some());
        if is_drawn
            && content.parts().contains(&Part::Diagram)
            && let Some(warning) = figure()?.illegibility()
        {
            self.notices
                .add(Notice::note(warning).with_remedy(content.advice(format)));
        }
        Ok(())
    }

    /// The result as the files of a folder: for CSV, one for each table, and for Markdown, the
    /// text with all that it links to.
    pub fn files(&self, format: Format) -> Result<Vec<File<'_>>> {
        self.check_format(format)?;
        let mut files = Vec::new();
        if format == Format::Csv {
            let tables = self.content.tables(Destination::CsvFiles)?;
            return Ok(tables
                .into_iter()
                .map(|table| self.table_file(&self.content.table_stem(&table), table))
                .collect());
        } else if format == Format::Markdown {
            for Picture { name, figure, .. } in self.content.document()?.pictures() {
                let [raster, vector] = [figure; 2].map(Rc::clone);
                let lettering = || Lettering {
                    notices: Some(&self.notices),
                    ..self.lettering()
                };
                files.push(File::new(name, Format::Png, move |out| {
                    render::png(raster.drawing()?, &lettering(), self.rendering.dpi, out)
                }));
                files.push(File::new(name, Format::Svg, move |out| {
                    Ok(svg::write(
                        vector.drawing()?,
                        lettering().family().as_deref(),
                        out,
                    )?)
                }));
            }
        }
        files.extend(self.attachments(format)?);
        let stem = if format == Format::Markdown {
            "report".to_owned()
        } else {
            self.content.stem(format)
        };
        files.push(File::new(&stem, format, move |out| self.write(format, out)));
        Ok(files)
    }

    /// The tables that belong beside the one file that [`write`](Self::write) gives.
    pub fn attachments(&self, format: Format) -> Result<Vec<File<'_>>> {
        Ok(self
            .content
            .attachments(format)?
            .into_iter()
            .map(|(stem, table)| self.table_file(&stem, table))
            .collect())
    }

    fn table_file<'s>(&'s self, stem: &str, table: Table<'s>) -> File<'s> {
        File::new(stem, Format::Csv, move |out| self.write_csv(&table, out))
    }

    fn write_csv(&self, table: &Table, out: &mut dyn Write) -> Result<()> {
        csv::write(table, self.rendering.byte_order_mark, out)
    }

    fn lettering(&self) -> Lettering<'_> {
        Lettering {
            host: &self.host,
            chosen: self.rendering.font.as_deref(),
            notices: None,
        }
    }
}

fn without_scenes(figure: &Figure, culprit: Message) -> Result<&Figure> {
    match figure.diagram.has_pictures {
        true => Err(Error::invalid(
            culprit + say!(" cannot draw ", " 不能画 ") + option("pictures"),
        )
        .remedy(say!(
            "svg, png, pdf, tikz and html can, with the built-in engine",
            "使用内置引擎时，svg、png、pdf、tikz 和 html 可以"
        ))),
        false => Ok(figure),
    }
}
