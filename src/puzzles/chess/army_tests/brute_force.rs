//! Every way to fill a small board, judged in the words of the manual. It uses nothing of the crate.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

type Point = (i32, i32);
/// A step, and how often it may be taken; 0 times is a hop.
type Way = (Point, usize);
/// The term on each cell that has a piece.
type Filling = BTreeMap<Point, usize>;

const FAR: usize = 99;
const PIECES: [&str; 17] = [
    "queen",
    "queen",
    "rook",
    "bishop",
    "king",
    "knight",
    "wazir",
    "pawn",
    "wall",
    "grasshopper",
    "betza:R2",
    "betza:R",
    "line:1,1",
    "line:1,-1",
    "rook/dabbaba",
    "fers/grasshopper",
    "betza:DDW",
];
const TURNS: [[i32; 4]; 8] = [
    [1, 0, 0, 1],
    [-1, 0, 0, -1],
    [-1, 0, 0, 1],
    [1, 0, 0, -1],
    [0, 1, 1, 0],
    [0, -1, -1, 0],
    [0, 1, -1, 0],
    [0, -1, 1, 0],
];

fn turned([a, b, c, d]: [i32; 4], (x, y): Point) -> Point {
    (a * x + b * y, c * x + d * y)
}

fn ways(piece: &str, is_black: bool) -> BTreeSet<Way> {
    let all = |step: Point, times: usize| TURNS.map(|turn| (turned(turn, step), times)).to_vec();
    let up = if is_black { -1 } else { 1 };
    let part = |name: &str| match name {
        "queen" => [all((0, 1), FAR), all((1, 1), FAR)].concat(),
        "rook" | "betza:R" => all((0, 1), FAR),
        "bishop" => all((1, 1), FAR),
        "king" => [all((0, 1), 1), all((1, 1), 1)].concat(),
        "knight" => all((1, 2), 1),
        "wazir" => all((0, 1), 1),
        "fers" => all((1, 1), 1),
        "dabbaba" => all((0, 2), 1),
        "pawn" => vec![((-1, up), 1), ((1, up), 1)],
        "grasshopper" => [all((0, 1), 0), all((1, 1), 0)].concat(),
        "betza:R2" => all((0, 1), 2),
        "betza:DDW" => [all((0, 2), FAR), all((0, 1), 1)].concat(),
        "line:1,1" => vec![((1, 1), FAR), ((-1, -1), FAR)],
        "line:1,-1" => vec![((1, -1), FAR), ((-1, 1), FAR)],
        _ => Vec::new(),
    };
    piece.split('/').flat_map(part).collect()
}

fn allows(amount: &str, number: usize) -> bool {
    match (amount.split_once(".."), amount.parse::<usize>()) {
        (Some((least, most)), _) => number >= least.parse().unwrap() && number <= most.parse().unwrap_or(FAR),
        (_, exact) => exact.is_err() || exact == Ok(number),
    }
}

fn is_exact(amount: &str) -> bool {
    amount.parse::<usize>().is_ok()
}

fn is_optimum(amount: &str) -> bool {
    ["fewest", "most"].contains(&amount)
}

fn name((x, y): Point) -> String {
    format!("{}{}", (b'a' + x as u8) as char, y + 1)
}

struct Term {
    piece: &'static str,
    shade: &'static str,
    copies: &'static str,
    is_black: bool,
    ways: BTreeSet<Way>,
}

impl Term {
    fn suits(&self, (x, y): Point) -> bool {
        self.shade != ["@light", "@dark"][(x + y) as usize % 2]
    }

    fn name(&self) -> String {
        format!("{}{}{}", if self.is_black { "black-" } else { "" }, self.piece, self.shade)
    }
}

/// An empty word is one that is not given.
pub struct Question {
    goal: &'static str,
    k: &'static str,
    terms: Vec<Term>,
    size: Point,
    gluing: &'static str,
    cells: Vec<Point>,
    pins: Filling,
    on: Vec<Point>,
    targets: Vec<Point>,
    gaps: &'static str,
    guarded: &'static str,
    covered: &'static str,
    is_connected: bool,
}

#[derive(Default)]
pub struct Answer {
    pub group: u32,
    pub optimum: Option<u32>,
    pub total: u64,
    pub types: BTreeMap<String, u64>,
    pub split: BTreeMap<&'static str, u64>,
    /// Some fillings as lines, with whether each obeys the rules.
    pub examples: Vec<(String, bool)>,
}

struct Motion {
    turn: [i32; 4],
    cells: BTreeMap<Point, Point>,
    terms: Vec<usize>,
}

impl Motion {
    fn image(&self, filling: &Filling) -> Filling {
        filling.iter().map(|(cell, &term)| (self.cells[cell], self.terms[term])).collect()
    }
}

impl Question {
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        std::iter::repeat_with(|| Self::any(rng)).find(Self::makes_sense).unwrap()
    }

    fn any(rng: &mut ChaCha8Rng) -> Self {
        let sometimes = |rng: &mut ChaCha8Rng, chance: f64, words: &[&'static str]| {
            if rng.random_bool(chance) { *words.choose(rng).unwrap() } else { "" }
        };
        let goal = sometimes(
            rng,
            1.0,
            &["cover", "span", "dominate", "mixed", "unguard", "unguard", "place", "place"],
        );
        let (has_sides, mut terms) = (goal == "unguard" && rng.random_bool(0.5), Vec::<Term>::new());
        for at in 0..*[1, 2, 2, 3].choose(rng).unwrap().max(&(1 + usize::from(has_sides))) {
            let is_black = has_sides && at == 1;
            let twin = terms.first().filter(|_| rng.random_bool(0.4));
            let piece = twin.map_or_else(|| sometimes(rng, 1.0, &PIECES), |twin| twin.piece);
            let copies = ["1", "1", "2", "3", "any", "any", "0..2", "1..", "most", "fewest"];
            let copies = twin
                .filter(|_| rng.random_bool(0.6))
                .map_or_else(|| sometimes(rng, 1.0, &copies), |twin| twin.copies);
            let shade =
                sometimes(rng, if twin.is_some() && !is_black { 0.9 } else { 0.2 }, &["@dark", "@light"]);
            terms.push(Term { piece, shade, copies, is_black, ways: ways(piece, is_black) });
        }
        terms.sort_by_key(|term| term.is_black);
        let sizes: [&[Point]; 3] =
            [&[(3, 3), (4, 3), (2, 5), (1, 6)], &[(3, 3), (4, 2), (2, 3), (1, 6)], &[(2, 2), (3, 2), (1, 5)]];
        let size = *sizes[terms.len() - 1].choose(rng).unwrap();
        let some_of = |rng: &mut ChaCha8Rng, cells: Vec<Point>| {
            let keep = if rng.random_bool(0.12) { 0.75 } else { 1.0 };
            cells.into_iter().filter(|_| rng.random_bool(keep)).collect::<Vec<_>>()
        };
        let cells = some_of(rng, (0..size.0).flat_map(|x| (0..size.1).map(move |y| (x, y))).collect());
        let pins = (0..*[0, 0, 0, 0, 0, 1, 2].choose(rng).unwrap())
            .filter_map(|_| Some((*cells.choose(rng)?, rng.random_range(0..terms.len()))));
        Self {
            pins: pins.collect(),
            k: sometimes(rng, 0.4, &["2", "3", "4", "any", "2..4", "most", "fewest"]),
            gluing: sometimes(rng, 0.3, &["torus", "cylinder"]),
            on: some_of(rng, cells.clone()),
            targets: if ["unguard", "place"].contains(&goal) {
                cells.clone()
            } else {
                some_of(rng, cells.clone())
            },
            gaps: sometimes(rng, 0.35, &["0", "1", "2..", "0..2", "any", "fewest", "most"]),
            guarded: sometimes(
                rng,
                if goal == "place" { 0.7 } else { 0.15 },
                &["0", "1", "2", "0..1", "1..", "1..2", "2.."],
            ),
            covered: sometimes(rng, 0.2, &["1", "0..1", "1..2", "0..2", "1..", "2..", "0..6"]),
            is_connected: !sometimes(rng, 0.2, &["connected"]).is_empty(),
            goal,
            terms,
            size,
            cells,
        }
    }

    fn makes_sense(&self) -> bool {
        let names = BTreeSet::from_iter(self.terms.iter().map(Term::name));
        let optima = self
            .terms
            .iter()
            .map(|term| term.copies)
            .chain([self.k, self.gaps])
            .filter(|amount| is_optimum(amount));
        let is_fixed = self.terms.iter().all(|term| is_exact(term.copies));
        names.len() == self.terms.len()
            && optima.count() <= 1
            && self.pins.iter().all(|(&cell, &term)| self.terms[term].suits(cell))
            && !(self.on.is_empty() || self.targets.is_empty())
            && (self.goal != "mixed" || self.gaps.is_empty())
            && !(is_optimum(self.gaps) && self.k.is_empty() && !is_fixed)
            && (self.k.is_empty() || !is_fixed || !self.has_sides())
    }

    fn has_sides(&self) -> bool {
        self.terms.iter().any(|term| term.is_black)
    }

    pub fn phrase(&self) -> String {
        let side = |is_black| {
            let terms = self.terms.iter().filter(|term| term.is_black == is_black);
            terms
                .map(|term| format!("{}{}:{}", term.piece, term.shade, term.copies))
                .collect::<Vec<_>>()
                .join("+")
        };
        let list = |cells: &[Point]| cells.iter().map(|&cell| name(cell)).collect::<Vec<_>>().join(",");
        let some = |cells: &[Point]| if cells == self.cells { String::new() } else { list(cells) };
        let holes = (0..self.size.0)
            .flat_map(|x| (0..self.size.1).map(move |y| (x, y)))
            .filter(|cell| !self.cells.contains(cell));
        let words = [
            ("", format!("{} {} {}", self.goal, self.k, side(false))),
            ("vs", side(true)),
            ("", format!("{}x{} {}", self.size.0, self.size.1, self.gluing)),
            ("without", list(&holes.collect::<Vec<_>>())),
            ("with", self.line(&self.pins).replace(' ', ",")),
            ("on", some(&self.on)),
            ("target", some(&self.targets)),
            ("gaps", self.gaps.into()),
            ("guarded", self.guarded.into()),
            ("covered", self.covered.into()),
            ("", if self.is_connected { "connected" } else { "" }.into()),
        ];
        words
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(word, value)| format!("{word} {value}"))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn line(&self, filling: &Filling) -> String {
        filling
            .iter()
            .map(|(&cell, &term)| format!("{}:{}", self.terms[term].name(), name(cell)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn wrapped(&self, (x, y): Point) -> Point {
        match self.gluing {
            "torus" => (x.rem_euclid(self.size.0), y.rem_euclid(self.size.1)),
            "cylinder" => (x.rem_euclid(self.size.0), y),
            _ => (x, y),
        }
    }

    fn guarded_from(&self, from: Point, filling: &Filling) -> BTreeSet<Point> {
        let mut guarded = BTreeSet::new();
        for &((dx, dy), times) in &self.terms[filling[&from]].ways {
            let line = (1..).map(|steps| self.wrapped((from.0 + steps * dx, from.1 + steps * dy)));
            let line: Vec<Point> =
                line.take_while(|cell| *cell != from && self.cells.contains(cell)).collect();
            let blocker = line.iter().position(|cell| filling.contains_key(cell)).unwrap_or(FAR);
            guarded.extend(line.iter().take(times.min(blocker + 1)));
            guarded.extend(line.get(blocker + 1).filter(|_| times == 0));
        }
        guarded
    }

    /// K as it is given or implied.
    fn pieces(&self) -> &'static str {
        let has_optimum = self.terms.iter().any(|term| is_optimum(term.copies)) || is_optimum(self.gaps);
        match self.goal {
            _ if !self.k.is_empty() => self.k,
            _ if has_optimum || self.terms.iter().all(|term| is_exact(term.copies)) => "any",
            "unguard" | "place" => "most",
            _ => "fewest",
        }
    }

    /// Each amount of pieces with its number, given each term's copies, unless one is wrong.
    fn amounts(&self, copies: &[usize]) -> Option<Vec<(&'static str, usize)>> {
        let number = |is_counted: &dyn Fn(usize) -> bool| -> usize {
            (0..copies.len()).filter(|&term| is_counted(term)).map(|term| copies[term]).sum()
        };
        let mut amounts: Vec<_> =
            self.terms.iter().enumerate().map(|(at, term)| (term.copies, number(&|own| own == at))).collect();
        let is_open = |&is_black: &bool| {
            self.terms
                .iter()
                .any(|term| term.is_black == is_black && !(self.has_sides() && is_exact(term.copies)))
        };
        let sides: Vec<usize> = [false, true]
            .into_iter()
            .filter(is_open)
            .map(|side| number(&|term| self.terms[term].is_black == side))
            .collect();
        amounts.extend(sides.iter().map(|&side| (self.pieces(), side)));
        let is_right = sides.iter().all(|&side| side == sides[0])
            && amounts.iter().all(|&(amount, number)| allows(amount, number));
        is_right.then_some(amounts)
    }

    /// For each term, the small numbers of copies that the amounts allow, and whether an optimum singles it out.
    fn copies(&self) -> Vec<(BTreeSet<usize>, bool)> {
        let is_singled_out = |term: &Term| {
            let (own, enemy): (Vec<&Term>, Vec<&Term>) =
                self.terms.iter().partition(|other| other.is_black == term.is_black);
            let is_whole_side =
                own.len() == 1 && self.pieces() == "any" && enemy.iter().any(|other| !is_exact(other.copies));
            is_optimum(term.copies) && !is_whole_side
        };
        let mut all: Vec<_> = self.terms.iter().map(|term| (BTreeSet::new(), is_singled_out(term))).collect();
        for number in 0..1 << (4 * all.len()) {
            let copies: Vec<usize> = (0..all.len()).map(|term| (number >> (4 * term)) % 16).collect();
            if self.amounts(&copies).is_some() {
                all.iter_mut().zip(copies).for_each(|((seen, _), own)| _ = seen.insert(own.min(8)));
            }
        }
        all
    }

    /// Each amount, with the number that a filling has; and its kind of covering. `None` if it breaks a rule.
    fn judge(&self, filling: &Filling) -> Option<(Vec<(&'static str, usize)>, &'static str)> {
        let copies = (0..self.terms.len()).map(|term| filling.values().filter(|&&own| own == term).count());
        let mut amounts = self.amounts(&copies.collect::<Vec<_>>())?;
        let is_placed = self.pins.iter().all(|(cell, term)| filling.get(cell) == Some(term))
            && filling.iter().all(|(cell, &term)| self.on.contains(cell) && self.terms[term].suits(*cell));
        if !is_placed {
            return None;
        }
        let all: Vec<_> = filling
            .iter()
            .map(|(&cell, &term)| (self.terms[term].is_black, self.guarded_from(cell, filling)))
            .collect();
        let guards = |cell: &Point| all.iter().filter(|(_, cells)| cells.contains(cell)).count();
        let is_ruled =
            |cell: &&Point| filling.get(*cell).is_none_or(|&term| self.terms[term].piece != "wall");
        let threats = |cell: &Point| {
            let is_enemy = |is_black| !self.has_sides() || is_black != self.terms[filling[cell]].is_black;
            all.iter().filter(|(is_black, cells)| is_enemy(*is_black) && cells.contains(cell)).count()
        };
        let (men, targets) = (filling.keys().filter(is_ruled), self.targets.iter().filter(is_ruled));
        let is_gap =
            |cell: &&Point| guards(cell) == 0 && (self.goal == "dominate" || !filling.contains_key(*cell));
        let kind =
            match (men.clone().all(|man| threats(man) == 0), targets.clone().all(|cell| guards(cell) > 0)) {
                (true, _) => "span",
                (_, true) => "dominate",
                _ => "mixed",
            };
        let gaps =
            if self.gaps.is_empty() && !["unguard", "place"].contains(&self.goal) { "0" } else { self.gaps };
        amounts.push((gaps, targets.clone().filter(is_gap).count()));
        let obeys = allows(gaps, amounts[amounts.len() - 1].1)
            && men.clone().all(|man| allows(self.guarded, threats(man)))
            && targets
                .clone()
                .all(|cell| allows(self.covered, guards(cell) + usize::from(filling.contains_key(cell))))
            && (!["span", "unguard"].contains(&self.goal) || kind == "span")
            && (self.goal != "mixed" || kind == "mixed")
            && (!self.is_connected || self.are_connected(&Vec::from_iter(men.copied()), filling));
        obeys.then_some((amounts, kind))
    }

    fn are_connected(&self, men: &[Point], filling: &Filling) -> bool {
        let guards = |one: Point, other: Point| self.guarded_from(one, filling).contains(&other);
        let mut group = Vec::from_iter(men.first().copied());
        while let Some(&next) = men.iter().find(|&&man| {
            !group.contains(&man) && group.iter().any(|&own| guards(own, man) || guards(man, own))
        }) {
            group.push(next);
        }
        !men.is_empty() && group.len() == men.len()
    }

    fn motions(&self) -> Vec<Motion> {
        let turns = match self.gluing {
            "torus" if self.size.0 == self.size.1 => &TURNS[..],
            "" => &TURNS,
            _ => &TURNS[..4],
        };
        let (copies, mut motions) = (self.copies(), Vec::new());
        for &turn in turns {
            let shifts = (-12..12)
                .flat_map(|x| (-12..12).map(move |y| (x, y)))
                .filter(|&shift| self.wrapped(shift) == shift);
            for (dx, dy) in shifts {
                let moved =
                    |cell: Point| self.wrapped((turned(turn, cell).0 + dx, turned(turn, cell).1 + dy));
                if [&self.cells, &self.on, &self.targets]
                    .iter()
                    .all(|set| set.iter().all(|&cell| set.contains(&moved(cell))))
                {
                    let cells: BTreeMap<Point, Point> =
                        self.cells.iter().map(|&cell| (cell, moved(cell))).collect();
                    let terms = [false, true]
                        .into_iter()
                        .filter_map(|swaps| self.exchange(turn, &cells, swaps, &copies));
                    motions.extend(
                        terms.map(|terms| Motion { turn, cells: cells.clone(), terms }).collect::<Vec<_>>(),
                    );
                }
            }
        }
        motions.retain(|motion| motion.image(&self.pins) == self.pins);
        motions
    }

    fn exchange(
        &self,
        turn: [i32; 4],
        cells: &BTreeMap<Point, Point>,
        swaps: bool,
        copies: &[(BTreeSet<usize>, bool)],
    ) -> Option<Vec<usize>> {
        let mut images = Vec::new();
        for (term, own_copies) in self.terms.iter().zip(copies) {
            let fits = |other: &Term, copies| {
                (copies, other.is_black, other.shade.is_empty())
                    == (own_copies, term.is_black ^ swaps, term.shade.is_empty())
                    && other.ways
                        == term.ways.iter().map(|&(step, times)| (turned(turn, step), times)).collect()
                    && cells.iter().all(|(&from, &to)| term.suits(from) == other.suits(to))
            };
            images.push(
                (0..self.terms.len())
                    .find(|at| fits(&self.terms[*at], &copies[*at]) && !images.contains(at))?,
            );
        }
        Some(images)
    }

    fn symmetry(&self, fixing: &[&Motion]) -> String {
        let has = |turns: &[[i32; 4]]| fixing.iter().any(|motion| turns.contains(&motion.turn));
        let line = if has(&TURNS[2..4]) { "lateral" } else { "diagonal" };
        match (fixing.len(), has(&TURNS[2..6])) {
            (order, _) if self.has_sides() || !self.gluing.is_empty() => format!("order-{order}"),
            (1, _) => "asymmetric".into(),
            (2, false) => "rotary".into(),
            (2, true) => format!("axial-{line}"),
            (4, false) => "birotary".into(),
            (4, true) => format!("biaxial-{line}"),
            _ => "octonary".into(),
        }
    }

    pub fn answer(&self) -> Answer {
        let (motions, base) = (self.motions(), self.terms.len() + 1);
        let (mut answer, mut found) =
            (Answer { group: motions.len() as u32, ..Answer::default() }, Vec::new());
        for number in 0..base.pow(self.cells.len() as u32) {
            let digits =
                self.cells.iter().zip(0..).map(|(&cell, place)| (cell, number / base.pow(place) % base));
            let filling: Filling =
                digits.filter_map(|(cell, digit)| Some((cell, digit.checked_sub(1)?))).collect();
            let verdict = self.judge(&filling);
            if number % 499 == 0 || (verdict.is_some() && found.len() < 5) {
                answer.examples.push((self.line(&filling), verdict.is_some()));
            }
            found.extend(verdict.map(|(amounts, kind)| {
                (filling, amounts.into_iter().find(|(amount, _)| is_optimum(amount)), kind)
            }));
        }
        let worse = |&(amount, number): &(&str, usize)| if amount == "most" { FAR - number } else { number };
        let best = found.iter().filter_map(|(_, level, _)| *level).min_by_key(worse);
        answer.optimum = best.map(|(_, number)| number as u32);
        for (filling, _, kind) in found.iter().filter(|(_, level, _)| *level == best) {
            answer.total += 1;
            if self.goal == "cover" && self.gaps.is_empty() {
                *answer.split.entry(kind).or_default() += 1;
            }
            if motions.iter().all(|motion| motion.image(filling) >= *filling) {
                let fixing: Vec<&Motion> =
                    motions.iter().filter(|motion| motion.image(filling) == *filling).collect();
                *answer.types.entry(self.symmetry(&fixing)).or_default() += 1;
            }
        }
        answer
    }
}
