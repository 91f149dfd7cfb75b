//! From numbers to colours, and the bar that explains them.

use crate::canvas::{Canvas, Item, Lettering, Mosaic, Point, text_width};
use crate::colour::Colour;
use crate::sheet::figure;

/// Both run from light to dark, so that they can be read without their hues.
const COSTS: [Colour; 3] = [Colour::hex(0xf7f9ee), Colour::hex(0xa8cf8e), Colour::hex(0x2f7d4f)];
const DISTANCES: [Colour; 3] =
    [Colour::hex(0xfdf6b2), Colour::hex(0x52c1c0), Colour::hex(0x3a3fb0)];

/// Costs that span more than this factor are shaded by their logarithms.
const WIDEST_LINEAR: f64 = 300.0;
/// The number of different colours, which a GIF's palette has to hold.
const SHADES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    name: &'static str,
    ramp: [Colour; 3],
    least: f64,
    most: f64,
    is_logarithmic: bool,
}

impl Scale {
    pub(crate) fn of_costs((least, most): (f64, f64)) -> Self {
        let is_logarithmic = least > 0.0 && most > WIDEST_LINEAR * least;
        let name = if is_logarithmic { "cost (log scale)" } else { "cost" };
        Self { name, ramp: COSTS, least, most, is_logarithmic }
    }

    pub(crate) fn of_distances(most: f64) -> Self {
        Self { name: "distance", ramp: DISTANCES, least: 0.0, most, is_logarithmic: false }
    }

    /// The same scale without hues, which are then free to say something else.
    pub(crate) fn in_greys(self) -> Self {
        Self { ramp: [0xffffff, 0xc0c0c0, 0x808080].map(Colour::hex), ..self }
    }

    /// How far along the scale `value` is, from 0 to 1.
    pub(crate) fn share(&self, value: f64) -> f64 {
        let along = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let span = along(self.most) - along(self.least);
        if span > 0.0 { ((along(value) - along(self.least)) / span).clamp(0.0, 1.0) } else { 0.0 }
    }

    fn value(&self, share: f64) -> f64 {
        match self.is_logarithmic {
            true => self.least.powf(1.0 - share) * self.most.powf(share),
            false => self.least * (1.0 - share) + self.most * share,
        }
    }

    pub(crate) fn colour(&self, share: f64) -> Colour {
        let steps = (SHADES - 1) as f64;
        let along = (2.0 * (share * steps).round() / steps) as f32;
        let [light, middle, dark] = self.ramp;
        if along <= 1.0 { light.mix(middle, along) } else { middle.mix(dark, along - 1.0) }
    }

    /// The digit that stands for `value` in a terminal, and what the digits mean.
    pub(crate) fn digit(&self, value: f64) -> char {
        let digit = if self.is_in_digits() { value } else { 9.0 * self.share(value) };
        char::from(b'0' + digit.round() as u8)
    }

    pub(crate) fn meaning_of_digits(&self) -> String {
        match self.is_in_digits() {
            true => "digits are costs".to_owned(),
            false => {
                format!("0–9: {} from {} to {}", self.name, figure(self.least), figure(self.most))
            }
        }
    }

    fn is_in_digits(&self) -> bool {
        (2.0..=9.0).contains(&self.most) && self.most.fract() == 0.0 && self.least.fract() == 0.0
    }

    /// Adds the bar and its numbers at the foot of `scene`, whose lettering has this `unit`.
    pub(crate) fn append_to(&self, scene: &mut Canvas, unit: f32) {
        let [size, piece, thickness] = [18.0, 6.0, 18.0].map(|pixels: f32| pixels * unit);
        let (length, name) = (piece * SHADES as f32, text_width(self.name, size, false) + size);
        let left = ((scene.width as f32 - length + name) / 2.0).round();
        let corner = Point::new(left, scene.height as f32 - 12.0 * unit);
        scene.items.push(Item::Mosaic(Mosaic {
            corner,
            columns: SHADES,
            piece_width: piece as usize,
            piece_height: thickness as usize,
            colours: (0..SHADES)
                .map(|shade| self.colour(shade as f64 / (SHADES - 1) as f64))
                .collect(),
        }));
        let at = corner.shifted(-name, thickness / 2.0);
        scene.items.push(Item::Lettering(Lettering::plain(self.name, at, size)));
        scene.items.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
            let at = corner.shifted(share as f32 * length, thickness + 14.0 * unit);
            Item::Lettering(
                Lettering::plain(figure(rough(self.value(share))), at, 0.85 * size).centred(),
            )
        }));
        scene.height += (52.0 * unit) as usize;
    }
}

/// `value` to three digits, which is all that can be read from a colour.
fn rough(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
