//! Taking needless turns out of a shortest path, in about as much time as it takes to walk it.
//!
//! Where a run of steps lies between two runs in one direction, it is slid to either end of them if
//! that costs nothing. Each pass about halves the stairs of a staircase.
//!
//! ```text
//!   > > v            > > > > v
//!       > > .   to           .
//! ```

use maze_grid::{Bounds, Cell, OutOfMemory, Path, Step, Terrain};
use solve_runtime::memory;

/// A step, and how many times in a row it is taken.
type Stretch = (Step, usize);

/// More passes than a staircase of any length that A* follows would need.
const MOST_PASSES: usize = 24;

/// A path as short as `path`, which goes from cell to cell, with no more turns and mostly fewer.
pub(crate) fn straightened(terrain: &Terrain, path: Path) -> Result<Path, OutOfMemory> {
    let mut runs = stretches(path.steps())?;
    let passes = (0..MOST_PASSES).take_while(|_| slide(terrain, path.start(), &mut runs));
    if passes.count() == 0 {
        return Ok(path);
    }
    let mut steps = memory::with_capacity(path.steps().len() + Step::SPARE_ROOM)?;
    runs.into_iter().for_each(|(step, count)| step.append(count, &mut steps));
    Ok(Path::new(path.start(), steps))
}

/// The runs of equal steps. In a maze a turn comes at random, so finding one takes no branch.
fn stretches(steps: &[Step]) -> Result<Vec<Stretch>, OutOfMemory> {
    let Some(&first) = steps.first() else { return Ok(Vec::new()) };
    let turns = steps.iter().zip(&steps[1..]).filter(|(one, other)| one != other).count();
    let (mut runs, mut run, mut latest) = (memory::filled((first, 0), turns + 1)?, 0, (first, 0));
    for &step in steps {
        run += usize::from(step != latest.0);
        latest = (step, usize::from(step == latest.0) * latest.1 + 1);
        runs[run] = latest;
    }
    Ok(runs)
}

/// Makes one pass, and says whether it changed anything.
fn slide(terrain: &Terrain, mut here: Cell, runs: &mut Vec<Stretch>) -> bool {
    let (mut read, mut written, count) = (0, 0, runs.len());
    while read < count {
        let mut next = [runs[read], (runs[read].0, 0)];
        read += 1;
        if let [first, middle, last, ..] = runs[read - 1..]
            && first.0 == last.0
        {
            let joined = (first.0, first.1 + last.1);
            // Only the part that moves is priced: the first two runs, or the last two.
            let corner = after(here, first);
            if is_as_cheap(terrain, corner, [last, middle]) {
                (next, read) = ([joined, middle], read + 2);
            } else if is_as_cheap(terrain, here, [middle, first]) {
                (next, read) = ([middle, joined], read + 2);
            }
        }
        for run in next.into_iter().filter(|run| run.1 > 0) {
            here = after(here, run);
            if written > 0 && runs[written - 1].0 == run.0 {
                runs[written - 1].1 += run.1;
            } else {
                (runs[written], written) = (run, written + 1);
            }
        }
    }
    runs.truncate(written);
    written < count
}

/// Whether two runs can be walked from `from` in this order, for no more than in the other order.
#[inline(always)]
fn is_as_cheap(terrain: &Terrain, from: Cell, [one, other]: [Stretch; 2]) -> bool {
    let price = |[first, second]: [Stretch; 2]| {
        let of_run = |from: Cell, (step, count): Stretch| -> f64 {
            (0..count).map(|taken| terrain.price(step.repeated(from, taken), step)).sum()
        };
        of_run(from, first) + of_run(after(from, first), second)
    };
    // In a maze, most tries end at their first step.
    let corner = after(from, one);
    terrain.grid.is_floor(one.0.from_cell(from))
        && terrain.grid.is_floor(corner)
        && is_clear(terrain, from, one)
        && is_clear(terrain, corner, other)
        && (terrain.costs.is_none() || price([one, other]) <= price([other, one]) * (1.0 + 1e-14))
}

fn is_clear(&Terrain { grid, movement, .. }: &Terrain, from: Cell, run: Stretch) -> bool {
    let (step, count) = run;
    match step.axes() {
        1 if count > 4 => grid.is_all_floor(Bounds::between(from, after(from, run))),
        _ => (0..count).all(|taken| movement.is_clear(grid, step.repeated(from, taken), step)),
    }
}

#[inline(always)]
fn after(cell: Cell, (step, count): Stretch) -> Cell {
    step.repeated(cell, count)
}
