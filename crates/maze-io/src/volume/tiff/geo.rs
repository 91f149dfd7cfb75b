//! What GeoTIFF's and GDAL's tags say about a page.

use std::io::{Read, Seek};

use maze_grid::CoordinateSystem;

use super::directory::{Directory, Tag, TiffFile};
use super::fault::TiffFault;
use super::projection::proj_string;
use crate::volume::metadata::{MapUnit, Metadata, stated_number, unusable};
use crate::volume::sidecar::parse_xml;

/// GeoTIFF's keys.
pub(crate) const MODEL_TYPE: u16 = 1024;
pub(crate) const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;

/// The value of a key whose meaning other keys spell out.
pub(crate) const USER_DEFINED: u16 = 32767;
pub(crate) const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_MODEL: u16 = 2;
/// GDAL's other way to give a no-data value, with one for each band.
const NO_DATA_ITEM: &str = "NODATA_VALUES";
const WGS_84: u16 = 4326;
/// What comes before well-known text in a citation.
pub(crate) const WKT_PREFIX: &str = "ESRI PE String = ";

pub(super) fn metadata(
    file: &mut TiffFile<impl Read + Seek>,
    page: &Directory,
) -> Result<Metadata, TiffFault> {
    let mut metadata = Metadata::default();
    let no_data = file.text(page, Tag::GdalNoData)?;
    if !no_data.trim().is_empty() {
        metadata.set_no_data(&no_data)?;
    }
    let items = file.text(page, Tag::GdalMetadata)?;
    if items.contains("role=") || items.contains(NO_DATA_ITEM) {
        for item in parse_xml(&items)?.descendants() {
            let role = item.attribute("role").filter(|_| item.attribute("sample") == Some("0"));
            match (role.or(item.attribute("name").filter(|&it| it == NO_DATA_ITEM)), item.text()) {
                (Some(NO_DATA_ITEM), Some(text)) if no_data.trim().is_empty() => {
                    text.split_whitespace().take(1).try_for_each(|it| metadata.set_no_data(it))?
                }
                (Some("scale"), Some(text)) => metadata.scale = stated_number("scale", text)?,
                (Some("offset"), Some(text)) => metadata.offset = stated_number("offset", text)?,
                _ => {}
            }
        }
    }

    let ties = file.reals(page, Tag::ModelTiepoint)?;
    let (scale, matrix) =
        (file.reals(page, Tag::ModelPixelScale)?, file.reals(page, Tag::ModelTransformation)?);
    metadata.transform = match (&scale[..], &ties[..], &matrix[..]) {
        // GDAL takes north to be up whatever the sign of the scale, and so do the maps made with it.
        (&[width, height, ..], &[column, row, _, x, y, ..], _) if width * height != 0.0 => {
            Some([x - column * width, width, 0.0, y + row * height.abs(), 0.0, -height.abs()])
        }
        (_, _, &[a, b, _, x, d, e, _, y, ..]) => Some([x, a, b, y, d, e]),
        _ => None,
    };
    if metadata.transform.is_none() && !ties.is_empty() {
        let cause = "the raster is placed by control points, so its cells have no one size";
        metadata.cell_size = Some(unusable(cause, "resample it, as `gdalwarp` does"));
    }
    let keys = file.numbers(page, Tag::GeoKeyDirectory)?.into_iter().map(|it| it as u16).collect();
    let (doubles, text) =
        (file.reals(page, Tag::GeoDoubleParams)?, file.bytes(page, Tag::GeoAsciiParams)?);
    set_system(&mut metadata, CoordinateSystem { name: None, keys, doubles, text });
    Ok(metadata)
}

fn set_system(metadata: &mut Metadata, mut system: CoordinateSystem) {
    // After a header of four numbers, each key is its id, a tag or 0, a count and a value.
    let Some((_, entries)) = system.keys.as_chunks_mut::<4>().0.split_first_mut() else { return };
    if let Some(entry) = entries.iter_mut().find(|it| **it == [RASTER_TYPE, 0, 1, PIXEL_IS_POINT]) {
        entry[3] = PIXEL_IS_AREA;
        if let Some(t) = &mut metadata.transform {
            (t[0], t[3]) = (t[0] - (t[1] + t[2]) / 2.0, t[3] - (t[4] + t[5]) / 2.0);
        }
    }
    let key = |id: u16| entries.iter().find(|it| it[..2] == [id, 0]).map(|it| it[3]);
    let (projected, geographic) = (key(PROJECTED_SYSTEM), key(GEOGRAPHIC_SYSTEM));
    let text = String::from_utf8_lossy(&system.text);
    let is_geographic = match key(MODEL_TYPE) {
        _ if projected == Some(WGS_84) => true,
        Some(model @ 1..USER_DEFINED) => model == GEOGRAPHIC_MODEL,
        _ => projected.is_none() && geographic.is_some() && !text.contains(WKT_PREFIX),
    };
    let unit = match key(LINEAR_UNIT) {
        Some(9001) => Some("m"),
        Some(9002) => Some("ft"),
        Some(9003) => Some("US ft"),
        Some(9036) => Some("km"),
        _ => None,
    };
    let code = if is_geographic { geographic.or(projected) } else { projected };
    // Other keys override what a code implies. What the codes of UTM imply is known.
    let is_overridden = matches!(code, Some(32601..=32660 | 32701..=32760))
        && (unit.is_some_and(|unit| unit != "m") || geographic.is_some_and(|it| it != WGS_84));
    let code = code.filter(|code| (1..USER_DEFINED).contains(code) && !is_overridden);
    if let Some((_, wkt)) = text.split_once(WKT_PREFIX).filter(|_| code.is_none()) {
        metadata.set_system(wkt.split(['|', '\0']).next().unwrap_or_default());
    } else if is_geographic {
        metadata.unit = MapUnit::Degree;
    } else if projected.or(key(LINEAR_UNIT)).is_some() {
        metadata.unit = MapUnit::Length(unit.map(str::to_owned));
    }
    let name = code.map(|code| format!("urn:ogc:def:crs:EPSG::{code}"));
    let name = name.or(metadata.system.name.take()).or_else(|| proj_string(&system));
    metadata.system = CoordinateSystem { name, ..system };
}
