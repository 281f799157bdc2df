//! Systems from exact cover matrices, and back.

use rustc_hash::FxHashMap;

use super::Placement;
use super::matrix::{Colour, Entry, Matrix};
use super::system::{Bound, Choice, Constraint, System, Term};

impl System {
    /// The exact covers of a matrix. `choice` says what each option stands for.
    pub fn of_matrix(matrix: &Matrix, choice: impl Fn(Placement) -> Choice) -> Self {
        let mut is_coloured = vec![false; matrix.items().len()];
        for entry in matrix.options().flat_map(|option| matrix.entries(option)) {
            is_coloured[entry.item.index()] |= entry.colour.is_some();
        }
        let bounds = matrix.items().map(|item| match matrix.multiplicity(item) {
            Some(times) => Bound::Sum { least: *times.start(), most: *times.end() },
            None if is_coloured[item.index()] => Bound::Agree,
            None => Bound::AT_MOST_ONE,
        });
        let mut constraints: Vec<Constraint> = bounds.map(|bound| Constraint::counting(bound, [])).collect();
        for option in matrix.options() {
            for Entry { item, colour } in matrix.entries(option) {
                let value = match colour {
                    Some(colour) => colour.index() as u32,
                    // An option that gives no colour agrees with no other.
                    None if is_coloured[item.index()] => u32::MAX - option.0,
                    None => 1,
                };
                constraints[item.index()].terms.push(Term { choice: option.0, value });
            }
        }
        Self::new(matrix.options().map(choice).collect(), constraints)
    }

    /// The matrix with an option for each choice, unless the system has amounts other than 1. It ignores the costs
    /// and the links.
    pub fn matrix(&self) -> Option<Matrix> {
        self.named_matrix(None)
    }

    /// The same. Given names for placements, each option has an item with its name, and the other items are numbered.
    pub fn named_matrix(&self, name: Option<&dyn Fn(Placement) -> String>) -> Option<Matrix> {
        let numbered =
            |prefix: &str, number: u32| name.map(|_| format!("{prefix}{number}")).unwrap_or_default();
        let mut matrix = Matrix::default();
        let mut options: Vec<Vec<Entry>> = vec![Vec::new(); self.choices.len()];
        let mut colours: FxHashMap<u32, Colour> = FxHashMap::default();
        for (Constraint { bound, terms }, number) in self.constraints.iter().zip(1..) {
            let item = match *bound {
                Bound::Sum { least, most } => {
                    matrix.primary(numbered("rule", number), least..=most.min(terms.len() as u32).max(least))
                }
                Bound::Agree => matrix.secondary(numbered("rule", number)),
            };
            for &Term { choice, value } in terms {
                let colour = match bound {
                    Bound::Sum { .. } if value == 1 => None,
                    Bound::Sum { .. } => return None,
                    Bound::Agree => {
                        Some(*colours.entry(value).or_insert_with(|| matrix.colour(numbered("", value))))
                    }
                };
                options[choice as usize].push(Entry { item, colour });
            }
        }
        for (mut entries, choice) in options.into_iter().zip(&self.choices) {
            // Every option needs a primary item.
            if name.is_some() || entries.iter().all(|entry| entry.colour.is_some()) {
                let own = name.map(|name| name(choice.placements[0])).unwrap_or_default();
                entries.insert(
                    if name.is_some() { 0 } else { entries.len() },
                    matrix.primary(own, 0..=1).into(),
                );
            }
            matrix.option(entries);
        }
        for own in name.into_iter().flat_map(|name| self.given.placements.iter().map(|&given| name(given))) {
            let item = matrix.primary(own, 1..=1);
            matrix.option([item]);
        }
        Some(matrix)
    }
}
