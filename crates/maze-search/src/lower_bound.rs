//! A lower bound on the length of any route: what it would be with no rock and the least cost.
//!
//! The best way through the open steps along all the axes that still have a gap. For each order in
//! which the gaps may run out, its length is a linear form of them, and the right form is the greatest.

use maze_grid::{Movement, Neighbours, Step, Terrain};

/// A value for each linear form. They fill two vectors.
pub(crate) type Forms = [f64; 8];

/// The length that a route would have with no rock, and with the least cost everywhere.
#[derive(Debug)]
pub struct LowerBound {
    /// For each axis, what a cell of its gap adds to each form.
    weights: [Forms; 3],
    /// The least cost of any cell, which multiplies those.
    least_cost: f64,
}

impl LowerBound {
    /// The bound for the moves and costs of `terrain`.
    pub fn new(terrain: Terrain) -> Self {
        let (movement, mut weights) = (terrain.movement, [[0.0; 8]; 3]);
        let lengths: [f64; 8] = std::array::from_fn(|axes| along(movement, axes));
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        for (form, widest_first) in orders.into_iter().enumerate() {
            widest_first.into_iter().fold(0, |wider: usize, axis| {
                // Rounding must not make it more than a straight step.
                let added = lengths[wider | 1 << axis] - lengths[wider];
                weights[axis][form] = added.min(lengths[1 << axis]);
                wider | 1 << axis
            });
        }
        let is_volume = terrain.grid.shape().sides().iter().all(|&side| side > 1);
        if movement.neighbours == Neighbours::Edges && is_volume {
            // A step closes two gaps at most.
            let least = |sets: [usize; 3]| {
                sets.map(|set| lengths[set]).into_iter().fold(f64::MAX, f64::min)
            };
            let pair = least([3, 5, 6]).min(2.0 * least([1, 2, 4]));
            weights.iter_mut().for_each(|forms| forms[6] = pair / 2.0);
            let (one, widest) = (least([1, 2, 4]), [0, 2, 4]);
            // Of the two forms for each widest gap, one does if the axes are alike.
            let are_alike = lengths[1] == lengths[2] && lengths[2] == lengths[4];
            for (axis, forms) in weights.iter_mut().enumerate().filter(|_| are_alike) {
                for (first, form) in widest.into_iter().enumerate() {
                    forms[form] = if axis == first { one } else { pair - one };
                }
            }
        }
        Self { weights, least_cost: least_cost(terrain) }
    }

    /// Takes on the costs of `terrain`, which an edit may have lowered.
    pub(crate) fn set_least_cost(&mut self, terrain: Terrain) {
        self.least_cost = least_cost(terrain);
    }

    /// The bound for ends that are this far apart along each axis.
    #[inline]
    pub fn length(&self, gaps: [usize; 3]) -> f64 {
        greatest(self.forms(gaps))
    }

    /// Lengths that the bound is the greatest of.
    #[inline(always)]
    pub(crate) fn forms(&self, gaps: [usize; 3]) -> Forms {
        let mut forms = [0.0; 8];
        for (weights, gap) in self.weights.iter().zip(gaps) {
            let gap = self.least_cost * gap as i64 as f64;
            forms.iter_mut().zip(weights).for_each(|(form, weight)| *form += gap * weight);
        }
        forms
    }
}

/// The greater of two numbers that are not NaN. Unlike `f64::max`, it is one instruction.
#[inline(always)]
pub(crate) fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

#[inline(always)]
pub(crate) fn greatest([a, b, c, d, e, f, g, h]: Forms) -> f64 {
    let [a, b, c, d] = [greater(a, e), greater(b, f), greater(c, g), greater(d, h)];
    greater(greater(a, c), greater(b, d))
}

/// No floor cell costs less than this.
pub(crate) fn least_cost(terrain: Terrain) -> f64 {
    terrain.costs.and_then(|(costs, _)| costs.range()).map_or(1.0, |(least, _)| least)
}

/// The length of a step along these axes, or of a straight step along each if that is the only way.
fn along(movement: Movement, axes: usize) -> f64 {
    let Some(step) = Step::new([0, 1, 2].map(|axis| (axes >> axis & 1) as i8)) else { return 0.0 };
    match movement.neighbours {
        Neighbours::Faces => step.directions().map(|way| movement.length(way.into())).sum(),
        _ => movement.length(step),
    }
}

/// The length of a step from cell to cell, if each crosses a face and all cost the same.
#[inline]
pub(crate) fn unit_step(terrain: Terrain) -> Option<f64> {
    terrain.movement.unit(terrain.grid.shape()).filter(|_| terrain.costs.is_none())
}
