//! A problem as a graph: numbered cells, with lists of which cells cover and exclude which.

use crate::base::sorting::Arrange;
use crate::geometry::Cell;
use crate::puzzles::chess::moves::Move;
use crate::puzzles::chess::one_kind::OneKind;

/// A cell's place among the cells of the board.
pub type Vertex = u16;

pub struct Graph {
    /// In order.
    pub cells: Vec<Cell>,
    /// The cells where a piece may stand.
    pub stands: Vec<Vertex>,
    /// The cells to cover.
    pub targets: Vec<Vertex>,
    /// What a piece on each cell guards.
    pub guards: Vec<Vec<Vertex>>,
    /// The targets that a piece on each cell covers; none if it may not stand there.
    pub covers: Vec<Vec<Vertex>>,
    /// The cells from which each target can be covered.
    pub coverers: Vec<Vec<Vertex>>,
    /// The cells, in order, that a piece on each cell rules out because no piece may be guarded.
    pub rivals: Vec<Vec<Vertex>>,
    /// For each direction in which the piece rides without limit, the cells split into its lines.
    pub lines: Vec<Vec<Vec<Vertex>>>,
}

impl Graph {
    pub fn of(rules: &OneKind) -> Self {
        // Every field is named here, so that adding a rule fails to compile until this search handles or declines it.
        let OneKind {
            board,
            goal: _,
            pieces: _,
            piece: _,
            group: _,
            pins: _,
            allowed: _,
            targets: _,
            is_split: _,
        } = rules;
        let cells: Vec<Cell> = board.cells().collect();
        let mut numbers = vec![0; board.box_len()];
        for (&cell, vertex) in cells.iter().zip(0..) {
            numbers[board.index(cell)] = vertex;
        }
        let vertex = |cell: Cell| numbers[board.index(cell)];
        let those = |keep: fn(&OneKind, Cell) -> bool| {
            cells.iter().filter(|&&cell| keep(rules, cell)).map(|&cell| vertex(cell)).collect()
        };
        let (stands, targets): (Vec<Vertex>, _) = (those(OneKind::is_allowed), those(OneKind::is_target));
        let guards: Vec<Vec<Vertex>> =
            cells.iter().map(|&cell| rules.guards(cell).into_iter().map(vertex).collect()).collect();
        let mut covers = vec![Vec::new(); cells.len()];
        for &from in &stands {
            let own = rules.goal.occupying_covers().then_some(from);
            let reached = guards[from as usize].iter().copied().chain(own);
            covers[from as usize] = reached.filter(|&to| rules.is_target(cells[to as usize])).collect();
        }
        let mut rivals = vec![Vec::new(); cells.len()];
        if rules.goal.is_independent() {
            rivals = reversed(&guards);
            for (rivals, guards) in rivals.iter_mut().zip(&guards) {
                rivals.extend(guards);
                rivals.arrange_by(Ord::cmp);
                rivals.dedup();
            }
        }
        let rides =
            rules.piece.moves().iter().filter(|way| way.range == Move::UNLIMITED && way.step > -way.step);
        let lines =
            rides.map(|&way| lines(rules, way, vertex)).filter(|lines| lines.len() < cells.len()).collect();
        Self { coverers: reversed(&covers), cells, stands, targets, guards, covers, rivals, lines }
    }

    /// The number of a cell of the board.
    pub fn vertex(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn are_rivals(&self, a: Vertex, b: Vertex) -> bool {
        self.rivals[a as usize].binary_search(&b).is_ok()
    }
}

/// Splits the board into the lines along which a piece rides by this move.
fn lines(rules: &OneKind, way: Move, vertex: impl Fn(Cell) -> Vertex) -> Vec<Vec<Vertex>> {
    let mut seen = vec![false; rules.board.len()];
    let mut unseen = |cell: &Vertex| !std::mem::replace(&mut seen[*cell as usize], true);
    let mut lines = Vec::new();
    for cell in rules.board.cells() {
        if unseen(&vertex(cell)) {
            let rest = rules.ray(cell, way).chain(rules.ray(cell, Move { step: -way.step, ..way }));
            lines.push([vertex(cell)].into_iter().chain(rest.map(&vertex).filter(&mut unseen)).collect());
        }
    }
    lines
}

/// The adjacency lists with every edge reversed.
fn reversed(lists: &[Vec<Vertex>]) -> Vec<Vec<Vertex>> {
    let mut reversed = vec![Vec::new(); lists.len()];
    for (list, from) in lists.iter().zip(0..) {
        for &to in list.iter() {
            reversed[to as usize].push(from);
        }
    }
    reversed
}
