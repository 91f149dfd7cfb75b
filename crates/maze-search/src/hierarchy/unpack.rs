//! Turning the shortcuts of a route into its steps.
//!
//! Most routes share their longest shortcuts, so the steps of those are kept, and then only copied.

use std::ops::Range;

use maze_grid::{OutOfMemory, Step};
use rustc_hash::FxHashMap;
use solve_runtime::memory;

use super::graph::{Node, SEGMENT};
use super::ranked::Hierarchy;
use crate::flat::Compass;

/// The steps of a shorter shortcut are found about as fast as they are looked up.
const LEAST_STEPS: usize = 24;
/// No more steps are kept than this.
const MOST_STEPS: usize = 1 << 22;

#[derive(Debug, Default)]
pub(super) struct Unpacker {
    /// Where in `kept` the steps from one corner to another are.
    known: FxHashMap<[Node; 2], Range<u32>>,
    kept: Vec<Step>,
    /// What is still to be done, with the next thing last.
    jobs: Vec<Job>,
}

#[derive(Debug)]
enum Job {
    /// Add the steps from one corner to another.
    Add([Node; 2]),
    /// Those of a shortcut have been added, from this step on.
    Keep([Node; 2], usize),
}

impl Unpacker {
    /// Appends the steps along the edge from one corner to another.
    pub(super) fn push_edge(
        &mut self,
        hierarchy: &Hierarchy,
        moves: Compass,
        ends: [Node; 2],
        steps: &mut Vec<Step>,
    ) -> Result<(), OutOfMemory> {
        self.jobs.clear();
        memory::push(&mut self.jobs, Job::Add(ends))?;
        while let Some(job) = self.jobs.pop() {
            match job {
                Job::Keep(ends, first) => self.keep(ends, &steps[first..]),
                Job::Add(ends) if let Some(kept) = self.known.get(&ends) => {
                    memory::reserve(steps, kept.len())?;
                    steps.extend_from_slice(&self.kept[kept.start as usize..kept.end as usize]);
                }
                Job::Add(ends @ [from, to]) => {
                    let edge = hierarchy.edge(from, to);
                    if let Some(via) = edge.shortcut() {
                        memory::reserve(&mut self.jobs, 3)?;
                        let keep = Job::Keep(ends, steps.len());
                        self.jobs.extend([keep, Job::Add([via, to]), Job::Add([from, via])]);
                    } else {
                        let offset =
                            hierarchy.points[to as usize] - hierarchy.points[from as usize];
                        moves.push_segment(steps, offset, (edge.via == SEGMENT) == (to < from))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Keeping only saves time, so it is done without if its memory is refused.
    #[inline]
    fn keep(&mut self, ends: [Node; 2], steps: &[Step]) {
        let (first, end) = (self.kept.len(), self.kept.len() + steps.len());
        if steps.len() >= LEAST_STEPS
            && end <= MOST_STEPS
            && memory::reserve(&mut self.kept, steps.len()).is_ok()
            && memory::fallibly(|| self.known.try_reserve(1)).is_ok()
        {
            self.kept.extend_from_slice(steps);
            self.known.insert(ends, first as u32..end as u32);
        }
    }
}
