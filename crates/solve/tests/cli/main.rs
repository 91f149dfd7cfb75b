//! Tests that run the real binary.

mod arguments;
mod boards;
mod checking;
mod diagnosis;
mod documents;
mod files;
mod generating;
mod hosts;
mod judges;
mod limits;
mod moves;
mod paths;
mod replay;
mod sandbox;
mod signals;
mod snapshots;
mod sources;
mod streams;
mod stress;
mod students;
