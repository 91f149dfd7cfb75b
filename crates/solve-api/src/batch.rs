//! Many cases in one call: where they come from, and how their answers are delivered.

pub(crate) use solve_runtime::threads::{Batch, in_order};

use crate::Error;

/// A chunk may end at its first case, for want of input.
const MOST_RESERVED: u64 = 1 << 8;

/// Cases that come one after another: any iterator of them, or one of this crate's readers.
pub trait Feed<Case> {
    /// The next case. An error ends the call, after the answers to the cases before it.
    fn next_case(&mut self) -> Option<Result<Case, Error>>;

    /// Puts the next case in the place of `case`, which must be the latest one, and whose memory
    /// it may take over. At the end, or after an error, `case` is left in any state.
    fn replace_case(&mut self, case: &mut Case) -> Option<Result<(), Error>> {
        Some(self.next_case()?.map(|next| *case = next))
    }

    /// Whether [`next_case`](Self::next_case) is sure not to wait. When it is not, whoever feeds
    /// the cases may be waiting for the answers so far, and they are delivered first.
    fn is_ready(&mut self) -> bool;

    /// Whether [`is_ready`](Self::is_ready) is always true, as it is for an iterator.
    fn is_always_ready(&self) -> bool {
        false
    }
}

impl<Case, I: Iterator<Item = Case>> Feed<Case> for I {
    fn next_case(&mut self) -> Option<Result<Case, Error>> {
        self.next().map(Ok)
    }

    fn is_ready(&mut self) -> bool {
        true
    }

    fn is_always_ready(&self) -> bool {
        true
    }
}

/// One case of many, with its answer. They are delivered in input order, on the calling thread.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solved<'a, Case, Answer> {
    /// What was asked.
    pub case: &'a Case,
    /// What was found.
    pub answer: Answer,
    /// The next answer may be a while in coming, so this is the time to flush any output.
    pub is_last_for_now: bool,
}

/// Cases that came one after another, and the error that ended them, if one did.
pub(crate) struct Chunk<Case> {
    pub(crate) cases: Vec<Case>,
    pub(crate) error: Option<Error>,
    /// Whether more cases may follow without a wait.
    pub(crate) is_followed: bool,
}

impl<Case> Chunk<Case> {
    /// Takes cases until their weights add up to `capacity`, or the next would have to be waited
    /// for. `None` at the end of the feed.
    pub(crate) fn take(
        feed: &mut impl Feed<Case>,
        mut capacity: u64,
        weight: impl Fn(&Case) -> u64,
    ) -> Option<Self> {
        let mut chunk = Self { cases: Vec::new(), error: None, is_followed: true };
        while chunk.is_followed && capacity > 0 {
            chunk.is_followed = match feed.next_case() {
                Some(Ok(case)) => {
                    let weight = weight(&case).max(1);
                    if chunk.cases.is_empty() {
                        // The cases of one input tend to be alike.
                        chunk.cases.reserve((capacity / weight).min(MOST_RESERVED) as usize + 1);
                    }
                    capacity = capacity.saturating_sub(weight);
                    chunk.cases.push(case);
                    feed.is_ready()
                }
                Some(Err(error)) => {
                    chunk.error = Some(error);
                    false
                }
                None if chunk.cases.is_empty() => return None,
                None => false,
            };
        }
        Some(chunk)
    }

    /// Answers the cases up to the first that fails, whose error then ends the chunk.
    pub(crate) fn answer<Answer>(
        mut self,
        mut solve: impl FnMut(&Case) -> Result<Answer, Error>,
    ) -> Answered<Case, Answer> {
        let mut answers = Vec::with_capacity(self.cases.len());
        let solved = self.cases.iter().try_for_each(|case| solve(case).map(|a| answers.push(a)));
        self.error = solved.err().or(self.error);
        Answered { chunk: self, answers }
    }
}

/// A chunk, and the answers to its first cases.
pub(crate) struct Answered<Case, Answer> {
    chunk: Chunk<Case>,
    answers: Vec<Answer>,
}

impl<Case, Answer> Answered<Case, Answer> {
    pub(crate) fn deliver<E: From<Error>>(
        self,
        deliver: &mut impl FnMut(Solved<Case, Answer>) -> Result<(), E>,
    ) -> Result<(), E> {
        let countdown = (0..self.answers.len()).rev();
        for ((case, answer), left) in self.chunk.cases.iter().zip(self.answers).zip(countdown) {
            deliver(Solved { case, answer, is_last_for_now: left == 0 })?;
        }
        self.chunk.error.map_or(Ok(()), |error| Err(error.into()))
    }
}
