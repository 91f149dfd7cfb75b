//! A robot's occupancy map: a YAML file that names a picture, read as Nav2's map server reads it.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use maze_grid::CellSize;
use solve_input::number::Number;
use solve_input::{Diagnostic, Source, printable, quote};
use yaml_rust2::scanner::{Scanner, TokenType};
use yaml_rust2::{Yaml, YamlLoader};

use super::intake::Intake;
use super::metadata::{MapUnit, Metadata};
use super::sidecar;
use crate::case::Case;
use crate::options::{COSTS, Options, bad_option};
use crate::packer::Order;
use crate::wall::Wall;

const KEYS: [&str; 7] =
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"];
/// A map's YAML, with all its comments, is shorter than this many bytes.
const LONGEST: usize = 1 << 14;

fn key(line: &str) -> Option<&str> {
    let key = line.split_once(':')?.0.trim_matches([' ', '"', '\'', '{']);
    KEYS.contains(&key).then_some(key)
}

/// Whether `source`, whose first line has arrived, is a map's YAML. It waits for more only if one
/// of the keys has arrived too.
pub(crate) fn is_next(source: &mut Source) -> Result<bool, Diagnostic> {
    let keys = |bytes: &[u8]| {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]);
        head.lines().filter(|line| key(line).is_some()).count()
    };
    let may_be = memchr::memchr(b':', source.window()).is_some() && keys(source.window()) > 0;
    Ok(may_be && keys(source.peek_bytes(LONGEST)?) >= 3)
}

/// The picture that `file` names, if it is a map's YAML. Reading the one reads the other too.
///
/// The file, which may have a `path`, is left at the position that it had. A pipe is not read.
pub fn picture_named_by(mut file: &File, path: Option<&Path>) -> Option<PathBuf> {
    file.metadata().ok().filter(|about| about.is_file())?;
    let (position, mut source) =
        (file.stream_position().ok()?, Source::from_file(file.try_clone().ok()?));
    let is_yaml = source.peek_bytes(LONGEST).is_ok() && is_next(&mut source).is_ok_and(|is| is);
    let yaml = is_yaml.then(|| parse(source.peek_bytes(LONGEST)?));
    file.seek(SeekFrom::Start(position)).ok()?;
    picture_path(&yaml?.ok()?, path).ok()
}

fn picture_path(yaml: &Yaml, file: Option<&Path>) -> Result<PathBuf, Diagnostic> {
    let name = yaml["image"].as_str().ok_or_else(|| lacks("image", "the picture's file"))?;
    Ok(file.and_then(Path::parent).unwrap_or(Path::new("")).join(name))
}

pub(crate) fn read(source: &mut Source, options: &Options) -> Result<Case, Diagnostic> {
    if options.costs {
        return Err(bad_option(format!("an occupancy map has no numbers to take as {COSTS}")));
    }
    let yaml = parse(source.peek_bytes(LONGEST)?)?;
    let is_free = free_greys(&yaml)?;
    let resolution = real(&yaml["resolution"]).filter(|size| size.is_normal() && *size > 0.0);
    let size = resolution.ok_or_else(|| lacks("resolution", "the size of a pixel in metres"))?;
    let origin =
        yaml["origin"].as_vec().and_then(|it| it.iter().map(real).collect::<Option<Vec<f64>>>());
    let Some(&[x, y, yaw]) = origin.as_deref() else { return Err(lacks("origin", "[x, y, yaw]")) };
    let path = picture_path(&yaml, source.path())?;
    let decode = |bytes: &[u8]| crate::picture::decode_greys(bytes, source.control());
    let (shape, pixels) = sidecar::if_present(&path, decode)?.ok_or_else(|| {
        let path = printable(&path.to_string_lossy());
        Diagnostic::new(format!("the map's picture, {path}, is missing"))
            .with_help("`image` names it, from the folder of the YAML file")
    })?;

    // The origin is the picture's lower left corner, about which the map is turned by the yaw.
    let (sin, cos, high) = (yaw.sin(), yaw.cos(), shape.rows() as f64 * size);
    let unit = Some("m".to_owned());
    let metadata = Metadata {
        transform: Some([
            x - high * sin,
            size * cos,
            size * sin,
            y + high * cos,
            size * sin,
            -size * cos,
        ]),
        cell_size: Some(CellSize::Uniform { sizes: [1.0, size, size], unit: unit.clone() }),
        unit: MapUnit::Length(unit),
        ..Metadata::default()
    };
    let wall = options.wall.clone().or_else(|| Some(Wall::missing_cells()));
    let options = Options { wall, ..options.clone() };
    let mut intake = Intake::new(shape, Order::ColumnFastest, &options).with_metadata(metadata);
    let heeds_alpha = yaml["mode"].as_str().is_none_or(|mode| !mode.eq_ignore_ascii_case("raw"));
    for row in pixels.chunks(shape.columns()) {
        source.control().advance(row.len())?;
        let cell = |&[grey, alpha]: &[u8; 2]| {
            (grey, u8::from(is_free[usize::from(grey)] && (alpha == u8::MAX || !heeds_alpha)))
        };
        let (greys, free): (Vec<u8>, Vec<u8>) = row.iter().map(cell).unzip();
        intake.take_masked(Number::BYTE, &greys, &free)?;
    }
    intake.finish(2)
}

fn parse(bytes: &[u8]) -> Result<Yaml, Diagnostic> {
    let text = String::from_utf8_lossy(bytes);
    let refuse = |cause: &str| Diagnostic::new(format!("cannot read the map's YAML: {cause}"));
    if bytes.len() >= LONGEST {
        return Err(refuse("it is longer than 16 kB"));
    }
    // The loader copies what an alias names, so a few nested ones would fill the memory.
    if Scanner::new(text.chars()).any(|token| matches!(token.1, TokenType::Alias(_))) {
        return Err(refuse("it has aliases"));
    }
    let documents =
        YamlLoader::load_from_str(&text).map_err(|it| refuse(&printable(&it.to_string())))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

fn lacks(key: &str, form: &str) -> Diagnostic {
    Diagnostic::new(format!("the map's YAML has no valid `{key}`"))
        .with_help(format!("it is {form}"))
}

fn real(value: &Yaml) -> Option<f64> {
    let whole = || value.as_i64().map(|whole| whole as f64);
    value
        .as_f64()
        .or_else(whole)
        .or_else(|| value.as_str()?.parse().ok())
        .filter(|it| it.is_finite())
}

/// Which greys a robot may drive on: those that are neither unknown nor fully occupied.
fn free_greys(yaml: &Yaml) -> Result<[bool; 256], Diagnostic> {
    let threshold =
        |key: &str| real(&yaml[key]).map(|it| it as f32).ok_or_else(|| lacks(key, "from 0 to 1"));
    let (free, occupied) = (threshold("free_thresh")?, threshold("occupied_thresh")?);
    let negate = yaml["negate"].as_bool().or_else(|| Some(real(&yaml["negate"])? != 0.0));
    let negate = negate.ok_or_else(|| lacks("negate", "0 or 1"))?;
    let mode = yaml["mode"].as_str().unwrap_or("trinary").to_ascii_lowercase();
    if !["trinary", "scale", "raw"].contains(&&*mode) {
        return Err(Diagnostic::new(format!("the map's mode, {}, is unknown", quote(&mode)))
            .with_help("it is trinary, scale or raw"));
    }
    if mode != "raw" && !((0.0..1.0).contains(&free) && free <= occupied) {
        let cause = format!("the map's free_thresh, {free}, would make occupied cells free");
        return Err(Diagnostic::new(cause)
            .with_help("it is from 0 to below 1, and at most occupied_thresh"));
    }
    Ok(std::array::from_fn(|grey| {
        let shade = grey as f32 / 255.0;
        let occupancy = if negate { shade } else { 1.0 - shade };
        match &*mode {
            "raw" => grey < 100,
            "scale" if occupancy > free => {
                ((occupancy - free) / (occupied - free) * 100.0).round() < 100.0
                    && occupancy < occupied
            }
            _ => occupancy <= free,
        }
    }))
}
