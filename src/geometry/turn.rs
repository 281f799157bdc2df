//! The symmetries of a square.

use super::{Side, Step};

/// One of the eight symmetries of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Turn {
    Identity,
    /// A quarter turn anticlockwise.
    Quarter,
    Half,
    ThreeQuarters,
    /// The mirror that exchanges left and right.
    MirrorFiles,
    /// The mirror that exchanges top and bottom.
    MirrorRanks,
    /// The mirror along the diagonal that rises to the right.
    Diagonal,
    /// The mirror along the diagonal that falls to the right.
    Antidiagonal,
}

impl Turn {
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Quarter,
        Self::Half,
        Self::ThreeQuarters,
        Self::MirrorFiles,
        Self::MirrorRanks,
        Self::Diagonal,
        Self::Antidiagonal,
    ];

    #[inline]
    pub const fn apply(self, Step { files: x, ranks: y }: Step) -> Step {
        match self {
            Self::Identity => Step::new(x, y),
            Self::Quarter => Step::new(-y, x),
            Self::Half => Step::new(-x, -y),
            Self::ThreeQuarters => Step::new(y, -x),
            Self::MirrorFiles => Step::new(-x, y),
            Self::MirrorRanks => Step::new(x, -y),
            Self::Diagonal => Step::new(y, x),
            Self::Antidiagonal => Step::new(-y, -x),
        }
    }

    pub fn side(self, side: Side) -> Side {
        let image = self.apply(side.step());
        Side::ALL.into_iter().find(|side| side.step() == image).expect("a turn permutes the sides")
    }

    pub const fn is_mirror(self) -> bool {
        self as u8 >= Self::MirrorFiles as u8
    }

    /// Whether files become ranks.
    pub const fn transposes(self) -> bool {
        self.apply(Step::new(1, 0)).files == 0
    }
}
