//! The marks on a maze, each drawn around a point with a radius, and their legend.

use crate::canvas::{Item, Lettering, Point};
use crate::colour::Colour;
use crate::sheet::{LegendKey, swatch};

pub(super) const START: LegendKey = LegendKey {
    meaning: "start",
    symbol: |at, radius| badge("S", at, radius, Colour::START, Colour::PAPER),
};
pub(super) const NUMBER: LegendKey =
    LegendKey { meaning: "a start's number", symbol: |at, radius| numbered(0, at, radius) };
pub(super) const EXIT: LegendKey = LegendKey {
    meaning: "exit",
    symbol: |at, radius| badge("E", at, radius, Colour::EXIT, Colour::INK),
};
pub(super) const CLOSEST: LegendKey = LegendKey {
    meaning: "closest to an exit",
    symbol: |at, radius| badge("C", at, radius, Colour::PAPER, Colour::INK),
};
pub(super) const STUCK: LegendKey = LegendKey {
    meaning: "their end",
    symbol: |at, radius| badge("X", at, radius, Colour::ATTEMPT, Colour::PAPER),
};
pub(super) const UP: LegendKey =
    LegendKey { meaning: "goes up", symbol: |at, radius| arrowhead(at, radius, -1.0) };
pub(super) const DOWN: LegendKey =
    LegendKey { meaning: "goes down", symbol: |at, radius| arrowhead(at, radius, 1.0) };
pub(super) const ARRIVAL: LegendKey = LegendKey {
    meaning: "arrives",
    symbol: |centre, radius| {
        let disc =
            |share: f32, colour: Colour| Item::Disc { centre, radius: radius * share, colour };
        vec![disc(0.7, Colour::ROUTE), disc(0.35, Colour::PAPER)]
    },
};
pub(super) const ROUTE: LegendKey =
    LegendKey { meaning: "route", symbol: |at, radius| stroke(at, radius, Colour::ROUTE) };
pub(super) const REACHED: LegendKey = LegendKey {
    meaning: "reached",
    symbol: |at, radius| swatch(at, radius, Colour::FLOOR.tinted(Colour::REACHED, 1.0)),
};

pub(super) const ATTEMPT: LegendKey =
    LegendKey { meaning: "given moves", symbol: |at, radius| stroke(at, radius, Colour::ATTEMPT) };
pub(super) const UNREACHED: LegendKey =
    LegendKey { meaning: "not reached", symbol: |at, radius| swatch(at, radius, Colour::FLOOR) };

fn stroke(at: Point, radius: f32, colour: Colour) -> Vec<Item> {
    let points = vec![at.shifted(-0.8 * radius, 0.0), at.shifted(0.8 * radius, 0.0)];
    vec![Item::Line { points, width: radius / 2.0, colour, under_ink: false }]
}

/// The badge of the start that has this number.
pub(super) fn numbered(number: u32, centre: Point, radius: f32) -> Vec<Item> {
    badge(&number.to_string(), centre, radius, Colour::START, Colour::PAPER)
}

/// A letter or a number on a disc, with a dark rim to set it off from any ground.
fn badge(letter: &str, centre: Point, radius: f32, colour: Colour, ink: Colour) -> Vec<Item> {
    let size = radius * (2.2 / letter.len() as f32).min(1.25);
    vec![
        Item::Disc { centre, radius, colour: Colour::INK },
        Item::Disc { centre, radius: radius - (radius / 12.0).max(1.0), colour },
        Item::Lettering(Lettering::bold(letter, centre, size, ink).centred()),
    ]
}

/// A triangle that points down the page if `sign` is 1, and up if it is -1.
fn arrowhead(at: Point, radius: f32, sign: f32) -> Vec<Item> {
    let triangle = |size: f32, colour: Colour| {
        let corner = |x: f32, y: f32| at.shifted(x * size, (y * size - 0.15 * radius) * sign);
        Item::Triangle {
            corners: [corner(0.0, 1.0), corner(-0.87, -0.5), corner(0.87, -0.5)],
            colour,
        }
    };
    vec![triangle(1.25 * radius + 1.2, Colour::INK), triangle(1.1 * radius, Colour::ROUTE)]
}
