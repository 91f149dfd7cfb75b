//! A maze with known walls, as it might be downloaded: in each format, and in each disguise.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage};
use maze_grid::{Cell, Grid, Maze, Path};
use maze_io::{Case, Options, Reader};
use maze_search::{Navigator, Question};
use solve_input::{Diagnostic, Source};
use solve_runtime::{Abort, Control};

use crate::artwork::{Look, PLAIN, SIDE, Truth};

impl Look {
    /// Reads `file` with no option. The route must visit just the rooms of the solution.
    fn assert_is_solved(&self, truth: &Truth, file: Vec<u8>) -> Case {
        let case =
            read(file, Options::default()).unwrap_or_else(|error| panic!("{error}: {self:?}"));
        let route = route(&case).unwrap_or_else(|| panic!("trapped: {self:?}"));
        let (mut rooms, blur) = (Vec::new(), 1.2 + self.grain as f64 / 10.0);
        for Cell { row, column, .. } in route.cells() {
            // A pixel on a wall's very edge may fairly be taken for either.
            let place = self.place(row as f64 + 0.5, column as f64 + 0.5, self.thickness - blur);
            let Some([y, x]) = place else { continue };
            assert!(!truth.is_wall[y][x], "{row},{column} is in a wall: {self:?}");
            if y % 2 == 1 && x % 2 == 1 && rooms.last() != Some(&[y, x]) {
                rooms.push([y, x]);
            }
        }
        assert!(truth.solution.iter().all(|room| rooms.contains(room)), "{self:?}");
        assert!(rooms.iter().all(|room| truth.solution.contains(room)), "{self:?}");
        assert_eq!(doubt(&case), None, "{self:?}");
        case
    }
}

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    match format {
        ImageFormat::Pnm => {
            return [format!("P6 {SIDE} {SIDE} 255\n").as_bytes(), picture].concat();
        }
        _ => picture.write_to(&mut file, format).unwrap(),
    }
    file.into_inner()
}

fn read(file: Vec<u8>, options: Options) -> Result<Case, Diagnostic> {
    Reader::new(Source::from_bytes(file), options).next().unwrap()
}

fn route_on(grid: &Grid, maze: &Maze) -> Option<Path> {
    let terrain = maze_grid::Terrain::new(grid, Default::default(), None);
    let ends = [maze.starts(), maze.exits()];
    Navigator::route_once(terrain, ends, Question::PATH, &Control::new()).unwrap().found?.path
}

fn route(case: &Case) -> Option<Path> {
    route_on(case.maze.grid(), &case.maze)
}

/// Why the answer is refused, if it is.
fn doubt(case: &Case) -> Option<String> {
    let (maze, is_trapped) = (&case.maze, route(case).is_none());
    let search = |grid: &std::sync::Arc<Grid>| Ok::<_, Abort>(route_on(grid, maze));
    let origin = case.picture.as_ref().unwrap();
    let refusal =
        origin.refusal([maze.starts(), maze.exits()], is_trapped, &Control::new(), search);
    refusal.unwrap().map(|refusal| refusal.cause().to_owned())
}

fn check(looks: &[Look]) {
    for (seed, look) in (1..).zip(looks) {
        let truth = Truth::new(seed);
        let picture = look.draw(&truth);
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            look.assert_is_solved(&truth, saved(&picture, format));
        }
    }
}

const FORMATS: [ImageFormat; 6] = {
    use ImageFormat::*;
    [Png, Jpeg, Gif, Bmp, WebP, Pnm]
};

#[test]
fn every_format_is_solved_and_is_refused_when_cut_off() {
    let truth = Truth::new(0);
    let picture = PLAIN.draw(&truth);
    for file in FORMATS.map(|format| saved(&picture, format)) {
        for length in [file.len() / 2, file.len() * 9 / 10] {
            let error = read(file[..length].to_vec(), Options::default()).unwrap_err();
            assert!(error.cause().contains("cut off"), "{error}");
        }
        PLAIN.assert_is_solved(&truth, file);
    }
}

#[test]
fn captions_and_frames_are_no_part_of_the_maze() {
    let captioned = Look { is_captioned: true, ..PLAIN };
    check(&[captioned, Look { is_framed: true, ..PLAIN }, Look { is_framed: true, ..captioned }]);
}

#[test]
fn a_frame_may_run_off_the_edge_of_the_picture() {
    let (truth, look) = (Truth::new(3), Look { is_framed: true, ..PLAIN });
    let cut = image::imageops::crop_imm(&look.draw(&truth), 0, 0, SIDE, SIDE - 20).to_image();
    look.assert_is_solved(&truth, saved(&cut, ImageFormat::Png));
}

#[test]
fn the_halves_of_a_small_coloured_maze_are_not_two_marks() {
    let (truth, look) = (Truth::new(3), Look { ink: [230, 20, 20], ..PLAIN });
    let mut page = RgbImage::from_pixel(500, 500, Rgb([255; 3]));
    image::imageops::replace(&mut page, &look.draw(&truth), 0, 0);
    look.assert_is_solved(&truth, saved(&page, ImageFormat::Png));
}

#[test]
fn walls_and_paper_may_have_any_colour() {
    check(&[
        Look { ink: [230, 20, 20], ..PLAIN },
        Look { ink: [250, 220, 0], thickness: 7.0, ..PLAIN },
        Look { ink: [20, 40, 200], paper: [255, 235, 120], ..PLAIN },
    ]);
}

#[test]
fn pale_and_thin_walls_are_walls() {
    let pale = Look { ink: [195; 3], ..PLAIN };
    check(&[
        pale,
        Look { is_captioned: true, ..pale },
        Look { thickness: 1.0, turn: 0.1, ink: [60; 3], ..PLAIN },
    ]);
}

#[test]
fn shade_and_grain_are_not_walls() {
    let shaded = Look { shade: 0.6, ink: [40; 3], ..PLAIN };
    check(&[
        shaded,
        Look { grain: 20, paper: [225, 215, 195], ..shaded },
        Look { ink: [150; 3], shade: 0.4, ..PLAIN },
    ]);
}

#[test]
fn a_maze_may_be_bent_or_turned() {
    let turned = [0.03, 0.4, 0.785, 2.0].map(|turn| Look { turn, ..PLAIN });
    check(&turned);
    check(&[
        Look { bend: 5.0, ..PLAIN },
        Look { bend: 3.0, turn: -0.2, thickness: 8.0, is_captioned: true, ..PLAIN },
    ]);
}

#[test]
fn two_marks_are_the_ends_and_the_route_between_them_stays_inside() {
    let marked = Look { is_marked: true, ..PLAIN };
    check(&[
        marked,
        Look { ink: [20, 60, 220], ..marked },
        Look { shade: 0.4, turn: 0.3, ink: [120; 3], ..marked },
    ]);
}

#[test]
fn light_walls_on_a_dark_ground_are_read_as_walls() {
    for look in [
        Look { ink: [255; 3], paper: [0; 3], ..PLAIN },
        Look { ink: [240; 3], paper: [20, 30, 110], is_marked: true, ..PLAIN },
    ] {
        let truth = Truth::new(4);
        look.assert_is_solved(&truth, saved(&look.draw(&truth), ImageFormat::Png));
    }
}

#[test]
fn a_photograph_is_stood_upright_as_its_camera_noted() {
    let truth = Truth::new(5);
    let stored = PLAIN.draw(&truth);
    for code in 1..=8 {
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder
            .set_exif_metadata(
                [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[code, 0, 0, 0, 0, 0, 0][..]]
                    .concat(),
            )
            .unwrap();
        let part = image::imageops::crop_imm(&stored, 30, 30, 60, 40).to_image();
        encoder.encode_image(&part).unwrap();
        let mut upright = image::DynamicImage::from(part);
        upright.apply_orientation(image::metadata::Orientation::from_exif(code).unwrap());
        let grid = crate::grid(&file, Some("0-127"));
        assert_eq!(grid.shape().sides(), [1, upright.height() as usize, upright.width() as usize]);
        for (x, y, pixel) in
            upright.to_luma8().enumerate_pixels().filter(|it| !(60..200).contains(&it.2[0]))
        {
            assert_eq!(
                grid.is_floor(Cell::new(0, y as usize, x as usize)),
                pixel[0] > 127,
                "{code}"
            );
        }
    }
}

#[test]
fn a_route_round_the_outside_is_refused_unless_the_outside_is_stated() {
    for look in [PLAIN, Look { bend: 2.0, is_captioned: true, ..PLAIN }] {
        let truth = Truth::new(2);
        let file = saved(&look.draw(&truth), ImageFormat::Png);
        // In the first and last rooms, and then in the margin beside them.
        for (from, to) in [("45,45", "154,154"), ("28,45", "168,154")] {
            let mut options = Options::default();
            (options.from, options.to) = (vec![from.parse().unwrap()], vec![to.parse().unwrap()]);
            let free = read(file.clone(), options.clone()).unwrap();
            assert!(doubt(&free).unwrap().starts_with("the route goes round the outside"));
            options.outside = true;
            assert_eq!(doubt(&read(file.clone(), options.clone()).unwrap()), None);
            (options.inside, options.outside) = (true, false);
            let kept = read(file.clone(), options).unwrap();
            assert_eq!(doubt(&kept), None);
            assert!(route(&kept).unwrap().steps().len() > route(&free).unwrap().steps().len());
        }
    }
}

#[test]
fn a_route_through_a_much_paler_wall_or_a_crack_is_refused() {
    let truth = Truth::new(2);
    // Across the whole maze, so that any route must cross it.
    let mut barred = PLAIN.draw(&truth);
    for (_, _, pixel) in barred
        .enumerate_pixels_mut()
        .filter(|(x, y, _)| (104..114).contains(y) && (37..163).contains(x))
    {
        pixel.0 = pixel.0.map(|channel| channel.min(200));
    }
    let case = read(saved(&barred, ImageFormat::Png), Options::default()).unwrap();
    assert!(doubt(&case).unwrap().contains("may be a wall"));

    let mut cracked = PLAIN.draw(&truth);
    for (along, across) in (40..160).flat_map(|along| (0..4).map(move |across| (along, across))) {
        cracked.put_pixel(152 + across, along, Rgb([255; 3]));
        cracked.put_pixel(along, 44 + across, Rgb([255; 3]));
    }
    let case = read(saved(&cracked, ImageFormat::Jpeg), Options::default()).unwrap();
    assert!(doubt(&case).unwrap().contains("break in a wall"));
}

#[test]
fn a_round_maze_with_one_opening_ends_in_its_central_room() {
    let picture = RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let (y, x) = (f64::from(y) - 100.0, f64::from(x) - 100.0);
        // Rings at 22, 38, 54, 70 and 86, open by turns above and below.
        let (ring, off) =
            ((y.hypot(x) - 21.0).div_euclid(16.0), (y.hypot(x) - 21.0).rem_euclid(16.0));
        let is_gap = x.abs() < 7.0 && (y < 0.0) == (ring % 2.0 == 0.0);
        Rgb([if (0.0..5.0).contains(&ring) && off < 2.5 && !is_gap { 0 } else { 255 }; 3])
    });
    let case = read(saved(&picture, ImageFormat::Png), Options::default()).unwrap();
    let route = route(&case).unwrap();
    let radius = |cell: Cell| (cell.row as f64 - 100.0).hypot(cell.column as f64 - 100.0);
    assert!(radius(route.start()) > 80.0 && radius(route.end()) < 21.0);
    assert!(route.steps().len() > 500);
}

#[test]
fn a_picture_too_large_to_decode_is_refused_from_its_header() {
    let error = read(b"P5 20000 20000 255\n".to_vec(), Options::default()).unwrap_err();
    assert!(error.cause().starts_with("the picture is 20000x20000, but"), "{error}");
}

#[test]
fn a_solution_that_is_drawn_in_is_no_wall() {
    check(&[[100, 220, 230], [0, 0, 130], [150; 3]].map(|pen| Look { pen: Some(pen), ..PLAIN }));
}

#[test]
fn the_squares_of_ruled_paper_are_no_walls() {
    check(&[Look { is_ruled: true, ..PLAIN }]);
}

#[test]
fn walls_that_differ_from_a_grainy_floor_only_in_hue_are_found() {
    let look = Look { ink: [170, 160, 175], paper: [205, 185, 120], thickness: 9.0, ..PLAIN };
    check(&[Look { grain: 40, ..look }]);
}

const THIN: Look = Look { thickness: 2.0, ..PLAIN };

/// A picture of thin walls, in black where `is_inked` holds for a pixel's row and column.
fn inked(truth: &Truth, is_inked: impl Fn(u32, u32) -> bool) -> RgbImage {
    let mut picture = THIN.draw(truth);
    let inked = picture.enumerate_pixels_mut().filter(|&(x, y, _)| is_inked(y, x));
    inked.for_each(|(.., pixel)| *pixel = Rgb([0; 3]));
    picture
}

#[test]
fn two_dark_dots_in_a_closed_maze_are_its_ends() {
    let truth = Truth::new(6);
    let is_dot = |y: u32, x: u32, at: u32| y.abs_diff(at).pow(2) + x.abs_diff(at).pow(2) <= 25;
    let is_door =
        |y, x| ((36..38).contains(&y) || (162..164).contains(&y)) && (37..164).contains(&x);
    let closed = inked(&truth, |y, x| is_door(y, x) || is_dot(y, x, 46) || is_dot(y, x, 154));
    THIN.assert_is_solved(&truth, saved(&closed, ImageFormat::Png));
}

#[test]
fn no_way_between_ends_that_were_found_is_refused_and_between_typed_ones_is_an_answer() {
    let barred = inked(&Truth::new(2), |y, x| (107..111).contains(&y) && (37..163).contains(&x));
    let file = saved(&barred, ImageFormat::Png);
    let found = read(file.clone(), Options::default()).unwrap();
    assert!(doubt(&found).unwrap().starts_with("there is no way between"));

    let (from, to) = (vec!["45,45".parse().unwrap()], vec!["154,154".parse().unwrap()]);
    let mut options = Options::default();
    (options.from, options.to, options.inside) = (from, to, true);
    let typed = read(file, options).unwrap();
    assert_eq!((route(&typed), doubt(&typed)), (None, None));
}

#[test]
fn a_maze_with_four_openings_is_refused_with_their_places() {
    let mut picture = Look { bend: 1.0, ..PLAIN }.draw(&Truth::new(1));
    for (y, x) in (94..106).flat_map(|y| (33..41).chain(160..168).map(move |x| (y, x))) {
        picture.put_pixel(x, y, Rgb([255; 3]));
    }
    let error = read(saved(&picture, ImageFormat::Png), Options::default()).unwrap_err();
    assert_eq!(error.cause().split(" at ").nth(1).unwrap().split(" and ").count(), 4, "{error}");
}

#[test]
fn a_header_is_held_to_what_its_file_can_hold() {
    let side = 16_000_u16.to_le_bytes();
    let frame = b"\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    let gif = [b"GIF89a", &side[..], &side, frame].concat();
    let mut bmp = saved(&RgbImage::new(1, 1), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[side, [0; 2], side, [0; 2]].concat());
    for file in [gif, bmp, b"P5 16000 16000 255\n\0".to_vec()] {
        let error = read(file, Options::default()).unwrap_err();
        assert!(error.cause().contains("claims 16000x16000 pixels"), "{error}");
    }
}
