//! What is drawn over the bins of a maze: its route, its badges and its legend.

use maze_grid::{Cell, OutOfMemory};
use solve_runtime::{Abort, Control};

use super::figure::{MazeFigure, name_levels};
use super::layout::Layout;
use super::ruler;
use super::symbols::{ATTEMPT, CLOSEST, EXIT, NUMBER, REACHED, START, STUCK, UNREACHED, numbered};
use super::trail::Trail;
use crate::canvas::{Canvas, Item, Mosaic, Point};
use crate::colour::Colour;
use crate::scale::Scale;
use crate::sheet::{Extent, LegendKey};

/// Room for the title and the legend, which follow a trail of any length.
const LAST_ITEMS: usize = 64;

pub(super) struct Overlay {
    layout: Layout,
    trail: Option<Trail>,
    attempt: Option<Trail>,
    scale: Option<Scale>,
    is_ruled: bool,
    badges: Vec<Item>,
    badge_radius: f32,
    legend: Vec<LegendKey>,
}

impl Overlay {
    /// `tinted` says whether the legend must explain the colour of reached cells.
    pub(super) fn new(
        figure: &MazeFigure,
        layout: Layout,
        tinted: bool,
        control: &Control,
    ) -> Result<Self, Abort> {
        let sheet =
            layout.sheet.map(|it| it.with_gutter(if figure.is_ruled { ruler::GUTTER } else { 0 }));
        let (layout, route) = (Layout { sheet, ..layout }, figure.route());
        let trail = route.map(|route| figure.trail(&layout, route, control)).transpose()?;
        let trail = if figure.scale().is_some() { trail.map(Trail::cased) } else { trail };
        let given = figure.attempt.map(|(given, _)| given);
        let attempt = given.map(|given| Trail::new(&layout, given, control).map(Trail::of_attempt));
        let (attempt, scale) = (attempt.transpose()?, figure.scale());
        let stuck =
            given.map(|given| given.end()).filter(|&end| !figure.maze.exits().contains(end));
        let badge_radius = (0.42 * layout.cell_size()).max(10.0 * layout.unit());
        let catchments = figure.field.filter(|field| field.is_shared_out());
        let mut marked: [(LegendKey, Vec<Cell>); 4] = [
            (STUCK, stuck.into_iter().collect()),
            (START, figure.badges(figure.maze.starts(), route.map(|route| route.start()))),
            (EXIT, figure.badges(figure.maze.exits(), route.map(|route| route.end()))),
            (CLOSEST, figure.closest.into_iter().collect()),
        ];
        marked[1].1.retain(|_| catchments.is_none());
        let mut overlay = Self {
            layout,
            trail,
            attempt,
            scale,
            is_ruled: figure.is_ruled,
            badges: Vec::new(),
            badge_radius,
            legend: Vec::new(),
        };
        // The first goes on last: where two badges meet, it matters most.
        for (key, cells) in marked.into_iter().rev().filter(|(_, cells)| !cells.is_empty()) {
            for cell in cells {
                overlay.badges.extend((key.symbol)(overlay.badge_centre(cell), badge_radius));
            }
            overlay.legend.insert(0, key);
        }
        let (centres, columns) =
            (catchments.map_or(Vec::new(), |it| it.centres()), layout.axes[2].bins());
        for &(number, bin) in &centres {
            let centre = layout.centre([0, bin / columns, bin % columns]);
            overlay.badges.extend(numbered(number, centre, badge_radius.max(13.0 * layout.unit())));
        }
        if !centres.is_empty() {
            overlay.legend.insert(0, NUMBER);
        }
        if given.is_some() {
            overlay.legend.insert(0, ATTEMPT);
        }
        overlay.legend.extend(figure.field.map(|_| UNREACHED));
        overlay.legend.extend(tinted.then_some(REACHED));
        overlay.legend.extend(overlay.trail.iter().flat_map(Trail::legend));
        Ok(overlay)
    }

    /// Without a margin, a badge at the edge moves in until it is whole.
    fn badge_centre(&self, cell: Cell) -> Point {
        let centre = self.layout.centre(self.layout.bin(cell));
        let Extent { width, height } = self.layout.panel();
        let inside =
            |at: f32, side: usize| at.min(side as f32 - self.badge_radius).max(self.badge_radius);
        match self.layout.sheet {
            Some(_) => centre,
            None => Point::new(inside(centre.x, width), inside(centre.y, height)),
        }
    }

    /// The number of links in the whole route.
    pub(super) fn links(&self) -> usize {
        self.trail.as_ref().map_or(0, Trail::len)
    }

    /// The picture with bins of these `colours`, and the first `links` of the route.
    pub(super) fn scene(
        &self,
        title: String,
        mut colours: Vec<Colour>,
        links: usize,
    ) -> Result<Canvas, OutOfMemory> {
        let [levels, rows, columns] = self.layout.axes;
        let Extent { width, height } = self.layout.panel();
        let mut items: Vec<Item> = Vec::new();
        // From the last panel back, so that a lone panel's colours are moved and not copied.
        for panel in (0..levels.bins()).rev() {
            let corner = self.layout.corner(panel);
            if let Some(sheet) = &self.layout.sheet {
                let edge = sheet.unit();
                let [width, height] = [width, height].map(|side| side as f32 + 2.0 * edge);
                let corner = corner.shifted(-edge, -edge);
                items.push(Item::Plate {
                    corner,
                    width,
                    height,
                    radius: 0.0,
                    colour: Colour::ROCK,
                });
                items.extend(sheet.label(panel, name_levels(levels.cells_of(panel))));
            }
            items.push(Item::Mosaic(Mosaic {
                corner,
                columns: columns.bins(),
                piece_width: columns.pixels_per_bin,
                piece_height: rows.pixels_per_bin,
                colours: match self.layout.index([panel, 0, 0]) {
                    0 => std::mem::take(&mut colours),
                    first => solve_runtime::memory::collect(colours.drain(first..))?,
                },
            }));
        }
        if self.is_ruled {
            items.extend(ruler::draw(&self.layout));
        }
        let trail: Option<&Trail> = self.trail.as_ref().filter(|_| links > 0);
        trail.map(|trail| trail.draw(links, &mut items)).transpose()?;
        self.attempt.iter().try_for_each(|given| given.draw(given.len(), &mut items))?;
        solve_runtime::memory::reserve(&mut items, self.badges.len() + LAST_ITEMS)?;
        items.extend(self.badges.iter().cloned());
        trail.inspect(|trail| trail.draw_first_change(self.badge_radius, &mut items));
        Ok(match &self.layout.sheet {
            Some(sheet) => {
                let mut scene = sheet.scene(title, &self.legend, items);
                self.scale.inspect(|scale| scale.append_to(&mut scene, sheet.unit()));
                scene
            }
            None => Canvas { width, height, title, items },
        })
    }
}
