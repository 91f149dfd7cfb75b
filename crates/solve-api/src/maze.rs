//! Grid mazes: reading, solving, distance fields, checking, drawing and generating.
//!
//! ```
//! use solve_api::maze::{Maze, Notation, Question};
//! use solve_api::Control;
//!
//! let floor = [true, false, true, true, true, true];
//! let maze = Maze::from_floor(&[2, 3], floor)?;
//! let maze = maze.with_ends(maze.region(&"0,0".parse()?)?, maze.region(&"0,-1".parse()?)?);
//!
//! let answer = maze.solve(Question::PATH, &Control::new())?;
//! let line = maze.summary(&answer, Some(Notation::Compass))?;
//! assert_eq!(line.to_string(), "Escaped in 4 minute(s). SEEN");
//! # Ok::<(), solve_api::Error>(())
//! ```

mod answer;
mod array;
mod coordinates;
mod crossing;
mod edit;
mod ends;
mod field;
mod generate;
mod lines;
mod many;
mod picture;
mod queries;
mod read;
mod replay;
mod rules;
mod scene;
mod search;
mod sources;
mod state;
mod summary;
mod trace;
mod world;
mod written;

pub use bfs_core::traced::{Entry, Strategy, Trace};
pub use maze_grid::{
    Cell, CostRule, Edit, Georeference, Grid, Kind, Neighbours, Notation, Path, Region, Shape, Step,
};
pub use maze_io::{
    ArrayBuilder, FieldFormat, MarkerPair, MazeLayout, Needs, Options as ReadOptions, Selection,
    Wall, picture_named_by,
};
pub use maze_search::{Catchments, Closest, Field, Found, Query, Question};

pub use self::answer::{Answer, Crossing};
pub use self::coordinates::Coordinates;
pub use self::field::FieldArray;
pub use self::generate::Generator;
pub use self::many::solve_all;
pub use self::queries::Queries;
pub use self::read::Reader;
pub use self::rules::Rules;
pub use self::scene::Extras;
pub use self::state::Maze;
pub use self::summary::Summary;
pub use self::world::GeoJson;
pub use self::written::Written;
