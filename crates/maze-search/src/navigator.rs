//! The one entry point for questions about a maze.

use std::sync::OnceLock;

use maze_grid::{
    Cell, CostRule, Edit, EditError, Grid, Maze, Movement, Region, Step, Terrain, Zone,
};
use solve_runtime::threads::{Batch, in_order};
use solve_runtime::{Control, memory};

use crate::batch::{self, QuerySource};
use crate::closest;
use crate::descent;
use crate::direct::Direct;
use crate::error::SearchError;
use crate::field::{Field, Measured};
use crate::index::Indexed;
use crate::kept::Kept;
use crate::lower_bound::unit_step;
use crate::planner::{Planner, Upcoming};
use crate::query::{Found, Query, Question, SearchResult};
use crate::searcher::{FEW_VISITS, MOST_VISITS};
use crate::unit;

/// The fields that are measured side by side may have this many cells together.
const FIELD_CELLS: u64 = 1 << 29;

/// Answers questions about one maze under one set of rules, each with the engine that suits it.
///
/// It builds an index once the queries so far would have repaid it, and keeps that and its working
/// memory between calls. Threads may share it. The same calls in the same order get the same paths
/// on any machine and with any number of threads.
#[derive(Debug)]
pub struct Navigator {
    maze: Maze,
    movement: Movement,
    cost_rule: CostRule,
    /// What is kept for each [`Zone`], from the first query in it on.
    kept: [OnceLock<Box<Kept>>; Zone::ALL.len()],
}

impl Navigator {
    /// A navigator that shares the grid and the costs of `maze`, whose own ends it ignores. It
    /// takes no memory until it is asked something. `movement` leads from place to place.
    #[inline]
    pub fn new(maze: Maze, movement: Movement, cost_rule: CostRule) -> Self {
        Self { maze, movement, cost_rule, kept: Default::default() }
    }

    /// Finds the shortest way between two ends with no index, and keeps nothing. The path depends
    /// on the terrain and the ends alone.
    #[inline]
    pub fn route_once(
        terrain: Terrain,
        ends: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<SearchResult, SearchError> {
        Direct::default().answer(terrain, ends, question, control)
    }

    /// Finds the shortest way for one of many queries. On a game map, it runs in the zone of its
    /// start. A call that is stopped has no bearing on the paths of later ones.
    pub fn route(
        &self,
        query: &Query,
        question: Question,
        control: &Control,
    ) -> Result<SearchResult, SearchError> {
        let (terrain, kept) = self.zone_of(&query.from);
        let map = Indexed { terrain, index: &kept.index };
        kept.lend(true, |searcher, planner| {
            let Some(planner) = planner else {
                return searcher.answer(map, (query, None), question, MOST_VISITS, control);
            };
            planner.review(map, Upcoming::default(), control)?;
            let mut shared_ends = planner.shared_ends.clone();
            let field = shared_ends.field_for(map, query, question, [].iter(), control)?;
            // A maze that is asked just once should not pay for a long try of A*.
            let patience = if planner.is_new() { FEW_VISITS } else { MOST_VISITS };
            let result =
                searcher.answer(map, (query, field.as_deref()), question, patience, control)?;
            planner.shared_ends = shared_ends;
            planner.hand_out(1);
            planner.record(searcher.effort);
            Ok(result)
        })
    }

    /// Answers queries on all threads, and delivers the results in order until there is an error.
    /// With each comes whether the next may be a while in coming.
    pub fn route_all<E>(
        &self,
        queries: &mut impl QuerySource,
        question: Question,
        control: &Control,
        deliver: impl FnMut(&Query, Result<SearchResult, SearchError>, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let zone_of = |starts: &Region| self.zone_of(starts);
        let (terrain, kept) = zone_of(&Region::new());
        let lent = kept.idle().and_then(|mut idle| idle.planner.take());
        let (is_lent, mut planner) = (lent.is_some(), lent.unwrap_or_else(Box::<Planner>::default));
        let map = Indexed { terrain, index: &kept.index };
        let outcome = batch::run(map, &mut planner, &zone_of, queries, question, control, deliver);
        if let Some(mut idle) = kept.idle() {
            idle.searchers.truncate(1);
            idle.planner = is_lent.then_some(planner).or(idle.planner.take());
        }
        outcome
    }

    /// The places within `limit` of `starts`, with their distances. They come nearest first, and
    /// then in file order. The time follows their number, and not the size of the maze.
    pub fn within(
        &self,
        starts: &Region,
        limit: f64,
        control: &Control,
    ) -> Result<Vec<(Cell, f64)>, SearchError> {
        let (terrain, kept) = self.zone_of(starts);
        kept.lend(false, |searcher, _| searcher.within(terrain, starts, limit, control))
    }

    /// Measures the distance from `starts` to every place, or to those within `limit`.
    pub fn field(
        &self,
        starts: &Region,
        limit: Option<f64>,
        control: &Control,
    ) -> Result<Field, SearchError> {
        let distances = Measured::new(self.terrain(), starts, false, limit, control)?;
        let (maze, movement, cost_rule) = (self.maze.clone(), self.movement, self.cost_rule);
        Ok(Field { maze, movement, cost_rule, distances })
    }

    /// For each place in file order, the first step of a shortest route to `exits`. There is none at
    /// an exit, or where no exit can be reached within `limit`.
    pub fn flow(
        &self,
        exits: &Region,
        limit: Option<f64>,
        control: &Control,
    ) -> Result<Vec<Option<Step>>, SearchError> {
        descent::flow(self.terrain(), exits, limit, control)
    }

    /// The distance from each of `starts` to each of `exits`, a row for each start. It is infinite
    /// where there is no route within `limit`.
    ///
    /// Each cell of the shorter list gets a field, and the threads share those out.
    pub fn matrix(
        &self,
        ends @ [starts, exits]: [&[Cell]; 2],
        limit: Option<f64>,
        control: &Control,
    ) -> Result<Vec<f64>, SearchError> {
        let terrain_at = |cell: &Cell| self.zone_of(&(*cell).into()).0;
        // An estimate differs with its direction, and a route runs in the zone of its start.
        let is_reversed = exits.len() < starts.len()
            && !self.movement.any_angle
            && ends.into_iter().flatten().all(|end| self.maze.grid().is_floor(*end));
        let (sources, targets) = if is_reversed { (exits, starts) } else { (starts, exits) };
        let mut table = memory::filled(f64::INFINITY, starts.len().saturating_mul(exits.len()))?;
        let mut sources = sources.iter().enumerate().filter(|_| !targets.is_empty());
        let measure = |(number, source): (usize, &Cell)| {
            let terrain = terrain_at(source);
            control.check()?;
            let field = control
                .enter(|| Measured::new(terrain, &(*source).into(), is_reversed, limit, control))?;
            let distance = |&target: &Cell| field.at(terrain.grid, target).unwrap_or(f64::INFINITY);
            Ok::<_, SearchError>((number, memory::collect(targets.iter().map(distance))?))
        };
        let at_once = (FIELD_CELLS / self.maze.grid().shape().cells()).max(1) as usize;
        let next = || sources.next().map(|items| Batch { items, alone: false });
        in_order(control, at_once, next, measure, |measured| {
            let (number, distances) = measured?;
            let (first, stride) =
                if is_reversed { (number, exits.len()) } else { (number * exits.len(), 1) };
            table[first..]
                .iter_mut()
                .step_by(stride)
                .zip(distances)
                .for_each(|(to, far)| *to = far);
            Ok::<_, SearchError>(())
        })?;
        Ok(table)
    }

    /// Adds to what a [`Field`] has `found` the rest that `question` asks for.
    pub fn complete(
        &self,
        ends: [&Region; 2],
        found: Option<Found>,
        question: Question,
        control: &Control,
    ) -> Result<SearchResult, SearchError> {
        Direct::default().complete(self.terrain(), ends, found, question, control)
    }

    /// A grid whose floor is the cells that can be reached from `starts`, within `limit` if given.
    pub fn reachable(
        &self,
        starts: &Region,
        limit: Option<f64>,
        control: &Control,
    ) -> Result<Grid, SearchError> {
        closest::reachable(self.terrain(), starts, limit, control)
    }

    /// Visits each cell that can be reached from `starts`, with its distance. The doorways between
    /// rooms are visited too.
    pub fn spread(
        &self,
        starts: &Region,
        control: &Control,
        mut visit: impl FnMut(f64, Cell) + Send,
    ) -> Result<(), SearchError> {
        let terrain = self.terrain();
        if let Some(step) = unit_step(terrain) {
            let visit = |steps: u64, cell: Cell| visit(steps as f64 * step, cell);
            return Ok(unit::visit_in_order(terrain.grid, starts, control, visit)?);
        }
        if let Measured::Lengths(search) = Measured::new(terrain, starts, false, None, control)? {
            for (cell, distance) in search.cells() {
                control.advance(4)?;
                visit(distance, cell);
            }
        }
        Ok(())
    }

    /// Changes some cells as [`Maze::set`] does, and forgets what that makes untrue.
    pub fn set(&mut self, cells: &Region, edit: Edit) -> Result<(), EditError> {
        let Some(changed) = self.maze.set(cells, edit)? else { return Ok(()) };
        let terrain = Terrain::of(&self.maze, self.movement, self.cost_rule);
        for (zone, kept) in Zone::ALL.into_iter().zip(&mut self.kept) {
            if let Some((kept, grid)) = kept.get_mut().zip(self.maze.grid_of(zone)) {
                kept.update(Terrain { grid, ..terrain }, changed);
            }
        }
        Ok(())
    }

    /// The maze, with the edits so far.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    #[cfg(test)]
    pub(crate) fn has_index(&self) -> bool {
        let index = &self.zone_of(&Region::new()).1.index;
        index.hierarchy.get().is_some() || index.landmarks.get().is_some()
    }

    /// The maze under its rules.
    #[inline]
    pub fn terrain(&self) -> Terrain<'_> {
        Terrain::of(&self.maze, self.movement, self.cost_rule)
    }

    /// The zone of a single start, and otherwise the maze's own.
    #[inline]
    fn zone_of(&self, starts: &Region) -> (Terrain<'_>, &Kept) {
        let start = self.maze.has_zones().then(|| starts.single()).flatten();
        let zone = start.and_then(|start| self.maze.zone_at(start));
        let zone = zone.unwrap_or(self.maze.zone());
        let grid = self.maze.grid_of(zone).unwrap_or(self.maze.grid());
        let terrain = Terrain { grid, ..self.terrain() };
        (terrain, self.kept[zone as usize].get_or_init(|| Box::new(Kept::new(terrain))))
    }
}
