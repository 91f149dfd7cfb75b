//! ESRI's ASCII grid: a few lines of `key value`, and then the numbers from the north-west on.

use solve_input::number::{Number, NumberKind};
use solve_input::{Diagnostic, Place, Source, plural, quote};

use super::intake::Intake;
use super::metadata::{Metadata, stated_number};
use super::sidecar;
use crate::binary::checked_shape;
use crate::case::Case;
use crate::options::Options;
use crate::packer::Order;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// No number is written with more bytes.
const LONGEST_NUMBER: usize = 400;

/// Which of [`KEYS`] a line of the header has, and its value.
fn entry(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.trim().split_once(char::is_whitespace)?;
    Some((KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))?, value.trim()))
}

/// Whether a grid may start with `line`.
pub(crate) fn is_first_line(line: &str) -> bool {
    entry(line).is_some_and(|(key, value)| key < 7 && stated_number("", value).is_ok())
}

pub(crate) fn read(source: &mut Source, options: &Options) -> Result<Case, Diagnostic> {
    let mut metadata = Metadata::default();
    // This is the format's own default.
    metadata.set_no_data("-9999")?;
    let mut header = [None; KEYS.len()];
    while source.skip_whitespace()?.is_some_and(char::is_alphabetic) {
        let line = source.peek_line(0)?.map(|line| line.text).unwrap_or_default();
        let Some((key, value)) = entry(&line) else { break };
        let locate = |error| source.locate(Place::whole_line(source.line()), error);
        match KEYS[key] {
            "nodata_value" if number(value.as_bytes()).is_some_and(f64::is_nan) => {
                metadata.no_data = None
            }
            "nodata_value" => metadata.set_no_data(value).map_err(locate)?,
            name => {
                let number = stated_number(name, value).map_err(locate)?;
                if header[key].replace(number).is_some_and(|earlier| earlier != number) {
                    return Err(locate(Diagnostic::new(format!(
                        "the header gives a second {name}"
                    ))));
                }
            }
        }
        source.skip_line()?;
    }
    let lacks = |what: &str| {
        source.error(Place::whole_line(source.line()), format!("the grid's header gives no {what}"))
    };
    let [columns, rows, west, south, centre_x, centre_y, size, width, height, _] = header;
    let count = |count: Option<f64>| count.filter(|count| count.fract() == 0.0).map(|it| it as u64);
    let columns = count(columns).ok_or_else(|| lacks("whole number for ncols"))?;
    let rows = count(rows).ok_or_else(|| lacks("whole number for nrows"))?;
    let (width, height) = size.or(width).zip(size.or(height)).ok_or_else(|| lacks("cellsize"))?;
    let west = west.or(centre_x.map(|x| x - width / 2.0)).ok_or_else(|| lacks("xllcorner"))?;
    let south = south.or(centre_y.map(|y| y - height / 2.0)).ok_or_else(|| lacks("yllcorner"))?;
    if let Some(path) = source.path() {
        sidecar::amend(&mut metadata, path)?;
    }
    // As in GDAL, no file beside the grid moves it.
    metadata.transform = Some([west, width, 0.0, south + rows as f64 * height, 0.0, -height]);

    let shape = checked_shape("grid", [1, rows, columns])?;
    let mut intake = Intake::new(shape, Order::ColumnFastest, options).with_metadata(metadata);
    let float = Number::new(NumberKind::Float, 8, false).expect("floats of 8 bytes exist");
    let mut pending = Vec::new();
    for done in 0..shape.cells() {
        let value = next_number(source)?.ok_or_else(|| {
            let cause = format!("the grid ends after {}", plural(done, "number"));
            source.error(source.place(), format!("{cause}, but is {rows}x{columns}"))
        })?;
        pending.extend(value.to_le_bytes());
        if pending.len() == 1 << 15 || done + 1 == shape.cells() {
            intake.take(float, &pending)?;
            pending.clear();
        }
    }
    if source.skip_whitespace()?.is_some() {
        let cause = format!("the grid goes on past its {rows}x{columns} numbers");
        return Err(source.error(source.place(), cause));
    }
    intake.finish(2)
}

/// Lines may break anywhere, so only the count of the numbers gives them their places.
fn next_number(source: &mut Source) -> Result<Option<f64>, Diagnostic> {
    if source.skip_whitespace()?.is_none() {
        return Ok(None);
    }
    let window = source.peek_bytes(LONGEST_NUMBER)?;
    let length =
        window.iter().take(LONGEST_NUMBER).take_while(|it| !it.is_ascii_whitespace()).count();
    let Some(value) = number(&window[..length]) else {
        let cause =
            format!("{} is not a number", quote(&String::from_utf8_lossy(&window[..length])));
        return Err(source.error(source.place(), cause));
    };
    source.consume(length, 0);
    Ok(Some(value))
}

fn number(word: &[u8]) -> Option<f64> {
    let word = str::from_utf8(word).ok()?;
    word.parse().ok().or_else(|| match word {
        "null" | "NA" => Some(f64::NAN),
        _ => stated_number("", word).ok(),
    })
}
