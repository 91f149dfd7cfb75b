//! The flags that several commands share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use solve_api::Control;
use solve_judge::Judge;

use super::values::{self, PictureFile};
use crate::{progress, signals};

pub(super) const INPUT: &str = "Input";
pub(super) const RUN: &str = "Speed and limits";

// The flags that both solvers share, and that most runs use.
#[derive(Args, Debug, Default)]
pub(crate) struct Common {
    /// Files to read; standard input if there is none, or for -
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) files: Vec<PathBuf>,
    /// Add the moves to each answer
    #[arg(long)]
    pub(crate) path: bool,
    /// Draw the solution in the terminal
    #[arg(long, conflicts_with = "json")]
    pub(crate) show: bool,
    /// Draw the solution as .svg, .png or an animated .gif; several cases get numbered files
    #[arg(long, value_name = "FILE", value_parser = values::picture(), value_hint = ValueHint::FilePath)]
    pub(crate) draw: Option<PictureFile>,
    /// Judge the answers in FILE, one a line: a number, moves, or a line as solve prints it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) check: Option<PathBuf>,
    /// Print a JSON object for each case
    #[arg(long)]
    pub(crate) json: bool,
    /// Whether the first row is a header, such as the column numbers that pandas writes
    #[arg(long, value_name = "yes|no", value_parser = values::yes_or_no(), hide_possible_values = true, help_heading = INPUT, conflicts_with = "strict")]
    pub(crate) header: Option<bool>,
    /// Accept only the judge's own format and limits
    #[arg(long, help_heading = INPUT)]
    pub(crate) strict: bool,
    #[arg(skip)]
    pub(crate) judge: Option<&'static Judge>,
}

#[derive(Args, Debug, Default)]
#[command(next_help_heading = RUN)]
pub(crate) struct RunFlags {
    #[command(flatten)]
    pub(crate) threads: Threads,
    /// Report what was read, and the time, states, memory and tables, on standard error
    #[arg(long)]
    pub(crate) stats: bool,
}

#[derive(Clone, Copy, Debug, Default, Args)]
pub(crate) struct Threads {
    /// Use N threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// A control with these threads, which signals stop and the terminal follows.
    pub(crate) fn control(self) -> Control {
        let control =
            Control::new().with_stop_flag(signals::stop_flag()).with_progress(progress::hear);
        match self.threads.and_then(|threads| NonZero::new(threads.into())) {
            Some(threads) => control.with_threads(threads),
            None => control,
        }
    }
}

impl Common {
    /// Takes up the judge that a command was given.
    pub(super) fn speak(&mut self, judge: Option<&'static Judge>) {
        self.judge = judge;
        self.path |= judge.is_some_and(Judge::wants_path);
    }

    /// Whether the solution is drawn anywhere.
    pub(crate) fn draws(&self) -> bool {
        self.show || self.draw.is_some()
    }
}
