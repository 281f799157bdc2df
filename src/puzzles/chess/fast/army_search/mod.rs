//! Branch and bound on bitsets, for any army.
//!
//! Walls are placed first, and then the lines of sight are tabulated for that board (`sight`). A [`Node`] knows where
//! each kind of piece may still stand. The `bounds` remove cells from those sets, and `options` picks the smallest
//! set of pieces to branch on. Each is tried and then banned, so no arrangement is visited twice.
//!
//! A later piece may block an earlier one. So the bounds use only facts that no further piece can undo, and each
//! finished arrangement is checked from scratch (`judge`).

mod bounds;
mod images;
mod judge;
mod lines;
mod options;
mod plan;
mod quota;
mod sight;
mod ways;

use plan::Plan;
use sight::Sight;

use crate::base::arithmetic::vectorised;
use crate::base::bits::Bits;
use crate::base::error::{Error, Result};
use crate::base::sorting::Arrange;
use crate::model::{Decision, Placement, Symmetry};
use crate::puzzles::chess::derived::Derived;
use crate::puzzles::chess::rules::{MAX_KINDS, Placed, Rules};
use crate::search::{Branch, Flow, Rule, Search, Slice};

/// The most cells of a board that is searched.
const MAX_CELLS: usize = 1_024;

/// The most pairs of a piece and a cell that it could guard. They take 2 bytes each, beside the tables.
const MAX_PAIRS: usize = 1_000_000;

/// Counts of guards are followed from 0 up to one less than this. Past that they are only judged at the end.
const COUNTS: usize = 7;

pub fn search(rules: &Rules, symmetry: &Symmetry, level: Option<u32>) -> Result<Box<dyn Search>> {
    let cells = rules.board.len();
    let pairs = rules.pairs_along(ways::moves(rules).into_iter());
    for (number, limit, what) in
        [(cells, MAX_CELLS, "cells"), (pairs, MAX_PAIRS, "steps along its pieces' lines")]
    {
        if number > limit {
            return Err(Error::TooLarge(format!(
                "the board has {number} {what}, past the limit of {limit} for a search with an army, 'gaps', 'guarded' or 'covered'"
            )));
        }
    }
    Ok(match cells.div_ceil(64) {
        1 => Box::new(ArmySearch::<1>::new(rules, symmetry, level)),
        2 => Box::new(ArmySearch::<2>::new(rules, symmetry, level)),
        3..=4 => Box::new(ArmySearch::<4>::new(rules, symmetry, level)),
        _ => Box::new(ArmySearch::<{ MAX_CELLS / 64 }>::new(rules, symmetry, level)),
    })
}

struct ArmySearch<const W: usize> {
    plan: Plan<W>,
    /// The lines of sight on the board with no walls.
    open: Sight<W>,
}

/// A piece of one of [`Plan::kinds`] on one of [`Plan::cells`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct Man {
    kind: u16,
    cell: u16,
}

/// What a branch decides.
#[derive(Clone, Copy)]
enum Choice {
    Man(Man),
    /// White has a piece on this one of [`Plan::shared_lines`].
    Line(u16),
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    /// For each kind, where one may still be put.
    live: [Bits<W>; MAX_KINDS],
    occupied: Bits<W>,
    /// The cells that stay guarded, whatever is added.
    guarded: Bits<W>,
    /// The cells that the pieces so far could yet guard.
    reached: Bits<W>,
    /// The cells that at least so many pieces guard, whatever is added.
    at_least: [Bits<W>; COUNTS],
    /// The cells that have as many guards as they may, and whose further guards have been ruled out.
    full: Bits<W>,
    /// The set of kinds that were finished when the position was last compared with its images. It is `None` once the
    /// position is sure to come before all of them.
    compared: Option<u32>,
}

/// The state of the search during one slice.
struct Descent<'a, const W: usize> {
    plan: &'a Plan<W>,
    open: &'a Sight<W>,
    slice: &'a mut Slice,
    men: Vec<Man>,
    /// The cells of the same pieces, for each kind.
    stand: [Bits<W>; MAX_KINDS],
    copies: [u32; MAX_KINDS],
    /// The lines on which white must have a piece.
    white_lines: Vec<u16>,
    /// What each level has tried and will try, one level after another.
    options: Vec<Choice>,
}

/// What to do at a node.
enum Step {
    /// Try the options that were just pushed. If `all` is true, every solution has one of them.
    Try { all: bool },
    /// Exactly one piece is missing, so try every live one.
    Last,
    /// All the walls are placed, so the lines of sight can be computed.
    WallsDone,
    /// Nothing can be added, so check the arrangement and report it.
    Report,
}

impl<const W: usize> ArmySearch<W> {
    fn new(rules: &Rules, symmetry: &Symmetry, level: Option<u32>) -> Self {
        let plan = Plan::new(rules, symmetry, level);
        Self { open: Sight::new(&plan, Bits::EMPTY), plan }
    }
}

impl<const W: usize> Search for ArmySearch<W> {
    fn explore(&self, branch: &Branch, slice: &mut Slice) -> Flow {
        let plan = &self.plan;
        let mut decisions = Vec::from_iter(branch.decisions());
        slice.charge(500 + 20 * decisions.len() as u64);
        // Branch on the leads first. Once a lead is banned, no representative has any of its images.
        let mut excluded = Vec::new();
        for (at, lead) in plan.images.leads.iter().enumerate() {
            if decisions.contains(&Decision::Make(lead.placement)) {
                break;
            } else if !decisions.contains(&Decision::Ban(lead.placement)) {
                return slice.cut([], lead.placement, plan.images.leads.len() - at);
            }
            excluded.extend(lead.orbit().map(Decision::Ban));
        }
        decisions.extend(excluded);
        decisions.extend(plan.rules.pins.iter().map(|&pin| Decision::Make(plan.rules.placement(pin))));
        let mut descent = Descent {
            plan,
            open: &self.open,
            slice,
            men: Vec::new(),
            stand: [Bits::EMPTY; MAX_KINDS],
            copies: [0; MAX_KINDS],
            white_lines: Vec::new(),
            options: Vec::new(),
        };
        descent.root(&decisions).map_or(Flow::Continue(()), |mut root| descent.descend(None, &mut root, 0))
    }

    /// See [`images`].
    fn rule(&self) -> Rule {
        Rule::special("middle-first", Vec::new())
    }
}

impl<const W: usize> Descent<'_, W> {
    /// The node for a branch's decisions, or `None` if they contradict each other. Its guards are filled in later,
    /// once the walls are known.
    fn root(&mut self, decisions: &[Decision]) -> Option<Node<W>> {
        let plan = self.plan;
        let mut node = Node {
            live: std::array::from_fn(|kind| plan.kinds.get(kind).map_or(Bits::EMPTY, |kind| kind.stands)),
            occupied: Bits::EMPTY,
            guarded: Bits::EMPTY,
            reached: Bits::EMPTY,
            at_least: std::array::from_fn(|count| if count == 0 { plan.board } else { Bits::EMPTY }),
            full: Bits::EMPTY,
            compared: (plan.rules.group.order() > 1).then_some(0),
        };
        let mut made = Vec::new();
        for &decision in decisions {
            let (Decision::Make(placement) | Decision::Ban(placement)) = decision;
            let is_made = decision == Decision::Make(placement);
            match (plan.man(placement), Derived::of(placement, &plan.rules.board)) {
                (Some(man), _) if is_made && made.contains(&man) => {}
                (Some(man), _) if is_made => made.push(man),
                (Some(man), _) => node.live[usize::from(man.kind)].remove(man.cell.into()),
                (_, Some(Derived::WhiteLine(line))) if usize::from(line) < plan.shared_lines.len() => {
                    if is_made {
                        self.require_white(&mut node, line)
                    } else {
                        self.clear_line(&mut node, line, 0)
                    }
                }
                _ if is_made => return None,
                _ => {}
            }
        }
        for man in made {
            if !node.live[usize::from(man.kind)].contains(man.cell.into()) {
                return None;
            }
            self.put(None, &mut node, man);
        }
        Some(node)
    }

    #[inline(always)]
    fn push(&mut self, man: Man) {
        self.men.push(man);
        self.stand[usize::from(man.kind)].insert(man.cell.into());
        self.copies[usize::from(man.kind)] += 1;
    }

    #[inline(always)]
    fn pop(&mut self) {
        if let Some(Man { kind, cell }) = self.men.pop() {
            self.stand[usize::from(kind)].remove(cell.into());
            self.copies[usize::from(kind)] -= 1;
        }
    }

    #[inline(always)]
    fn put(&mut self, sight: Option<&Sight<W>>, node: &mut Node<W>, man: Man) {
        if let Some(sight) = sight {
            self.follow_guards(sight, node, man);
        }
        self.push(man);
        node.occupied.insert(man.cell.into());
        for live in node.live[..self.plan.kinds.len()].iter_mut() {
            live.remove(man.cell.into());
        }
    }

    /// Continues from a node whose walls are all placed. Its pieces are removed and placed again, this time recording
    /// what they guard.
    fn continue_after_walls(&mut self, node: &mut Node<W>, start: usize) -> Flow {
        let plan = self.plan;
        let before = self.men.clone();
        let walls = self.walls();
        let own = (!walls.is_empty()).then(|| Sight::new(plan, walls));
        self.slice.charge(if own.is_some() { plan.sight_work } else { 0 });
        let sight = own.as_ref().unwrap_or(self.open);
        for kind in 0..plan.kinds.len() {
            node.live[kind] |= self.stand[kind];
        }
        for _ in &before {
            self.pop();
        }
        node.occupied = Bits::EMPTY;
        let mut in_order = before.clone();
        in_order.arrange_by_key(|man| man.kind);
        let mut is_possible = true;
        for man in in_order {
            is_possible &= node.live[usize::from(man.kind)].contains(man.cell.into());
            self.put((usize::from(man.kind) >= plan.walls).then_some(sight), node, man);
        }
        self.men = before;
        if is_possible { self.descend(Some(sight), node, start) } else { Flow::Continue(()) }
    }

    #[inline(always)]
    fn walls(&self) -> Bits<W> {
        self.stand[..self.plan.walls].iter().fold(Bits::EMPTY, |all, &walls| all | walls)
    }

    /// The options from `start` on are those that this level has tried.
    #[inline(never)]
    fn descend(&mut self, sight: Option<&Sight<W>>, node: &mut Node<W>, start: usize) -> Flow {
        vectorised(
            #[inline(always)]
            || {
                loop {
                    let fresh = self.options.len();
                    let Some(step) = self.choose(sight, node) else { break };
                    match (step, sight) {
                        (Step::Try { all }, _) => {
                            self.try_options(sight, node, [start, fresh], all)?;
                            if all {
                                break;
                            }
                        }
                        (Step::WallsDone, _) | (Step::Last | Step::Report, None) => {
                            self.continue_after_walls(node, start)?;
                            break;
                        }
                        (Step::Last, Some(sight)) => {
                            self.try_last(sight, node);
                            break;
                        }
                        (Step::Report, Some(sight)) => {
                            self.report(sight, node.occupied, node.compared);
                            break;
                        }
                    }
                }
                self.options.truncate(start);
                Flow::Continue(())
            },
        )
    }

    /// The level's options begin at `start`, and those not yet tried at `fresh`.
    #[inline(always)]
    fn try_options(
        &mut self,
        sight: Option<&Sight<W>>,
        node: &mut Node<W>,
        [start, fresh]: [usize; 2],
        all: bool,
    ) -> Flow {
        let plan = self.plan;
        let end = self.options.len();
        for at in fresh..end {
            let choice = self.options[at];
            let mut child = *node;
            match choice {
                Choice::Man(man) => self.put(sight, &mut child, man),
                Choice::Line(line) => self.require_white(&mut child, line),
            }
            if self.slice.is_spent() || self.descend(sight, &mut child, end).is_break() {
                let tried = self.options[start..at].iter().map(|&choice| plan.placement(choice));
                return self.slice.cut(tried, plan.placement(choice), end - at - usize::from(all));
            }
            match choice {
                Choice::Man(man) => {
                    self.pop();
                    node.live[usize::from(man.kind)].remove(man.cell.into());
                }
                Choice::Line(line) => {
                    self.white_lines.pop();
                    self.clear_line(node, line, 0);
                }
            }
        }
        Flow::Continue(())
    }

    #[inline(always)]
    fn try_last(&mut self, sight: &Sight<W>, node: &Node<W>) {
        for kind in 0..self.plan.kinds.len() {
            for cell in node.live[kind].iter() {
                let mut occupied = node.occupied;
                occupied.insert(cell);
                self.push(Man::new(kind, cell));
                self.report(sight, occupied, node.compared);
                self.pop();
            }
        }
    }
}

impl Man {
    #[inline(always)]
    fn new(kind: usize, cell: usize) -> Self {
        Self { kind: kind as u16, cell: cell as u16 }
    }
}

impl<const W: usize> Plan<W> {
    fn placement(&self, choice: Choice) -> Placement {
        match choice {
            Choice::Man(Man { kind, cell }) => self.rules.placement(Placed {
                cell: self.cells[usize::from(cell)],
                term: self.kinds[usize::from(kind)].term,
            }),
            Choice::Line(line) => Derived::WhiteLine(line).placement(&self.rules.board),
        }
    }

    fn man(&self, placement: Placement) -> Option<Man> {
        let Placed { cell, term } = self.rules.placed(placement)?;
        Some(Man::new(
            self.kinds.iter().position(|kind| kind.term == term)?,
            self.cells.binary_search(&cell).ok()?,
        ))
    }
}
