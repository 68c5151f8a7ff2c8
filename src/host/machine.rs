//! The host of a program that runs on an ordinary computer.

use std::io;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use fontdb::{Database, FaceInfo, Stretch, Style};
use graphviz_rust::cmd::CommandArg;

use super::font::{draws, preference};
use super::{Font, Host, Work};
use crate::error::{Error, ErrorKind, Result};
use crate::message::{option, option_at, say};

/// On macOS this family claims every character, and draws only a placeholder for it.
const PLACEHOLDERS: &str = ".LastResort";

type Watcher = Box<dyn Fn(Work, u64) -> ControlFlow<()> + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// Lends this computer's cores, its installed fonts and font files, and `dot` from its `PATH`.
#[derive(Default)]
pub struct Machine {
    installed: OnceLock<Database>,
    threads: Option<usize>,
    watcher: Option<Watcher>,
}

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

impl Machine {
    /// For this project's front ends: with a limit on threads, and someone who hears of progress.
    #[doc(hidden)]
    pub fn watched(threads: Option<usize>, watcher: Watcher) -> Self {
        Self { threads, watcher: Some(watcher), ..Self::default() }
    }

    fn installed(&self) -> &Database {
        self.installed.get_or_init(|| {
            let mut fonts = Database::new();
            fonts.load_system_fonts();
            fonts
        })
    }

    /// Reads only the faces nearest to regular and to bold: a Chinese one is some 20 MB.
    fn load(&self, family: &[&FaceInfo]) -> Vec<Font> {
        let nearest = |weight: u16| {
            let face = family.iter().min_by_key(|face| {
                (
                    face.style != Style::Normal,
                    face.stretch != Stretch::Normal,
                    face.weight.0.abs_diff(weight),
                    &face.post_script_name,
                )
            })?;
            self.installed().with_face_data(face.id, |data, index| Font {
                data: Arc::new(data.to_vec()),
                index,
            })
        };
        [400, 700].into_iter().filter_map(nearest).collect()
    }
}

impl Host for Machine {
    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    fn progress(&self, work: Work, done: u64) -> ControlFlow<()> {
        self.watcher.as_ref().map_or(ControlFlow::Continue(()), |watch| watch(work, done))
    }

    /// The name is a font file's path, or an installed family's.
    fn fonts_named(&self, name: &str) -> Vec<Font> {
        if std::path::Path::new(name).is_file() {
            return std::fs::read(name).map(Font::all_in).unwrap_or_default();
        }
        let is_named = |face: &&FaceInfo| {
            face.families.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
        };
        self.load(&self.installed().faces().filter(is_named).collect::<Vec<_>>())
    }

    fn fonts_for(&self, character: char) -> Vec<Font> {
        let has_it = |face: &FaceInfo| {
            let check = |data: &[u8], index| {
                ttf_parser::Face::parse(data, index).is_ok_and(|face| draws(&face, character))
            };
            self.installed().with_face_data(face.id, check) == Some(true)
        };
        let mut faces: Vec<_> = self.installed().faces().collect();
        faces.retain(|face| family(face) != PLACEHOLDERS);
        faces.sort_by_key(|face| (preference(family(face)), &face.post_script_name));
        let Some(&found) = faces.iter().find(|face| has_it(face)) else {
            return Vec::new();
        };
        faces.retain(|face| family(face) == family(found) && has_it(face));
        self.load(&faces)
    }

    fn graphviz(&self, source: String, arguments: &[String]) -> Result<Vec<u8>> {
        const WAYS: &str = "winget install graphviz, brew install graphviz, apt install graphviz";
        const SITE: &str = "https://graphviz.org/download/";
        let arguments = arguments.iter().cloned().map(CommandArg::Custom).collect();
        graphviz_rust::exec_dot(source, arguments).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(
                ErrorKind::Io,
                say!(
                    "{engine} needs Graphviz, and `dot` is not on the PATH",
                    "{engine} 需要 Graphviz，但 PATH 中没有 `dot`",
                    engine = option_at("engine", "dot")
                ),
            )
            .remedy(say!(
                "install it ({WAYS}, or {SITE}), or leave out {engine}",
                "请安装（{WAYS}，或 {SITE}），或去掉 {engine}",
                engine = option("engine")
            )),
            _ => Error::new(
                ErrorKind::Io,
                say!("Graphviz failed: {error}", "Graphviz 运行失败：{error}"),
            ),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A computer with Noto Sans, and with DejaVu Sans under this name.
    fn machine_with(name: &str) -> Machine {
        let mut fonts = Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        let mut renamed = fonts.faces().next().unwrap().clone();
        fonts.remove_face(renamed.id);
        renamed.families[0].0 = name.to_owned();
        fonts.push_face_info(renamed);
        fonts.load_font_data(notosans::REGULAR_TTF.to_vec());
        Machine { installed: fonts.into(), ..Machine::default() }
    }

    #[test]
    fn the_font_of_placeholders_is_never_a_fallback() {
        let ordinary = machine_with("Ordinary");
        assert_eq!(ordinary.fonts_for('A')[0].family(), "DejaVu Sans");
        assert_eq!(ordinary.fonts_for('☃')[0].family(), "DejaVu Sans");

        let mac = machine_with(".LastResort");
        assert_eq!(mac.fonts_for('A')[0].family(), "Noto Sans");
        assert!(mac.fonts_for('☃').is_empty());
    }
}
