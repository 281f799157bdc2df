//! The form of a piece: its cells, with their colours and the marks on their sides.

use std::fmt;

use crate::base::sorting::Arrange;
use crate::geometry::{Board, Cell, Form, Lattice, LinkKind, Mark, Marking, Side, Step, Turn};
use rustc_hash::FxHashSet;

const SIDE_LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];

/// The mark, if any, on each side of a cell, in the order of [`Lattice::sides`].
///
/// Links print as in a puzzle file, such as `NE` or `nS`. Other marks print as their letters, and no marks as `#`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sides([Option<Mark>; 6]);

/// One cell of a piece, on or off a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub cell: Cell,
    pub sides: Sides,
    pub colour: Option<Mark>,
}

/// A polyomino, a polycube, a polyhex or a polyiamond. It has at least one cell, and its cells need not touch.
///
/// They are in order, and the first is `a1`, so that equal forms compare equal. A first triangle that points down is `b1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyform {
    squares: Vec<Square>,
    lattice: Lattice,
}

impl Sides {
    /// Reads the letters of the linked sides, each at most once, or `#` for none.
    pub fn parse(word: &str) -> Option<Self> {
        let mut sides = Self::default();
        if word == "#" {
            return Some(sides);
        }
        for letter in word.chars() {
            let side = SIDE_LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
            let kind = if letter.is_ascii_uppercase() { LinkKind::Flat } else { LinkKind::EdgeOn };
            if sides.0[side].replace(Mark::of_link(kind)).is_some() {
                return None;
            }
        }
        Some(sides)
    }

    /// There must be at most six.
    pub fn of_marks(marks: impl IntoIterator<Item = (usize, Mark)>) -> Self {
        let mut sides = Self::default();
        for (side, mark) in marks {
            sides.0[side] = Some(mark);
        }
        sides
    }

    pub fn mark(self, side: usize) -> Option<Mark> {
        self.0[side]
    }

    pub fn marks(self) -> impl Iterator<Item = (usize, Mark)> {
        self.0.into_iter().enumerate().filter_map(|(side, mark)| Some((side, mark?)))
    }

    pub fn link(self, side: Side) -> Option<LinkKind> {
        self.0[side as usize]?.link()
    }

    pub fn links(self) -> impl Iterator<Item = (Side, LinkKind)> {
        Side::ALL.into_iter().filter_map(move |side| Some((side, self.link(side)?)))
    }

    pub fn is_blank(self) -> bool {
        self == Self::default()
    }

    /// The pairs of sides that the chain joins. Where all four are linked, it crosses itself.
    pub fn strands(self) -> impl Iterator<Item = [Side; 2]> {
        let mut linked = self.links().map(|(side, _)| side);
        let strands = match [(); 4].map(|()| linked.next()) {
            [Some(from), Some(to), None, _] => [Some([from, to]), None],
            [Some(north), Some(east), Some(south), Some(west)] => [Some([north, south]), Some([east, west])],
            _ => [None, None],
        };
        strands.into_iter().flatten()
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_blank() {
            return f.write_str("#");
        }
        f.write_str(&String::from_iter(self.marks().filter_map(|(_, mark)| mark.letter())))?;
        self.links().try_for_each(|(side, kind)| match kind {
            LinkKind::Flat => write!(f, "{}", SIDE_LETTERS[side as usize]),
            LinkKind::EdgeOn => write!(f, "{}", SIDE_LETTERS[side as usize].to_ascii_lowercase()),
        })
    }
}

impl Square {
    pub fn blank(cell: Cell) -> Self {
        Self { cell, sides: Sides::default(), colour: None }
    }

    /// One cell of a form. Only a form of one cell keeps any edges.
    pub fn of_form(form: &Form, cell: Cell) -> Self {
        let own = || form.markings.iter().filter(move |marking| marking.cell == cell);
        let sides = own().filter(|marking| form.cells.len() == 1 || marking.link().is_some());
        Self {
            cell,
            sides: Sides::of_marks(sides.filter_map(|marking| Some((marking.side?, marking.mark)))),
            colour: own().find(|marking| marking.side.is_none()).map(|marking| marking.mark),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.sides.is_blank() && self.colour.is_none()
    }

    /// In order.
    pub fn markings(self) -> impl Iterator<Item = Marking> {
        let sides = self.sides.marks().map(|(side, mark)| (Some(side), mark));
        let all = self.colour.map(|colour| (None, colour)).into_iter().chain(sides);
        all.map(move |(side, mark)| Marking { cell: self.cell, side, mark })
    }

    /// The letter of its colour, or else its sides.
    pub fn word(&self) -> String {
        self.colour.and_then(Mark::letter).map_or_else(|| self.sides.to_string(), String::from)
    }

    fn turned(self, turn: Turn) -> Self {
        let marks = self.sides.marks().map(|(side, mark)| (turn.side_of(self.cell, side), mark));
        Self { cell: turn.cell(self.cell), sides: Sides::of_marks(marks), ..self }
    }
}

/// The square on a cell, among squares in order.
pub fn square_at(squares: &[Square], cell: Cell) -> Option<Square> {
    squares.binary_search_by_key(&cell, |square| square.cell).ok().map(|at| squares[at])
}

/// A side of a tile that has a cell of the board beyond it.
#[derive(Clone, Copy)]
pub struct OutwardSide {
    pub cell: Cell,
    pub side: usize,
    pub mark: Option<Mark>,
    /// The cell beyond it, and which of that cell's sides it is.
    pub beyond: (Cell, usize),
}

pub fn outward_sides<'a>(board: &'a Board, squares: &'a [Square]) -> impl Iterator<Item = OutwardSide> {
    let sides =
        squares.iter().flat_map(|square| (0..board.sides(square.cell).len()).map(move |side| (square, side)));
    sides.filter_map(|(&Square { cell, sides, .. }, side)| {
        let beyond = board.across(cell, side).filter(|&(next, _)| square_at(squares, next).is_none())?;
        Some(OutwardSide { cell, side, mark: sides.mark(side), beyond })
    })
}

impl Polyform {
    pub fn new(lattice: Lattice, mut squares: Vec<Square>) -> Self {
        squares.sort_unstable();
        let home = Cell::A1 - squares[0].cell;
        let nudge = Step::new((!lattice.is_shift(home)).into(), 0);
        squares.iter_mut().for_each(|square| square.cell = square.cell + home + nudge);
        Self { squares, lattice }
    }

    /// The form with these cells and no marks.
    pub fn blank(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::new(lattice, cells.into_iter().map(Square::blank).collect())
    }

    /// The form of a board's cells.
    pub fn of_board(board: &Board) -> Self {
        Self::blank(board.lattice(), board.cells().map(|cell| cell + board.offset()))
    }

    pub fn of_form(lattice: Lattice, form: &Form) -> Self {
        Self::new(lattice, form.cells.iter().map(|&cell| Square::of_form(form, cell)).collect())
    }

    /// The same piece on a lattice, if it has a place there. A polyomino in a box is one layer thick.
    pub fn on(self, lattice: Lattice) -> Option<Self> {
        let is_thickened = (self.lattice, lattice) == (Lattice::Squares, Lattice::Cubes);
        (self.lattice == lattice || is_thickened).then_some(Self { lattice, ..self })
    }

    pub fn without_marks(&self) -> Self {
        Self::blank(self.lattice, self.cells())
    }

    /// The same cells and colours, with nothing on their sides.
    pub fn with_blank_sides(&self) -> Self {
        Self::new(
            self.lattice,
            self.squares.iter().map(|&square| Square { sides: Sides::default(), ..square }).collect(),
        )
    }

    /// Its cells come in the order of its squares.
    pub fn form(&self) -> Form {
        let markings = self.squares.iter().flat_map(|square| square.markings()).collect();
        Form { cells: self.cells().collect(), markings }.at_origin(self.lattice)
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.squares.iter().map(|square| square.cell)
    }

    pub fn first(&self) -> Cell {
        self.squares[0].cell
    }

    pub fn area(&self) -> usize {
        self.squares.len()
    }

    pub fn is_connected(&self) -> bool {
        let mut reached = FxHashSet::from_iter([self.first()]);
        let mut frontier = vec![self.first()];
        while let Some(cell) = frontier.pop() {
            let beside = self.lattice.sides(cell).iter().map(|&side| cell + side);
            frontier.extend(
                beside.filter(|&next| square_at(&self.squares, next).is_some() && reached.insert(next)),
            );
        }
        reached.len() == self.area()
    }

    /// Each form that one more cell beside it makes, some more than once.
    pub fn grown(&self) -> impl Iterator<Item = Self> + '_ {
        let beside =
            self.cells().flat_map(|cell| self.lattice.sides(cell).iter().map(move |&side| cell + side));
        let free = beside.filter(|&next| square_at(&self.squares, next).is_none());
        free.map(|next| Self::blank(self.lattice, self.cells().chain([next])))
    }

    pub fn has_links(&self) -> bool {
        self.squares.iter().any(|square| square.sides.links().next().is_some())
    }

    pub fn has_edges(&self) -> bool {
        self.squares.iter().any(|square| square.sides.marks().any(|(_, mark)| mark.link().is_none()))
    }

    pub fn has_marks(&self) -> bool {
        !self.squares.iter().all(Square::is_blank)
    }

    pub fn turned(&self, turn: Turn) -> Self {
        Self::new(self.lattice, self.squares.iter().map(|square| square.turned(turn)).collect())
    }

    pub fn mirrored(&self) -> Self {
        self.turned(self.lattice.mirror())
    }

    /// The step from the first cell to the one that a turn makes first.
    pub fn pivot(&self, turn: Turn) -> Step {
        self.cells().min_by_key(|&cell| turn.cell(cell)).expect("a form has a cell") - self.first()
    }

    /// The different ways that it can lie, in order: equal for two forms exactly if they are one piece.
    ///
    /// A solid cannot be mirrored by any way of turning it over.
    pub fn poses(&self, flips: bool) -> Vec<Self> {
        let mirrors = flips && self.lattice != Lattice::Cubes;
        let turns = self.lattice.turns().filter(|turn| mirrors || !turn.is_mirror());
        let mut poses: Vec<Self> = turns.map(|turn| self.turned(turn)).collect();
        poses.arrange();
        poses.dedup();
        poses
    }

    /// Whether no rotation gives its mirror image.
    pub fn is_chiral(&self) -> bool {
        !self.poses(false).contains(&self.mirrored())
    }

    /// Its squares on a board, in order, with the first on `origin`, if it has room there. Round a glued board, it must not
    /// overlap itself.
    pub fn laid(&self, board: &Board, origin: Cell) -> Option<Vec<Square>> {
        if !self.lattice.is_shift(origin + board.offset() - self.first()) {
            return None;
        }
        let mut squares = Vec::with_capacity(self.area());
        for square in &self.squares {
            squares.push(Square { cell: board.find(origin + (square.cell - self.first()))?, ..*square });
        }
        squares.sort_unstable();
        let overlaps = squares.windows(2).any(|pair| pair[0].cell == pair[1].cell);
        (!overlaps).then_some(squares)
    }
}
