//! The files that GDAL and ArcGIS put beside a raster, for what its own format cannot hold.

use std::path::{Path, PathBuf};

use solve_input::{Diagnostic, printable};

use super::metadata::{MapUnit, Metadata, stated_number};

/// `path` with `suffix` after its extension.
pub(super) fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Calls `read` with the bytes of the file at `path`, if there is one. Its errors name the file.
pub(super) fn if_present<T>(
    path: &Path,
    read: impl FnOnce(&[u8]) -> Result<T, Diagnostic>,
) -> Result<Option<T>, Diagnostic> {
    let outcome = path.is_file().then(|| read(&std::fs::read(path)?)).transpose();
    outcome
        .map_err(|error| error.after(format_args!("in {}, ", printable(&path.to_string_lossy()))))
}

/// Adds what the files beside the raster at `path` say. As in GDAL, a world file and a `.prj` only
/// fill gaps, and an `.aux.xml` overrides the raster.
pub(super) fn amend(metadata: &mut Metadata, path: &Path) -> Result<(), Diagnostic> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    for extension in ["tfw", "tifw", "tiffw", "wld", "TFW"] {
        if metadata.transform.is_none() {
            let read = |bytes: &[u8]| world_file(&text(bytes));
            metadata.transform = if_present(&path.with_extension(extension), read)?;
            // Control points give way to a transform.
            metadata.cell_size.take_if(|_| metadata.transform.is_some());
        }
    }
    for extension in ["prj", "PRJ"] {
        if metadata.unit == MapUnit::Unstated
            && let Some(system) = if_present(&path.with_extension(extension), |it| Ok(text(it)))?
        {
            metadata.set_system(&system);
        }
    }
    if_present(&suffixed(path, ".aux.xml"), |bytes| auxiliary(metadata, &text(bytes))).map(drop)
}

pub(super) fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, Diagnostic> {
    roxmltree::Document::parse(text).map_err(|error| {
        Diagnostic::new(format!("the XML is damaged: {}", printable(&error.to_string())))
    })
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6], Diagnostic> {
    let numbers = words.map(|word| stated_number("coefficient", word));
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| Diagnostic::new("a transform needs six numbers"))
}

/// A world file places the centre of the first cell.
fn world_file(text: &str) -> Result<[f64; 6], Diagnostic> {
    let [a, d, b, e, x, y] = six_numbers(text.split_whitespace())?;
    Ok([x - (a + b) / 2.0, a, b, y - (d + e) / 2.0, d, e])
}

fn auxiliary(metadata: &mut Metadata, text: &str) -> Result<(), Diagnostic> {
    let document = parse_xml(text)?;
    let dataset = document.root_element();
    let first_band = dataset.children().filter(|node| node.attribute("band") == Some("1"));
    for node in dataset.children().chain(first_band.flat_map(|band| band.children())) {
        let Some(text) = node.text() else { continue };
        match node.tag_name().name() {
            "SRS" => metadata.set_system(text),
            "GeoTransform" => metadata.transform = Some(six_numbers(text.split(','))?),
            "NoDataValue" => metadata.set_no_data(text)?,
            "Scale" => metadata.scale = stated_number("scale", text)?,
            "Offset" => metadata.offset = stated_number("offset", text)?,
            _ => {}
        }
    }
    Ok(())
}
