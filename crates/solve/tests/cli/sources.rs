//! `--nearest`.

use std::fs;

use crate::sandbox::Sandbox;

/// The last `count` numbers of a file of int32.
fn numbers(sandbox: &Sandbox, name: &str, count: usize) -> Vec<i32> {
    let bytes = fs::read(sandbox.path(name)).unwrap();
    let values = bytes[bytes.len() - 4 * count..].as_chunks().0;
    values.iter().map(|&value| i32::from_le_bytes(value)).collect()
}

#[test]
fn starts_are_numbered_in_the_order_given_and_the_earlier_wins_a_tie() {
    let sandbox = Sandbox::new();
    for (flags, input, expected) in [
        ("--from 0,0 --from 0,4", ".....#.", [0, 0, 0, 1, 1, -1, -1]),
        ("--from 0,4 --from 0,0", ".....#.", [1, 1, 0, 0, 0, -1, -1]),
        ("--from 0,6 --from 0,0:2 --limit 1", ".......", [1, 1, 1, -1, -1, 0, 0]),
        ("", "S...#..", [0, 0, 0, 0, -1, -1, -1]),
        ("--from 0,0 --from 0,6 --costs enter", "1 9 1 1 1 1 1", [0, 0, 1, 1, 1, 1, 1]),
        ("--from 0,0 --from 0,6 --any-angle", ".......", [0, 0, 0, 0, 1, 1, 1]),
    ] {
        let out = sandbox.out(&format!("dungeon --nearest n.npy {flags}"), input);
        let reached = expected.iter().filter(|&&number| number >= 0).count();
        assert_eq!(out, format!("Wrote a field that reaches {reached} cells.\n"));
        assert_eq!(numbers(&sandbox, "n.npy", 7), expected, "{flags}");
    }
}

#[test]
fn the_distances_a_route_and_a_picture_come_with_the_nearest_starts() {
    let sandbox = Sandbox::new();
    let out = sandbox.out(
        "dungeon --nearest n.npy --field f.npy --draw n.svg --path --from 0,0 --from 0,4",
        "...E.",
    );
    assert_eq!(out, "Escaped in 1 minute(s). W\n");
    assert_eq!(numbers(&sandbox, "n.npy", 5), [0, 0, 0, 1, 1]);
    assert_eq!(numbers(&sandbox, "f.npy", 5), [0, 1, 2, 1, 0]);
    let picture = fs::read_to_string(sandbox.path("n.svg")).unwrap();
    assert!(picture.contains("s number</text>") && picture.contains(">1</text>"), "{picture}");
}

#[test]
fn two_results_are_not_written_to_one_file() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("dungeon --nearest a.npy --field ./a.npy", "S..E");
    assert!(run.status == 2 && run.err.contains("a.npy"), "{run:?}");
    assert!(sandbox.names().is_empty());
}
