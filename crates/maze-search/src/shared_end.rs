//! One search for a run of queries that share their start, or their exit.
//!
//! A field from the shared end answers them all. It is measured once the searches that the run has
//! made, with those that it is known to have coming, would cost as much as the field.

use std::sync::Arc;

use maze_grid::{Bounds, Cell, Region, Terrain};
use solve_runtime::{Abort, Control};

use crate::effort::{Effort, Load, WORK_PER_BLOCK_CELL, WORK_PER_TRACED_STEP, Work, scaled};
use crate::error::SearchError;
use crate::field::Measured;
use crate::index::Indexed;
use crate::lower_bound::unit_step;
use crate::query::{Query, Question};

/// The field of one end of some queries.
#[derive(Debug)]
pub(crate) struct EndField {
    pub(crate) distances: Measured,
    /// Which end of a query the distances are measured from: 0 for its start, 1 for its exit.
    pub(crate) side: usize,
}

/// Follows the ends of the queries as they are handed out.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedEnds {
    /// The latest start, and the latest exit.
    runs: [Streak; 2],
    /// The span and the work of the searches before the last review.
    rate: (u64, Work),
    /// How many fields have been measured.
    pub(crate) measured: u64,
}

/// Queries in a row that have one end in common.
#[derive(Clone, Debug, Default)]
struct Streak {
    end: Region,
    /// The work that a field would save on those after the first, and on those known to be coming.
    savings: Work,
    /// How many of the coming queries are counted in `savings` already.
    foreseen: usize,
    queries: usize,
    /// It holds `None` if the field could not be measured.
    field: Option<Option<Arc<EndField>>>,
}

impl SharedEnds {
    /// Hears what recent searches cost.
    pub(crate) fn learn(&mut self, effort: Effort) {
        if effort.searched_span > 0 || effort.load.queries == 0 {
            self.rate = (effort.searched_span, effort.searched_work);
        }
    }

    /// Where the latest query started.
    pub(crate) fn latest_start(&self) -> &Region {
        &self.runs[0].end
    }

    /// The field that answers `query`, if it has one or has just earned one.
    #[inline]
    pub(crate) fn field_for<'a>(
        &mut self,
        map: Indexed,
        query: &Query,
        question: Question,
        coming: impl Iterator<Item = &'a Query> + Clone,
        control: &Control,
    ) -> Result<Option<Arc<EndField>>, Abort> {
        for (run, end) in self.runs.iter_mut().zip(query.ends()) {
            if run.end != *end {
                (run.end, run.field) = (end.clone(), None);
                (run.savings, run.foreseen, run.queries) = (0, 0, 0);
            }
        }
        // A search with a limit looks at little, and a field would look at all. A field at any angle
        // is only an estimate.
        if question.limit.is_some() || map.terrain.has_exact_lines() {
            return Ok(None);
        }
        if let Some(field) = self.runs.iter().find_map(|run| run.field.clone().flatten()) {
            return Ok(Some(field));
        }
        let (cells, rate) = (map.terrain.grid.shape().cells(), self.rate);
        let per_cell = if unit_step(map.terrain).is_some() { 2 } else { WORK_PER_BLOCK_CELL };
        for (side, run) in self.runs.iter_mut().enumerate() {
            if run.foreseen == 0 {
                let same = coming.clone().take_while(|next| *next.ends()[side] == run.end);
                let known = std::iter::once(query).chain(same.map(|next| -> &Query { next }));
                for query in known {
                    // Most runs have one query, whose savings are not worth working out.
                    let saved = if run.queries > 0 { savings(map, query, rate) } else { 0 };
                    run.savings = run.savings.saturating_add(saved);
                    run.foreseen += 1;
                    run.queries += 1;
                }
            }
            run.foreseen -= 1;
            if run.queries > 1 && run.field.is_none() && run.savings > per_cell * cells {
                let measured = Measured::new(map.terrain, &run.end, side == 1, None, control);
                if measured
                    .as_ref()
                    .is_err_and(|&error| error == SearchError::Abort(Abort::Stopped))
                {
                    return Err(Abort::Stopped);
                }
                self.measured += 1;
                // A field only saves time, so one that cannot be held is done without.
                let field = measured.ok().map(|distances| Arc::new(EndField { distances, side }));
                return Ok(run.field.insert(field).clone());
            }
        }
        Ok(None)
    }
}

/// About how much less it costs to read a route from a field than to search for it.
fn savings(map: Indexed, query: &Query, (known_span, known_work): (u64, Work)) -> Work {
    let span = Load::of(query.ends()).span;
    let search = match query.from.single().zip(query.to.single()) {
        Some(_) if known_span > 0 => scaled(known_work, span, known_span),
        // Until searches have shown otherwise, only a search of blocks is taken to be dear.
        Some(ends) if map.index.flat.is_none() && unit_step(map.terrain).is_none() => {
            WORK_PER_BLOCK_CELL * cells_around(map.terrain, ends) / 2
        }
        _ => 0,
    };
    search.saturating_sub(WORK_PER_TRACED_STEP * span)
}

/// The cells of the grid that a cube would hold, if its side were the span between two cells.
fn cells_around(terrain: Terrain, (start, exit): (Cell, Cell)) -> u64 {
    let gaps = Bounds::from(start).gaps(exit.into());
    let span = gaps.into_iter().fold(1, usize::saturating_add);
    terrain.grid.shape().sides().iter().map(|&side| side.min(span) as u64).product()
}
