//! The options for a figure's appearance, which every command that draws one shares.

use super::values::{Names, at_least, number, one_of};
use crate::model::{Direction, Theme};
use crate::present::DiagramOptions;
use crate::publish::Rendering;

const DIRECTIONS: Names<Direction> = &[("down", Direction::Down), ("right", Direction::Right)];
const THEMES: Names<Theme> = &[("color", Theme::Color), ("print", Theme::Print)];
const ENGINES: Names<bool> = &[("builtin", false), ("dot", true)];

#[derive(clap::Args)]
#[command(next_help_heading = "Appearance")]
pub struct StyleArgs {
    /// Colours, or black and grey
    #[arg(long, value_parser = one_of(THEMES), ignore_case = true, default_value = "color")]
    pub theme: Theme,
    /// Replace the title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// The resolution of a PNG
    #[arg(long, value_name = "N", value_parser = number(1..=1_000_000), allow_negative_numbers = true, default_value_t = 300)]
    dpi: usize,
    /// A font's family name or file, tried before the usual ones
    #[arg(long, value_name = "NAME")]
    font: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Appearance")]
pub struct FigureArgs {
    /// Draw each state as a scene
    #[arg(long)]
    pub pictures: bool,
    /// The way in which the diagram grows
    #[arg(long, value_parser = one_of(DIRECTIONS), ignore_case = true, default_value = "down")]
    direction: Direction,
    /// Leave out the legend
    #[arg(long)]
    no_legend: bool,
    /// Who lays the diagram out: this program, or an installed Graphviz
    #[arg(long, value_parser = one_of(ENGINES), ignore_case = true, default_value = "builtin", action = clap::ArgAction::Set)]
    engine: bool,
    /// Refuse a diagram or matrix of more nodes than this [default: 2000; for DOT alone, 1000000]
    #[arg(long, value_name = "N", value_parser = at_least(1), allow_negative_numbers = true)]
    pub max_nodes: Option<usize>,
    #[command(flatten)]
    style: StyleArgs,
}

impl StyleArgs {
    pub fn rendering(&self) -> Rendering {
        Rendering {
            font: self.font.clone(),
            dpi: self.dpi as u32,
            through_graphviz: false,
        }
    }
}

impl FigureArgs {
    pub fn rendering(&self) -> Rendering {
        Rendering {
            through_graphviz: self.engine,
            ..self.style.rendering()
        }
    }

    pub fn options(&self) -> DiagramOptions {
        DiagramOptions {
            pictures: self.pictures,
            direction: self.direction,
            theme: self.style.theme,
            title: self.style.title.clone(),
            legend: !self.no_legend,
            max_nodes: self.max_nodes.unwrap_or(DiagramOptions::MAX_NODES),
            ..DiagramOptions::default()
        }
    }

    /// The part of a file name that tells this appearance from the default.
    pub fn suffix(&self) -> String {
        let parts = [
            (self.pictures, "-pictures"),
            (self.direction == Direction::Right, "-right"),
            (self.style.theme == Theme::Print, "-print"),
            (self.no_legend, "-no-legend"),
            (self.engine, "-graphviz"),
        ];
        parts
            .into_iter()
            .filter_map(|(applies, part)| applies.then_some(part))
            .collect()
    }
}
