//! Text and pictures, in and out. Nothing here knows one family from another.

pub mod pictures;
pub mod reading;
