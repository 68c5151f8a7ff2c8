//! The library's calls, for the page's worker. A request names a command and its flags as the
//! command line does.

mod catalog;
mod flags;
mod host;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use stategraph::{
    Answers, Error, ErrorKind, Format, GraphFile, Input, Lang, Mention, Named, Notice, Output,
    Problem, Result, Source,
};
use wasm_bindgen::prelude::wasm_bindgen;

use flags::Flags;
use host::Page;

/// Of a table or text that is only shown.
const PREVIEW_BYTES: usize = 200_000;

#[derive(Deserialize)]
struct Request {
    command: String,
    flags: Flags,
    /// The formats to write. `rows` is the beginning of the CSV, cut into cells.
    formats: Vec<String>,
    /// Whether the tables that belong beside a file are wanted too.
    #[serde(default)]
    saves: bool,
}

/// Keeps the last puzzle, so that a new question does not explore it again.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    host: Arc<Page>,
    files: HashMap<String, (String, Vec<u8>)>,
    problem: Option<(Flags, Problem)>,
    written: Vec<Vec<u8>>,
}

/// The page turns what stands between these signs into the name of its field.
fn marked(mention: &Mention, _lang: Lang) -> String {
    format!(
        "\u{e000}{}={}\u{e001}",
        mention.option(),
        mention.value().unwrap_or_default()
    )
}

fn notice(notice: &Notice, lang: Lang) -> Value {
    let place = notice.place().map(|place| json!({ "file": place.file(), "line": place.line(), "columns": place.columns().map(|columns| [columns.start, columns.end]) }));
    json!({
        "kind": format!("{:?}", notice.kind()).to_lowercase(),
        "text": notice.message().worded(lang, marked),
        "remedy": notice.remedy().map(|remedy| remedy.worded(lang, marked)),
        "place": place,
    })
}

/// Takes so many bytes, and then acts as a reader that has gone away.
struct Limited(Vec<u8>, usize);

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() >= self.1 {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.0
            .write(&bytes[..bytes.len().min(self.1 - self.0.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Each file's name and bytes, and whether it was cut.
fn write(output: &Output, name: &str, saves: bool) -> Result<Vec<(String, Vec<u8>, bool)>> {
    let format = Format::named(if name == "rows" { "csv" } else { name })?;
    let is_preview = !saves && matches!(format, Format::Csv | Format::Text);
    let mut out = Limited(
        Vec::new(),
        if is_preview {
            PREVIEW_BYTES
        } else {
            usize::MAX
        },
    );
    let is_cut = match output.write(format, &mut out) {
        Err(error) if error.kind() == ErrorKind::ClosedPipe => true,
        written => written.map(|()| false)?,
    };
    let mut bytes = out.0;
    if name == "rows" {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_reader(&bytes[..]);
        let mut rows: Vec<Value> = reader
            .records()
            .flatten()
            .map(|row| row.iter().collect())
            .collect();
        rows.truncate(rows.len().saturating_sub(usize::from(is_cut)));
        bytes = Value::from(rows).to_string().into_bytes();
    }
    let mut files = vec![(
        format!("{}.{}", output.name(format), format.extension()),
        bytes,
        is_cut,
    )];
    for file in if saves {
        output.attachments(format)?
    } else {
        Vec::new()
    } {
        let mut bytes = Vec::new();
        file.write(&mut bytes)?;
        files.push((file.name().to_owned(), bytes, false));
    }
    Ok(files)
}

impl Engine {
    fn input(&self, role: &str, encoding: Option<&str>) -> Result<Option<Input>> {
        let input = self
            .files
            .get(role)
            .map(|(name, bytes)| Input::new(name, bytes.clone()));
        input
            .map(|input| match encoding {
                Some(encoding) => input.encoding(encoding),
                None => Ok(input),
            })
            .transpose()
    }

    fn source(&self, flags: &Flags) -> Result<Source> {
        match self.input("own", None)? {
            Some(file) if flags.has("graph") => {
                let graph = GraphFile::new(file).two_way(flags.has("two-way"));
                Source::graph(
                    &self
                        .input("estimates", flags.text("encoding"))?
                        .into_iter()
                        .fold(graph, GraphFile::estimates),
                )
            }
            Some(file) => Source::rules(&file),
            None => Source::find(flags.text("problem").unwrap_or("mc")),
        }
    }

    fn answer(
        &mut self,
        Request {
            command,
            flags,
            formats,
            saves,
        }: &Request,
        lang: Lang,
        reply: &mut Value,
    ) -> Result<()> {
        if command == "catalog" {
            reply["catalog"] = catalog::all(lang)?;
            return Ok(());
        } else if command == "decode" {
            reply["text"] = self
                .input("opened", flags.text("encoding"))?
                .map(|file| file.text())
                .transpose()?
                .into();
            return Ok(());
        }
        let (source, setup, options) = (
            self.source(flags)?,
            flags.setup()?.host(self.host.clone()),
            flags.options()?.lang(lang).wording(marked),
        );
        reply["parameters"] = catalog::parameters(&source, lang);
        let key = flags.of_the_puzzle();
        if command != "sweep" && self.problem.as_ref().is_none_or(|(known, _)| *known != key) {
            // The old graph goes first, so that two never share the memory.
            self.problem = None;
            self.problem = Some((key, Problem::new(&source, &setup)?));
        }
        let output = match (command.as_str(), &self.problem) {
            ("sweep", _) | (_, None) => source.sweep(&setup, &options),
            ("export", Some((_, problem))) => problem.export(&options),
            ("stats", Some((_, problem))) => problem.stats(&options),
            ("solve", Some((_, problem))) => problem.explain(&options),

            ("trace", Some((_, problem))) if flags.text("search") == Some("all") => {
                problem.compare_searches(&flags.trace()?, &options)
            }
            ("trace", Some((_, problem))) => problem.trace(
                flags
                    .named("search")?
                    .unwrap_or(stategraph::Search::BreadthFirst),
                &flags.trace()?,
                &options,
            ),
            ("check", Some((_, problem))) => {
                let list = self.input("file", flags.text("file-encoding"))?;
                problem.check(
                    &flags.answers(list.map_or_else(
                        || Answers::typed(flags.text("answer").unwrap_or_default()),
                        Answers::file,
                    ))?,
                    &options,
                )
            }
            ("report", Some((_, problem))) => problem.report(
                &self
                    .input("source", flags.text("encoding"))?
                    .into_iter()
                    .fold(flags.report()?, |report, file| report.source(file)),
                &options,
            ),
            _ => Err(Error::input(format!("unknown command '{command}'"))),
        }?;
        let (mut files, mut written) = (Vec::new(), Vec::new());
        for format in formats {
            for (name, bytes, is_cut) in write(&output, format, *saves)? {
                files.push(json!({ "name": name, "isCut": is_cut }));
                written.push(bytes);
            }
        }
        reply["files"] = files.into();
        reply["formats"] = output.formats().into_iter().map(Format::name).collect();
        reply["notices"] = output
            .notices()
            .iter()
            .map(|told| notice(told, lang))
            .collect();
        self.written = written;
        Ok(())
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands in the file that plays a role, or with no name takes it away.
    pub fn set_file(&mut self, role: String, name: Option<String>, bytes: Vec<u8>) {
        let file = name.map(|name| (name, bytes));
        if self.files.get(&role) != file.as_ref() && (role == "own" || role == "estimates") {
            self.problem = None;
        }
        match file {
            Some(file) => self.files.insert(role, file),
            None => self.files.remove(&role),
        };
    }

    /// Whether the bytes were a font. One with a name can be asked for by it.
    pub fn add_font(&self, name: String, bytes: Vec<u8>) -> bool {
        self.host.add_font(name, bytes)
    }

    /// Takes a request and gives a reply, both as JSON.
    pub fn ask(&mut self, request: &str) -> std::result::Result<String, String> {
        let request: Request = serde_json::from_str(request).map_err(|error| error.to_string())?;
        let lang = request
            .flags
            .named("lang")
            .ok()
            .flatten()
            .unwrap_or_default();
        let mut reply = json!({ "files": [], "formats": [], "notices": [] });
        if let Err(error) = self.answer(&request, lang, &mut reply) {
            reply["error"] = notice(error.notice(), lang);
            reply["error"]["setting"] = error.setting().into();
        }
        Ok(reply.to_string())
    }

    /// The bytes of one of the last reply's files.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.written
            .get_mut(index)
            .map(std::mem::take)
            .unwrap_or_default()
    }
}
