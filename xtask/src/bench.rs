//! Times `solve` beside other solvers, on inputs made for the run.
//!
//! Every comparison first checks that the answers agree. The other solvers and
//! the maker of inputs are separate programs, in `xtask/peers`.

mod dungeons;
mod libraries;
mod maps;
mod process;
mod puzzles;
mod table;
mod terrain;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use tempfile::{NamedTempFile, TempDir, TempPath};

use process::{Job, Run};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// Ten families of dungeon, beside a tuned queue BFS
    Dungeons,
    /// Long and thin dungeons, beside the same
    Thin,
    /// Small dungeons, where fixed costs count, beside the same
    Small,
    /// The dungeons that suit a queue best, beside the same
    Awkward,
    /// Distance fields of dungeons, beside a queue that writes them
    Distances,
    /// Time and memory when the input grows tenfold
    Growth,
    /// 15-puzzles, beside a classic pattern-database solver
    Puzzles,
    /// Many small boards, multi-tile moves, and the files of --hard
    Boards,
    /// The lengths that --quick finds on large boards
    LargeBoards,
    /// Queries on a game map, beside the pathfinding crate
    Queries,
    /// Many queries on maps of each kind, beside a tuned A*
    Maps,
    /// A maze picture, beside pyastar2d
    Picture,
    /// A distance field, beside dijkstra3d
    Field,
    /// Diagonal moves and costs, beside dijkstra3d and scikit-image
    Terrain,
    /// Time and memory of a 26-neighbour field when the input grows tenfold
    TerrainGrowth,
    /// The nearest of 1,000 starts, beside the field of the same starts
    Nearest,
    /// The Python package, beside the command line
    Package,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Of the parts that time mazes, only the rows whose name holds WORD
    #[arg(long, value_name = "WORD", default_value = "", hide_default_value = true)]
    only: String,
    /// Use small inputs, to see in seconds that everything runs
    #[arg(long)]
    quick: bool,
    /// How many times each short run is repeated; the best counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// The seed of the inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Time this binary, instead of building one
    #[arg(long, value_name = "FILE")]
    solve: Option<PathBuf>,
    /// The Python that has dijkstra3d, scikit-image, pyastar2d, Pillow and solve-py
    #[arg(long, value_name = "FILE", default_value = "python3")]
    python: PathBuf,
    /// Your own maze picture, with two gaps one pixel wide in its edge
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Your own Moving AI map
    #[arg(long, value_name = "FILE", requires = "scenario")]
    map: Option<PathBuf>,
    /// The queries for --map
    #[arg(long, value_name = "FILE", requires = "map")]
    scenario: Option<PathBuf>,
    /// Your own solvable 4x4 boards, one a line, whose goal has the blank first
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// Your own hard boards, and the name of their goal. Repeatable
    #[arg(long, num_args = 2, value_names = ["FILE", "GOAL"])]
    hard: Vec<String>,
}

pub(crate) fn run(options: Options) -> anyhow::Result<()> {
    let bench = Bench::prepare(options)?;
    println!("{}", machine());
    for part in <Part as clap::ValueEnum>::value_variants() {
        if bench.options.parts.is_empty() || bench.options.parts.contains(part) {
            match part {
                Part::Dungeons => dungeons::families(&bench)?,
                Part::Thin => dungeons::thin(&bench)?,
                Part::Small => dungeons::small(&bench)?,
                Part::Awkward => dungeons::awkward(&bench)?,
                Part::Distances => dungeons::fields(&bench)?,
                Part::Growth => dungeons::growth(&bench)?,
                Part::Puzzles => puzzles::fifteen(&bench)?,
                Part::Boards => puzzles::others(&bench)?,
                Part::LargeBoards => puzzles::quick(&bench)?,
                Part::Queries => libraries::queries(&bench)?,
                Part::Maps => maps::kinds(&bench)?,
                Part::Picture => libraries::picture(&bench)?,
                Part::Field => libraries::field(&bench)?,
                Part::Terrain => terrain::libraries(&bench)?,
                Part::TerrainGrowth => terrain::growth(&bench)?,
                Part::Nearest => terrain::nearest(&bench)?,
                Part::Package => libraries::package(&bench)?,
            }
        }
    }
    Ok(())
}

/// What `make_input` is to make: a family, levels, rows and columns, and a count.
#[derive(Clone, Copy)]
struct Workload(&'static str, [usize; 3], usize);

impl Workload {
    fn name(self) -> String {
        match self {
            Self(family, [levels, rows, columns], 1) => {
                format!("{family} {levels}x{rows}x{columns}")
            }
            Self(family, size, count) => format!("{count} {}", Self(family, size, 1).name()),
        }
    }

    fn cells(self) -> usize {
        self.1.iter().product::<usize>() * self.2
    }
}

/// The built programs, and a folder for their files.
struct Bench {
    options: Options,
    /// Cargo's folder for optimised builds.
    release: PathBuf,
    scratch: TempDir,
}

impl Bench {
    fn prepare(options: Options) -> anyhow::Result<Self> {
        let given =
            [&options.solve, &options.picture, &options.map, &options.scenario, &options.boards];
        for path in given.into_iter().flatten() {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        }
        // This program is TARGET/debug/xtask, wherever the target folder has been put.
        let this: PathBuf = std::env::current_exe()?;
        let target: &Path = this.ancestors().nth(2).context("cannot find the target folder")?;
        if options.solve.is_none() {
            build(&["build", "--release", "--package", "solve-cli"])?;
        }
        // The peers are tuned for this processor. `solve` is built as anyone would install it.
        for peer in ["make_input", "queue_bfs", "classic_ida", "octile_astar", "pathfinding_astar"]
        {
            let native: [&str; 2] = ["--", "-Ctarget-cpu=native"];
            build(
                &[&["rustc", "--release", "--package", "xtask", "--example", peer], &native[..]]
                    .concat(),
            )?;
        }
        Ok(Self { options, release: target.join("release"), scratch: TempDir::new_in(target)? })
    }

    /// `solve`, with a table cache that is not the user's.
    fn solve(&self, arguments: &[&str]) -> Job {
        Job::new(self.program()).arguments(arguments).variable("SOLVE_CACHE_DIR", self.tables())
    }

    fn program(&self) -> PathBuf {
        self.options.solve.clone().unwrap_or(self.release.join("solve"))
    }

    /// Runs `job` with no tables in the cache.
    fn cold(&self, job: &Job) -> anyhow::Result<Run> {
        if self.tables().exists() {
            fs::remove_dir_all(self.tables())?;
        }
        job.run()
    }

    fn tables(&self) -> PathBuf {
        self.scratch.path().join("tables")
    }

    fn peer(&self, name: &str) -> Job {
        Job::new(self.release.join("examples").join(name))
    }

    /// `workload` at the size of this run.
    fn sized(&self, workload: Workload) -> Workload {
        let Workload(family, size, count) = workload;
        let shrink = |side: usize| if side > 30 { (side / 4) | 1 } else { side };
        if self.options.quick {
            Workload(family, size.map(shrink), count.div_ceil(10))
        } else {
            workload
        }
    }

    /// A new input file, removed when it is dropped.
    fn make(
        &self,
        format: &str,
        Workload(family, size, count): Workload,
    ) -> anyhow::Result<TempPath> {
        let (file, path) = NamedTempFile::new_in(&self.scratch)?.into_parts();
        let numbers = size.into_iter().chain([count, self.options.seed as usize]);
        let mut maker: Command = self.peer("make_input").command();
        maker.args([format, family]).args(numbers.map(|number| number.to_string()));
        ensure!(maker.stdout(file.try_clone()?).status()?.success(), "cannot make the input");
        // Otherwise the system writes it out while the solvers are on the clock.
        file.sync_all()?;
        Ok(path)
    }
}

fn build(arguments: &[&str]) -> anyhow::Result<()> {
    let built: bool = crate::cargo().arg("--quiet").args(arguments).status()?.success();
    ensure!(built, "`cargo {}` failed", arguments.join(" "));
    Ok(())
}

fn machine() -> String {
    let description: String = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let processor: &str = (description.lines())
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "))
        .map_or(std::env::consts::ARCH, |(_, name)| name);
    let cores: usize = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{processor}, {cores} cores, {}.", std::env::consts::OS)
}
