//! Many mazes, on all cores.

use super::{Answer, Maze, Question};
use crate::batch::{Batch, Chunk, in_order};
use crate::{Control, Error, Feed, Solved};

/// Enough cells to make the handing out cheap, and few enough to stay in a core's cache.
const BATCH_CELLS: u64 = 1 << 20;
/// What a maze costs beside its cells, counted as cells.
const CASE_CELLS: u64 = 1 << 12;
/// A maze this small is solved sooner than it is handed to a distant core.
const TINY_CELLS: u64 = 128;
/// Mazes from this size on are taken one at a time: memory stays bounded, and each gets all cores.
const LARGE_CELLS: u64 = 1 << 22;
/// The same for a maze whose search takes bits for each cell, and not bytes.
const LARGE_PLAIN_CELLS: u64 = 1 << 24;
/// Of the answers to tiny mazes, every so many are delivered as the last for now.
const TINY_PER_PAUSE: u64 = 1 << 10;

/// Solves each maze, and delivers the answers in order until there is an error.
pub fn solve_all<E: From<Error>>(
    mut mazes: impl Feed<Maze>,
    question: Question,
    control: &Control,
    mut deliver: impl FnMut(Solved<Maze, Answer>) -> Result<(), E>,
) -> Result<(), E> {
    while solve_in_batches(&mut mazes, question, control, &mut deliver)?
        && control.enter(|| solve_tiny(&mut mazes, question, control, &mut deliver))?
    {}
    Ok(())
}

/// Shares mazes among the threads until a batch has only tiny ones. Says whether more may follow.
fn solve_in_batches<E: From<Error>>(
    mazes: &mut impl Feed<Maze>,
    question: Question,
    control: &Control,
    deliver: &mut impl FnMut(Solved<Maze, Answer>) -> Result<(), E>,
) -> Result<bool, E> {
    let mut are_tiny = false;
    let read = || {
        let weight = |maze: &Maze| CASE_CELLS + cells(maze);
        let chunk = (!are_tiny).then(|| Chunk::take(mazes, BATCH_CELLS, weight))??;
        let is_large = chunk.cases.last().is_some_and(|maze| {
            cells(maze) >= if is_plain(maze) { LARGE_PLAIN_CELLS } else { LARGE_CELLS }
        });
        are_tiny = chunk.is_followed && chunk.cases.iter().all(is_tiny);
        Some(Batch { alone: is_large || are_tiny || !chunk.is_followed, items: chunk })
    };
    let solve = |chunk: Chunk<Maze>| {
        // Entered once for all, the pool costs each maze nothing.
        control.enter(|| chunk.answer(|maze| maze.solve(question, control)))
    };
    in_order(control, usize::MAX, read, solve, |answered| answered.deliver(deliver))?;
    Ok(are_tiny)
}

/// Answers each maze as it is read, up to the first that is not tiny. Says whether more may follow.
fn solve_tiny<E: From<Error>>(
    mazes: &mut impl Feed<Maze>,
    question: Question,
    control: &Control,
    deliver: &mut impl FnMut(Solved<Maze, Answer>) -> Result<(), E>,
) -> Result<bool, E> {
    let Some(mut maze) = mazes.next_case().transpose()? else { return Ok(false) };
    for count in 1_u64.. {
        let (case, answer) = (&maze, maze.solve(question, control)?);
        let is_last_for_now = count % TINY_PER_PAUSE == 0 || !is_tiny(case) || !mazes.is_ready();
        deliver(Solved { case, answer, is_last_for_now })?;
        if !is_tiny(case) {
            break;
        } else if mazes.replace_case(&mut maze).transpose()?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn cells(maze: &Maze) -> u64 {
    maze.grid().shape().cells()
}

fn is_plain(maze: &Maze) -> bool {
    maze.counts_moves() && !maze.has_diagonals()
}

#[inline]
fn is_tiny(maze: &Maze) -> bool {
    cells(maze) <= TINY_CELLS && is_plain(maze)
}
