//! A toy family, which shows what a new one takes: this file, and its line in the table of kinds.
//!
//! `posts 3x2` asks for one post in each file. It has only a model, so the general methods do all the work.

use crate::board::{Board, Cell, Group, Picture, Tile, cell_list};
use crate::error::Result;
use crate::family::{Encoding, Family, Fault, Medium, Notation, Verdict};
use crate::model::{Action, Choice, Matrix, Model, System};
use crate::phrase::{BoardFrom, Built, Kind};
use crate::search::Placement;
use crate::solve::Solvable;

pub static KIND: Kind = Kind {
    verbs: &["posts"],
    extension: None,
    noun: "posts",
    help: "one post in each file",
    takes_k: false,
    optimum: None,
    fix_optimum: None,
    argument: None,
    board: BoardFrom::Phrase,
    words: &[],
    build: |phrase, _| Ok(Built::of(Posts::new(phrase.setting()?.board()?))),
};

struct Posts {
    board: Board,
    /// A placement is a place in this list.
    cells: Vec<Cell>,
    action: Action,
}

impl Posts {
    fn new(board: Board) -> Self {
        let cells: Vec<Cell> = board.cells().collect();
        let (group, own) = (Group::of(&board).keeping(|motion| !motion.turn.transposes()), cells.clone());
        let action = Action::new(group, move |post, motion| {
            Placement::at(own.partition_point(|&cell| cell < motion.apply(own[post.index()])))
        });
        Self { board, cells, action }
    }

    fn matrix(&self) -> Matrix {
        let mut matrix = Matrix::default();
        for file in self.cells.chunk_by(|one, other| one.file == other.file) {
            let item = matrix.primary(file[0].to_string(), 1..=1);
            file.iter().for_each(|_| _ = matrix.option([item]));
        }
        matrix
    }
}

impl Solvable for Posts {
    fn action(&self) -> &Action {
        &self.action
    }

    fn model(&self, _pieces: Option<u32>) -> Result<Model> {
        let choice = |post| Choice {
            placements: vec![post],
            cost: 0,
            places: self.board.first_places(self.cells(post)),
        };
        Ok(Model {
            system: System::of_matrix(&self.matrix(), choice),
            action: self.action.clone(),
            side: None,
        })
    }

    fn placement_name(&self, post: Placement) -> String {
        self.cells[post.index()].to_string()
    }

    fn placement_named(&self, name: &str) -> Option<Placement> {
        self.cells.binary_search(&name.parse().ok()?).ok().map(Placement::at)
    }
}

impl Family for Posts {
    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn medium(&self) -> Medium {
        Medium::Tiles("post")
    }

    fn cells(&self, post: Placement) -> Vec<Cell> {
        vec![self.cells[post.index()]]
    }

    fn picture(&self, posts: &[Placement]) -> Picture {
        let tiles = posts.iter().map(|&post| Tile { name: None, kind: 0, cells: self.cells(post) }).collect();
        Picture { tiles, ..Picture::of(&self.board) }
    }

    fn write(&self, _notation: Notation, posts: &[Placement]) -> String {
        cell_list(posts.iter().flat_map(|&post| self.cells(post)), " ")
    }

    fn check(&self, text: &str) -> Result<Verdict> {
        let cells = crate::reading::men(text, &self.board)?;
        let posts: Vec<Placement> =
            cells.iter().filter_map(|cell| self.placement_named(&cell.to_string())).collect();
        let files = self.cells.chunk_by(|one, other| one.file == other.file).map(|file| file[0].file);
        let fault = files
            .ne(cells.iter().map(|cell| cell.file))
            .then(|| Fault { cause: "a file has no post, or two".into(), cells });
        Ok(Verdict::of(self.picture(&posts), fault.into_iter().collect(), posts, None))
    }

    fn encode(&self) -> Result<Encoding> {
        Ok(Encoding { matrix: self.matrix(), left_out: None })
    }
}

mod tests {
    use std::collections::BTreeSet;

    use crate::files::Existing;
    use crate::problem::{Problem, completions};
    use crate::search::{Control, Flow, Keep};
    use crate::solve::{SearchState, Want, search_for};
    use crate::worker::{Checkpoint, CheckpointFile, Job, Method, sample};

    fn problem(phrase: &str) -> Problem {
        Problem::parse(phrase).unwrap()
    }

    #[test]
    fn it_parses_and_counts() {
        assert_eq!(
            (problem("Posts 3 x 2 cylindrical").to_string(), completions("pos")),
            ("posts 3x2 cylinder".into(), vec!["posts".into()])
        );
        assert_eq!(problem("posts 40x10").total().unwrap().to_string(), format!("1{}", "0".repeat(40)));
        // Of the 27, the four motions fix 27, 9, 1 and 3.
        assert_eq!(problem("posts 3x3").count().unwrap().classes(), Some(10u32.into()));
    }

    #[test]
    fn it_lists_and_draws() {
        let all: Vec<_> = problem("posts 2x2").solutions().map(Result::unwrap).collect();
        let lines = BTreeSet::from_iter(all.iter().map(ToString::to_string));
        assert_eq!(Vec::from_iter(lines), ["a1 b1", "a1 b2", "a2 b1", "a2 b2"]);
        assert_eq!(BTreeSet::from_iter(all.iter().map(|solution| solution.diagram())).len(), 4);
    }

    #[test]
    fn it_samples() {
        let mut seen = BTreeSet::new();
        let mut take = |batch: Vec<crate::worker::Numbered>| {
            seen.extend(batch.into_iter().map(|drawn| drawn.solution.placements));
            Flow::Continue(())
        };
        sample(problem("posts 3x2").family(), 1, 100, &Control::default(), &mut take).unwrap();
        assert_eq!(seen.len(), 8);
    }

    #[test]
    fn it_carries_on_from_a_checkpoint() {
        let (problem, control) = (problem("posts 6x5"), Control::default());
        let search = search_for(problem.family(), None, false, &control).unwrap();
        let mut state = SearchState { rule: Some(search.rule()), ..SearchState::at(None, None) };
        while !state.has_found() {
            state.position.step(&*search, 500, Keep::Nothing);
        }
        assert!(!state.position.is_finished());
        let mut job = Job::new(Want::Classes, Method::Search);
        job.findings.search = Some(state);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("posts.json");
        CheckpointFile::create(&path, Existing::Keep, &Checkpoint { problem, job }).unwrap();
        let Checkpoint { problem, mut job } = Checkpoint::read(&path).unwrap();
        job.advance(problem.family(), &control, &drop).unwrap();
        assert_eq!(job.answer(problem.family()).unwrap().census.unwrap().all.total, 5u32.pow(6).into());
    }
}
