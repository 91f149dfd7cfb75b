//! Diagonal moves, cell sizes and costs, beside dijkstra3d and scikit-image.
//!
//! As in [`libraries`](super::libraries), a library's search call alone is timed against the whole
//! `solve` process.

use std::ffi::OsString;
use std::fs;

use super::libraries::python;
use super::process::{Job, Run};
use super::table::{self, bytes_a_cell, memory, ratio, time};
use super::{Bench, Workload};

const CUBE: [usize; 3] = [256; 3];
const SQUARE: [usize; 3] = [1, 2048, 2048];
const MASK: &str = "--wall 0 --neighbours 26 --cut-corners";

/// What is asked, of which of `terrain.py`'s arrays, and with which flags.
const RACES: [(Wanted, &str, [usize; 3], &str); 10] = [
    (Wanted::Field, "rubble", CUBE, MASK),
    (Wanted::Field, "sponge", CUBE, MASK),
    (Wanted::Field, "pores", CUBE, "--wall 0 --neighbours 26 --cut-corners --spacing 2.5,1,1"),
    (Wanted::Field, "digits", CUBE, "--costs enter --unit-moves --neighbours 6"),
    (Wanted::Field, "digits", CUBE, "--costs enter --unit-moves --neighbours 26"),
    (Wanted::Field, "zeros", CUBE, "--costs enter --unit-moves --neighbours 26"),
    (Wanted::Field, "cliffs", CUBE, "--costs enter --unit-moves --neighbours 26"),
    (Wanted::Field, "hills", SQUARE, "--costs mean --neighbours 8"),
    (Wanted::Route, "digits", SQUARE, "--costs enter --unit-moves --neighbours 8"),
    (Wanted::Route, "hills", CUBE, "--costs enter --unit-moves --neighbours 26"),
];

#[derive(Clone, Copy, Debug)]
enum Wanted {
    Field,
    Route,
}

pub(super) fn libraries(bench: &Bench) -> anyhow::Result<()> {
    let Some(script) = python(bench, "terrain.py", "dijkstra3d, scipy, skimage") else {
        return Ok(());
    };
    table::begin(
        "Diagonal moves and costs",
        &["Workload", "Flags", "Library", "`solve`", "Speed-up", "One thread"],
    );
    for (wanted, kind, size, flags) in RACES {
        let workload = bench.sized(Workload(kind, size, 1));
        let name = format!("{wanted:?}: {}", workload.name());
        if name.contains(&bench.options.only) {
            let question = Question::make(bench, &script, wanted, workload, flags)?;
            let alone = question.solve(bench, &["--threads", "1"])?;
            let ours = question.solve(bench, &[])?;
            let length = ours.output.split(' ').nth(2).unwrap_or("none");
            let theirs = script
                .clone()
                .arguments(&["race".into(), question.array, length.into()])
                .arguments(&question.flags)
                .run()?;
            table::row(&[
                name,
                format!("`{flags}`"),
                time(&theirs),
                time(&ours),
                ratio(&theirs, &ours),
                ratio(&theirs, &alone),
            ]);
        }
    }
    Ok(())
}

pub(super) fn growth(bench: &Bench) -> anyhow::Result<()> {
    let Some(script) = python(bench, "terrain.py", "dijkstra3d, scipy, skimage") else {
        return Ok(());
    };
    table::begin(
        "A 26-neighbour field, with ten times the cells",
        &["Workload", "Time", "Times as long", "Memory", "Bytes a cell"],
    );
    let mut first = None;
    for side in [238, 512] {
        let workload = bench.sized(Workload("rubble", [side; 3], 1));
        let run =
            Question::make(bench, &script, Wanted::Field, workload, MASK)?.solve(bench, &[])?;
        let longer = ratio(&run, first.as_ref().unwrap_or(&run));
        table::row(&[
            workload.name(),
            time(&run),
            longer,
            memory(&run),
            bytes_a_cell(&run, workload.cells()),
        ]);
        first.get_or_insert(run);
    }
    Ok(())
}

pub(super) fn nearest(bench: &Bench) -> anyhow::Result<()> {
    let Some(script) = python(bench, "terrain.py", "dijkstra3d, scipy, skimage") else {
        return Ok(());
    };
    table::begin(
        "The nearest of 1,000 starts",
        &["Workload", "Flags", "`--field`", "`--nearest`", "Times as long"],
    );
    for (kind, flags) in [
        ("digits", "--costs enter"),
        ("digits", "--costs enter --neighbours 8"),
        ("hills", "--costs mean --neighbours 8"),
    ] {
        let workload = bench.sized(Workload(kind, [1, 4096, 4096], 1));
        let mut question = Question::make(bench, &script, Wanted::Field, workload, flags)?;
        // Steps of two irrational shares of a side spread the starts evenly, and in no pattern.
        let along =
            |share: f64, start: u32| (share * f64::from(start)).fract() * workload.1[2] as f64;
        question.flags.extend((1..1000).map(|start| {
            let [row, column] = [0.754_877_666, 0.569_840_291].map(|it| along(it, start) as usize);
            format!("--from={row},{column}").into()
        }));
        let field = question.solve(bench, &[])?;
        question
            .flags
            .iter_mut()
            .filter(|flag| *flag == "--field")
            .for_each(|flag| *flag = "--nearest".into());
        let nearest = question.solve(bench, &[])?;
        let longer = format!("{:.2}", nearest.seconds / field.seconds);
        table::row(&[workload.name(), format!("`{flags}`"), time(&field), time(&nearest), longer]);
    }
    Ok(())
}

/// An array in a file, and all the flags that ask about it.
struct Question {
    array: OsString,
    flags: Vec<OsString>,
    field: OsString,
}

impl Question {
    fn make(
        bench: &Bench,
        script: &Job,
        wanted: Wanted,
        Workload(kind, size, _): Workload,
        flags: &str,
    ) -> anyhow::Result<Self> {
        let [array, field] = ["terrain.npy", "field.npy"]
            .map(|name| OsString::from(bench.scratch.path().join(name)));
        let sides: Vec<String> =
            size.iter().filter(|&&side| side > 1).map(usize::to_string).collect();
        let mut maker = script.command();
        maker.args(["make", kind, &bench.options.seed.to_string()]).arg(&array).args(&sides);
        anyhow::ensure!(maker.status()?.success(), "cannot make the input");
        // Otherwise the system writes it out while the solvers are on the clock.
        fs::File::open(&array)?.sync_all()?;

        let corner = |index: &str| OsString::from(vec![index; sides.len()].join(","));
        let mut flags: Vec<OsString> = flags.split(' ').map(OsString::from).collect();
        flags.extend(["--from".into(), corner("0")]);
        match wanted {
            Wanted::Field => flags.extend(["--field".into(), field.clone()]),
            Wanted::Route => flags.extend(["--path".into(), "--to".into(), corner("-1")]),
        }
        Ok(Self { array, flags, field })
    }

    /// The fastest of several runs.
    fn solve(&self, bench: &Bench, more: &[&str]) -> anyhow::Result<Run> {
        let job = bench
            .solve(&["dungeon"])
            .arguments(&[&self.array])
            .arguments(&self.flags)
            .arguments(more);
        let runs = (0..bench.options.runs).map(|_| {
            // Replacing a file makes some file systems wait for the disk.
            let _ = fs::remove_file(&self.field);
            job.run()
        });
        let runs = runs.collect::<anyhow::Result<Vec<Run>>>()?.into_iter();
        Ok(runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is at least one run"))
    }
}
