//! From a source to its mazes, whatever the format.

use maze_grid::Maze;
use solve_input::{Diagnostic, HEADER, PassedOver, Source};

use crate::detect::{self, Format, Medium};
use crate::ends;
use crate::maps::moving_ai;
use crate::options::{COSTS, INSIDE, MARKERS, STACK, WALL, bad_option, missing_option};
use crate::text::mazes::TextMazes;
use crate::text::strict;
use crate::{Case, Options, picture, volume};

/// The mazes of one input, in order. It ends after the first error.
pub struct Reader {
    source: Source,
    options: Options,
    format: Option<Format>,
    state: State,
}

enum State {
    Unread,
    Text(Box<TextMazes>),
    Strict { is_first: bool },
    Done,
}

impl Reader {
    /// Reads nothing until the first case is asked for.
    pub fn new(source: Source, options: Options) -> Self {
        Self { source, options, format: None, state: State::Unread }
    }

    /// Whether [`next`](Iterator::next) is sure not to wait on a pipe or a terminal. When it is
    /// not, whoever feeds the input may be waiting for the answers so far.
    #[inline]
    pub fn is_ready(&self) -> bool {
        match &self.state {
            State::Done => true,
            _ if !self.source.may_wait() => true,
            State::Text(mazes) => mazes.has_arrived(self.source.window()),
            _ => false,
        }
    }

    /// What the input has been taken for.
    pub fn format(&self) -> &'static str {
        self.format.map_or("nothing", Format::name)
    }

    /// The lines that were taken for titles or comments.
    pub fn passed_over(&self) -> &PassedOver {
        self.source.passed_over()
    }

    /// Reads the next maze into `maze`, if it has arrived and there is no more to say of it. If not,
    /// `maze` is left in any state. This is [`next`](Iterator::next) without the cost of all that is
    /// rare.
    #[inline]
    pub fn read_if_clean(&mut self, maze: &mut Maze) -> Option<()> {
        let State::Text(mazes) = &mut self.state else { return None };
        mazes.read_if_clean(&mut self.source, &self.options, maze)
    }

    fn read(&mut self) -> Result<Option<Case>, Diagnostic> {
        let Self { source, options, state, .. } = self;
        match state {
            State::Unread => self.begin(),
            State::Text(mazes) => mazes.next(source, options),
            State::Strict { is_first } => strict::next(source, options, std::mem::take(is_first)),
            State::Done => Ok(None),
        }
    }

    fn begin(&mut self) -> Result<Option<Case>, Diagnostic> {
        if self.options.strict && self.options.stack {
            return Err(bad_option(format!("no judge takes slices, so {STACK} cannot be strict")));
        }
        let format = *self.format.insert(detect::format(&mut self.source, &mut self.options)?);
        let has_outline =
            matches!(format, Format::Medium(Medium::Picture(_))) && !self.options.costs;
        if self.options.inside && !has_outline {
            return Err(bad_option(format!("{INSIDE} needs a picture of walls")));
        }
        let has_coordinates =
            matches!(format, Format::Medium(Medium::Tiff | Medium::EsriGrid | Medium::RosMap));
        if self.options.world && (self.options.stack || !has_coordinates) {
            return Err(ends::world::no_coordinates());
        }
        self.state = match format {
            Format::Medium(medium) => {
                self.state = State::Done;
                return read_medium(medium, &mut self.source, &self.options).map(Some);
            }
            Format::Strict => State::Strict { is_first: true },
            Format::Text(layout) => State::Text(TextMazes::new(layout).into()),
        };
        self.read()
    }
}

fn read_medium(medium: Medium, source: &mut Source, options: &Options) -> Result<Case, Diagnostic> {
    let is_map = matches!(medium, Medium::Map);
    if options.markers.is_some() || !options.legend().rock.is_empty() && !is_map {
        let setting = if options.markers.is_some() { MARKERS } else { WALL };
        return Err(bad_option(format!(
            "{setting} names characters, but this is {}",
            medium.name()
        )));
    } else if options.header.is_some() {
        return Err(bad_option(format!("{HEADER} is for a table, but this is {}", medium.name())));
    }
    match medium {
        Medium::Picture(format) => picture::read(source, format, options),
        Medium::Npy => volume::npy::read(source, options),
        Medium::Tiff => volume::tiff::read(source, options),
        Medium::EsriGrid => volume::esri::read(source, options),
        Medium::RosMap => volume::ros::read(source, options),
        Medium::Map => moving_ai::read_map(source, options),
        Medium::VoxelMap => moving_ai::read_voxels(source, options),
    }
}

impl Iterator for Reader {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut next = self.read().transpose();
        match &mut next {
            Some(Ok(case)) if self.options.costs && case.maze.costs().is_none() => {
                let cause =
                    format!("this is {}, which has no numbers to take as {COSTS}", self.format());
                (next, self.state) = (Some(Err(bad_option(cause))), State::Done);
            }
            Some(Ok(case))
                if self.options.has_several_inputs
                    && case.maze.axes() == 2
                    && self.options.names_levels() =>
            {
                let error =
                    missing_option("the ends name a level, but this input is one flat maze")
                        .with_help(format!(
                            "if the inputs are slices, give {STACK}; otherwise write ROW,COLUMN"
                        ));
                (next, self.state) = (Some(Err(error)), State::Done);
            }
            Some(Ok(case)) if case.refusal.is_some() && !self.options.keep_refused => {
                (next, self.state) = (case.refusal.take().map(Err), State::Done);
            }
            Some(Ok(_)) => {}
            _ => self.state = State::Done,
        }
        next
    }
}
