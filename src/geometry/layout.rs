//! A picture indexed by cell: who owns each cell, where the walls run, and which colours keep
//! neighbouring tiles apart. The board pane and the exports draw from this, so they agree.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Board, Cell, Figure, LinkKind, Man, Mark, Picture, Side, Step};
use crate::base::inlined::InlineArray;
use crate::base::sorting::{Arrange, collect_tree};

const NO_OWNER: u32 = u32::MAX;

/// Answers questions about any cell, on or off the board, in constant time.
pub struct Layout<'a> {
    pub picture: &'a Picture,
    pub board: &'a Board,
    /// The tile on each cell of the box, by [`Board::index`]; empty if there are no tiles.
    owners: Vec<u32>,
    men: FxHashMap<Cell, Man>,
    marks: FxHashMap<(Cell, Option<usize>), Mark>,
    /// The place in the picture's regions of each cell's own.
    regions: FxHashMap<Cell, usize>,
}

/// A tile's colour, as a place in a palette of hues, each in several shades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint {
    pub hue: u8,
    pub shade: u8,
}

impl<'a> Layout<'a> {
    /// `None` for a picture with no board. Where tiles overlap, the last one owns the cell.
    pub fn of(picture: &'a Picture) -> Option<Self> {
        let board = picture.board.as_ref()?;
        let mut owners = vec![NO_OWNER; if picture.tiles.is_empty() { 0 } else { board.box_len() }];
        for (owner, tile) in (0..).zip(&picture.tiles) {
            for &cell in tile.cells.iter().filter(|&&cell| board.contains(cell)) {
                owners[board.index(cell)] = owner;
            }
        }
        let marks =
            picture.markings.iter().map(|marking| ((marking.cell, marking.side), marking.mark)).collect();
        let regions = picture.regions.iter().enumerate();
        let regions =
            regions.flat_map(|(at, region)| region.cells.iter().map(move |&cell| (cell, at))).collect();
        let men = picture.men.iter().map(|&man| (man.cell, man)).collect();
        Some(Self { picture, board, owners, men, marks, regions })
    }

    /// The place in the picture's tiles of the one that lies on the cell.
    pub fn owner(&self, cell: Cell) -> Option<usize> {
        let owner = *self.board.in_box(cell).then(|| self.owners.get(self.board.index(cell)))??;
        (owner != NO_OWNER).then_some(owner as usize)
    }

    pub fn man(&self, cell: Cell) -> Option<Man> {
        self.men.get(&cell).copied()
    }

    /// The links that leave the middle of the cell, in the order of [`Side::ALL`].
    pub fn links(&self, cell: Cell) -> [Option<LinkKind>; 4] {
        Side::ALL.map_inline(|side| self.mark(cell, Some(side as usize))?.link())
    }

    /// The mark on one side of a cell, or for no side the cell's colour.
    pub fn mark(&self, cell: Cell, side: Option<usize>) -> Option<Mark> {
        self.marks.get(&(cell, side)).copied()
    }

    /// Whether the letters of a colour or of edges take the room on a cell, and leave none for a tile's name.
    pub fn is_lettered(&self, cell: Cell) -> bool {
        [None, Some(0)].into_iter().any(|side| self.mark(cell, side).and_then(Mark::letter).is_some())
    }

    /// The place in the picture's regions of the one that holds the cell.
    pub fn region(&self, cell: Cell) -> Option<usize> {
        self.regions.get(&cell).copied()
    }

    /// Whether the outline of a tile, a region or the board runs along this side of the cell.
    ///
    /// Two bare cells of one region have no wall between them, and a tile that crosses a glued edge has none there.
    pub fn wall(&self, cell: Cell, side: Side) -> bool {
        self.wall_between(cell, cell + side.step())
    }

    /// The same for the side that any two neighbours share, of which the second may lie beyond a glued edge.
    pub fn wall_between(&self, cell: Cell, beyond: Cell) -> bool {
        match (self.board.contains(cell), self.board.contains(beyond)) {
            (false, false) => false,
            (true, true) => {
                self.owner(cell) != self.owner(beyond) || self.region(cell) != self.region(beyond)
            }
            (true, false) => !self.crosses(cell, beyond),
            (false, true) => !self.crosses(beyond, cell),
        }
    }

    /// Whether the tile on a cell goes on across the glued edge that `outside` lies beyond.
    fn crosses(&self, cell: Cell, outside: Cell) -> bool {
        let far = self.board.wrap(outside);
        far != cell && self.owner(cell).is_some() && self.owner(cell) == self.owner(far)
    }

    /// The walls that leave the cell's bottom left corner, in the order of [`Side::ALL`].
    pub fn junction(&self, cell: Cell) -> [bool; 4] {
        let opposite = cell + Step::new(-1, -1);
        [
            self.wall(cell, Side::West),
            self.wall(cell, Side::South),
            self.wall(opposite, Side::East),
            self.wall(opposite, Side::North),
        ]
    }

    /// A tint for each tile, such that tiles that share a side differ.
    ///
    /// A tile takes the hue of its kind in the first shade that is free, and another hue only when
    /// none is. Seven tints are enough for connected tiles: any set of regions on a torus has one
    /// with at most six neighbours, and that one can be left until last.
    pub fn tints(&self, hues: u8, shades: u8) -> Vec<Tint> {
        let tiles = &self.picture.tiles;
        let mut by_place: Vec<usize> = (0..tiles.len()).collect();
        by_place.arrange_by_key(|&tile| tiles[tile].cells.first());
        let (tints, distinct) = self.tints_in_order(&by_place, hues, shades);
        if distinct { tints } else { self.tints_in_order(&self.least_crowded_last(), hues, shades).0 }
    }

    /// Greedy tints, and whether all neighbours differ.
    fn tints_in_order(&self, order: &[usize], hues: u8, shades: u8) -> (Vec<Tint>, bool) {
        let mut tints: Vec<Option<Tint>> = vec![None; order.len()];
        let mut distinct = true;
        let mut taken = Vec::new();
        for &tile in order {
            taken.clear();
            taken.extend(self.neighbours(tile).filter_map(|other| tints[other]));
            let own = (self.picture.tiles[tile].kind % u32::from(hues)) as u8;
            let mut choices =
                (own..hues).chain(0..own).flat_map(|hue| (0..shades).map(move |shade| Tint { hue, shade }));
            let free = choices.find(|tint| !taken.contains(tint));
            distinct &= free.is_some();
            tints[tile] = free.or(Some(Tint { hue: own, shade: 0 }));
        }
        (tints.into_iter().flatten().collect(), distinct)
    }

    /// The tiles in an order in which each has as few neighbours before it as can be.
    fn least_crowded_last(&self) -> Vec<usize> {
        let mut around: Vec<BTreeSet<usize>> =
            (0..self.picture.tiles.len()).map(|tile| collect_tree(self.neighbours(tile))).collect();
        let mut queue: BTreeSet<(usize, usize)> = collect_tree(around.iter().map(BTreeSet::len).zip(0..));
        let mut order = Vec::new();
        while let Some((_, tile)) = queue.pop_first() {
            for other in std::mem::take(&mut around[tile]) {
                if queue.remove(&(around[other].len(), other)) {
                    around[other].remove(&tile);
                    queue.insert((around[other].len(), other));
                }
            }
            order.push(tile);
        }
        order.reverse();
        order
    }

    /// The tiles that share a side with this one, some more than once.
    pub fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let beside = |cell: Cell| self.board.neighbours(cell).map(|next| self.owner(next));
        let cells = self.picture.tiles[tile].cells.iter().copied();
        cells.flat_map(beside).flatten().filter(move |&other| other != tile)
    }
}

impl Board {
    /// The cells in sorted sets that hang together by their sides, across glued edges too.
    pub fn parts(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        self.regions(cells, |_, _| true)
    }

    /// The same, where only the sides that `open` accepts join cells.
    pub fn regions(&self, cells: &[Cell], open: impl Fn(Cell, Step) -> bool) -> Vec<Vec<Cell>> {
        let mut left: FxHashSet<Cell> = cells.iter().copied().collect();
        let mut regions = Vec::new();
        for &first in cells {
            let mut region: Vec<Cell> = left.take(&first).into_iter().collect();
            let mut reached = 0;
            while let Some(&cell) = region.get(reached) {
                let sides = self.sides(cell).iter().filter(|&&side| open(cell, side));
                region.extend(sides.filter_map(|&side| left.take(&self.wrap(cell + side))));
                reached += 1;
            }
            region.sort_unstable();
            regions.extend((reached > 0).then_some(region));
        }
        regions
    }
}

/// The thin box-drawing character with these arms, in the order of [`Side::ALL`].
pub fn box_glyph(arms: [bool; 4]) -> char {
    const GLYPHS: [char; 16] =
        [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
    GLYPHS[glyph_index(arms)]
}

/// The thick box-drawing character with these arms, in the order of [`Side::ALL`].
pub fn heavy_box_glyph(arms: [bool; 4]) -> char {
    const GLYPHS: [char; 16] =
        [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
    GLYPHS[glyph_index(arms)]
}

fn glyph_index(arms: [bool; 4]) -> usize {
    arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm))
}

impl Figure {
    /// The piece's symbol, black or white, unless it is a fairy piece. It is one column wide: the black
    /// pawn carries the selector that keeps it from being drawn as an emoji.
    pub const fn glyph(self, black: bool) -> Option<&'static str> {
        let pair = match self {
            Self::King => ["♔", "♚"],
            Self::Queen => ["♕", "♛"],
            Self::Rook => ["♖", "♜"],
            Self::Bishop => ["♗", "♝"],
            Self::Knight => ["♘", "♞"],
            Self::Pawn => ["♙", "♟\u{fe0e}"],
            Self::Fairy(_) => return None,
        };
        Some(pair[black as usize])
    }
}

impl Man {
    /// The piece's letter as FEN has it: lower case for black.
    pub const fn letter(self) -> char {
        if self.black { self.figure.letter().to_ascii_lowercase() } else { self.figure.letter() }
    }

    /// The piece's glyph, or its letter if it has none.
    pub fn symbol(self) -> String {
        self.figure.glyph(self.black).map_or_else(|| self.letter().to_string(), str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::{Tile, Topology};
    use crate::search::testing::seeded;

    fn tiled(board: &Board, tiles: impl IntoIterator<Item = Vec<Cell>>) -> Picture {
        let tiles = tiles.into_iter().map(|cells| Tile { name: None, kind: 0, cells }).collect();
        Picture { tiles, ..Picture::of(board) }
    }

    #[test]
    fn a_tile_that_crosses_a_glued_edge_has_no_wall_there() {
        let board = Board::rectangle(4, 1).unwrap().glued(Topology::Cylinder).unwrap();
        let cell = |file| Cell::new(file, 0);
        let picture = tiled(&board, [vec![cell(0), cell(3)], vec![cell(1), cell(2)]]);
        let layout = Layout::of(&picture).unwrap();
        let top: String = (0..=4).map(|file| box_glyph(layout.junction(Cell::new(file, 1)))).collect();
        assert_eq!(top, "╶┬─┬╴");
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn seven_tints_keep_neighbours_apart(joins in prop::collection::vec((0..144usize, 0..4usize), 0..160)) {
            let board = Board::rectangle(12, 12).unwrap().glued(Topology::Torus).unwrap();
            let mut region: Vec<usize> = (0..144).collect();
            for (at, side) in joins {
                let beside = board.neighbour(board.cell(at), Side::ALL[side]).unwrap();
                let (old, new) = (region[at], region[board.index(beside)]);
                region.iter_mut().filter(|region| **region == old).for_each(|region| *region = new);
            }
            let cells = |id| board.cells().filter(|&cell| region[board.index(cell)] == id).collect();
            let picture = tiled(&board, (0..144).map(cells));
            let layout = Layout::of(&picture).unwrap();
            let tints = layout.tints(7, 1);
            for (tile, &tint) in tints.iter().enumerate() {
                prop_assert!(layout.neighbours(tile).all(|other| tints[other] != tint));
            }
        }
    }
}
