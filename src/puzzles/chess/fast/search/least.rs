//! The representative that is the least of its images.

use crate::geometry::{Motion, type_of_turns};
use crate::model::SymmetryType;

/// The symmetry type of a plane solution, unless it is not the least of its images. The identity comes first.
pub fn type_of_least<I: Ord>(motions: &[Motion], image: impl Fn(&Motion) -> I) -> Option<SymmetryType> {
    let images: Vec<I> = motions.iter().map(image).collect();
    let stabiliser = motions.iter().zip(&images).filter(|(_, image)| **image == images[0]);
    (images.iter().min() == images.first()).then(|| type_of_turns(stabiliser.map(|(motion, _)| motion.turn)))
}
