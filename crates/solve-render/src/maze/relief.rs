//! A number for each cell as a colour for each bin: costs, or distances.

use std::collections::BTreeMap;

use maze_grid::{Cell, Costs, Grid, Shape};
use solve_runtime::{Abort, Control};

use super::layout::{Axis, Layout};
use crate::colour::Colour;
use crate::scale::Scale;

/// A bin of more cells than this along an axis is sampled.
const MOST_SAMPLES: usize = 3;
/// The numbers of more starts than this would hide the picture.
const MOST_NUMBERED: usize = 100;

/// The distances in a flat maze, kept at the resolution of its picture.
#[derive(Clone, Debug)]
pub struct FieldMap {
    /// Each bin's mean, or NaN where none of it is reached.
    distances: Vec<f32>,
    farthest: f64,
    /// The number of each bin's nearest start, if that is shown.
    nearest: Vec<Option<u32>>,
}

impl FieldMap {
    /// Asks for the distances of some cells of a flat grid.
    pub fn sample(
        shape: Shape,
        distance: impl Fn(Cell) -> Option<f64>,
        control: &Control,
    ) -> Result<Self, Abort> {
        let layout = Layout::still(shape);
        let (mut distances, mut farthest) =
            (solve_runtime::memory::with_capacity(layout.bins())?, 0.0_f64);
        let measure = |cell| distance(cell).inspect(|&distance| farthest = farthest.max(distance));
        each_bin(&layout, control, measure, |mean| {
            distances.push(mean.map_or(f32::NAN, |(mean, _)| mean as f32));
        })?;
        Ok(Self { distances, farthest, nearest: Vec::new() })
    }

    /// Gives each start a hue of its own. `nearest` says which one a cell of the same grid has.
    pub fn shared_out(
        mut self,
        shape: Shape,
        nearest: impl Fn(Cell) -> Option<u32>,
        control: &Control,
    ) -> Result<Self, Abort> {
        let (layout, first) = (Layout::still(shape), std::cell::Cell::new(None));
        self.nearest = solve_runtime::memory::with_capacity(layout.bins())?;
        // Numbers have no mean, so a bin takes that of its first cell that has one.
        let note = |cell| {
            first.set(first.get().or_else(|| nearest(cell)));
            None
        };
        each_bin(&layout, control, note, |_| self.nearest.push(first.take()))?;
        Ok(self)
    }

    /// Whether the hues tell the starts apart.
    pub(super) fn is_shared_out(&self) -> bool {
        !self.nearest.is_empty()
    }

    /// The number of each start that has any bin, and the nearest of its bins, if they are few.
    pub(super) fn centres(&self) -> Vec<(u32, usize)> {
        let mut centres = BTreeMap::new();
        for (bin, number) in self.nearest.iter().enumerate() {
            let Some(centre) = number.map(|number| centres.entry(number).or_insert(bin)) else {
                continue;
            };
            *centre = if self.distances[bin] < self.distances[*centre] { bin } else { *centre };
            if centres.len() > MOST_NUMBERED {
                return Vec::new();
            }
        }
        centres.into_iter().collect()
    }

    pub(super) fn scale(&self) -> Scale {
        let scale = Scale::of_distances(self.farthest);
        if self.is_shared_out() { scale.in_greys() } else { scale }
    }

    pub(super) fn paint(&self, layout: &Layout, colours: &mut [Colour]) {
        let scale = self.scale();
        for (colour, &distance) in colours.iter_mut().zip(&self.distances) {
            if !distance.is_nan() {
                *colour = scale.colour(scale.share(distance.into()));
            }
        }
        let (columns, is_fine) = (layout.axes[2].bins(), layout.cell_size() < 3.0);
        for (bin, (colour, own)) in colours.iter_mut().zip(&self.nearest).enumerate() {
            let Some(number) = *own else { continue };
            // Where a line is thin enough, it parts neighbours that happen to look alike.
            let mut before = [(bin % columns > 0).then(|| bin - 1), bin.checked_sub(columns)]
                .into_iter()
                .flatten();
            let is_border =
                is_fine && before.any(|bin| self.nearest[bin].is_some_and(|it| it != number));
            *colour =
                if is_border { Colour::INK } else { colour.tinted(Colour::numbered(number), 1.0) };
        }
    }
}

/// The scale of `costs`, unless they are all the same.
pub(super) fn cost_scale(costs: &Costs) -> Option<Scale> {
    costs.range().filter(|(least, most)| least < most).map(Scale::of_costs)
}

/// Shades the floor of each bin by its mean place on `scale`.
pub(super) fn shade_costs(
    layout: &Layout,
    (grid, costs, scale): (&Grid, &Costs, Scale),
    rock: Colour,
    colours: &mut [Colour],
    control: &Control,
) -> Result<(), Abort> {
    let share = |cell| grid.is_floor(cell).then(|| scale.share(costs.at(cell)));
    let mut colours = colours.iter_mut();
    each_bin(layout, control, share, |mean| {
        if let (Some(colour), Some((share, floor))) = (colours.next(), mean) {
            *colour = rock.mix(scale.colour(share), floor);
        }
    })
}

/// Gives `visit` the mean of the values in each bin in turn, and the share of cells that have one.
fn each_bin(
    layout: &Layout,
    control: &Control,
    mut value: impl FnMut(Cell) -> Option<f64>,
    mut visit: impl FnMut(Option<(f64, f32)>),
) -> Result<(), Abort> {
    let samples = |axis: Axis| {
        let stride = axis.cells_per_bin.div_ceil(MOST_SAMPLES);
        (0..axis.bins()).map(move |bin| axis.cells_of(bin).step_by(stride))
    };
    let [panels, bands, bins] = layout.axes.map(samples);
    for (levels, rows) in panels.flat_map(|levels| bands.clone().map(move |r| (levels.clone(), r)))
    {
        for columns in bins.clone() {
            let (mut sum, mut found) = (0.0, 0);
            for (level, row) in levels.clone().flat_map(|l| rows.clone().map(move |row| (l, row))) {
                for value in columns.clone().filter_map(|c| value(Cell::new(level, row, c))) {
                    (sum, found) = (sum + value, found + 1);
                }
            }
            let asked = levels.len() * rows.len() * columns.len();
            control.advance(asked)?;
            visit((found > 0).then(|| (sum / f64::from(found), found as f32 / asked as f32)));
        }
    }
    Ok(())
}
