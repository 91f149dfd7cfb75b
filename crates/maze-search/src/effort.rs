//! What queries have cost. It is counted and never timed, so that it is the same in every run.

use std::ops::{AddAssign, SubAssign};

use maze_grid::Region;

/// A count of operations, weighed so that one takes a nanosecond or two.
pub(crate) type Work = u64;

/// The least that a query to a hierarchy costs. A search that takes less needs no help.
pub(crate) const QUICK: Work = 2000;

/// What a search of blocks costs for each cell that it comes to.
pub(crate) const WORK_PER_BLOCK_CELL: Work = 10;

/// What it costs to read one step of a path back from a field.
pub(crate) const WORK_PER_TRACED_STEP: Work = 25;

/// How a search with a limit on its work ended.
pub(crate) enum Attempted<T> {
    Found(T),
    Trapped,
    GivenUp,
}

/// A number of queries, and how far apart their ends are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Load {
    pub(crate) queries: u64,
    /// The sum, over those between two cells, of the steps that they would take without rock.
    pub(crate) span: u64,
    /// The sum of the squares of those steps. A search without an index takes time in step with it.
    pub(crate) area: u64,
}

impl Load {
    /// The load of one query.
    #[inline(always)]
    pub(crate) fn of([starts, exits]: [&Region; 2]) -> Self {
        // A cell may lie anywhere outside the grid.
        let gap = |start: usize, exit: usize| start.abs_diff(exit).min(1 << 20) as u64;
        let (Some(start), Some(exit)) = (starts.single(), exits.single()) else {
            return Self { queries: 1, ..Self::default() };
        };
        let span = 1
            + gap(start.level, exit.level)
            + gap(start.row, exit.row)
            + gap(start.column, exit.column);
        Self { queries: 1, span, area: span.min(1 << 16).pow(2) }
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        self.queries += other.queries;
        self.span += other.span;
        self.area += other.area;
    }
}

impl SubAssign for Load {
    fn sub_assign(&mut self, other: Self) {
        self.queries -= other.queries;
        self.span -= other.span;
        self.area -= other.area;
    }
}

/// What some queries cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub(crate) load: Load,
    pub(crate) work: Work,
    /// The span and the work of the queries between two cells that were not read from a field.
    pub(crate) searched_span: u64,
    pub(crate) searched_work: Work,
    /// How many of those found a route and were not [`QUICK`], and their work.
    pub(crate) slow: u64,
    pub(crate) slow_work: Work,
    /// The work that went on finding that there is no route.
    pub(crate) trapped_work: Work,
}

impl Effort {
    /// The effort of one query that was searched for.
    pub(crate) fn of_search(load: Load, work: Work, has_route: bool) -> Self {
        let slow = u64::from(has_route && load.span > 0 && work > QUICK);
        Self {
            load,
            work,
            searched_span: load.span,
            searched_work: if load.span > 0 { work } else { 0 },
            slow,
            slow_work: slow * work,
            trapped_work: if has_route { 0 } else { work },
        }
    }

    /// The work that would have been saved if each slow search had cost `instead`.
    pub(crate) fn avoidable(&self, instead: Work) -> Work {
        self.slow_work.saturating_sub(self.slow.saturating_mul(instead))
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.load += other.load;
        self.work += other.work;
        self.searched_span += other.searched_span;
        self.searched_work += other.searched_work;
        self.slow += other.slow;
        self.slow_work += other.slow_work;
        self.trapped_work += other.trapped_work;
    }
}

/// `work` times `by` over `over`.
pub(crate) fn scaled(work: Work, by: u64, over: u64) -> Work {
    (work as f64 * by as f64 / over.max(1) as f64) as Work
}
