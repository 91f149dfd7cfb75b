//! What a raster or a scan says about its own numbers and its place in the world.

use maze_grid::{CellSize, CoordinateSystem, Georeference, Maze, Shape};
use solve_input::number::{NumberRange, Scalar};
use solve_input::{Diagnostic, printable, quote};

/// The unit of a map's coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum MapUnit {
    /// The file has no coordinate system.
    #[default]
    Unstated,
    Degree,
    /// A length, with its name if that is known.
    Length(Option<String>),
}

#[derive(Clone, Debug)]
pub(super) struct Metadata {
    /// The stored values that mark a cell as missing.
    pub(super) no_data: Option<NumberRange>,
    /// A cost is its stored value times `scale`, plus `offset`.
    pub(super) scale: f64,
    pub(super) offset: f64,
    /// As in [`Georeference::transform`].
    pub(super) transform: Option<[f64; 6]>,
    pub(super) system: CoordinateSystem,
    pub(super) unit: MapUnit,
    /// A size that the file states outright, and not through `transform`.
    pub(super) cell_size: Option<CellSize>,
}

impl Default for Metadata {
    fn default() -> Self {
        let (no_data, transform, system, unit, cell_size) = Default::default();
        Self { no_data, scale: 1.0, offset: 0.0, transform, system, unit, cell_size }
    }
}

impl Metadata {
    pub(super) fn set_no_data(&mut self, text: &str) -> Result<(), Diagnostic> {
        let value = stated_number("no-data value", text)?;
        // The largest 32-bit float is a favourite, and is written to as few as five digits.
        self.no_data = match value {
            3.4028e38..=3.4029e38 => NumberRange::parse("3.4028e38", "3.4029e38"),
            -3.4029e38..=-3.4028e38 => NumberRange::parse("-3.4029e38", "-3.4028e38"),
            // A header and its cells may round one float differently, and GDAL allows for that too.
            _ if value.is_normal() && (value.fract() != 0.0 || value.abs() > 1e19) => {
                let margin = value.abs() * f64::from(f32::EPSILON);
                let [least, most] = [-margin, margin].map(|by| format!("{:e}", value + by));
                NumberRange::parse(&least, &most).or(Some(Scalar::Real(value).into()))
            }
            _ => NumberRange::parse(text, text).or(Some(Scalar::Real(value).into())),
        };
        Ok(())
    }

    /// Takes the coordinate system from well-known text, or from the older form of a `.prj`.
    pub(super) fn set_system(&mut self, text: &str) {
        let text = text.trim_start_matches('\u{feff}');
        let upper = text.to_ascii_uppercase();
        let has = |words: &[&str]| words.iter().any(|word| upper.contains(word));
        let is_projected = has(&["PROJCS[", "PROJCRS["]);
        let is_geographic = has(&["GEOGCS[", "GEOGCRS[", "GEODCRS[", "GEOGRAPHIC"])
            || has(&["=LONGLAT", "=LATLONG", "EPSG:4326", "EPSG:4269", "EPSG:4258", "CRS84"]);
        self.unit = if !is_projected && is_geographic {
            MapUnit::Degree
        } else if !has(&["[", "PROJECTION", "+PROJ="]) {
            // A bare code says nothing of its unit.
            MapUnit::Unstated
        } else {
            // The unit of the plane comes last, unless a system of heights follows it.
            let heights = ["VERTCS[", "VERT_CS[", "VERTCRS["].iter().find_map(|it| upper.find(it));
            let plane = &text[..heights.unwrap_or(text.len())];
            let name = plane.rsplit_once("UNIT[\"").and_then(|(_, rest)| rest.split('"').next());
            MapUnit::Length(name.map(unit_symbol))
        };
        let name = text.contains('[').then(|| text.trim().to_owned());
        self.system = CoordinateSystem { name, ..CoordinateSystem::default() };
    }

    /// Gives `maze` its cell size and its place.
    pub(super) fn place(self, maze: Maze) -> Maze {
        let shape = maze.grid().shape();
        let georeference =
            self.transform.map(|transform| Georeference { transform, system: self.system });
        let measured = georeference.as_ref().map(|it| cell_size(it, self.unit, shape));
        maze.placed(self.cell_size.or(measured), georeference.filter(|_| shape.levels() == 1))
    }
}

/// A number in a file's account of itself. Some programs write it with a decimal comma.
pub(super) fn stated_number(what: &str, text: &str) -> Result<f64, Diagnostic> {
    let number = text.trim().replace(',', ".").parse();
    number.map_err(|_| Diagnostic::new(format!("the {what}, {}, is not a number", quote(text))))
}

/// The usual symbol of a unit of length, or else its name as it is safe to print.
pub(super) fn unit_symbol(name: &str) -> String {
    let symbol = match name.to_lowercase().trim_end_matches('s') {
        "meter" | "metre" => "m",
        "kilometer" | "kilometre" => "km",
        "foot" | "feet" => "ft",
        "foot_u" | "us survey foot" => "US ft",
        "micron" | "um" | "µm" | "μm" | "\\u00b5m" | "\u{fffd}m" | "micrometer" => "µm",
        _ => return printable(name),
    };
    symbol.to_owned()
}

pub(super) fn unusable(cause: &str, remedy: &str) -> CellSize {
    CellSize::Unusable { cause: cause.to_owned(), remedy: remedy.to_owned() }
}

/// The size of cells in a volume whose levels are no stated distance apart.
pub(crate) fn without_depth() -> CellSize {
    unusable(
        "the input gives a cell's size within a level, but not the distance between levels",
        "save the volume with all three sizes",
    )
}

fn cell_size(georeference: &Georeference, unit: MapUnit, shape: Shape) -> CellSize {
    const REPROJECT: &str = "reproject the raster to metres, as `gdalwarp -t_srs` does";
    let t = georeference.transform;
    let (height, width) = (t[2].hypot(t[5]), t[1].hypot(t[4]));
    let [[west, south], [east, north]] = georeference.extent(shape);
    let fits_the_globe = west >= -181.0 && east <= 361.0 && south >= -91.0 && north <= 91.0;
    // A drawing that is not on the earth tends to have a corner at 0,0.
    let is_local = west == 0.0 && (south == 0.0 || north == 0.0);
    let is_like_degrees =
        fits_the_globe && !is_local && (width < 0.1 || west == -180.0 && width <= 5.0);
    let unit = match unit {
        MapUnit::Degree => {
            return unusable("the cells are in degrees, so they have no one size", REPROJECT);
        }
        MapUnit::Unstated if is_like_degrees => {
            let cause = "the raster names no coordinate system, and its cells may be in degrees";
            return unusable(cause, REPROJECT);
        }
        MapUnit::Unstated => None,
        MapUnit::Length(name) => name,
    };
    if !(height * width).is_normal() || (t[1] * t[2] + t[4] * t[5]).abs() > 1e-6 * height * width {
        unusable("the raster's cells are not rectangles", "resample it, as `gdalwarp` does")
    } else if shape.levels() > 1 {
        without_depth()
    } else {
        CellSize::Uniform { sizes: [1.0, height, width], unit }
    }
}
