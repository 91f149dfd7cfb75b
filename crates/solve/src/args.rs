//! The flags. Their doc comments are the text of `--help` and of the man page.

mod common;
mod dungeon;
mod examples;
mod generate;
mod puzzle;
mod stress;
mod values;

use clap::Parser;
use clap_complete::Shell;
use solve_api::printable_name;

pub(crate) use self::common::{Common, Threads};
pub(crate) use self::dungeon::{Dungeon, Moves};
pub(crate) use self::generate::Generate;
pub(crate) use self::puzzle::{Puzzle, Tables};
pub(crate) use self::stress::Stress;

/// The exact shortest way out of a grid maze, and the shortest solution of a sliding-tile puzzle
#[derive(Parser)]
#[command(name = "solve", version, after_help = examples::SOLVE, max_term_width = 100)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find the shortest way out of 2D or 3D mazes: text, pictures, game maps or volumes
    #[command(after_help = examples::DUNGEON, alias = "maze")]
    Dungeon(Dungeon),
    /// Find the shortest solution of sliding-tile boards of any size
    #[command(after_help = examples::PUZZLE)]
    Puzzle(Puzzle),
    /// Write mazes or boards to test with
    #[command(subcommand)]
    Generate(Generate),
    /// Find the smallest input on which a program for an online judge fails
    #[command(after_help = examples::STRESS)]
    Stress(Stress),
    /// Manage the pattern tables that speed up hard boards
    #[command(subcommand, after_help = examples::TABLES)]
    Tables(Tables),
    /// Print a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = examples::MAN)]
    Man,
}

impl Command {
    /// Parses the arguments, or ends the program with the help or a usage error.
    pub(crate) fn read() -> Self {
        // Describing the flags to the parser takes longer than solving a judge's sample.
        if std::env::args_os().skip(1).eq(["dungeon"]) {
            return Self::Dungeon(Dungeon::default());
        }
        Self::try_parse().unwrap_or_else(|error| {
            // Clap quotes an argument as it came, so the message is made from harmless copies.
            let harmless = std::env::args_os().map(|word| printable_name(word.as_ref()));
            let again = Self::try_parse_from(harmless).err();
            again.unwrap_or_else(|| clap::Error::new(error.kind())).exit()
        })
    }
}

#[test]
fn the_default_flags_of_a_dungeon_are_those_that_the_parser_gives() {
    let Command::Dungeon(parsed) = Command::parse_from(["solve", "dungeon"]) else { panic!() };
    assert_eq!(format!("{parsed:?}"), format!("{:?}", Dungeon::default()));
}
