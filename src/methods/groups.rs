//! What a search must do next for its choices to end up as one connected group.

use crate::base::arithmetic::Components;
use crate::base::bits::BitSet;
use crate::model::{Connected, Link, Placement, System};

pub struct Groups {
    vertices: usize,
    given: Vec<Link>,
    /// The links of each choice.
    links: Vec<Vec<Link>>,
    /// The choices that lay no link.
    unlinked: BitSet,
    /// For each link, given ones first, the choices that have a vertex in common with it.
    beside: Vec<BitSet>,
    /// Where each choice's links start among those.
    starts: Vec<usize>,
}

/// How the links that have been laid stand.
pub enum Standing {
    NoLinks,
    /// They are one group. Any larger solution has one of these choices.
    Joined(BitSet),
    /// They are several groups. Every solution has one of these choices, which lie beside the most hemmed in.
    Apart(BitSet),
}

impl Groups {
    pub fn new(system: &System, connected: &Connected) -> Self {
        let choices = system.choices.len();
        let vertices = connected.vertices(system.links());
        let mut choices_at = vec![Vec::new(); vertices];
        for (at, choice) in system.choices.iter().enumerate() {
            for &vertex in choice.links.iter().flatten() {
                choices_at[vertex as usize].push(at);
            }
        }
        let beside_link = |link: &Link| {
            BitSet::new(choices, link.iter().flat_map(|&vertex| &choices_at[vertex as usize]).copied())
        };
        let mut beside: Vec<BitSet> = system.given.links.iter().map(beside_link).collect();
        let mut starts = Vec::new();
        for choice in &system.choices {
            starts.push(beside.len());
            beside.extend(choice.links.iter().map(beside_link));
        }
        Self {
            vertices,
            given: system.given.links.clone(),
            links: system.choices.iter().map(|choice| choice.links.clone()).collect(),
            unlinked: BitSet::new(choices, (0..choices).filter(|&at| system.choices[at].links.is_empty())),
            beside,
            starts,
        }
    }

    /// The work of [`Groups::standing`].
    pub fn work(&self, chosen: usize) -> u64 {
        (100 + self.vertices / 4 + 40 * chosen) as u64
    }

    /// Only `live` choices are offered.
    pub fn standing(&self, chosen: &[Placement], live: &BitSet) -> Standing {
        let mut laid: Vec<(&Link, &BitSet)> = self.given.iter().zip(&self.beside).collect();
        for choice in chosen {
            laid.extend(self.links[choice.index()].iter().zip(&self.beside[self.starts[choice.index()]..]));
        }
        let mut components = Components::new(self.vertices);
        for (link, _) in &laid {
            components.join(link.iter().map(|&vertex| vertex as usize));
        }
        // Each group by its least vertex, with the choices beside it.
        let mut groups: Vec<(usize, BitSet)> = Vec::new();
        for (link, beside) in laid {
            let least = components.least(link[0] as usize);
            match groups.iter_mut().find(|(own, _)| *own == least) {
                Some((_, all)) => all.add_all(beside),
                None => groups.push((least, beside.clone())),
            }
        }
        let is_one = groups.len() == 1;
        let hemmed_in =
            groups.into_iter().map(|(_, beside)| beside).min_by_key(|beside| beside.common_len(live));
        let Some(mut options) = hemmed_in else { return Standing::NoLinks };
        if is_one {
            options.add_all(&self.unlinked);
        }
        options.keep_only(live);
        if is_one { Standing::Joined(options) } else { Standing::Apart(options) }
    }
}
