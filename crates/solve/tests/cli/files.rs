//! Files are written whole or not at all, and never over an input.

use std::fs;

use crate::sandbox::{SOLVE, Sandbox};

const MAZE: &str = "1 2 3\nS#E\n...\n\n";

#[test]
fn each_picture_is_of_the_kind_that_its_name_says() {
    let sandbox = Sandbox::new();
    for (command, case) in
        [("dungeon", MAZE), ("dungeon", "S#E"), ("puzzle", "1 2/0 3"), ("puzzle", "2 1/3 0")]
    {
        for (name, mark) in [("a.svg", "<svg"), ("a.PNG", "PNG"), ("a.gif", "GIF89a")] {
            sandbox.out(&format!("{command} --draw {name}"), case);
            let head = fs::read(sandbox.path(name)).unwrap()[..64].to_vec();
            assert!(String::from_utf8_lossy(&head).contains(mark));
            fs::remove_file(sandbox.path(name)).unwrap();
        }
    }
}

#[test]
fn several_cases_get_numbered_files_and_leave_the_plain_name_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.svg", "mine");
    sandbox.out("dungeon --draw a.svg --field f.npy", MAZE.repeat(2));
    assert_eq!(sandbox.names(), ["a-1.svg", "a-2.svg", "a.svg", "f-1.npy", "f-2.npy"]);
    assert_eq!(fs::read(sandbox.path("a.svg")).unwrap(), b"mine");
}

#[test]
fn a_field_holds_each_distance_and_needs_no_exit() {
    let sandbox = Sandbox::new();
    sandbox.out("dungeon --field f.npy", "S#.\n...\n");
    let distances: Vec<u8> = [0, -1, 4, 1, 2, 3].into_iter().flat_map(i32::to_le_bytes).collect();
    assert!(fs::read(sandbox.path("f.npy")).unwrap().ends_with(&distances));
}

#[test]
fn a_picture_outlives_a_later_bad_case_and_a_bad_first_case_leaves_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("dungeon --draw a.svg", "1 1 3\nS?E\n").status, 2);
    assert!(sandbox.names().is_empty());
    assert_eq!(sandbox.run("dungeon --draw a.svg", format!("{MAZE}1 1 3\nS?E\n")).status, 2);
    assert_eq!(sandbox.names(), ["a.svg"]);
}

#[test]
fn no_input_is_written_over_under_any_of_its_names() {
    let sandbox = Sandbox::new();
    let maze = MAZE.repeat(2);
    sandbox.write("m-2.svg", &maze);
    fs::hard_link(sandbox.path("m-2.svg"), sandbox.path("link.svg")).unwrap();
    for flags in [
        "m-2.svg --draw ./m-2.svg",
        "m-2.svg --draw link.svg",
        "m-2.svg --draw m.svg",
        "--check link.svg --draw m-2.svg",
    ] {
        let run = sandbox.run(&format!("dungeon {flags}"), MAZE);
        assert!(run.status == 2 && run.err.contains("which is an input"), "{flags}: {run:?}");
    }
    let mut redirected = sandbox.command(SOLVE);
    redirected
        .args(["dungeon", "--draw", "m-2.svg"])
        .stdin(fs::File::open(sandbox.path("link.svg")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(sandbox.path("m-2.svg")).unwrap(), maze);
    assert_eq!(sandbox.names(), ["link.svg", "m-1.svg", "m-2.svg"]);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_any_search() {
    let run = Sandbox::new().run("dungeon --draw missing/a.png", MAZE);
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains("missing/a.png"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_keeps_the_old_file_and_the_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("f.npy", "old");
    sandbox.write("maze", sandbox.out("generate dungeon --size 99x99 --kind open", ""));
    let script = r#"ulimit -f 4; exec "$0" dungeon maze --field f.npy"#;
    let output = sandbox.command("sh").args(["-c", script, SOLVE]).output().unwrap();
    assert_eq!(
        (output.status.code(), &*output.stdout),
        (Some(2), &b"Escaped in 196 minute(s).\n"[..])
    );
    assert_eq!(fs::read(sandbox.path("f.npy")).unwrap(), b"old");
    assert_eq!(sandbox.names(), ["f.npy", "maze"]);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_over_keeps_its_permissions_and_a_new_one_gets_the_usual() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    for name in ["usual", "private.svg", "shared-2.npy"] {
        sandbox.write(name, "old");
    }
    for (name, mode) in [("private.svg", 0o600), ("shared-2.npy", 0o666)] {
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    sandbox.out("dungeon --draw private.svg", MAZE);
    sandbox.out("dungeon --field shared.npy", MAZE.repeat(2));
    assert_eq!(["private.svg", "shared-2.npy"].map(mode), [0o600, 0o666]);
    assert_eq!(mode("shared-1.npy"), mode("usual"));
}

#[cfg(unix)]
#[test]
fn the_picture_that_a_ros_map_names_is_an_input_too() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", "mine");
    sandbox.write("map.yaml", "image: map.png\nresolution: 1\norigin: [0, 0, 0]\n");
    for input in ["map.yaml", "< map.yaml"] {
        let run =
            sandbox.script(&format!(r#""$0" dungeon --from 0,0 --to 0,1 --draw map.png {input}"#));
        assert!(run.status == 2 && run.err.contains("which is an input"), "{run:?}");
    }
    // Looking for a picture's name takes nothing from the input.
    sandbox.write("maze", "S..E");
    let run = sandbox.script(r#""$0" dungeon --draw map.png < maze"#);
    assert_eq!(run.out, "Escaped in 3 minute(s).\n");
}
