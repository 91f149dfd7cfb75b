//! The flags of `solve dungeon`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use solve_api::maze::{CostRule, MarkerPair, Neighbours, Notation, Selection, Wall};
use solve_judge::Judge;

use super::common::{Common, INPUT, RunFlags};
use super::values;

const COST_RULES: &[(CostRule, &str)] = &[(CostRule::Enter, "enter"), (CostRule::Mean, "mean")];

#[derive(Args, Debug, Default)]
pub(crate) struct Dungeon {
    #[command(flatten)]
    pub(crate) common: Common,
    /// How moves are written: N S W E with U D between levels, U D L R in a flat maze, or the
    /// coordinates of each cell
    #[arg(long, value_parser = values::choice(Notation::NAMES), default_value = "compass")]
    #[arg(default_value_if("world", "true", "cells"))]
    pub(crate) notation: Notation,
    /// Print, check and validate as this online judge does
    #[arg(long, value_name = "NAME", value_parser = values::judge(Judge::is_for_mazes))]
    #[arg(conflicts_with_all = ["path", "notation", "closest", "from", "to", "queries", "moves"])]
    pub(crate) judge: Option<&'static Judge>,
    /// When trapped, also give the reachable cell nearest to an exit, which may be rock
    #[arg(long)]
    pub(crate) closest: bool,
    /// Of the shortest routes, take one that changes direction least often
    #[arg(long, conflicts_with = "judge")]
    pub(crate) fewest_turns: bool,
    /// Look no further than this: a longer route counts as none, and a field is unreached beyond
    #[arg(long, value_name = "D", allow_hyphen_values = true, conflicts_with_all = ["judge", "across", "check"])]
    pub(crate) limit: Option<f64>,
    /// Write every cell's distance from the start, as .npy or as a .tif that lies where the input does
    #[arg(long, value_name = "FILE", value_parser = values::field(), value_hint = ValueHint::FilePath)]
    pub(crate) field: Option<PathBuf>,
    /// Write the number of every cell's nearest start, from 0 in the order given, as --field does
    #[arg(long, value_name = "FILE", value_parser = values::field(), value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["queries", "across"])]
    pub(crate) nearest: Option<PathBuf>,
    /// Write each route as a line in the input's own coordinates
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "judge")]
    pub(crate) geojson: Option<PathBuf>,
    /// Start at LEVEL,ROW,COLUMN or ROW,COLUMN, from 0; -1 is the last index and : a whole axis.
    /// Repeatable; replaces the marker
    #[arg(long, value_name = "CELL", help_heading = INPUT, allow_hyphen_values = true)]
    #[arg(value_parser = values::explained::<Selection>)]
    pub(crate) from: Vec<Selection>,
    /// End here, written as for --from
    #[arg(long, value_name = "CELL", help_heading = INPUT, allow_hyphen_values = true)]
    #[arg(value_parser = values::explained::<Selection>)]
    pub(crate) to: Vec<Selection>,
    /// Ends, queries and paths are X,Y in the coordinates of a GeoTIFF, an ESRI grid or a ROS map
    #[arg(long, help_heading = INPUT, conflicts_with = "judge")]
    pub(crate) world: bool,
    /// Which numbers are rock (1, or 85,170, or 90-255), or which characters (X@)
    #[arg(long, value_name = "VALUES", help_heading = INPUT, allow_hyphen_values = true)]
    #[arg(value_parser = values::explained::<Wall>)]
    pub(crate) wall: Option<Wall>,
    /// The characters that mark the start and the exit, such as P.
    #[arg(long, value_name = "XY", help_heading = INPUT, allow_hyphen_values = true)]
    #[arg(value_parser = values::explained::<MarkerPair>, verbatim_doc_comment)]
    pub(crate) markers: Option<MarkerPair>,
    /// In a picture, keep the route within the maze's outer wall
    #[arg(long, help_heading = INPUT)]
    pub(crate) inside: bool,
    /// In a picture, let the route go round the outside of the maze
    #[arg(long, help_heading = INPUT, conflicts_with = "inside")]
    pub(crate) outside: bool,
    /// The files, in the order given, are the levels of one volume
    #[arg(long, help_heading = INPUT, conflicts_with = "strict")]
    pub(crate) stack: bool,
    /// Answer many start and exit pairs on one maze: .scen, .3dscen, or lines of FROM TO
    #[arg(long, value_name = "FILE", help_heading = INPUT, value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["from", "to"])]
    pub(crate) queries: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) moves: Moves,
    #[command(flatten)]
    pub(crate) run: RunFlags,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "Moves and costs")]
#[group(id = "moves")]
pub(crate) struct Moves {
    /// The cells a move can reach: 4 or 6, 18 with two coordinates changed, 8 or 26 with any
    #[arg(long, value_name = "N", aliases = ["neighbors", "connectivity"])]
    #[arg(value_parser = values::neighbours)]
    pub(crate) neighbours: Option<Neighbours>,
    /// Let a route run in any direction: exact on a flat map without costs, otherwise an estimate
    #[arg(long)]
    pub(crate) any_angle: bool,
    /// A diagonal move needs only its two ends free
    #[arg(long)]
    pub(crate) cut_corners: bool,
    /// A cell's size; a move's length is the distance between centres
    #[arg(long, value_name = "Z,Y,X", allow_hyphen_values = true)]
    #[arg(value_delimiter = ',', action = clap::ArgAction::Set)]
    pub(crate) spacing: Option<Vec<f64>>,
    /// Every move has length 1, as a king's does
    #[arg(long)]
    pub(crate) unit_moves: bool,
    /// The numbers are costs: a move costs its length times the entered cell's, or the mean of both
    #[arg(long, value_name = "RULE", value_parser = values::choice(COST_RULES))]
    pub(crate) costs: Option<CostRule>,
    /// For a round body: only cells further than this from all rock are floor
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    pub(crate) radius: Option<f64>,
    /// Cross from the first face to the last along axis 0, 1 or 2, and give the tortuosity; at any
    /// angle, unless --neighbours is given
    #[arg(long, value_name = "AXIS")]
    #[arg(conflicts_with_all = ["from", "to", "queries"])]
    pub(crate) across: Option<usize>,
}

impl Dungeon {
    pub(crate) fn in_dialect(mut self) -> Self {
        self.common.speak(self.judge);
        Self { notation: self.judge.map_or(self.notation, Judge::maze_notation), ..self }
    }
}
