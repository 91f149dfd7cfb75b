//! A contraction hierarchy of a flat map's corners (Geisberger and others, 2008).
//!
//! The corners are taken out one by one, and shortcuts keep the distances between the rest. A
//! shortest route then climbs from each end to its highest corner, along the few edges that each
//! corner had when it went. The edges are segments of steps, or straight lines at any angle.

mod climb;
mod contraction;
mod graph;
mod ranked;
mod strip;
mod unpack;

pub(super) use self::climb::UpwardSearch;
pub(super) use self::contraction::{Contraction, Forecast};
pub(super) use self::graph::CornerGraph;
pub(super) use self::ranked::Hierarchy;
