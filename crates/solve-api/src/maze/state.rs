//! What a maze holds. Its methods are in the modules beside this one, a file for each job.

use std::sync::{Arc, OnceLock};

use maze_grid::{Cell, CostRule, Grid, Movement, Region};
use maze_io::SourcePicture;
use maze_search::Navigator;

/// A grid of floor and rock, with where routes may start and end, and the rules of its moves.
///
/// Clones share the grid.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(super) model: maze_grid::Maze,
    pub(super) rules: Fitted,
    /// Under a radius, the maze of whose floor `model` has the part where the body fits.
    pub(super) unfitted: Option<Arc<(maze_grid::Maze, maze_grid::Body)>>,
    pub(super) navigator: OwnNavigator,
    /// The file that the maze was read from, to draw on.
    pub(super) picture: Option<Arc<Vec<u8>>>,
    pub(super) origin: Option<Box<NamedPicture>>,
}

impl Maze {
    #[inline]
    pub(crate) fn new(model: maze_grid::Maze) -> Self {
        Self {
            model,
            rules: Default::default(),
            navigator: Default::default(),
            unfitted: None,
            picture: None,
            origin: None,
        }
    }

    /// Which cells are floor and which are rock.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.model.grid()
    }

    /// The size along each of the maze's two or three axes, in places to stand.
    pub fn sides(&self) -> Vec<usize> {
        self.grid().places().sides()[3 - self.model.axes()..].to_vec()
    }

    /// How many coordinates a place has: 2 or 3.
    #[inline]
    pub fn axes(&self) -> usize {
        self.model.axes()
    }

    /// The cost of a cell of the grid, which is 1 in a maze without costs. Rock has none.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.grid().is_floor(cell).then(|| self.model.costs().map_or(1.0, |costs| costs.at(cell)))
    }

    /// Where a route may start.
    #[inline]
    pub fn starts(&self) -> &Region {
        self.model.starts()
    }

    /// Where a route may end.
    #[inline]
    pub fn exits(&self) -> &Region {
        self.model.exits()
    }

    pub(super) fn ends(&self) -> [&Region; 2] {
        [self.starts(), self.exits()]
    }
}

/// The rules, once they were found to suit a maze.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fitted {
    /// The moves from place to place.
    pub(super) movement: Movement,
    pub(super) cost_rule: CostRule,
    /// Whether a move may have a length other than 1, costs aside.
    pub(super) has_lengths: bool,
    /// Which of the level, row and column is crossed.
    pub(super) across: Option<usize>,
}

impl Default for Fitted {
    fn default() -> Self {
        let movement = Movement::default();
        Self { movement, cost_rule: CostRule::Enter, has_lengths: false, across: None }
    }
}

/// The navigator of one maze, which is made at the first call that remembers. A clone has none,
/// so what one maze is asked has no bearing on the routes of another.
#[derive(Debug, Default)]
pub(super) struct OwnNavigator(pub(super) OnceLock<Box<Navigator>>);

impl Clone for OwnNavigator {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The picture that a maze was read from, and the name of its input.
#[derive(Clone, Debug)]
pub(super) struct NamedPicture {
    pub(super) input: Arc<str>,
    pub(super) origin: SourcePicture,
    /// The traveller, if it has a radius.
    pub(super) body: Option<maze_grid::Body>,
    /// All the floor where the traveller fits, if the maze has less because its ends were found.
    pub(super) unfenced: Option<maze_grid::Maze>,
}
