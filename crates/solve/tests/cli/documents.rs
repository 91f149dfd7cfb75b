//! Runs the commands in the README, in `docs/` and in `--help`.
//!
//! In a `console` block, a line that starts with `$ ` is a bash command, `> ` continues it, and
//! the lines after it are what it prints. There `[..]` matches anything within a line, and a line
//! of `...` any number of lines. An `sh` block only has to succeed. A page runs from top to bottom
//! in one folder that holds a copy of `testdata/`. `cargo run -- ARGS` runs the binary under test;
//! other lines that build or fetch the project are passed over, as is a block that comes after a
//! line of `<!-- not run: reason -->`.
#![cfg(unix)]

use std::panic::catch_unwind;
use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use crate::sandbox::{Run, SOLVE, Sandbox, files_under, workspace};

const BATCHES: &str = "crates/solve/docs/batches.md";

#[derive(Debug, PartialEq)]
struct Example {
    script: String,
    shown: Option<Vec<String>>,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut lines = page.lines();
    let mut skip = false;
    while let Some(line) = lines.next() {
        let Some((indent, language)) =
            line.split_once("```").filter(|(before, _)| before.trim().is_empty())
        else {
            skip = line.contains("<!-- not run: ") || skip && line.trim().is_empty();
            continue;
        };
        let block = lines.by_ref().take_while(|line| line.trim() != "```");
        let block: Vec<&str> =
            block.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        match language {
            _ if std::mem::take(&mut skip) => {}
            "sh" | "bash" => examples.push(Example { script: block.join("\n"), shown: None }),
            "console" => block.into_iter().for_each(|line| add_console_line(&mut examples, line)),
            _ => {}
        }
    }
    examples
}

fn add_console_line(examples: &mut Vec<Example>, line: &str) {
    if let Some(command) = line.strip_prefix("$ ") {
        return examples.push(Example { script: command.to_owned(), shown: Some(Vec::new()) });
    }
    let Some(Example { script, shown: Some(shown) }) = examples.last_mut() else {
        panic!("{line:?} follows no command");
    };
    match line.strip_prefix("> ").or(line.eq(">").then_some("")) {
        Some(more) if shown.is_empty() => *script += &format!("\n{more}"),
        _ => shown.push(line.trim_end().to_owned()),
    }
}

/// `None` for a line that builds or fetches the project.
fn runnable(line: &str) -> Option<String> {
    if let Some((before, rest)) = line.split_once("cargo run") {
        return Some(format!("{before}solve {}", rest.split_once(" -- ").unwrap_or_default().1));
    }
    let builds =
        ["cargo ", "git clone ", "cd ", ".ci/run"].iter().any(|start| line.starts_with(start));
    (!builds).then(|| line.to_owned())
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, rest)) = pattern.split_once("[..]") else { return pattern == line };
    line.strip_prefix(head).is_some_and(|line| {
        (0..=line.len()).filter_map(|at| line.get(at..)).any(|tail| line_matches(rest, tail))
    })
}

fn lines_match(shown: &[String], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.iter().all(|line| line.is_empty()),
        ([first, rest @ ..], _) if first == "..." => {
            (0..=printed.len()).any(|skipped| lines_match(rest, &printed[skipped..]))
        }
        ([first, rest @ ..], [line, others @ ..]) => {
            line_matches(first, line) && lines_match(rest, others)
        }
        (_, []) => shown.iter().all(String::is_empty),
    }
}

/// Runs the example, and describes it if it does not do what is shown.
fn fault(sandbox: &Sandbox, Example { script, shown }: &Example) -> Option<String> {
    let lines: Vec<String> = script.lines().filter_map(runnable).collect();
    if lines.is_empty() {
        return None;
    }
    let folder = Path::new(SOLVE).parent().unwrap().display();
    let mut bash = sandbox.command("bash");
    bash.args(shown.is_none().then_some("-e")).args(["-o", "pipefail", "-c"]);
    bash.arg(format!("exec 2>&1\n{}", lines.join("\n"))).stdin(Stdio::null());
    bash.env("PATH", format!("{folder}:{}", env::var("PATH").unwrap()));
    bash.env("HOME", sandbox.path("")).env_remove("XDG_CONFIG_HOME").env_remove("XDG_CACHE_HOME");
    let Run { status, out, .. } = bash.output().unwrap().into();
    let printed: Vec<&str> = out.lines().map(str::trim_end).collect();
    let is_right = shown.as_ref().map_or(status == 0, |shown| lines_match(shown, &printed));
    (!is_right).then(|| format!("$ {script}\ngave status {status} and printed:\n{out}"))
}

fn assert_prints_what_is_shown(sandbox: &Sandbox, name: &str, page: &str) {
    let faults: Vec<_> =
        examples(page).iter().filter_map(|example| fault(sandbox, example)).collect();
    assert!(faults.is_empty(), "{name}:\n{}", faults.join("\n"));
}

#[test]
fn every_command_in_the_manual_prints_what_is_shown() {
    let mut pages = files_under(&workspace().join("crates/solve/docs"));
    pages.retain(|page| page.extension().is_some_and(|e| e == "md") && !page.ends_with(BATCHES));
    assert!(!pages.is_empty());
    pages.push(workspace().join("README.md"));
    // One run shows the faults of every page.
    pages.retain(|page| {
        let (name, text) = (page.to_string_lossy(), fs::read_to_string(page).unwrap());
        catch_unwind(|| assert_prints_what_is_shown(&Sandbox::with_testdata(), &name, &text))
            .is_err()
    });
    assert!(pages.is_empty(), "{pages:?}");
}

#[test]
#[ignore = "needs GNU Parallel; .ci/run installs it and runs this"]
fn the_recipes_for_batches_print_what_is_shown_also_with_700_parts() {
    let page = fs::read_to_string(workspace().join(BATCHES)).unwrap();
    assert_prints_what_is_shown(&Sandbox::new(), BATCHES, &page);

    // After the 650th part, `split` goes on with longer names.
    let mut many = page.replace("--count 24 --seed 7", "--count 2800 --moves 3");
    for (few, more) in [("[..]24", "[..]2800"), ("\n7\n", "\n701\n"), ("4x4 [..]\n", "")] {
        assert!(many.contains(few), "{few}");
        many = many.replace(few, more);
    }
    assert_prints_what_is_shown(&Sandbox::new(), BATCHES, &many);
}

#[test]
fn the_pictures_in_the_manual_are_what_its_commands_draw() {
    let sandbox = Sandbox::with_testdata();
    for page in ["README.md", "crates/solve/docs/maps-and-volumes.md"] {
        let text = fs::read_to_string(workspace().join(page)).unwrap();
        assert_prints_what_is_shown(&sandbox, page, &text);
    }
    for name in ["route.svg", "moves.svg", "nearest.svg"] {
        let shown = fs::read(workspace().join("crates/solve/docs/pictures").join(name)).unwrap();
        assert!(fs::read(sandbox.path(name)).unwrap() == shown, "draw {name} again");
    }
}

#[test]
fn every_example_in_the_help_succeeds_and_is_in_the_man_page() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "S.\n.E\n");
    sandbox.write("answers.txt", "ES\n");
    sandbox.write("boards.txt", "1 2/0 3\n");
    sandbox.out("dungeon --field scan.npy", "2 1 2\nS.\n\n.E\n");
    let man =
        sandbox.out("man", "").replace(r"\*(Aq", "'").replace(r"\-", "-").replace(r"\\", r"\");
    assert!(!man.contains(" HELP"));
    for command in [
        "",
        "dungeon",
        "puzzle",
        "generate dungeon",
        "generate puzzle",
        "stress",
        "completions",
        "man",
    ] {
        let help = sandbox.out(&format!("{command} --help"), "");
        let listed =
            help.split_once("Examples:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
        for script in listed {
            assert_eq!(fault(&sandbox, &Example { script: script.to_owned(), shown: None }), None);
            assert!(man.contains(script.trim()), "{script}");
        }
    }
}

#[test]
fn output_that_differs_from_the_page_is_a_fault() {
    let is_right =
        |page| examples(page).iter().all(|example| fault(&Sandbox::new(), example).is_none());
    assert!(is_right("```console\n$ seq \\\n> 10 14\n1[..]\n...\n14\n```"));
    assert!(!is_right("```console\n$ seq 3\n1\n2\n```"));
    assert!(!is_right("```console\n$ seq 3\n...\n4\n```"));
    assert!(!is_right("```sh\nfalse\ntrue\n```"));
}
