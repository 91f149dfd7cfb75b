//! A route of straight steps, as the waves and the corridors find it.

use maze_grid::{Cell, Step};
use solve_runtime::{Abort, memory};

/// A shorter route is traced before a second thread would have woken up.
const SHARED_STEPS: u64 = 1 << 15;

/// The steps between two reports of progress.
pub(crate) const STEPS_PER_REPORT: usize = 1 << 15;

/// A shortest way, in cells. Its start and moves mean something only if they were asked for.
pub(crate) struct StraightSteps {
    pub(crate) steps: u64,
    pub(crate) start: Cell,
    pub(crate) moves: Vec<Step>,
}

impl StraightSteps {
    pub(crate) fn of_length(steps: u64) -> Self {
        Self { steps, start: Cell::default(), moves: Vec::new() }
    }

    /// Joins two walks from one cell: to a start (side 0) and to an exit (side 1). `walk` lists a
    /// side's moves, and returns where they end.
    pub(crate) fn from_halves(
        steps: u64,
        walk: impl Fn(usize, &mut Vec<Step>) -> Result<Cell, Abort> + Sync,
    ) -> Result<Self, Abort> {
        let half = |side: usize| {
            let mut moves = memory::with_capacity(steps as usize)?;
            let end = walk(side, &mut moves)?;
            if side == 0 {
                moves.reverse();
                moves.iter_mut().for_each(|back| *back = back.opposite());
            }
            Ok::<_, Abort>((end, moves))
        };
        let (first, second) = if steps < SHARED_STEPS {
            (half(0), half(1))
        } else {
            solve_runtime::threads::join(|| half(0), || half(1))
        };
        let ((start, mut moves), (_, to_exit)) = (first?, second?);
        moves.extend_from_slice(&to_exit);
        Ok(Self { steps, start, moves })
    }
}
