//! A maze as a still picture, and the page that each frame of its film is drawn on.

use std::io::{self, Write};

use maze_grid::{Cell, Path, Pitch, Region};
use solve_runtime::{Abort, Control};

use super::figure::{Finding, MazeFigure};
use super::layout::Layout;
use super::midline::Midline;
use super::overlay::Overlay;
use super::trail::Trail;
use super::{backdrop, relief, shade};
use crate::canvas::Canvas;
use crate::colour::Colour;
use crate::scale::Scale;
use crate::sheet::{counted, figure};

/// A start or an exit of more cells than this is shown as a tinted area with one badge.
const MOST_BADGES: usize = 12;

/// How many pixels a route over a picture keeps from the walls, where there is room.
const CLEARANCE: f32 = 14.0;

impl MazeFigure<'_> {
    /// Writes an SVG. A large maze is scaled down, and a deep one has several levels in a panel.
    pub fn svg(&self, out: impl Write, control: &Control) -> io::Result<()> {
        self.still(control)?.write_svg(out, control)
    }

    /// Writes a PNG. A large maze is scaled down, and a deep one has several levels in a panel.
    pub fn png(&self, out: impl Write, control: &Control) -> io::Result<()> {
        self.still(control)?.write_png(out, control)
    }

    fn still(&self, control: &Control) -> io::Result<Canvas> {
        let arrange = if self.picture.is_some() { Layout::bare } else { Layout::still };
        let layout = arrange(self.maze.grid().shape());
        let mut colours: Vec<Colour> = self.ground(&layout, control)?;
        if let Finding::Trapped(reachable) = self.finding {
            shade::tint_reached(&layout, reachable, &mut colours, control)?;
        }
        let overlay =
            Overlay::new(self, layout, matches!(self.finding, Finding::Trapped(_)), control)?;
        Ok(overlay.scene(self.title(), colours, overlay.links())?)
    }

    /// The colour of each bin, before any search.
    pub(super) fn ground(&self, layout: &Layout, control: &Control) -> io::Result<Vec<Colour>> {
        let grid = self.maze.grid();
        if let Some(png) = self.picture
            && let Some(colours) = backdrop::read(layout, grid.shape(), png, control)?
        {
            return Ok(colours);
        }
        let rock = if self.is_ruled { Colour::INK } else { shade::rock(layout) };
        let mut colours: Vec<Colour> = shade::ground(layout, grid, rock, control)?;
        if let (Some(costs), Some(scale)) = (self.costs, self.scale()) {
            relief::shade_costs(layout, (grid, costs, scale), rock, &mut colours, control)?;
        }
        if let Some(field) = self.field {
            field.paint(layout, &mut colours);
            return Ok(colours);
        }
        for (region, glass) in
            [(self.maze.starts(), Colour::START), (self.maze.exits(), Colour::EXIT)]
        {
            if is_area(region) {
                shade::tint_region(layout, region, glass, &mut colours)?;
            }
        }
        Ok(colours)
    }

    pub(super) fn title(&self) -> String {
        match self.finding {
            _ if let Some((_, fault)) = self.attempt => format!("Wrong: {fault}"),
            Finding::Unsearched(title) => title.to_owned(),
            Finding::Route(route, length) => {
                let about = if self.is_estimate { "about " } else { "" };
                let length = length.map(|length| format!("length {about}{} in ", figure(length)));
                let moves = counted(route.moves() as u64, "move");
                format!("Shortest way out: {}{moves}", length.unwrap_or_default())
            }
            Finding::Trapped(reachable) => {
                let noun = if reachable.pitch() == Pitch::Rooms { "room" } else { "cell" };
                format!("Trapped: {} can be reached", counted(reachable.count_places(), noun))
            }
        }
    }

    /// What the colours of the floor stand for, if anything.
    pub(super) fn scale(&self) -> Option<Scale> {
        self.field.map(|field| field.scale()).or_else(|| relief::cost_scale(self.costs?))
    }

    pub(super) fn trail(
        &self,
        layout: &Layout,
        route: &Path,
        control: &Control,
    ) -> Result<Trail, Abort> {
        let trail = Trail::new(layout, route, control)?;
        if self.picture.is_none() || self.costs.is_some() || route.line().is_some() {
            return Ok(trail);
        }
        let wanted = CLEARANCE * layout.unit() / layout.cell_size();
        Ok(match Midline::of(self.maze.grid(), route, wanted.max(2.0), control)? {
            Some(midline) => trail.along(midline),
            None if self.has_thin_walls() => trail.under_walls(),
            None => trail,
        })
    }

    /// Whether this is a line drawing, with little of it rock.
    fn has_thin_walls(&self) -> bool {
        let grid = self.maze.grid();
        3 * grid.count_places() > 2 * grid.shape().cells()
    }

    /// The cells of `region` that get a badge; `used` is where the route touches it.
    pub(super) fn badges(&self, region: &Region, used: Option<Cell>) -> Vec<Cell> {
        let grid = self.maze.grid();
        let mut places =
            region.cells().filter(|&cell| grid.is_floor(cell) && grid.place_of(cell).is_some());
        // The cells of a gap in a picture's wall are too close together for a badge each.
        if self.picture.is_some() || is_area(region) {
            used.or_else(|| places.next()).into_iter().collect()
        } else {
            places.collect()
        }
    }
}

fn is_area(region: &Region) -> bool {
    region.cells().nth(MOST_BADGES).is_some() || region.boxes().any(|it| it.first != it.last)
}
