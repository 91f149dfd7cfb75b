//! Searches that need no index: the waves where all moves are alike, and otherwise the blocks.

use maze_grid::{Direction, Path, Region, Terrain};
use solve_runtime::Control;

use crate::any_angle::{LineSearch, VisibilityGraph};
use crate::closest::closest;
use crate::descent::fewest_turns;
use crate::effort::{WORK_PER_BLOCK_CELL, Work};
use crate::error::SearchError;
use crate::field::{in_moves, places};
use crate::lower_bound::{least_cost, unit_step};
use crate::query::{Closest, Found, Question, SearchResult};
use crate::unit::UnitSearch;
use crate::weighted::{BlockSearch, Extent, Request};

/// The engines that answer any query by themselves. Their paths depend on the query alone.
#[derive(Debug, Default)]
pub(crate) struct Direct {
    pub(crate) waves: UnitSearch,
    pub(crate) blocks: Option<Box<BlockSearch>>,
    pub(crate) lines: Option<Box<LineSearch>>,
    /// The work that the last query took, and how many cells it visited.
    pub(crate) work: Work,
    pub(crate) visited: u64,
}

impl Direct {
    /// Answers a query with no help from an index.
    #[inline]
    pub(crate) fn answer(
        &mut self,
        terrain: Terrain,
        ends: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<SearchResult, SearchError> {
        let found = self.route(terrain, ends, question, control)?;
        self.complete(terrain, ends, found, question, control)
    }

    /// Adds to what was `found` the rest that `question` asks for.
    #[inline]
    pub(crate) fn complete(
        &mut self,
        terrain: Terrain,
        ends: [&Region; 2],
        found: Option<Found>,
        question: Question,
        control: &Control,
    ) -> Result<SearchResult, SearchError> {
        let visited = if question.visited { self.visited } else { 0 };
        let mut result = SearchResult { found, closest: None, visited };
        if question.fewest_turns
            && let Some(found) = &mut result.found
        {
            unbend(terrain, ends, found, control)?;
        }
        if question.closest && result.found.is_none() {
            let route_to =
                |to: &Region| self.route(terrain, [ends[0], to], Question::PATH, control);
            result.closest =
                closest(terrain, ends, question.limit, control, route_to)?.map(Box::new);
            if let Some(Closest { cell, way, .. }) = result.closest.as_deref_mut() {
                way.path.take_if(|_| !question.path);
                if question.fewest_turns {
                    unbend(terrain, [ends[0], &(*cell).into()], way, control)?;
                }
            }
        }
        Ok(result)
    }

    #[inline]
    pub(crate) fn route(
        &mut self,
        terrain: Terrain,
        ends: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let grid = terrain.grid;
        if terrain.has_exact_lines() {
            return self.search_lines(terrain, ends, question, control);
        }
        // The waves take no limit, so they serve only where one would save little.
        let is_unbounded = |_: &f64| {
            question.limit.is_none_or(|limit| cells_within(terrain, limit) >= grid.shape().cells())
        };
        let Some(step) = unit_step(terrain).filter(is_unbounded) else {
            return self.search_blocks(terrain, ends, question, control);
        };
        let walk = self.waves.walk(grid, ends, question.path, control)?;
        self.count(
            if question.visited { self.waves.visited(grid) } else { 0 },
            20 * self.waves.visits as Work,
        );
        let found = walk.map(|walk| {
            let path = question.path.then(|| Path::new(walk.start, walk.moves));
            in_moves(grid, Found { length: walk.steps as f64 * step, path })
        });
        Ok(found.filter(|found| question.limit.is_none_or(|limit| found.length <= limit)))
    }

    fn search_lines(
        &mut self,
        terrain: Terrain,
        ends: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let graph = VisibilityGraph::new(terrain, control)?;
        // Lines join the cells that steps join, and the waves are far quicker to find no way.
        if question.limit.is_none()
            && self.waves.walk(terrain.grid, ends, false, control)?.is_none()
        {
            return Ok(None);
        }
        let lines = self.lines.get_or_insert_default();
        let found = lines.route((terrain.grid, &graph), None, ends, question, control)?;
        let (visited, work) = (lines.visited(), lines.work());
        self.count(visited, work);
        Ok(found)
    }

    fn search_blocks(
        &mut self,
        terrain: Terrain,
        [starts, exits]: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let (starts, exits) = (places(terrain.grid, starts)?, places(terrain.grid, exits)?);
        if question.limit.is_none() && BlockSearch::is_for_halves(terrain) {
            let (mut found, visited) =
                BlockSearch::route_in_halves(terrain, [&starts, &exits], control)?;
            found.iter_mut().filter(|_| !question.path).for_each(|found| found.path = None);
            self.count(visited, WORK_PER_BLOCK_CELL * visited);
            return Ok(found.map(|found| in_moves(terrain.grid, found)));
        }
        let (extent, limit) = (Extent::Nearest(&exits), question.limit.unwrap_or(f64::INFINITY));
        let blocks = self.blocks.get_or_insert_default();
        blocks.search(terrain, Request { extent, limit, ..Request::new(&starts) }, control)?;
        let (found, visited) =
            (blocks.route(terrain, &exits, question.path, control)?, blocks.visited());
        self.count(visited, WORK_PER_BLOCK_CELL * visited);
        Ok(found.map(|found| in_moves(terrain.grid, found)))
    }

    #[inline]
    pub(crate) fn count(&mut self, visited: u64, work: Work) {
        self.visited += visited;
        self.work += work;
    }
}

/// Replaces the path that was `found`, if there is one, with one of the fewest turns.
fn unbend(
    terrain: Terrain,
    ends: [&Region; 2],
    found: &mut Found,
    control: &Control,
) -> Result<(), SearchError> {
    if found.path.is_some()
        && let Some(path) = fewest_turns(terrain, ends, found.length, control)?
    {
        found.path = Some(path);
    }
    Ok(())
}

/// The cells of the largest box that a route from one cell can span within `limit`.
fn cells_within(terrain: Terrain, limit: f64) -> u64 {
    let reach = |axis: usize| {
        let step = terrain.movement.length(Direction::ALL[2 * axis].into()) * least_cost(terrain);
        (2.0 * limit / step + 1.0).min(terrain.grid.shape().sides()[axis] as f64) as u64
    };
    (0..3).map(reach).product()
}
