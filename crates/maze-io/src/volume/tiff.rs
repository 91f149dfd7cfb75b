//! TIFF, a page for each level, decoded one strip or one row of tiles at a time.
//!
//! A wall names values as they are stored, which is how ImageJ and tifffile show them, so neither
//! a palette nor "white is zero" changes them. The container is read here, and only the
//! compressions by libraries: the `tiff` crate knows no fill order, depth or empty tile, and fails
//! on some valid LZW.

mod compression;
mod description;
pub(crate) mod directory;
mod fault;
pub(crate) mod geo;
mod layout;
mod page;
mod projection;
mod samples;

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use maze_grid::Shape;
use solve_input::number::Number;
use solve_input::{Diagnostic, Source, stoppable};
use solve_runtime::Control;

use self::description::{CellReading, Description};
use self::directory::{Directory, Tag, TiffFile};
use self::fault::TiffFault;
use self::layout::PageLayout;
use self::samples::Samples;
use super::intake::Intake;
use super::metadata::Metadata;
use super::sidecar;
use crate::binary::{checked_shape, read_all};
use crate::case::Case;
use crate::options::Options;
use crate::packer::Order;

/// The flags of `NewSubfileType`.
const THUMBNAIL: u64 = 1;
const MASK: u64 = 4;

/// A page of full resolution, with the page that masks it if there is one.
struct Page {
    index: usize,
    directory: Directory,
    layout: PageLayout,
    mask: Option<Box<Page>>,
}

pub(crate) fn read(source: &mut Source, options: &Options) -> Result<Case, Diagnostic> {
    let (control, path) = (source.control().clone(), source.path().map(Path::to_owned));
    if source.is_seekable() {
        read_file(source, path.as_deref(), &control, options)
    } else {
        // A TIFF may list its pages anywhere, so one from a pipe must be held whole.
        read_file(stoppable(&read_all(source)?, &control), None, &control, options)
    }
}

fn read_file(
    reader: impl Read + Seek,
    path: Option<&Path>,
    control: &Control,
    options: &Options,
) -> Result<Case, Diagnostic> {
    let (mut file, pages) = open(reader)?;
    let (first, stored) = (&pages[0], shape(&pages)?);
    let on_first = |fault: TiffFault| fault.on_page(first.index);
    let description = Description::read(&mut file, &first.directory).map_err(on_first)?;
    let mut metadata = geo::metadata(&mut file, &first.directory).map_err(on_first)?;
    if let Some(path) = path {
        sidecar::amend(&mut metadata, path)?;
    }
    let mut read_as = |shape: Shape, samples: Samples| {
        let of_a_scan = description.cell_size(shape).filter(|_| metadata.transform.is_none());
        let cell_size = of_a_scan.or_else(|| metadata.cell_size.clone());
        let metadata = Metadata { cell_size, ..metadata.clone() };
        let mut intake = Intake::new(shape, Order::ColumnFastest, options).with_metadata(metadata);
        let has_mask = pages.iter().any(|page| page.mask.is_some() || page.layout.has_alpha);
        let has_mask = has_mask && samples == Samples::OfOneCell;
        for page in &pages {
            if samples == Samples::AreCells && page.layout.samples != first.layout.samples {
                return Err((page.index, TiffFault::InColour));
            }
            read_page(&mut file, page, samples, has_mask, control, &mut intake)
                .map_err(|fault| (page.index, fault))?;
        }
        if let Some(path) = path.filter(|_| !has_mask && shape.levels() == 1) {
            let read = |bytes: &[u8]| read_mask_file(bytes, shape, control, &mut intake);
            sidecar::if_present(&sidecar::suffixed(path, ".msk"), read)
                .map_err(|it| (0, it.into()))?;
        }
        let axes = if shape.levels() > 1 { 3 } else { 2 };
        intake.finish(axes).map_err(|error| (0, TiffFault::Other(error)))
    };
    let CellReading { shape, samples, if_in_colour } =
        description.reading(stored, &first.layout, options)?;
    let outcome = match (read_as(shape, samples), if_in_colour) {
        (Err((_, TiffFault::InColour)), Some(shape)) => read_as(shape, Samples::AreCells),
        (outcome, _) => outcome,
    };
    outcome.map_err(|(index, fault): (usize, TiffFault)| fault.on_page(index))
}

fn open<R: Read + Seek>(reader: R) -> Result<(TiffFile<R>, Vec<Page>), Diagnostic> {
    let (mut file, directories) =
        TiffFile::open(reader).map_err(|it| it.of("the list of pages"))?;
    let mut pages: Vec<Page> = Vec::new();
    for (index, directory) in directories.into_iter().enumerate() {
        let on_page = |fault: TiffFault| fault.on_page(index);
        let kind = file.number(&directory, Tag::NewSubfileType).map_err(on_page)?.unwrap_or(0);
        if kind & THUMBNAIL != 0 {
            continue;
        }
        let layout = PageLayout::read(&mut file, &directory).map_err(on_page)?;
        let page = Page { index, directory, layout, mask: None };
        match pages.last_mut().filter(|_| kind & MASK != 0) {
            Some(masked)
                if masked.layout.sides == page.layout.sides && page.layout.samples == 1 =>
            {
                masked.mask = Some(page.into());
            }
            Some(_) => return Err(on_page(TiffFault::Damaged("this mask does not fit its page"))),
            None => solve_runtime::memory::push(&mut pages, page)?,
        }
    }
    if pages.is_empty() {
        return Err(Diagnostic::new("the TIFF has no page of full resolution"));
    }
    Ok((file, pages))
}

/// The shape that the pages have as levels.
fn shape(pages: &[Page]) -> Result<Shape, Diagnostic> {
    let [_, rows, columns] = pages[0].layout.sides;
    if let Some(odd) = pages.iter().find(|page| page.layout.sides[1..] != [rows, columns]) {
        let found = format!("{}x{}", odd.layout.sides[1], odd.layout.sides[2]);
        let cause = format!("page {} is {found}, but the first is {rows}x{columns}", odd.index + 1);
        return Err(Diagnostic::new(cause).with_help("the pages are levels, so all need one size"));
    }
    let levels = pages.iter().map(|page| page.layout.sides[0] as u64).sum();
    checked_shape("TIFF", [levels, rows as u64, columns as u64])
}

/// Hands over a page's cells, and with `has_mask` also which of them are present.
fn read_page(
    file: &mut TiffFile<impl Read + Seek>,
    Page { directory, layout, mask, .. }: &Page,
    samples: Samples,
    has_mask: bool,
    control: &Control,
    intake: &mut Intake,
) -> Result<(), TiffFault> {
    let number = layout.number;
    if samples == Samples::AreCells {
        let mut take = |run: &[u8]| Ok(intake.take(number, run)?);
        return (0..layout.planes())
            .try_for_each(|plane| page::read(file, directory, layout, plane, control, &mut take));
    } else if !layout.is_grey() {
        return Err(TiffFault::InColour);
    }
    // As in GDAL, a mask outranks alpha.
    let (heeds_alpha, mut room) = (layout.has_alpha && mask.is_none(), Vec::new());
    page::read(file, directory, layout, 0, control, &mut |run| {
        intake.take(number, samples::grey(layout, run, &mut room)?)?;
        if heeds_alpha && !layout.is_planar {
            intake.take_mask(number, samples::last(layout, run, &mut room))?;
        } else if has_mask && !heeds_alpha && mask.is_none() {
            intake.take_mask(Number::BYTE, &vec![1; run.len() / layout.pixel_bytes()])?;
        }
        Ok(())
    })?;
    let (directory, layout, plane) = match mask {
        Some(mask) => (&mask.directory, &mask.layout, 0),
        None if heeds_alpha && layout.is_planar => (directory, layout, layout.samples - 1),
        None => return Ok(()),
    };
    page::read(file, directory, layout, plane, control, &mut |run| {
        Ok(intake.take_mask(layout.number, run)?)
    })
}

/// GDAL's `.msk` is a TIFF of one page, which is 0 where the raster has no value.
fn read_mask_file(
    bytes: &[u8],
    shape: Shape,
    control: &Control,
    intake: &mut Intake,
) -> Result<(), Diagnostic> {
    let (mut file, pages) = open(Cursor::new(bytes))?;
    let Page { directory, layout, .. } = &pages[0];
    if layout.sides != shape.sides() || layout.samples != 1 {
        return Err(Diagnostic::new("the mask does not fit the raster"));
    }
    let mut take = |run: &[u8]| Ok(intake.take_mask(layout.number, run)?);
    page::read(&mut file, directory, layout, 0, control, &mut take).map_err(|it| it.on_page(0))
}
