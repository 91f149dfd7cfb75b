//! The choice of engine for one query, and the memory that the engines work in.

use maze_grid::{Bounds, Cell, Grid, OutOfMemory, Path, Pitch, Region, Step, Terrain};
use solve_runtime::{Control, memory};

use crate::astar::{AStar, Target};
use crate::direct::Direct;
use crate::effort::{
    Attempted, Effort, Load, QUICK, WORK_PER_BLOCK_CELL, WORK_PER_TRACED_STEP, Work,
};
use crate::error::SearchError;
use crate::field::{in_moves, places};
use crate::flat::{
    Compass, FAR, FixedLength, JumpMap, JumpSearch, Point, Segments, in_cells, just_over,
};
use crate::hierarchy::{Hierarchy, UpwardSearch};
use crate::index::Indexed;
use crate::lower_bound::{least_cost, unit_step};
use crate::query::{Found, Query, Question, SearchResult};
use crate::shared_end::EndField;
use crate::straighten::straightened;
use crate::weighted::Request;

const WORK_PER_QUERY: Work = 200;
/// For ends within this many steps, a short search is tried before waves or a hierarchy.
const NEAR: u64 = 24;
/// A* starts from a box of at most this many cells.
const MOST_STARTS: u64 = 1 << 10;
/// A* visits at most this many cells, which bounds its memory and its rounding errors.
pub(crate) const MOST_VISITS: u64 = 1 << 20;
/// A* may always visit this many cells, which takes well under a millisecond.
pub(crate) const FEW_VISITS: u64 = 1 << 12;

type Attempt = Result<Attempted<Found>, SearchError>;

/// Answers queries on one maze one after another, and keeps its memory between them.
#[derive(Debug, Default)]
pub(crate) struct Searcher {
    direct: Direct,
    astar: Option<AStar>,
    jumps: JumpSearch,
    upward: Option<UpwardSearch>,
    /// What the queries have cost since this was last taken.
    pub(crate) effort: Effort,
}

impl Searcher {
    /// Answers a query from `field` if there is one, and otherwise with the engine that suits it.
    /// A* may visit up to `patience` cells.
    pub(crate) fn answer(
        &mut self,
        map: Indexed,
        (query, field): (&Query, Option<&EndField>),
        question: Question,
        patience: u64,
        control: &Control,
    ) -> Result<SearchResult, SearchError> {
        let (ends, load) = (query.ends(), Load::of(query.ends()));
        (self.direct.work, self.direct.visited) = (WORK_PER_QUERY, 0);
        let found = if let Some(EndField { distances, side }) = field {
            self.direct.visited = load.span;
            self.effort +=
                Effort { load, work: WORK_PER_TRACED_STEP * load.span, ..Effort::default() };
            distances.route(map.terrain, ends[1 - side], question.path, control)?
        } else {
            let mut found = self.choose(map, ends, question, patience, control)?;
            // With moves across faces alone, equal paths are many, and most are staircases.
            if let Some(Found { path: path @ Some(_), .. }) = &mut found
                && unit_step(map.terrain).is_some()
                && map.terrain.grid.pitch() == Pitch::Cells
            {
                *path = path.take().map(|path| straightened(&map.terrain, path)).transpose()?;
            }
            self.effort += Effort::of_search(load, self.direct.work, found.is_some());
            let path = found.as_ref().and_then(|found| found.path.as_ref());
            self.effort.work += path.map_or(0, |path| 2 * path.steps().len() as Work);
            found
        };
        let found = found.filter(|found| question.limit.is_none_or(|limit| found.length <= limit));
        self.direct.complete(map.terrain, ends, found, question, control)
    }

    /// The places within `limit` of `starts` with their distances, nearest first, and then in file
    /// order.
    pub(crate) fn within(
        &mut self,
        terrain: Terrain,
        starts: &Region,
        limit: f64,
        control: &Control,
    ) -> Result<Vec<(Cell, f64)>, SearchError> {
        let (grid, aim) = (
            terrain.grid,
            Target { exits: None, bearings: None, limit, most_visits: FEW_VISITS / 4 },
        );
        let is_place = |&(cell, _): &(Cell, f64)| grid.place_of(cell).is_some();
        let near =
            only_box(grid, starts).filter(|it| it.count() <= MOST_STARTS && AStar::suits(terrain));
        let mut cells = if let Some(starts) = near
            && let astar = self.astar(terrain)?
            && let Attempted::Trapped = astar.search(terrain, starts, aim, control)?
        {
            let mut cells = astar.cells(grid.tiling())?;
            cells.retain(is_place);
            cells
        } else {
            let (blocks, starts) =
                (self.direct.blocks.get_or_insert_default(), places(grid, starts)?);
            blocks.search(terrain, Request { limit, ..Request::new(&starts) }, control)?;
            memory::collect(blocks.cells().filter(is_place))?
        };
        // Distances are not negative, and so are ordered as their bits are.
        cells.sort_unstable_by_key(|&(cell, distance)| {
            u128::from(distance.to_bits()) << 64 | grid.shape().index(cell) as u128
        });
        Ok(cells)
    }

    /// Forgets what was found out about the maze, which has been edited.
    pub(crate) fn forget_maze(&mut self) {
        self.direct.waves.forget_floor();
        self.upward = None;
    }

    /// Whether the last query touched so much memory that a maze should not hold on to it.
    pub(crate) fn is_bloated(&self) -> bool {
        self.direct.work > WORK_PER_BLOCK_CELL << 24
    }

    fn choose(
        &mut self,
        map: Indexed,
        ends @ [starts, exits]: [&Region; 2],
        question: Question,
        patience: u64,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let Indexed { terrain, index } = map;
        if index.components.get().map(|it| it.connect(starts, exits)).transpose()? == Some(false) {
            return Ok(None);
        }
        if terrain.has_exact_lines() {
            return self.search_lines(map, ends, question, control);
        }
        let place = |end: &Region| end.single().filter(|&cell| terrain.grid.is_place(cell));
        // With 4 neighbours there are other engines, so the jump map waits for the planner.
        let jump_map = || match index.flat? {
            (Compass::Four, _) => index.jump_map.get()?.as_ref(),
            (Compass::Eight, _) => map.jump_map(),
        };
        let attempted =
            match place(starts).zip(place(exits)).and_then(|cells| Some((cells, jump_map()?))) {
                Some((cells, jump_map)) => {
                    self.try_jumps(map, jump_map, cells.into(), question, control)?
                }
                None => self.try_astar(map, ends, question, patience, control)?,
            };
        match attempted {
            Attempted::Found(found) => Ok(Some(in_moves(terrain.grid, found))),
            Attempted::Trapped => Ok(None),
            Attempted::GivenUp => self.direct.route(terrain, ends, question, control),
        }
    }

    fn search_lines(
        &mut self,
        map: Indexed,
        ends: [&Region; 2],
        question: Question,
        control: &Control,
    ) -> Result<Option<Found>, SearchError> {
        let hierarchy =
            map.index.hierarchy.get().map(|it| upward(&mut self.upward, it).map(|up| (it, up)));
        let (graph, lines) = (map.lines(control)?, self.direct.lines.get_or_insert_default());
        let found = lines.route(
            (map.terrain.grid, graph),
            hierarchy.transpose()?,
            ends,
            question,
            control,
        )?;
        let (visited, work) = (lines.visited(), lines.work());
        self.direct.count(visited, work);
        Ok(found)
    }

    fn try_jumps(
        &mut self,
        map: Indexed,
        jump_map: &JumpMap,
        cells: [Cell; 2],
        question: Question,
        control: &Control,
    ) -> Attempt {
        let (hierarchy, side) = (map.index.hierarchy.get(), map.index.flat.map_or(1.0, |it| it.1));
        let is_best = hierarchy.is_none() && jump_map.moves == Compass::Eight;
        if is_best || cells[0].manhattan(cells[1]) <= NEAR {
            let most = if is_best { Work::MAX } else { QUICK };
            let bound = question.limit.map_or(FAR, |limit| just_over(limit / side));
            let attempted = self.jumps.search(
                jump_map,
                [Point::of(cells[0]), Point::of(cells[1])],
                bound,
                most,
                control,
            )?;
            self.direct.count(self.jumps.visited(), self.jumps.work());
            match attempted {
                Attempted::Found(length) => {
                    let steps = question.path.then(|| self.jumps.steps(jump_map.moves));
                    return Ok(on_flat_map(length, side, cells[0], steps.transpose()?));
                }
                Attempted::Trapped => return Ok(Attempted::Trapped),
                Attempted::GivenUp => {}
            }
        }
        let Some((segments, hierarchy)) = map.index.segments.get().zip(hierarchy) else {
            return Ok(Attempted::GivenUp);
        };
        self.climb((jump_map, segments, hierarchy), side, cells, question.path)
    }

    pub(crate) fn climb(
        &mut self,
        map: (&JumpMap, &Segments, &Hierarchy),
        side: f64,
        cells: [Cell; 2],
        wants_path: bool,
    ) -> Attempt {
        let upward = upward(&mut self.upward, map.2)?;
        let ends = cells.map(Point::of);
        let length = upward.search(map, ends, wants_path)?;
        let steps = length
            .filter(|_| wants_path)
            .map(|_| upward.steps((map.0, map.2), ends))
            .transpose()?;
        self.direct.count(upward.visited(), upward.work());
        Ok(length.map_or(Attempted::Trapped, |length| on_flat_map(length, side, cells[0], steps)))
    }

    /// Gives A* a share of the time that a search of whole blocks of cells would take.
    fn try_astar(
        &mut self,
        Indexed { terrain, index }: Indexed,
        ends: [&Region; 2],
        question: Question,
        patience: u64,
        control: &Control,
    ) -> Attempt {
        let [Some(starts), Some(exits)] = ends.map(|end| only_box(terrain.grid, end)) else {
            return Ok(Attempted::GivenUp);
        };
        let (steps, unit) =
            (exits.gaps(starts.first.into()).iter().sum::<usize>(), unit_step(terrain));
        let around = terrain.grid.shape().sides().map(|side| side.min(2 * steps + 1) as u64);
        let is_lone = |_: &_| exits.first == exits.last && terrain.grid.is_floor(exits.first);
        let landmarks = index.landmarks.get().filter(is_lone);
        let most_visits = match unit {
            Some(_) if steps as u64 > NEAR => return Ok(Attempted::GivenUp),
            Some(_) => 16 + 3 * steps as u64,
            None if landmarks.is_some() => MOST_VISITS.min(512 + terrain.grid.shape().cells() / 6),
            None => patience.min(256 + around.iter().product::<u64>() / 32),
        };
        // With a cost of zero A* has no estimate to go by, and its path would wander.
        let is_guided = AStar::suits(terrain) && least_cost(terrain) > 0.0;
        if starts.count() > MOST_STARTS.min(most_visits) || !is_guided {
            return Ok(Attempted::GivenUp);
        }
        // The margin keeps rounding from hiding a route whose length is just the limit.
        let limit = question.limit.map_or(f64::INFINITY, |limit| limit * (1.0 + 1e-9));
        let bearings = landmarks.map(|it| it.toward(terrain, exits.first));
        let astar = self.astar(terrain)?;
        let attempted = match astar.search(
            terrain,
            starts,
            Target { exits: Some(exits), bearings: bearings.as_ref(), limit, most_visits },
            control,
        )? {
            Attempted::Found(exit) => {
                // Summed as the other engines sum it, the length is the same as theirs.
                let mut path = astar.path(terrain, exit)?;
                if question.path && unit.is_none() {
                    path = straightened(&terrain, path)?;
                }
                let length = unit
                    .map_or_else(|| terrain.length(&path), |unit| unit * path.steps().len() as f64);
                Attempted::Found(Found { length, path: question.path.then_some(path) })
            }
            Attempted::Trapped => Attempted::Trapped,
            Attempted::GivenUp => Attempted::GivenUp,
        };
        let (visited, work) = (astar.visited(), astar.work());
        self.direct.count(visited, work);
        Ok(attempted)
    }

    fn astar(&mut self, terrain: Terrain) -> Result<&mut AStar, OutOfMemory> {
        Ok(match &mut self.astar {
            Some(astar) => astar,
            unmade => unmade.insert(AStar::new(terrain)?),
        })
    }
}

/// The memory for climbing `hierarchy`, which is made at its first use.
fn upward<'a>(
    kept: &'a mut Option<UpwardSearch>,
    hierarchy: &Hierarchy,
) -> Result<&'a mut UpwardSearch, OutOfMemory> {
    Ok(match kept {
        Some(upward) => upward,
        unmade => unmade.insert(UpwardSearch::new(hierarchy)?),
    })
}

/// The region, if it is one box within the grid, all of whose floor may be stood on.
fn only_box(grid: &Grid, region: &Region) -> Option<Bounds> {
    let mut boxes = region.listed();
    let only = boxes.next().filter(|_| boxes.next().is_none() && !region.is_packed())?;
    let is_plain = grid.pitch() == Pitch::Cells || only.count() == 1 && grid.is_place(only.first);
    (is_plain && grid.shape().contains(only.last)).then_some(only)
}

fn on_flat_map(
    length: FixedLength,
    side: f64,
    start: Cell,
    steps: Option<Vec<Step>>,
) -> Attempted<Found> {
    Attempted::Found(Found {
        length: in_cells(length) * side,
        path: steps.map(|steps| Path::new(start, steps)),
    })
}
