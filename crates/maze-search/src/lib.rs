//! Exact shortest routes through grid mazes.
//!
//! A [`Navigator`] answers every question about one maze. It picks the engine for each, and keeps
//! the index and the working memory from one to the next. Results do not depend on the threads.
//!
//! ```
//! use maze_grid::{Cell, CostRule, GridBuilder, Maze, Movement, Region, Shape};
//! use maze_search::{Navigator, Query, Question};
//! use solve_runtime::Control;
//!
//! let mut rows = GridBuilder::new(Shape::new(1, 2, 3)?);
//! for row in [b".#.", b"..."] {
//!     rows.push_row_with(|column| row[column] == b'.')?;
//! }
//! let maze = Maze::new(rows.finish()?, Region::new(), Region::new());
//! let navigator = Navigator::new(maze, Movement::default(), CostRule::Enter);
//!
//! let query = Query::new(Cell::new(0, 0, 0), Cell::new(0, 0, 2));
//! let result = navigator.route(&query, Question::PATH, &Control::new())?;
//! assert_eq!(result.found.map(|found| found.length), Some(4.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `navigator`, `batch`, `kept` | the entry points, and what lasts between calls |
//! | `searcher`, `direct` | the choice of engine for one query, and each engine's working memory |
//! | `index`, `planner`, `shared_end` | what is worked out ahead, and when that repays |
//! | `unit`, `corridors`, `tiles` | moves of one length, 64 cells at a time |
//! | `flat`, `hierarchy` | jump point search and a contraction hierarchy, for flat maps |
//! | `any_angle` | exact straight lines across flat maps |
//! | `field`, `catchments`, `closest`, `descent` | fields, and what is read from them |
//! | `astar`, `landmarks`, `weighted` | any moves and costs, a cell or a block at a time |

mod any_angle;
mod astar;
mod batch;
mod catchments;
mod closest;
mod components;
mod corridors;
mod descent;
mod direct;
mod effort;
mod error;
mod field;
mod flat;
mod hierarchy;
mod index;
mod kept;
mod landmarks;
mod lower_bound;
mod navigator;
mod planner;
mod query;
mod radix_heap;
mod searcher;
mod shared_end;
mod straighten;
#[cfg(test)]
mod tests;
mod tiles;
mod unit;
mod weighted;

pub use batch::QuerySource;
pub use catchments::Catchments;
pub use error::SearchError;
pub use field::Field;
pub use lower_bound::LowerBound;
pub use navigator::Navigator;
pub use query::{Closest, Found, Query, Question, SearchResult};
