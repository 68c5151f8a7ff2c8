//! What a command must give, for its result to be written.

use std::io::Write;
use std::rc::Rc;

use serde_json::Value;

use super::Format;
use super::appended::Appended;
use super::screen::Screen;
use crate::document::Document;
use crate::draw::Figure;
use crate::error::{Error, Result, invalid};
use crate::message::{Message, Notice};
use crate::model::{Explorer, Table};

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

pub(crate) trait HasParts: Content + Sized {
    const PARTS: Parts<Self>;
}

pub(super) fn cannot_write(name: &str) -> Error {
    invalid!("this command cannot write {name}", "这个命令不能输出 {name}")
}

/// Declares each part once, with the signature of the method that makes it.
macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident: $method:ident($($argument:ident: $kind:ty),*) -> $made:ty;)*) => {
        /// What a result must have to be written in some format.
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Part {
            $($(#[$doc])* $part,)*
        }

        /// The method that makes each part of a result of type `T`. The formats that it can be
        /// written in follow from these.
        pub(crate) struct Parts<T> {
            $(pub $method: Option<fn(&T, $($kind),*) -> Result<$made>>,)*
        }

        impl<T> Parts<T> {
            pub const NONE: Self = Self { $($method: None),* };

            pub fn has(&self, part: Part) -> bool {
                match part {
                    $(Part::$part => self.$method.is_some(),)*
                }
            }
        }

        /// Hides a result's type.
        pub(super) trait AnyResult: Content {
            fn has(&self, part: Part) -> bool;
            $(fn $method(&self, $($argument: $kind),*) -> Result<$made>;)*
        }

        impl<T: HasParts> AnyResult for T {
            fn has(&self, part: Part) -> bool {
                T::PARTS.has(part) && !self.withholds(part)
            }
            $(fn $method(&self, $($argument: $kind),*) -> Result<$made> {
                T::PARTS.$method.ok_or_else(|| cannot_write(stringify!($method)))?(self, $($argument),*)
            })*
        }
    };
}

parts! {
    Text: text(out: &mut dyn Write) -> ();
    Plan: plan(out: &mut dyn Write) -> ();
    Tables: tables(destination: Destination) -> Vec<Table<'_>>;
    Json: json() -> Json<'_>;
    /// A figure that can be drawn.
    Drawing: drawing(format: Format) -> &Rc<Figure>;
    /// A figure of nodes and arrows, which another program can lay out.
    Diagram: diagram(format: Format) -> &Rc<Figure>;
    /// With the figure that shows while unsafe states are hidden.
    Explorer: explorer() -> (Explorer, Option<Rc<Figure>>);
    /// The title, and the tables of nodes and edges.
    Graph: graph() -> (String, [Table<'_>; 2]);
    Document: document() -> Rc<Document>;
    /// A document that links to files beside it.
    Folder: folder() -> Rc<Document>;
    /// Adds what the web page or a notebook shows of it.
    Screen: screen(screen: &mut Screen) -> ();
}

/// What every result has. Its [`Parts`] are worked out when a format asks for them.
pub(crate) trait Content {
    /// Whether this result lacks a part that others of its type have.
    fn withholds(&self, _part: Part) -> bool {
        false
    }

    /// Fails where the options rule out a format, or where there is more to say than that it lacks the part.
    fn check_format(&self, _format: Format) -> Result<()> {
        Ok(())
    }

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

    /// The user's own workbook, which an XLSX then is, and what to add to it.
    fn appended(&self) -> Option<Appended<'_>> {
        None
    }

    /// What would make the figure smaller.
    fn advice(&self, _format: Format) -> Option<Message> {
        None
    }

    /// The tables that are written as CSV beside the main file, each with its file's name.
    fn attachments(&self, _format: Format) -> Result<Vec<(String, Table<'_>)>> {
        Ok(Vec::new())
    }
}
