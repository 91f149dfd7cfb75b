//! What both solvers print and draw for a case, in the form that the flags ask for.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
#[cfg(unix)]
use std::os::fd::AsFd as AsDescriptor;
#[cfg(windows)]
use std::os::windows::io::AsHandle as AsDescriptor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use serde::Serialize;
use solve_api::check::{Answers, Key, Verdict};
use solve_api::{Control, Figure, ImageFormat, Length, Terminal, plural};
use solve_judge::Judge;

use crate::args::Common;
use crate::exit::{self, Status};
use crate::files::Series;
use crate::{input, message, progress, signals};

const FLUSH_AT: usize = 64 << 10;

/// Collects a line for each case, and counts the cases.
pub(crate) struct Output<'a> {
    flags: &'a Common,
    control: Control,
    answers: Option<Answers>,
    pictures: Option<(Series, ImageFormat)>,
    buffer: Vec<u8>,
    cases: u64,
}

/// Adds to a buffer, and prints it whenever it is full, since one line may be of any length.
struct Spill<'a>(&'a mut Vec<u8>);

impl Write for Spill<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.extend_from_slice(bytes);
        if self.0.len() >= FLUSH_AT { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = write_out(self.0);
        self.0.clear();
        written
    }
}

#[derive(Serialize)]
struct JsonLine<'a, S> {
    case: u64,
    #[serde(flatten)]
    summary: &'a S,
    #[serde(flatten)]
    verdict: Option<Verdict>,
}

impl<'a> Output<'a> {
    /// `inputs` are the files that must not be written over.
    pub(crate) fn new(
        flags: &'a Common,
        inputs: &[PathBuf],
        control: &Control,
    ) -> anyhow::Result<Self> {
        // The bounds that an interrupted search gives are still to be judged and drawn.
        let control = control.clone().with_stop_flag(Default::default());
        let pictures = flags.draw.as_ref().map(|p| series(&p.path, inputs).map(|s| (s, p.format)));
        let pictures = pictures.transpose()?;
        let answers = flags.check.as_ref().map(|path| Answers::open(input::named(path), &control));
        let answers =
            answers.transpose()?.map(|all| flags.judge.into_iter().fold(all, Answers::judged_by));
        Ok(Self { flags, control, answers, pictures, buffer: Vec::new(), cases: 0 })
    }

    /// The number of cases answered, which is also the number of the latest.
    pub(crate) fn cases(&self) -> u64 {
        self.cases
    }

    /// Adds the next case's line: its answer or, given a key, the verdict on someone else's.
    /// `reply` is the answer in a judge's words, which stands in for the summary.
    pub(crate) fn answer(
        &mut self,
        length: Length,
        summary: &(impl Display + Serialize),
        reply: Option<String>,
        key: Option<Key>,
    ) -> anyhow::Result<()> {
        if let Some(judge) = self.flags.judge.filter(|_| self.flags.strict) {
            judge.admit(length).with_context(|| format!("case {}", self.cases + 1))?;
        }
        let verdict = key.map(|key| self.judge(&key)).transpose()?.flatten();
        self.cases += 1;
        match (&verdict, length) {
            (Some(Verdict::Wrong(_)), _) => _ = exit::earn(Status::WrongAnswer),
            (_, Length::Between(..)) => _ = exit::earn(Status::Limited),
            _ => {}
        }
        let (mut line, judge) = (Spill(&mut self.buffer), self.flags.judge);
        let written = match verdict {
            _ if self.flags.json => {
                let object = JsonLine { case: self.cases, summary, verdict };
                serde_json::to_writer(&mut line, &object).map_err(io::Error::from)
            }
            Some(verdict) => write!(line, "{verdict}"),
            None => {
                line.0
                    .extend(judge.filter(|_| self.cases > 1).map_or("", Judge::separator).bytes());
                match reply {
                    Some(reply) => line.write_all(reply.as_bytes()),
                    None => write!(line, "{summary}"),
                }
            }
        };
        written.and_then(|()| line.write_all(b"\n")).context(CANNOT_WRITE)
    }

    /// Adds the next case's line, which is only a number. That is most of the work for small boards,
    /// and `serde_json` writes one several times faster than `write!`.
    pub(crate) fn number(&mut self, number: u64) -> anyhow::Result<()> {
        self.cases += 1;
        serde_json::to_writer(&mut self.buffer, &number)?;
        Spill(&mut self.buffer).write_all(b"\n").context(CANNOT_WRITE)
    }

    fn judge(&mut self, key: &Key) -> anyhow::Result<Option<Verdict>> {
        if self.answers.as_ref().is_some_and(Answers::may_wait) {
            self.flush()?;
        }
        let verdict = self.answers.as_mut().map(|answers| answers.judge_next(key)).transpose()?;
        Ok(verdict.map(|verdict| verdict.spelt(&message::flag)))
    }

    /// The moves that were given for the latest case, if they were wrong.
    pub(crate) fn wrong_moves(&self) -> Option<&str> {
        self.answers.as_ref()?.wrong_moves()
    }

    /// Shows or draws the latest case.
    pub(crate) fn draw(&mut self, figure: &Figure) -> anyhow::Result<()> {
        match self.flags.show.then(|| figure.text(terminal(io::stdout()))) {
            Some(Ok(drawing)) => writeln!(self.buffer, "{drawing}")?,
            Some(Err(too_large)) => self.note(format_args!("{too_large}; try --draw FILE.png"))?,
            None => {}
        }
        if self.pictures.is_some() {
            self.flush()?;
        }
        let Some((series, format)) = &mut self.pictures else { return Ok(()) };
        series.write(|out| figure.write(*format, out, &self.control))
    }

    /// Says something about the latest case, after its line.
    pub(crate) fn note(&mut self, text: impl Display) -> anyhow::Result<()> {
        self.flush()?;
        message::note(format_args!("case {}: {text}", self.cases));
        Ok(())
    }

    /// To be called before anything that may take long, and before writing to standard error.
    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
        Spill(&mut self.buffer).flush().context(CANNOT_WRITE)
    }

    /// Ends the run that had this outcome. The answers so far are printed in any case.
    pub(crate) fn finish(&mut self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        outcome.and(self.flush())?;
        if self.answers.as_mut().map(Answers::has_more).transpose()? == Some(true) {
            let cases = plural(self.cases, "case");
            message::line(format_args!("wrong: there are more answers than the {cases}"));
            exit::earn(Status::WrongAnswer);
        }
        self.pictures.iter().filter_map(|(series, _)| series.renaming()).for_each(message::note);
        Ok(())
    }
}

/// Begins a series of files, which a signal must then not leave half written.
pub(crate) fn series(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Series> {
    signals::listen();
    Series::new(path, inputs)
}

pub(crate) const CANNOT_WRITE: &str = "cannot write to standard output";

pub(crate) fn print(bytes: &[u8]) -> anyhow::Result<()> {
    write_out(bytes).context(CANNOT_WRITE)
}

fn write_out(bytes: &[u8]) -> io::Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    progress::clear();
    let mut stdout = io::stdout().lock();
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    let mut write = || stdout.write_all(bytes).and_then(|()| stdout.flush());
    // A full pipe blocks, and Ctrl-C could not clear a progress line that was held meanwhile.
    if *IS_TERMINAL { progress::hidden(write) } else { write() }
}

pub(crate) fn terminal(stream: impl RawStream + AsDescriptor) -> Terminal {
    let measured = terminal_size::terminal_size_of(&stream).map(|(width, _)| width.0.into());
    let stated = || std::env::var("COLUMNS").ok()?.parse::<u16>().ok().map(usize::from);
    let colour = AutoStream::choice(&stream) != ColorChoice::Never;
    Terminal::new(measured.or_else(stated).filter(|&width| width > 0).unwrap_or(80), colour)
}
