//! The search within one table, a batch of nodes at a time.
//!
//! Plain recursion would spend most of its time on mispredicted branches. So a batch of parents
//! generates all its children in branchless loops, and the viable children are then searched in the
//! same way. The open nodes form one stack:
//!
//! ```text
//! root | a b c d | a1 a2 b1 | a1x a1y a2x |
//!        ^^^ a batch, whose children follow  ^ top
//! ```
//!
//! Nodes stay in the order of the tree, and a solution is reported only once all before it are done,
//! so the search can still be cut at any node.

use std::ops::{ControlFlow, Range};

use pulp::Arch;

use super::dense::{Run, width};
use super::layout::Quota;
use super::scarcity::{LANES, Position, Scarcest};
use super::subproblem::{Contents, Subproblem, Tracked};
use super::table::{Table, below};
use crate::base::arithmetic::vectorised;
use crate::base::bits::Bits;
use crate::base::inlined::{InlineIterator, array_inline};
use crate::model::{Placement, SymmetryType};
use crate::search::{Flow, Slice};

/// The most words of choices in a batch.
const BATCH: usize = 128;

/// Roughly the most words that are read ahead of the first open node. A cut wastes that work.
const LOOKAHEAD: usize = 800_000;

/// A batch ends once its solutions hold this many options in all, counting only those chosen above its table. A slice
/// cannot be cut between the solutions of a batch, and a large one is slow to compare with its images.
const REPORTED_OPTIONS: usize = 2_048;

/// Reports every solution of a subproblem, until the slice is spent. `chosen` are the options above it.
pub fn search(arch: Arch, subproblem: &Subproblem, chosen: Vec<Placement>, slice: &mut Slice) -> Flow {
    search_in_narrowest_table(subproblem.contents(), &mut Run::new(arch, subproblem, chosen, slice))
}

fn search_in_narrowest_table(contents: Contents, run: &mut Run) -> Flow {
    let options = contents.candidates.len();
    let items = contents.items.len();
    run.charge_table(options, items);
    match (width(options, items), items) {
        (1, _) => Tree::<1, 1>::search(contents, run),
        (2, _) => Tree::<2, 1>::search(contents, run),
        (4, ..=64) => Tree::<4, 1>::search(contents, run),
        (8, ..=64) => Tree::<8, 1>::search(contents, run),
        (16, ..=64) => Tree::<16, 1>::search(contents, run),
        (4, _) => Tree::<4, 4>::search(contents, run),
        (8, _) => Tree::<8, 4>::search(contents, run),
        (16, _) => Tree::<16, 4>::search(contents, run),
        (32, _) => Tree::<32, 4>::search(contents, run),
        _ => Tree::<64, 4>::search(contents, run),
    }
}

#[derive(Clone, Copy)]
struct Node<const W: usize, const I: usize> {
    position: Position<W, I>,
    /// The row to branch on: that of the scarcest item or, if none is needy, of every option.
    row: u16,
    /// The option that led here from the parent.
    option: u16,
    parent: u32,
}

/// Up to 64 of the options that a node branches on: one word of that set, which is not 0.
#[derive(Clone, Copy, Default)]
struct ChoiceWord {
    options: u64,
    parent: u32,
    /// The option that the lowest bit stands for.
    first_option: u32,
}

/// The choices of a batch, in order. Taking one needs no jump.
struct Choices<'a> {
    words: &'a mut [ChoiceWord],
    at: usize,
}

impl Choices<'_> {
    /// The next child's parent and option.
    #[inline(always)]
    fn take(&mut self) -> (u32, u16) {
        let word = &mut self.words[self.at];
        let option = word.first_option + word.options.trailing_zeros();
        word.options &= word.options - 1;
        self.at += usize::from(word.options == 0);
        (word.parent, option as u16)
    }
}

/// The part of one table's search tree that is in hand.
struct Tree<const W: usize, const I: usize> {
    table: Table<W, I>,
    /// Up to `top`, a stack of levels, each the children of a batch in the level before. The root is first.
    nodes: Vec<Node<W, I>>,
    top: usize,
    /// For each node, the quotas of the counted items.
    quotas: Vec<Quota>,
    /// Room for a batch, and for one more node's choices.
    choice_words: Vec<ChoiceWord>,
}

impl<const W: usize, const I: usize> Tree<W, I> {
    /// Reports every solution of a table with these contents, until the slice is spent.
    #[inline(never)]
    fn search(contents: Contents, run: &mut Run) -> Flow {
        let tree = vectorised(
            #[inline(always)]
            || Self::new(Table::new(run.subproblem, contents)),
        );
        tree.map_or(Flow::Continue(()), |mut tree| tree.explore(0..1, run).map_break(drop))
    }

    /// The tree with its root, unless some item has too few options.
    #[inline(always)]
    fn new(table: Table<W, I>) -> Option<Self> {
        let Contents { items, counted, candidates } = &table.contents;
        let quotas: Vec<Quota> = items[..*counted].iter().map(|item| item.quota).collect();
        let needy = (0..items.len()).filter(|&at| items[at].quota.need > 0).collect();
        let position = Position { live: below(candidates.len()), needy };
        let row = Scarcest::of(&table.rows, &position, &quotas).row()?;
        let batch = (LOOKAHEAD / (1 + W * items.len().pow(2))).clamp(1, BATCH);
        let mut nodes = Vec::with_capacity(2 * batch);
        nodes.push(Node { position, row, option: 0, parent: 0 });
        Some(Self { table, nodes, top: 1, quotas, choice_words: vec![ChoiceWord::default(); batch + W] })
    }

    /// Searches below each node of a level. If the slice is spent, it breaks with the first that is not done.
    fn explore(&mut self, Range { start: mut at, end }: Range<usize>, run: &mut Run) -> ControlFlow<usize> {
        while at < end {
            if at > 0 && run.slice.is_spent() {
                return ControlFlow::Break(at);
            }
            let top = self.top;
            let next = vectorised(
                #[inline(always)]
                || self.expand(at..end, run),
            );
            if next == at {
                // The very first node is better off in a narrower table.
                self.narrow(at, run).map_break(|()| at)?;
                at += 1;
                continue;
            }
            if let ControlFlow::Break(child) = self.explore(top..self.top, run) {
                let parent = self.nodes[child].parent as usize;
                self.report(at..parent, run);
                return self.cut(self.nodes[child], run).map_break(|()| parent);
            }
            self.report(at..next, run);
            self.top = top;
            at = next;
        }
        ControlFlow::Continue(())
    }

    /// Stacks the viable children of the first few of these nodes, and says where it stopped. It
    /// stops before a node that should move to a narrower table.
    #[inline(always)]
    fn expand(&mut self, parents: Range<usize>, run: &mut Run) -> usize {
        let rows = &self.table.rows[..];
        let words = &mut self.choice_words[..];
        let items = |node: &Node<W, I>| node.position.needy.len() as usize + self.table.contents.counted;
        let mut next = parents.start;
        let mut filled = 0;
        let mut children = 0;
        let mut reported = 0;
        for node in &self.nodes[parents.clone()] {
            let narrows =
                W > 1 && next > 0 && run.should_narrow(node.position.live.len() as usize, items(node), W);
            if narrows || filled + W >= words.len() || reported > REPORTED_OPTIONS {
                break;
            }
            let choices = rows[usize::from(node.row)] & node.position.live;
            for at in 0..W {
                // An empty word is overwritten by the next.
                words[filled] =
                    ChoiceWord { options: choices.0[at], parent: next as u32, first_option: 64 * at as u32 };
                filled += usize::from(choices.0[at] != 0);
            }
            children += choices.len() as usize;
            reported += usize::from(node.position.needy.is_empty()) * run.chosen.len();
            next += 1;
        }
        run.charge_nodes(children, items(&self.nodes[parents.start]), W);
        if self.nodes.len() < self.top + children + LANES {
            self.nodes.resize(self.top + children + LANES, self.nodes[0]);
        }
        self.top += if self.table.is_exact {
            self.make_exact_children(children, run.arch)
        } else {
            self.make_children(children)
        };
        next
    }

    /// As [`Tree::make_children`], for a table whose every item takes exactly one option.
    #[inline(always)]
    fn make_exact_children(&mut self, children: usize, arch: Arch) -> usize {
        let rows = &self.table.rows[..=64 * I];
        let effects = &self.table.effects[..];
        let (stacked, fresh) = self.nodes.split_at_mut(self.top);
        let mut choices = Choices { words: &mut self.choice_words, at: 0 };
        for child in &mut fresh[..children] {
            (child.parent, child.option) = choices.take();
            child.position = effects[usize::from(child.option)].on(stacked[child.parent as usize].position);
        }
        // The last group is filled up with nodes that need nothing, and so cost nothing to judge.
        for filler in fresh[children..][..LANES].iter_mut() {
            filler.position.needy = Bits::EMPTY;
        }
        // Every child is copied down, and one that is not viable is overwritten by the next.
        let mut kept = 0;
        for start in (0..children).step_by(LANES) {
            let group = &fresh[start..][..LANES];
            let each = Scarcest::of_each(arch, rows, array_inline(|lane| &group[lane].position));
            for (lane, scarcest) in each.iter().enumerate() {
                let at = start + lane;
                fresh[kept] = fresh[at];
                fresh[kept].row = scarcest.any_row();
                kept += usize::from(scarcest.is_viable() & (at < children));
            }
        }
        kept
    }

    /// Makes the batch's children above the top of the stack, and says how many are viable.
    #[inline(always)]
    fn make_children(&mut self, children: usize) -> usize {
        let Self { table, nodes, quotas, .. } = self;
        let rows = &table.rows[..=64 * I];
        let counted = table.contents.counted;
        let mut choices = Choices { words: &mut self.choice_words, at: 0 };
        let mut free = self.top;
        for _ in 0..children {
            let (parent, option) = choices.take();
            let parent_node = &nodes[parent as usize];
            let effect = &table.effects[usize::from(option)];
            let mut position = effect.on(parent_node.position);
            // Ban the earlier siblings, whose subtrees have their own solutions.
            position.live &= !(rows[usize::from(parent_node.row)] & below(option.into()));
            quotas.truncate(free * counted);
            for item in 0..counted {
                let Quota { need, room } = quotas[parent as usize * counted + item];
                let uses = u32::from(!effect.lacks.contains(item));
                quotas.push(Quota { need: need.saturating_sub(uses), room: room - uses });
                // The effect marked the item as satisfied, but it needs more than this one option.
                if need > uses {
                    position.needy.insert(item);
                }
                if room == uses {
                    position.live &= !rows[item];
                }
            }
            if (position.needy.is_empty() || !position.live.is_empty())
                && let Some(row) = Scarcest::of(rows, &position, &quotas[free * counted..]).row()
            {
                nodes[free] = Node { position, row, option, parent };
                free += 1;
            }
        }
        free - self.top
    }

    /// Searches below a node in a table of its own.
    #[inline(never)]
    fn narrow(&self, at: usize, run: &mut Run) -> Flow {
        let Position { live, needy } = self.nodes[at].position;
        let all = &self.table.contents;
        let mut candidates = Vec::with_capacity(live.len() as usize);
        for option in live.iter() {
            candidates.push(all.candidates[option]);
        }
        let quotas = &self.quotas[at * all.counted..][..all.counted];
        let mut items = Vec::with_capacity(all.items.len());
        items.extend(all.items.iter().zip(quotas).map(|(&item, &quota)| Tracked { quota, ..item }));
        items.extend(needy.iter().filter(|&item| item >= all.counted).map(|item| all.items[item]));
        let above = run.chosen.len();
        self.trace(at, run.subproblem, &mut run.chosen);
        let flow =
            run.narrow(Contents { candidates, items, counted: all.counted }, W, search_in_narrowest_table);
        run.chosen.truncate(above);
        flow
    }

    /// Reports those of these nodes that are solutions.
    #[inline(always)]
    fn report(&self, nodes: Range<usize>, run: &mut Run) {
        for at in nodes.filter_inline(|&at| self.nodes[at].position.needy.is_empty()) {
            run.slice.charge((run.chosen.len() + self.table.contents.items.len() / 2) as u64);
            run.slice.found(SymmetryType::Asymmetric.into(), || {
                let mut solution = run.chosen.clone();
                self.trace(at, run.subproblem, &mut solution);
                solution
            });
        }
    }

    /// Appends the options on the path from the root to a node.
    fn trace(&self, mut at: usize, subproblem: &Subproblem, chosen: &mut Vec<Placement>) {
        while at > 0 {
            chosen.push(self.placement(self.nodes[at].option.into(), subproblem));
            at = self.nodes[at].parent as usize;
        }
    }

    /// Tells the slice that the search stopped inside this child. A parent that is itself a solution counts as having
    /// one more child, which comes last.
    #[cold]
    fn cut(&self, child: Node<W, I>, run: &mut Run) -> Flow {
        let option = usize::from(child.option);
        let parent = &self.nodes[child.parent as usize];
        let choices = self.table.rows[usize::from(parent.row)] & parent.position.live;
        let untried =
            (choices & !below(option + 1)).len() as usize + usize::from(parent.position.needy.is_empty());
        let placement = |option| self.placement(option, run.subproblem);
        run.slice.cut((choices & below(option)).iter().map(placement), placement(option), untried)
    }

    fn placement(&self, option: usize, subproblem: &Subproblem) -> Placement {
        subproblem.candidates[usize::from(self.table.contents.candidates[option])].placement
    }
}
