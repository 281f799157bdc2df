//! Picks the least image of a solution as the representative of its class.

use crate::geometry::{Motion, type_of_turns};
use crate::model::SymmetryType;

/// The symmetry type of a solution on a plane board, or `None` if one of its images is less. `motions` must start
/// with the identity.
pub fn type_of_least<I: Ord>(motions: &[Motion], image: impl Fn(&Motion) -> I) -> Option<SymmetryType> {
    let images: Vec<I> = motions.iter().map(image).collect();
    let stabiliser = motions.iter().zip(&images).filter(|(_, image)| **image == images[0]);
    (images.iter().min() == images.first()).then(|| type_of_turns(stabiliser.map(|(motion, _)| motion.turn)))
}
