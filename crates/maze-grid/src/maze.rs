//! A grid with all that an input can say about it.

use std::sync::{Arc, LazyLock};

use crate::{Cell, CellSize, Costs, Georeference, Grid, OutOfMemory, Pitch, Region, Shape, Zone};

/// A grid, where a route may start and end, and what else its input says of it. Clones share all
/// that is large.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    grid: Arc<Grid>,
    starts: Region,
    exits: Region,
    /// Whether nothing but their order in the file says which end is the start.
    has_unnamed_ends: bool,
    axes: usize,
    costs: Option<Arc<Costs>>,
    zone: Zone,
    /// The grids of the zones other than `zone`, if the map has any.
    other_zones: Option<Arc<[Option<Arc<Grid>>; 3]>>,
    placement: Option<Arc<MapFacts>>,
}

/// A single cell of rock.
impl Default for Maze {
    fn default() -> Self {
        static ROCK: LazyLock<Arc<Grid>> = LazyLock::new(|| {
            let shape = Shape::new(1, 1, 1).expect("no side is 0");
            Grid::solid(shape).expect("one cell fits in memory").into()
        });
        Self::new(Arc::clone(&ROCK), Region::new(), Region::new())
    }
}

/// What only maps and scans say. It is kept apart so that other mazes stay small.
#[derive(Clone, Debug, Default, PartialEq)]
struct MapFacts {
    cell_size: Option<CellSize>,
    georeference: Option<Georeference>,
    is_in_world: bool,
}

impl Maze {
    /// A maze of three axes whose routes run from any cell of `starts` to any of `exits`.
    #[inline]
    pub fn new(grid: impl Into<Arc<Grid>>, starts: Region, exits: Region) -> Self {
        let (grid, zone) = (grid.into(), Zone::Land);
        Self {
            grid,
            starts,
            exits,
            has_unnamed_ends: false,
            axes: 3,
            costs: None,
            zone,
            other_zones: None,
            placement: None,
        }
    }

    /// Makes this a maze of nothing but a grid of this shape and two ends, in the memory that it
    /// has if that fits. `carve` gets the grid as solid rock, and returns the start and the exit.
    #[inline]
    pub fn remake(
        &mut self,
        shape: Shape,
        axes: usize,
        carve: impl FnOnce(&mut Grid) -> Option<[Cell; 2]>,
    ) -> Option<()> {
        let is_bare =
            self.costs.is_none() && self.other_zones.is_none() && self.placement.is_none();
        let fits = is_bare && (self.grid.shape(), self.grid.pitch()) == (shape, Pitch::Cells);
        if !fits || Arc::strong_count(&self.grid) > 1 {
            *self = Self::new(Grid::solid(shape).ok()?, Region::new(), Region::new());
        }
        let grid = Arc::get_mut(&mut self.grid)?;
        grid.tiles_mut().fill(0);
        let [start, exit] = carve(grid)?;
        (self.starts, self.exits) = (start.into(), exit.into());
        (self.axes, self.has_unnamed_ends) = (axes, false);
        Some(())
    }

    /// The same maze, whose places have 2 or 3 coordinates. With several levels they have 3.
    #[inline]
    #[must_use]
    pub fn with_axes(mut self, axes: usize) -> Self {
        self.axes = if axes == 2 && self.grid.shape().levels() == 1 { 2 } else { 3 };
        self
    }

    /// The same maze with these costs, which must have been made for its grid.
    #[must_use]
    pub fn with_costs(self, costs: Option<Costs>) -> Self {
        Self { costs: costs.map(Arc::new), ..self }
    }

    /// The same maze with one more zone, which is the floor of `grid`.
    #[must_use]
    pub fn with_zone(mut self, zone: Zone, grid: Grid) -> Self {
        Arc::make_mut(self.other_zones.get_or_insert_default())[zone as usize] = Some(grid.into());
        self
    }

    /// The same maze with cells of this size, at this place in the world.
    #[must_use]
    pub fn placed(self, cell_size: Option<CellSize>, georeference: Option<Georeference>) -> Self {
        let placement = Some(MapFacts { cell_size, georeference, is_in_world: false });
        Self { placement: placement.filter(|it| *it != MapFacts::default()).map(Arc::new), ..self }
    }

    /// The same maze, whose places a person gives and is given as the `x,y` of its georeference.
    #[must_use]
    pub fn in_world(mut self) -> Self {
        self.placement.iter_mut().for_each(|placement| Arc::make_mut(placement).is_in_world = true);
        self
    }

    /// The same maze with other ends. If it has one start, it is in the zone of that start.
    #[must_use]
    pub fn with_ends(&self, starts: Region, exits: Region) -> Self {
        let start = self.other_zones.as_ref().and_then(|_| starts.single());
        let zone = start.and_then(|start| self.zone_at(start)).filter(|&zone| zone != self.zone);
        let moved = zone.and_then(|zone| self.in_zone(zone));
        Self { starts, exits, has_unnamed_ends: false, ..moved.unwrap_or_else(|| self.clone()) }
    }

    /// Says whether the ends are two openings, of which either may be the start.
    #[must_use]
    pub fn with_unnamed_ends(self, has_unnamed_ends: bool) -> Self {
        Self { has_unnamed_ends, ..self }
    }

    /// Whether the ends are two openings, of which either may be the start.
    pub fn has_unnamed_ends(&self) -> bool {
        self.has_unnamed_ends
    }

    /// The same maze with the start and the exit that are given, and otherwise with its own.
    /// Whoever gives one of two unnamed ends means the other for the other end.
    #[must_use]
    pub fn with_given_ends(&self, given: [Option<Region>; 2]) -> Self {
        let names = |given: &Option<Region>, own: &Region| {
            given.as_ref().is_some_and(|given| own.cells().any(|cell| given.contains(cell)))
        };
        let is_swapped = self.has_unnamed_ends
            && (names(&given[0], &self.exits) || names(&given[1], &self.starts));
        let own =
            if is_swapped { [&self.exits, &self.starts] } else { [&self.starts, &self.exits] };
        let stay_unnamed = self.has_unnamed_ends && given.iter().all(Option::is_none);
        let [starts, exits] = given;
        self.with_ends(
            starts.unwrap_or_else(|| own[0].clone()),
            exits.unwrap_or_else(|| own[1].clone()),
        )
        .with_unnamed_ends(stay_unnamed)
    }

    /// The same maze with `zone` as its floor, if the map has that zone.
    pub fn in_zone(&self, zone: Zone) -> Option<Self> {
        if zone == self.zone {
            return Some(self.clone());
        }
        let mut others = self.other_zones.as_deref()?.clone();
        let grid = others[zone as usize].take()?;
        others[self.zone as usize] = Some(Arc::clone(&self.grid));
        Some(Self { grid, zone, other_zones: Some(others.into()), ..self.clone() })
    }

    /// Which cells are floor and which are rock.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where a route may start. It is empty if the input does not say.
    #[inline]
    pub fn starts(&self) -> &Region {
        &self.starts
    }

    /// Where a route may end. It is empty if the input does not say.
    #[inline]
    pub fn exits(&self) -> &Region {
        &self.exits
    }

    /// How many coordinates a place has: 2 or 3.
    #[inline]
    pub fn axes(&self) -> usize {
        self.axes
    }

    /// What it costs to cross each cell, if the input's numbers were read as costs.
    #[inline]
    pub fn costs(&self) -> Option<&Costs> {
        self.costs.as_deref()
    }

    /// The zone that is the floor of [`grid`](Self::grid).
    pub fn zone(&self) -> Zone {
        self.zone
    }

    /// Whether the map has more zones than that.
    #[inline]
    pub fn has_zones(&self) -> bool {
        self.other_zones.is_some()
    }

    /// The grid whose floor is `zone`, if the map has that zone.
    #[inline]
    pub fn grid_of(&self, zone: Zone) -> Option<&Grid> {
        if zone == self.zone {
            return Some(&self.grid);
        }
        self.other_zones.as_ref()?[zone as usize].as_deref()
    }

    /// The zone that `cell` lies in, or `None` for rock.
    #[inline]
    pub fn zone_at(&self, cell: Cell) -> Option<Zone> {
        if self.zone == Zone::Land && self.grid.is_floor(cell) {
            return Some(Zone::Land);
        }
        Zone::ALL
            .into_iter()
            .find(|&zone| self.grid_of(zone).is_some_and(|grid| grid.is_floor(cell)))
    }

    /// How large the input says that its cells are.
    #[inline]
    pub fn cell_size(&self) -> Option<&CellSize> {
        self.placement.as_ref()?.cell_size.as_ref()
    }

    /// Where the input says that it lies in the world.
    pub fn georeference(&self) -> Option<&Georeference> {
        self.placement.as_ref()?.georeference.as_ref()
    }

    /// The georeference, if the maze is [`in_world`](Self::in_world).
    #[inline]
    pub fn world(&self) -> Option<&Georeference> {
        self.placement.as_ref().filter(|it| it.is_in_world)?.georeference.as_ref()
    }

    /// Makes `grid` that of `zone`, which the map must have.
    pub(crate) fn replace_grid(&mut self, zone: Zone, grid: Grid) {
        match &mut self.other_zones {
            Some(others) if zone != self.zone => {
                Arc::make_mut(others)[zone as usize] = Some(grid.into())
            }
            _ => self.grid = grid.into(),
        }
    }

    /// The grid of `zone`, which is copied first if a clone shares it.
    pub(crate) fn grid_mut(&mut self, zone: Zone) -> Result<Option<&mut Grid>, OutOfMemory> {
        let grid = match &mut self.other_zones {
            _ if zone == self.zone => Some(&mut self.grid),
            others => {
                others.as_mut().and_then(|others| Arc::make_mut(others)[zone as usize].as_mut())
            }
        };
        grid.map(|grid| unshared(grid, Grid::try_clone)).transpose()
    }

    /// The costs, made ready to be edited and to hold `cost`. A maze without costs gets a cost of 1
    /// everywhere, unless `cost` is `None`.
    pub(crate) fn costs_for(
        &mut self,
        cost: Option<f64>,
    ) -> Result<Option<&mut Costs>, OutOfMemory> {
        if self.costs.is_none()
            && let Some(cost) = cost
        {
            let mut ones = Costs::ones(self.grid.shape())?;
            ones.make_room(&self.grid, cost)?;
            self.costs = Some(Arc::new(ones));
        }
        let Some(costs) = &mut self.costs else { return Ok(None) };
        let costs = unshared(costs, Costs::try_clone)?;
        costs.make_room(&self.grid, cost.unwrap_or(0.0))?;
        Ok(Some(costs))
    }
}

/// Does what [`Arc::make_mut`] does, with a copy that may fail.
fn unshared<T>(
    shared: &mut Arc<T>,
    copy: impl Fn(&T) -> Result<T, OutOfMemory>,
) -> Result<&mut T, OutOfMemory> {
    if Arc::get_mut(shared).is_none() {
        *shared = Arc::new(copy(shared)?);
    }
    Ok(Arc::get_mut(shared).expect("nothing else has it"))
}
