//! Many queries in one call, shared among the threads.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use maze_grid::{Region, Terrain};
use solve_runtime::threads::{Batch, in_order};
use solve_runtime::{Abort, Control};

use crate::effort::{Effort, Load};
use crate::error::SearchError;
use crate::flat::Compass;
use crate::index::Indexed;
use crate::kept::Kept;
use crate::planner::{Planner, Upcoming};
use crate::query::{Query, Question, SearchResult};
use crate::searcher::MOST_VISITS;
use crate::shared_end::EndField;

/// How many queries are read ahead, if that needs no waiting.
const LOOK_AHEAD: usize = 1 << 12;
/// Each searcher may take memory in step with the maze. Together they may cover this many cells.
const SEARCHER_CELLS: u64 = 1 << 32;

/// Queries that come one after another.
pub trait QuerySource {
    /// The next query, or `None` at the end.
    fn next_query(&mut self) -> Option<Query>;

    /// Whether the next query can be had without a wait.
    fn is_ready(&mut self) -> bool;

    /// Whether [`is_ready`](Self::is_ready) is always true. Only then may the queries that are
    /// still to come have a say in the choice among equal paths, which must not depend on a pipe.
    fn is_always_ready(&self) -> bool;
}

/// A query with what is kept for its zone, and the field that answers it if it has one.
struct Planned<'a> {
    query: Query,
    kept: &'a Kept,
    field: Option<Arc<EndField>>,
}

/// Queries that are handed to one thread.
struct Share<'a> {
    queries: Vec<Planned<'a>>,
    /// Why the last query could not be planned.
    abort: Option<Abort>,
}

/// Queries that have been read and not yet handed out.
#[derive(Default)]
struct Backlog {
    queries: VecDeque<Query>,
    load: Load,
    has_ended: bool,
    /// Whether more can be read without a wait.
    is_followed: bool,
}

/// Answers the queries. `planner` plans for those in the zone of `map`; the others need no index.
pub(crate) fn run<'a, E>(
    map: Indexed<'a>,
    planner: &mut Planner,
    zone_of: &(impl Fn(&Region) -> (Terrain<'a>, &'a Kept) + Sync),
    source: &mut impl QuerySource,
    question: Question,
    control: &Control,
    mut deliver: impl FnMut(&Query, Result<SearchResult, SearchError>, bool) -> Result<(), E>,
) -> Result<(), E> {
    let (planner, mut backlog) = (RefCell::new(planner), Backlog::default());
    let foresees = !question.path || source.is_always_ready();
    let read = || {
        let planner = &mut **planner.borrow_mut();
        backlog.fill(source)?;
        if matches!(map.index.flat, Some((Compass::Eight, _))) && backlog.load.span > 0 {
            // Made here, it is not made by each thread for itself.
            map.jump_map();
        }
        let upcoming = Upcoming { waiting: backlog.load, are_last: backlog.has_ended };
        let reviewed =
            planner.review(map, if foresees { upcoming } else { Upcoming::default() }, control);
        let size = planner.batch(map).min(backlog.queries.len());
        let (mut share, mut has_new_field) =
            (Share { queries: Vec::with_capacity(size), abort: reviewed.err() }, false);
        let measured = planner.shared_ends.measured;
        for _ in 0..size {
            let Some(query) = backlog.pop() else { break };
            // Half the look-ahead is always there, wherever a share begins.
            let coming = backlog.queries.iter().take(if foresees { LOOK_AHEAD / 2 } else { 0 });
            let kept = zone_of(&query.from).1;
            let field = match share.abort.is_none() && std::ptr::eq(&kept.index, map.index) {
                true => planner.shared_ends.field_for(map, &query, question, coming, control),
                false => Ok(None),
            };
            share.abort = share.abort.or(field.as_ref().err().copied());
            let field = field.ok().flatten();
            // Finishing all earlier queries first keeps the fields in memory few.
            has_new_field = planner.shared_ends.measured != measured;
            share.queries.push(Planned { query, kept, field });
            if has_new_field || share.abort.is_some() {
                break;
            }
        }
        let is_due = planner.hand_out(share.queries.len());
        let is_followed = !backlog.queries.is_empty() || backlog.is_followed && !backlog.has_ended;
        let alone =
            is_due || has_new_field || !is_followed || planner.are_quick(map, share.queries.len());
        Some(Batch { alone, items: share })
    };
    let answer = |share: Share<'a>| {
        let (mut results, mut effort) =
            (Vec::with_capacity(share.queries.len()), Effort::default());
        let planned = share.queries.len() - usize::from(share.abort.is_some());
        let same_zone = |one: &Planned, other: &Planned| std::ptr::eq(one.kept, other.kept);
        for queries in share.queries[..planned].chunk_by(same_zone) {
            let (terrain, kept) = zone_of(&queries[0].query.from);
            let zone = Indexed { terrain, index: &kept.index };
            kept.lend(false, |searcher, _| {
                results.extend(queries.iter().map(|Planned { query, field, .. }| {
                    control.check()?;
                    searcher.answer(zone, (query, field.as_deref()), question, MOST_VISITS, control)
                }));
                if std::ptr::eq(zone.index, map.index) {
                    effort += searcher.effort;
                }
            });
        }
        results.extend(share.abort.map(|abort| Err(abort.into())));
        (share, results, effort)
    };
    let searchers = (SEARCHER_CELLS / map.terrain.grid.shape().cells()).max(1) as usize;
    in_order(control, searchers, read, answer, |(share, results, effort)| {
        planner.borrow_mut().record(effort);
        let countdown = (0..results.len()).rev();
        let mut answered = share.queries.iter().zip(results).zip(countdown);
        answered
            .try_for_each(|((planned, result), left)| deliver(&planned.query, result, left == 0))
    })
}

impl Backlog {
    /// Reads ahead, but waits for the source only if no query is left. `None` at the end.
    fn fill(&mut self, source: &mut impl QuerySource) -> Option<()> {
        while !self.has_ended
            && (self.queries.is_empty() || self.is_followed && self.queries.len() < LOOK_AHEAD)
        {
            match source.next_query() {
                Some(query) => {
                    self.load += Load::of(query.ends());
                    self.queries.push_back(query);
                    self.is_followed = source.is_ready();
                }
                None => self.has_ended = true,
            }
        }
        (!self.queries.is_empty()).then_some(())
    }

    fn pop(&mut self) -> Option<Query> {
        self.queries.pop_front().inspect(|query| self.load -= Load::of(query.ends()))
    }
}
