//! `solve dungeon`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail};
use solve_api::maze::{
    self, Answer, Catchments, Extras, Field, FieldFormat, GeoJson, Maze, Needs, Neighbours,
    Notation, Query, Question, ReadOptions, Reader, Rules,
};
use solve_api::{Control, Error, Solved};

use crate::args::{Dungeon, Moves};
use crate::files::{self, Series};
use crate::output::{self, Output};
use crate::stats::{self, Stats};
use crate::{input, message};

struct DungeonSession<'a> {
    flags: &'a Dungeon,
    control: &'a Control,
    output: Output<'a>,
    fields: Option<Series>,
    nearest: Option<Series>,
    routes: Option<GeoJson>,
    visited: u64,
}

pub(crate) fn run(flags: &Dungeon) -> anyhow::Result<()> {
    let (began, control) = (Instant::now(), &flags.run.threads.control());
    let inputs = input::all_files(&flags.common, flags.queries.as_ref())?;
    let picture = flags.common.draw.as_ref().map(|picture| &picture.path);
    files::ensure_distinct(
        [&flags.field, &flags.nearest, &flags.geojson].into_iter().flatten().chain(picture),
    )?;
    let output = Output::new(&flags.common, &inputs, control)?;
    let series =
        |path: &Option<PathBuf>| path.as_ref().map(|it| output::series(it, &inputs)).transpose();
    let (fields, nearest, geojson) =
        (series(&flags.field)?, series(&flags.nearest)?, series(&flags.geojson)?);
    let routes = geojson.as_ref().map(|_| GeoJson::default());
    let mut session =
        DungeonSession { flags, control, output, fields, nearest, routes, visited: 0 };

    let mazes = Reader::new(input::cases(&flags.common), &read_options(flags), control);
    let mazes = mazes.with_rules(rules(&flags.moves));
    let readings = mazes.readings();
    let outcome = match &flags.queries {
        Some(file) => session.answer_queries(mazes, file),
        None => session.answer_mazes(mazes),
    };
    let refusal = outcome.as_ref().err().and_then(|error| error.downcast_ref::<Error>());
    refusal.and_then(Error::figure).map(|walls| session.output.draw(walls)).transpose()?;
    // The routes that were found are written even if a later case failed.
    let written = match geojson.zip(session.routes.filter(|routes| !routes.is_empty())) {
        Some((mut file, routes)) => file.write(|out| routes.write(out)),
        None => Ok(()),
    };
    session.output.finish(outcome.and(written))?;
    session
        .fields
        .iter()
        .chain(&session.nearest)
        .filter_map(Series::renaming)
        .for_each(message::note);
    if flags.run.stats {
        stats::print_read(&readings);
        let (cases, states) = (session.output.cases(), session.visited);
        Stats { began, cases, states, tables: Vec::new() }.print();
    }
    Ok(())
}

fn read_options(flags: &Dungeon) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.from.clone_from(&flags.from);
    options.to = flags.to.iter().map(|exit| exit.clone().or_rock(flags.closest)).collect();
    options.wall.clone_from(&flags.wall);
    options.costs = flags.moves.costs.is_some();
    options.stack = flags.stack;
    options.world = flags.world;
    (options.inside, options.outside) = (flags.inside, flags.outside);
    options.markers = flags.markers;
    options.header = flags.common.header;
    options.has_neighbours = flags.moves.neighbours.is_some() || flags.moves.any_angle;
    options.strict = flags.common.strict;
    flags.judge.inspect(|judge| judge.fit_maze_options(&mut options));
    options.keep_picture = flags.common.draw.is_some();
    options.needs = match (&flags.queries, flags.field.as_ref().or(flags.nearest.as_ref())) {
        _ if flags.moves.across.is_some() => Needs::Neither,
        (Some(_), _) => Needs::Neither,
        (None, Some(_)) => Needs::Start,
        (None, None) => Needs::Both,
    };
    options
}

fn rules(flags: &Moves) -> Rules {
    let mut rules = Rules::default();
    rules.neighbours = flags.neighbours;
    rules.any_angle = flags.any_angle;
    rules.cut_corners = flags.cut_corners;
    rules.spacing.clone_from(&flags.spacing);
    rules.unit_moves = flags.unit_moves;
    rules.cost_rule = flags.costs.unwrap_or(rules.cost_rule);
    rules.radius = flags.radius;
    rules.across = flags.across;
    rules
}

impl DungeonSession<'_> {
    fn question(&self) -> Question {
        let Dungeon { common, closest, fewest_turns, limit, run, .. } = self.flags;
        Question {
            path: common.path || common.draws() || self.routes.is_some(),
            fewest_turns: *fewest_turns,
            closest: *closest,
            visited: run.stats,
            limit: *limit,
        }
    }

    fn answer_mazes(&mut self, mazes: Reader) -> anyhow::Result<()> {
        maze::solve_all(mazes, self.question(), self.control, |solved: Solved<Maze, _>| {
            self.refuse_ends_too_near_rock(solved.case)?;
            self.report(solved.case, &solved.answer, solved.is_last_for_now)
        })
    }

    /// A typed end where the body does not fit is refused, as one on a wall is.
    fn refuse_ends_too_near_rock(&self, maze: &Maze) -> Result<(), Error> {
        let Dungeon { from, to, closest, moves, .. } = self.flags;
        let ends = from.iter().chain(to.iter().filter(|_| !closest));
        ends.filter(|_| moves.radius.is_some()).try_for_each(|end| maze.region(end).map(drop))
    }

    fn answer_queries(&mut self, mut mazes: Reader, file: &Path) -> anyhow::Result<()> {
        let Some(maze) = mazes.next().transpose()? else { return Ok(()) };
        let refuse_another = |mazes: &mut Reader| match mazes.next().transpose()? {
            Some(_) => bail!("--queries takes one maze, but {} holds another", mazes.input()),
            None => Ok(()),
        };
        // Before any query, where that needs no waiting.
        if mazes.is_ready() {
            refuse_another(&mut mazes)?;
        }
        let queries =
            maze.read_queries(input::named(file), self.control)?.or_rock(self.flags.closest);
        let mut rules = rules(&self.flags.moves);
        if queries.is_scenario() && !rules.any_angle {
            // The lengths that a scenario lists are those of diagonal moves.
            rules.neighbours.get_or_insert(Neighbours::Corners);
        }
        let maze = maze.clone().with_rules(&rules)?;
        maze.solve_queries(queries, self.question(), self.control, |solved: Solved<Query, _>| {
            let asked = maze.with_ends(solved.case.from.clone(), solved.case.to.clone());
            self.report(&asked, &solved.answer, solved.is_last_for_now)
        })?;
        refuse_another(&mut mazes)
    }

    /// Writes the distances and the nearest starts that were asked for, from one search.
    fn write_fields(&mut self, maze: &Maze) -> anyhow::Result<Box<(Field, Option<Catchments>)>> {
        let Self { flags, control, .. } = *self;
        let format = |path: &Option<PathBuf>| {
            path.as_deref().and_then(FieldFormat::of_path).unwrap_or(FieldFormat::Npy)
        };
        self.output.flush()?;
        let (field, mut nearest) = (maze.field(flags.limit, control)?, None);
        if let Some(series) = &mut self.fields {
            series.write(|out| maze.write_field(&field, format(&flags.field), out, control))?;
        }
        if let Some(series) = &mut self.nearest {
            let found =
                nearest.insert(maze.nearest(&field, &maze.regions(&flags.from)?, control)?);
            series.write(|out| maze.write_nearest(found, format(&flags.nearest), out, control))?;
        }
        Ok(Box::new((field, nearest)))
    }

    fn report(&mut self, maze: &Maze, answer: &Answer, flush: bool) -> anyhow::Result<()> {
        let Self { flags, control, ref mut output, ref mut routes, ref mut visited, .. } = *self;
        let Dungeon { common, notation, .. } = flags;
        *visited += answer.visited;
        routes.iter_mut().try_for_each(|routes| routes.add(maze, Some(answer)))?;
        let case = output.cases() + 1;
        let case = || format!("case {case}");
        let mut summary =
            maze.summary(answer, common.path.then_some(*notation)).with_context(case)?;
        let key = common.check.as_ref().map(|_| maze.key(answer, *notation));
        let key = key.transpose().with_context(case)?;
        if common.json
            && (flags.moves != Moves::default()
                || !maze.counts_moves()
                || *notation == Notation::Cells)
        {
            summary = summary.with_length();
        }
        // A field that fails must not cost the answer, unless it is the answer.
        let is_mapped = flags.field.is_some() || flags.nearest.is_some();
        let field = match is_mapped.then(|| self.write_fields(maze)).transpose() {
            Err(error) if maze.exits().is_empty() => return Err(error),
            field => field,
        };
        if let Ok(Some((field, _))) = field.as_ref().map(Option::as_deref) {
            summary = match maze.exits().is_empty() {
                true => summary.of_field_alone(field.reached()),
                false => summary.with_reached(field.reached()),
            };
        }
        let reply = common.judge.map(|judge| judge.maze_reply(maze, answer)).transpose()?;
        let output = &mut self.output;
        output.answer(answer.length, &summary, reply.flatten(), key)?;
        let field = field?;

        if let Some(start) = summary.start().filter(|_| !common.json) {
            output.note(format_args!("the path starts at {start}"))?;
        }
        if common.draws() {
            output.flush()?;
            let mut extras = Extras::default();
            if let Some((field, nearest)) = field.as_deref().filter(|_| common.draw.is_some()) {
                (extras.field, extras.nearest) = (Some(field), nearest.as_ref());
            }
            extras.moves = output.wrong_moves().map(|moves| (moves, *notation));
            output.draw(&maze.figure(answer, extras, control)?)?;
        }
        if flush { output.flush() } else { Ok(()) }
    }
}
