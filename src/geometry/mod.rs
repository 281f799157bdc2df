//! Geometry: cells, boards with holes and glued edges, their symmetries, and pictures of them.

mod action;
mod cell;
mod drawing;
mod form;
mod grid;
mod group;
mod layout;
mod picture;
mod shape;
mod turn;

pub use cell::{Cell, Side, Step, cell_list, file_name};
pub use drawing::drawn;
pub use form::{Form, shelved};
pub use grid::{Board, Topology};
pub use group::{Group, Motion, type_of_turns};
pub use layout::{Layout, Tint, box_glyph, heavy_box_glyph};
pub use picture::{Figure, Line, Link, LinkKind, Man, Marks, Picture, Tile};
pub use shape::{CellSet, CellTerm, Shape};
pub use turn::Turn;
