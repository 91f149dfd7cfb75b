//! Pipes, signals and the environment.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use crate::sandbox::{Run, SOLVE, Sandbox};

/// Only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) fn spawn(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut command = sandbox.command(SOLVE);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub(crate) fn lines_of(child: &mut Child) -> Receiver<String> {
    let (stdout, (send, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
    thread::spawn(move || stdout.lines().try_for_each(|line| send.send(line.unwrap())));
    lines
}

pub(crate) fn feed(child: &mut Child, text: &str) {
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
}

#[test]
fn a_case_fed_through_a_pipe_is_answered_while_the_pipe_stays_open() {
    let sandbox = Sandbox::new();
    sandbox.write("maze", "...\n...\n");
    for (command, case, answer) in [
        ("dungeon", "1 1 3\nS.E\n", "Escaped in 2 minute(s)."),
        ("dungeon maze --queries -", "0,0 1,2\n", "Escaped in 3 minute(s)."),
        ("puzzle", "1 3 0/4 2 5/7 8 6\n", "4"),
        ("puzzle --size 3x3", "1 3 0\n4 2 5\n7 8 6\n", "4"),
    ] {
        let mut child = spawn(&sandbox, command);
        let lines = lines_of(&mut child);
        for _ in 0..3 {
            feed(&mut child, case);
            assert_eq!(lines.recv_timeout(PATIENCE).as_deref(), Ok(answer), "{command}");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("mazes", "1 1 2\nSE\n".repeat(50_000));
    sandbox.write("boards", "1 2/3 0\n".repeat(200_000));
    for command in
        ["dungeon mazes", "puzzle boards", "generate puzzle --size 4x4 --count 9999999999"]
    {
        let mut child = spawn(&sandbox, command);
        drop(child.stdout.take());
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.status, &*run.err), (0, ""), "{command}");
    }
}

#[test]
fn a_wrong_answer_keeps_its_status_when_the_pipe_is_closed() {
    let sandbox = Sandbox::new();
    sandbox.write("mazes", "1 1 2\nSE\n".repeat(50_000));
    sandbox.write("answers", "7\n".repeat(50_000));
    let mut child = spawn(&sandbox, "dungeon mazes --check answers");
    let mut first = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
    assert!(first.starts_with("wrong"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_cases_before_a_bad_one_are_answered_across_batches_and_files() {
    let sandbox = Sandbox::new();
    sandbox.write("good", "1 1 2\nSE\n".repeat(5000));
    sandbox.write("bad", "1 1 2\nSE\n".repeat(5000) + "1 1 2\nS?\n");
    for (files, answers, cause) in
        [("good bad good", 10_000, "bad:10002:2"), ("good none", 5000, "none")]
    {
        let run = sandbox.run(&format!("dungeon {files} --threads 3"), "");
        assert_eq!((run.status, run.out.lines().count()), (2, answers));
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_board_given_as_an_argument_is_pointed_to_standard_input() {
    let run = Sandbox::new().run("puzzle 1,2/0,3", "");
    assert!(run.status == 2 && run.err.contains("| solve puzzle"), "{run:?}");
}

#[test]
fn a_limit_on_one_board_leaves_the_others_answered() {
    let sandbox = Sandbox::new();
    sandbox.write("hard", sandbox.out("generate puzzle --size 7x7", ""));
    let run = sandbox.run("puzzle hard - --time-limit 0.1", "1 2/0 3");
    assert!(run.status == 3 && run.out.starts_with("at least ") && run.out.ends_with("\n1\n"));
}

#[test]
fn colour_is_off_in_a_pipe_and_no_color_always_wins() {
    let sandbox = Sandbox::new();
    sandbox.write("mazes", "1 1 3\nS.E\n1 1 3\nS?E\n");
    let coloured = |settings: &[&str]| {
        let mut command = sandbox.command(SOLVE);
        command.args(["dungeon", "mazes", "--show"]).envs(settings.iter().map(|name| (name, "1")));
        let output = command.output().unwrap();
        [output.stdout, output.stderr].map(|bytes| bytes.contains(&0x1b))
    };
    assert_eq!(coloured(&[]), [false; 2]);
    assert_eq!(coloured(&["CLICOLOR_FORCE"]), [true; 2]);
    assert_eq!(coloured(&["CLICOLOR_FORCE", "NO_COLOR"]), [false; 2]);
}

#[test]
fn a_maze_too_large_to_show_gets_its_answer_and_a_note_about_draw() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run("dungeon --show", sandbox.out("generate dungeon --size 900x900 --kind open", ""));
    assert_eq!((run.status, &*run.out), (0, "Escaped in 1798 minute(s).\n"));
    assert!(run.err.contains("--draw"));
}

#[test]
fn runs_of_tiny_mazes_among_larger_ones_get_the_answers_that_each_gets_in_a_batch() {
    let sandbox = Sandbox::new();
    let parts = [("3x4x5", 150), ("1x10x10", 70), ("9x9x9", 2), ("2x3x7", 130), ("3x4x5", 1)];
    let mazes = parts.map(|(size, count)| sandbox.mazes(size, count, 1)).concat();
    let own = sandbox.out("dungeon --path", &mazes);
    assert_eq!(own.lines().count(), 5 * 353);
    // Mazes with a spacing are not taken for tiny.
    assert_eq!(own, sandbox.out("dungeon --path --spacing 1,1,1", &mazes));

    let run =
        sandbox.run("dungeon --path", format!("{}3 4 5\nS..E\n", sandbox.mazes("3x4x5", 150, 1)));
    assert!(run.status == 2 && run.out.lines().eq(own.lines().take(750)), "{}", run.err);
}
