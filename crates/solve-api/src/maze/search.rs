//! One search, no more thorough than the question needs.

use maze_grid::{Cell, Region};
use maze_search::{Navigator, Query, Question, SearchResult};
use solve_input::Setting;

use super::{Answer, Maze};
use crate::{Control, Error, Length, Task};

impl Maze {
    /// Finds the shortest way from any start to any exit. The same maze always gives the same path.
    pub fn solve(&self, question: Question, control: &Control) -> Result<Answer, Error> {
        self.admit_question(question)?;
        let answer = control.run(Task::Searching, || match self.rules.across {
            Some(axis) => self.cross(axis, question, control),
            None => {
                let result = Navigator::route_once(self.terrain(), self.ends(), question, control)?;
                Ok(self.answer_from(result, question))
            }
        })?;
        self.confirm(None, &answer, control).map(|()| answer)
    }

    /// Answers one of many queries, in place of the maze's own ends.
    ///
    /// The maze keeps its working memory between calls, and builds an index once that repays, so a
    /// short route takes little time however large the maze is. Threads may share the maze. Of
    /// equally short paths, the same calls in the same order get the same ones on any machine.
    pub fn solve_query(
        &self,
        query: &Query,
        question: Question,
        control: &Control,
    ) -> Result<Answer, Error> {
        self.admit_question(question)?;
        control.run(Task::Searching, || {
            let answer =
                self.answer_from(self.navigator().route(query, question, control)?, question);
            self.confirm(Some(query), &answer, control).map(|()| answer)
        })
    }

    /// The places no further than `limit` from `starts`, with their distances, nearest first. The
    /// time follows their number, and not the size of the maze.
    pub fn within(
        &self,
        starts: &Region,
        limit: f64,
        control: &Control,
    ) -> Result<Vec<(Cell, f64)>, Error> {
        check_limit(Some(limit))?;
        self.confirm_walls()?;
        control.run(Task::Searching, || Ok(self.navigator().within(starts, limit, control)?))
    }

    /// Refuses a question that has no answer under this maze's rules.
    #[inline]
    pub(super) fn admit_question(&self, question: Question) -> Result<(), Error> {
        if question.fewest_turns {
            self.refuse_any_angle(Setting::new("fewest-turns"))?;
        }
        check_limit(question.limit)
    }

    /// Refuses `what`, which is made of steps from cell to cell, if routes run at any angle.
    pub(super) fn refuse_any_angle(&self, what: impl std::fmt::Display) -> Result<(), Error> {
        if !self.rules.movement.any_angle {
            return Ok(());
        }
        let any_angle = Setting::new("any-angle");
        Err(Error::bad_option(format_args!(
            "{what} needs steps from cell to cell; leave out {any_angle}"
        )))
    }

    /// The navigator that remembers this maze's earlier queries.
    pub(super) fn navigator(&self) -> &Navigator {
        self.navigator.0.get_or_init(|| {
            let model = self.model_for_given_ends().clone();
            Box::new(Navigator::new(model, self.rules.movement, self.rules.cost_rule))
        })
    }

    /// A navigator for one call.
    #[inline]
    pub(super) fn new_navigator(&self) -> Navigator {
        Navigator::new(self.model.clone(), self.rules.movement, self.rules.cost_rule)
    }

    #[inline]
    pub(super) fn answer_from(&self, result: SearchResult, question: Question) -> Answer {
        let SearchResult { found, closest, visited } = result;
        let length =
            found.as_ref().map_or(Length::Impossible, |found| self.length_of(found.length));
        let path = found.and_then(|found| found.path);
        Answer { length, path, closest, crossing: None, visited, limit: question.limit }
    }

    #[inline]
    pub(super) fn length_of(&self, sum: f64) -> Length {
        if self.counts_moves() {
            Length::Exactly((sum + 0.5) as u64)
        } else if self.is_estimated() {
            Length::Estimated(sum)
        } else {
            Length::Measured(sum)
        }
    }
}

#[inline]
pub(super) fn check_limit(limit: Option<f64>) -> Result<(), Error> {
    match limit {
        Some(limit) if limit < 0.0 || limit.is_nan() => {
            let setting = Setting::new("limit");
            Err(Error::bad_option(format_args!("{setting} must be zero or more, not {limit}")))
        }
        _ => Ok(()),
    }
}
