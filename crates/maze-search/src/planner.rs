//! When to add to the index.
//!
//! Each part is built once the work that it would have saved so far, with what it promises to save
//! on the queries that are waiting, exceeds its own cost. So a few queries pay for nothing, and
//! building never takes much longer than doing without.

use solve_runtime::{Abort, Control};

use crate::components::Components;
use crate::effort::{Effort, Load, QUICK, Work, scaled};
use crate::error::SearchError;
use crate::flat::{JumpMap, Segments};
use crate::hierarchy::{Contraction, CornerGraph, Forecast};
use crate::index::Indexed;
use crate::landmarks::Landmarks;
use crate::shared_end::SharedEnds;

/// A batch of this much work is worth handing to another thread.
const WORK_PER_BATCH: Work = 200_000;
const WORK_PER_PERIOD: Work = 8 * WORK_PER_BATCH;
const LARGEST_BATCH: u64 = 512;
const FIRST_REVIEW: u64 = 8;
/// About what a query that floods the map costs for each cell.
const FLOOD_PER_CELL: Work = 4;
/// What finding the components costs for each cell.
const COMPONENTS_PER_CELL: Work = 2;
/// With 4 neighbours, the jump map is made once there has been a query for this many cells.
const CELLS_PER_QUERY: u64 = 512;
/// The first queries may be unlike the rest, so they promise at most this many times their work.
const MOST_TRUST: Work = 32;
/// Queries that are not known to be coming promise at most this much more than those so far gave.
const MOST_HOPE: Work = 50_000_000;
/// A hierarchy may have an edge for each cell, within these bounds. While it is built, an edge takes
/// up to about 64 bytes.
const MOST_EDGES: [u64; 2] = [1 << 21, 1 << 24];

#[derive(Debug)]
enum HierarchyStage {
    /// With a forecast, once one has been worth making.
    Unbegun(Option<Forecast>),
    Begun(Box<Contraction>),
    /// The hierarchy is built, or never will be.
    Over,
}

/// The queries that are known to be coming.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Upcoming {
    pub(crate) waiting: Load,
    /// Whether no others will follow them.
    pub(crate) are_last: bool,
}

/// Decides what to build and when, and how many queries to hand out at once.
///
/// Equally short paths may differ between engines. So that they do not differ between runs, the
/// index changes only at reviews, which are held after fixed numbers of queries, when the effort of
/// all those has been recorded.
#[derive(Debug)]
pub(crate) struct Planner {
    total: Effort,
    /// The effort of the queries before the last review, and of those since.
    periods: [Effort; 2],
    handed_out: u64,
    next_review: u64,
    stage: HierarchyStage,
    has_tried_components: bool,
    has_tried_landmarks: bool,
    pub(crate) shared_ends: SharedEnds,
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            total: Effort::default(),
            periods: Default::default(),
            handed_out: 0,
            next_review: FIRST_REVIEW,
            stage: HierarchyStage::Unbegun(None),
            has_tried_components: false,
            has_tried_landmarks: false,
            shared_ends: SharedEnds::default(),
        }
    }
}

impl Planner {
    /// Hears what some queries cost.
    pub(crate) fn record(&mut self, effort: Effort) {
        self.total += effort;
        self.periods[1] += effort;
    }

    /// Whether no query has been handed out yet.
    pub(crate) fn is_new(&self) -> bool {
        self.handed_out == 0
    }

    /// How many queries the next batch should hold at most.
    pub(crate) fn batch(&self, map: Indexed) -> usize {
        let size = (WORK_PER_BATCH / self.work_per_query(map)).clamp(1, LARGEST_BATCH);
        size.min(self.next_review - self.handed_out) as usize
    }

    /// Whether so many queries are likely to be answered before another thread has woken up.
    pub(crate) fn are_quick(&self, map: Indexed, queries: usize) -> bool {
        self.work_per_query(map) * (queries as Work) < WORK_PER_BATCH / 2
    }

    /// Hears that queries were handed out. If this returns true, a review is due, and what all
    /// queries so far cost must be recorded before it.
    pub(crate) fn hand_out(&mut self, queries: usize) -> bool {
        self.handed_out += queries as u64;
        self.handed_out >= self.next_review
    }

    /// Builds what has become worth it, if a review is due. It is called before each batch.
    #[inline]
    pub(crate) fn review(
        &mut self,
        map: Indexed,
        upcoming: Upcoming,
        control: &Control,
    ) -> Result<(), Abort> {
        if self.handed_out < self.next_review {
            Ok(())
        } else {
            self.hold_review(map, upcoming, control)
        }
    }

    fn hold_review(
        &mut self,
        map: Indexed,
        upcoming: Upcoming,
        control: &Control,
    ) -> Result<(), Abort> {
        // An index only saves time, so one whose memory is refused is done without.
        let optional = |outcome| match outcome {
            Err(Abort::Memory(_)) => Ok(()),
            other => other,
        };
        // What could have been saved so far stands in for the queries that are yet unknown.
        let unknown = |so_far: Work| if upcoming.are_last { 0 } else { so_far };
        let (total, recent, cells) = (self.total, self.recent(), map.terrain.grid.shape().cells());
        if !(map.index.flat.is_some() || map.terrain.has_exact_lines())
            || map.index.hierarchy.get().is_some()
        {
            self.stage = HierarchyStage::Over;
        }
        let is_over = matches!(self.stage, HierarchyStage::Over);
        if self.handed_out * CELLS_PER_QUERY > cells && !is_over {
            map.jump_map();
        }
        let latest = self.periods[1];
        let savings = |climb: Work| {
            let (waiting, avoidable) = (upcoming.waiting, recent.avoidable(climb));
            let searches = scaled(recent.searched_work, waiting.area, recent.load.area);
            let climbs = waiting.queries.saturating_mul(climb);
            let promised = searches.saturating_sub(climbs).max(scaled(
                avoidable,
                waiting.span,
                recent.load.span,
            ));
            let so_far = total.avoidable(climb);
            // As many queries again may come, and be like the latest.
            let again = scaled(latest.avoidable(climb), total.load.queries, latest.load.queries);
            promised.min(MOST_TRUST * total.slow_work)
                + unknown(again.clamp(so_far, so_far.saturating_add(MOST_HOPE)))
        };
        let savings_with_index = savings(QUICK);
        optional(self.contract(map, savings, control))?;

        let promised = scaled(total.trapped_work, upcoming.waiting.queries, total.load.queries);
        let savings = promised.saturating_add(unknown(total.trapped_work));
        let is_needed = !self.has_tried_components && map.index.hierarchy.get().is_none();
        if is_needed && savings > COMPONENTS_PER_CELL * cells {
            optional(self.find_components(map, control))?;
            self.has_tried_components = true;
        }

        let is_worth = |price: Work| savings_with_index > price;
        let is_needed = !self.has_tried_landmarks
            && map.index.flat.is_none()
            && map.index.landmarks.get().is_none();
        if is_needed && Landmarks::price(map.terrain).is_some_and(is_worth) {
            match Landmarks::new(map.terrain, self.shared_ends.latest_start(), control) {
                Ok(landmarks) => _ = map.index.landmarks.set(landmarks),
                Err(SearchError::Abort(Abort::Stopped)) => return Err(Abort::Stopped),
                Err(_) => {}
            }
            self.has_tried_landmarks = true;
        }

        // A review that is stopped has changed none of these, so it is simply held again.
        let awaits_index = !matches!(self.stage, HierarchyStage::Over)
            || is_needed && !self.has_tried_landmarks && Landmarks::price(map.terrain).is_some();
        let growth = self.handed_out / if awaits_index { 4 } else { 1 };
        // Once searches have begun to be slow, their work may grow fast.
        let most_shared = self.handed_out / if total.slow > 0 { 2 } else { 1 };
        let shared = (WORK_PER_PERIOD / self.work_per_query(map)).min(most_shared);
        // The threads wait for each other at a review, so there is work for all between two.
        self.next_review = self.handed_out + FIRST_REVIEW.max(growth).max(shared);
        self.periods = [self.periods[1], Effort::default()];
        if !is_over && map.index.hierarchy.get().is_some() {
            self.periods = Default::default();
        }
        self.shared_ends.learn(self.periods[0]);
        Ok(())
    }

    fn recent(&self) -> Effort {
        let [mut recent, latest] = self.periods;
        recent += latest;
        recent
    }

    fn work_per_query(&self, map: Indexed) -> Work {
        let Effort { work, load, .. } = self.recent();
        let flood = map.terrain.grid.shape().cells().saturating_mul(FLOOD_PER_CELL);
        work.checked_div(load.queries).unwrap_or(WORK_PER_BATCH.min(flood)).max(1)
    }

    pub(crate) fn find_components(&mut self, map: Indexed, control: &Control) -> Result<(), Abort> {
        if let Some(components) = Components::new(map.terrain, control)? {
            let _ = map.index.components.set(components);
        }
        Ok(())
    }

    /// Works on the hierarchy for as long as it looks as if it will repay that. `savings` says what
    /// it would save if a query to it took the given work.
    pub(crate) fn contract(
        &mut self,
        map: Indexed,
        savings: impl Fn(Work) -> Work,
        control: &Control,
    ) -> Result<(), Abort> {
        let cells = map.terrain.grid.shape().cells();
        let repays = |forecast: Forecast, done: Work| {
            savings(forecast.to_climb.max(QUICK)) > forecast.to_contract.max(done)
        };
        if savings(QUICK) < 2 * cells {
            return Ok(());
        }
        let built = self.advance(map, repays, control);
        if built != Ok(false) && built != Err(Abort::Stopped) {
            self.stage = HierarchyStage::Over;
        }
        built.map(drop)
    }

    /// Takes the hierarchy as far as `repays` allows. Returns whether it is finished or given up.
    fn advance(
        &mut self,
        map: Indexed,
        repays: impl Fn(Forecast, Work) -> bool,
        control: &Control,
    ) -> Result<bool, Abort> {
        if let HierarchyStage::Unbegun(forecast) = &mut self.stage {
            if forecast.is_none() {
                *forecast = first_forecast(map, control)?;
            }
            let Some(forecast) = *forecast else { return Ok(true) };
            if !repays(forecast, 0) {
                return Ok(false);
            }
            let most_edges = map.terrain.grid.shape().cells().clamp(MOST_EDGES[0], MOST_EDGES[1]);
            let Some(begun) = begin_contraction(map, most_edges as usize, control)? else {
                return Ok(true);
            };
            self.stage = HierarchyStage::Begun(Box::new(begun));
        }
        while let HierarchyStage::Begun(contraction) = &mut self.stage
            && !contraction.is_done()
        {
            if contraction.is_too_large() || !repays(contraction.forecast(), contraction.work()) {
                return Ok(contraction.is_too_large());
            }
            contraction.round(control)?;
        }
        if let HierarchyStage::Begun(contraction) =
            std::mem::replace(&mut self.stage, HierarchyStage::Over)
        {
            let _ = map.index.hierarchy.set(contraction.finish()?);
        }
        Ok(true)
    }
}

/// What a hierarchy would cost, by a sample of the corners, or `None` if the map can have none.
fn first_forecast(map: Indexed, control: &Control) -> Result<Option<Forecast>, Abort> {
    if !map.terrain.has_exact_lines() {
        let forecast =
            |it| Forecast::unbegun(JumpMap::count_corners(it), Segments::guess_edges(it));
        return Ok(map.jump_map().map(forecast));
    }
    let lines = match map.lines(control) {
        Ok(lines) if lines.fits_fixed_point() => lines,
        Err(SearchError::Abort(abort)) => return Err(abort),
        _ => return Ok(None),
    };
    let (edges, scan) = lines.sample()?;
    let Forecast { to_contract, to_climb } = Forecast::unbegun(lines.corners(), edges);
    // A corner looks over two quadrants, and each of the two ends over four.
    Ok(Some(Forecast {
        to_contract: to_contract + scan * lines.corners() as Work,
        to_climb: to_climb + 4 * scan,
    }))
}

/// `None` if the corners alone have over `most_edges` edges.
fn begin_contraction(
    map: Indexed,
    most_edges: usize,
    control: &Control,
) -> Result<Option<Contraction>, Abort> {
    if let Some(lines) = map.index.lines.get() {
        return Contraction::new(lines, most_edges, control);
    }
    let Some(jump_map) = map.jump_map() else { return Ok(None) };
    let segments = Segments::new(jump_map)?;
    Contraction::new(&(jump_map, map.index.segments.get_or_init(|| segments)), most_edges, control)
}
