//! Writing a draft as a puzzle file, by editing the text of an earlier one.
//!
//! Only what differs is touched, so comments, the order of keys and pieces, and the author's way of drawing stay.
//! A new file is an edit of the empty text.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::draft::Draft;
use super::matching::Edges;
use super::named;
use super::piece::Piece;
use super::polyform::{Polyform, Square};
use super::puzzle::FORM_KEYS;
use super::rules::ChainRule;
use crate::geometry::{Board, Cell, Lattice, drawn, lettered, sketch};
use crate::puzzles::words::Range;
use rustc_hash::FxHashMap;

/// The texts of a puzzle file's `board` and `labels`.
#[derive(PartialEq, Eq)]
pub struct BoardText {
    pub board: String,
    pub labels: Option<String>,
}

/// A file that is to be edited, and what it means, as far as it can be read.
#[derive(Default)]
pub struct Earlier {
    pub document: DocumentMut,
    pub draft: Option<Draft>,
    /// As chequer would write them, and not as the file has them.
    pub board: Option<BoardText>,
}

impl Draft {
    pub fn written(&self, new: &BoardText, earlier: Earlier) -> String {
        let Earlier { mut document, draft: old_draft, board: old } = earlier;
        match &self.title {
            Some(title) => set(document.as_table_mut(), "name", title.into()),
            None => remove_key(&mut document, "name"),
        }
        if old.as_ref().is_none_or(|old| old.board != new.board) {
            set(document.as_table_mut(), "board", (&new.board).into());
        }
        // A drawing of hexagons could be taken for squares, and one of cubes for its only layer.
        if document.contains_key("grid") || (self.lattice != Lattice::Squares && new.board.contains('#')) {
            set(document.as_table_mut(), "grid", self.lattice.to_string().into());
        }
        match &new.labels {
            Some(_) if old.is_some_and(|old| old.labels == new.labels) => {}
            Some(labels) => set(document.as_table_mut(), "labels", labels.into()),
            None => remove_key(&mut document, "labels"),
        }
        for (key, is_allowed) in [("flips", self.flips), ("turns", self.turns)] {
            if !is_allowed || document.contains_key(key) {
                set(document.as_table_mut(), key, is_allowed.into());
            }
        }
        self.write_pieces(&mut document, old_draft.as_ref());
        let has_links = piece_tables(&mut document).iter().any(|table| table.contains_key("links"));
        match ChainRule::NAMED.into_iter().find(|&(_, rule)| self.chain == Some(rule)) {
            _ if !has_links => remove_key(&mut document, "chain"),
            Some((word, _)) => set(document.as_table_mut(), "chain", word.into()),
            None => {}
        }
        self.write_marks(&mut document);
        document.to_string()
    }

    /// Writes what the pieces' colours and edges must meet.
    fn write_marks(&self, document: &mut DocumentMut) {
        let has_edges = piece_tables(document).iter().any(|table| table.contains_key("edges"));
        let matching = if self.edges.partners.is_some() {
            Some("case")
        } else {
            document.contains_key("match").then_some("same")
        };
        let border = self.edges.border.map(|border| self.edges.words[&border].as_str());
        let values = [
            ("colours", self.colours.as_deref()),
            ("match", matching.filter(|_| has_edges)),
            ("border", border.filter(|_| has_edges)),
        ];
        for (key, value) in values {
            match value {
                Some(value) => set(document.as_table_mut(), key, value.into()),
                None => remove_key(document, key),
            }
        }
    }

    fn write_pieces(&self, document: &mut DocumentMut, old: Option<&Self>) {
        let names: Vec<String> = piece_tables(document).into_iter().map(|table| name_in(table)).collect();
        let mut spare = Vec::new();
        for (at, name) in names.iter().enumerate() {
            // A table with 0 copies is in neither draft, and stays.
            if self.piece(name).is_none() && old.is_none_or(|old| old.piece(name).is_some()) {
                spare.push(at);
            }
        }
        for piece in &self.pieces {
            let before = old.and_then(|old| Some((old, old.piece(&piece.name)?)));
            let copies = self.copies(piece);
            let has_same_form = before.is_some_and(|(_, before)| before.form == piece.form);
            let has_same_copies = before.is_some_and(|(old, before)| {
                before.copies == piece.copies && old.optimum_of(before) == self.optimum_of(piece)
            });
            let places: Vec<usize> = (0..names.len()).filter(|&at| names[at] == piece.name).collect();
            let mut tables = piece_tables(document);
            for (nth, &at) in places.iter().enumerate() {
                match copies.get(nth) {
                    _ if has_same_copies => {}
                    Some(copies) => set_copies(tables[at], copies.clone()),
                    None => spare.push(at),
                }
                if !has_same_form {
                    set_drawing(tables[at], piece, &self.edges);
                }
            }
            if !has_same_copies {
                for copies in copies.into_iter().skip(places.len()) {
                    add_piece(document, piece, copies, &self.edges);
                }
            }
        }
        spare.sort_unstable();
        for &at in spare.iter().rev() {
            remove_piece(document, at);
        }
    }

    /// The `copies` of each of a piece's tables. Copies that it must have, besides the fewest or the most, take a
    /// table of their own.
    fn copies(&self, piece: &Piece) -> Vec<Value> {
        let least = Value::from(i64::from(piece.copies.least));
        match self.optimum_of(piece) {
            Some(optimum) if piece.copies.least > 0 => vec![least, optimum.to_string().into()],
            Some(optimum) => vec![optimum.to_string().into()],
            None if piece.copies == Range::ANY => vec!["any".into()],
            None if piece.copies.is_exact() => vec![least],
            None if piece.copies.is_unlimited() => vec![Array::from_iter([least, "any".into()]).into()],
            None => vec![Array::from_iter([least, i64::from(piece.copies.most).into()]).into()],
        }
    }
}

/// The tables of the pieces, whether they start with `[[piece]]` or are written in a list.
fn piece_tables(document: &mut DocumentMut) -> Vec<&mut dyn TableLike> {
    let mut tables: Vec<&mut dyn TableLike> = Vec::new();
    match document.as_table_mut().get_mut("piece") {
        Some(Item::ArrayOfTables(list)) => {
            for table in list.iter_mut() {
                tables.push(table);
            }
        }
        Some(Item::Value(Value::Array(list))) => {
            for table in list.iter_mut().filter_map(Value::as_inline_table_mut) {
                tables.push(table);
            }
        }
        _ => {}
    }
    tables
}

/// A table's name as the tray has it, where `_` stands for spaces.
fn name_in(table: &dyn TableLike) -> String {
    let written = table.get("name").and_then(Item::as_str).unwrap_or_default();
    written.split_whitespace().collect::<Vec<_>>().join("_")
}

/// Gives a key a value. A key that is there keeps its place and the comments round it.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if old.is_str() && old.as_str() == value.as_str() => {}
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(key, Item::Value(value)),
    }
}

fn set_copies(table: &mut dyn TableLike, copies: Value) {
    if copies.as_integer() != Some(1) || table.contains_key("copies") {
        set(table, "copies", copies);
    }
}

/// The key that gives a form, and its text.
fn drawing(polyform: &Polyform, edges: &Edges) -> (&'static str, String) {
    let (form, squares) = (polyform.form(), polyform.squares());
    let words = || form.cells.iter().copied().zip(squares.iter().map(Square::word));
    if polyform.has_edges() {
        // The first side is written of a triangle that points up.
        let lattice = polyform.lattice();
        let upright =
            polyform.poses(false).into_iter().find(|pose| lattice.is_shift(pose.first() - Cell::A1));
        let is_upright = lattice.is_shift(polyform.first() - Cell::A1);
        let square = upright.filter(|_| !is_upright).map_or(squares[0], |pose| pose.squares()[0]);
        return (
            "edges",
            Vec::from_iter(square.sides.marks().map(|(_, mark)| edges.words[&mark].as_str())).join(" "),
        );
    }
    match Board::of_cells(polyform.lattice(), &form.cells) {
        Ok(board) if !polyform.has_marks() => ("shape", sketch(&board)),
        Ok(board) if !polyform.has_links() => {
            let letters: FxHashMap<Cell, String> = words().collect();
            ("colours", lettered(&board, |cell| &letters[&cell]))
        }
        _ => (if polyform.has_links() { "links" } else { "shape" }, drawn(form.size(), words())),
    }
}

/// Writes the form of a piece, unless it has none written and its name says it all.
fn set_drawing(table: &mut dyn TableLike, piece: &Piece, edges: &Edges) {
    let (key, drawing) = drawing(&piece.form, edges);
    // A piece that loses its last link, say, goes from one key to another, and takes its comments along.
    for other in FORM_KEYS.into_iter().filter(|&other| other != key) {
        if let Some(decor) = table.key(other).map(|old| old.leaf_decor().clone())
            && let Some(value) = table.remove(other)
        {
            table.entry_format(&Key::new(key).with_leaf_decor(decor)).or_insert(value);
        }
    }
    let lattice = piece.form.lattice();
    let named = named::piece(&piece.name).and_then(|(_, form)| form.on(lattice));
    if table.contains_key(key) || named.is_none_or(|form| form != piece.form) {
        set(table, key, drawing.into());
    }
}

fn add_piece(document: &mut DocumentMut, piece: &Piece, copies: Value, edges: &Edges) {
    let mut table = Table::new();
    set(&mut table, "name", (&piece.name).into());
    set_copies(&mut table, copies);
    set_drawing(&mut table, piece, edges);
    match document.entry("piece").or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(list) => list.push(table),
        Item::Value(Value::Array(list)) => list.push(InlineTable::from_iter(
            table.into_iter().filter_map(|(key, item)| Some((key, item.into_value().ok()?))),
        )),
        _ => {}
    }
}

/// Removes a piece with the comments that touch it. Those that a blank line sets apart from it are kept.
fn remove_piece(document: &mut DocumentMut, at: usize) {
    let mut apart = String::new();
    match document.as_table_mut().get_mut("piece") {
        Some(Item::ArrayOfTables(list)) => {
            let above = list.get(at).map_or("", |table| text_of(table.decor().prefix()));
            apart = above.rsplit_once("\n\n").map_or(String::new(), |(apart, _)| format!("{apart}\n"));
            list.remove(at);
            if let Some(next) = list.get_mut(at) {
                let own = next.decor().prefix().map_or("\n", |own| text_of(Some(own)));
                let above = format!("{}{own}", std::mem::take(&mut apart));
                next.decor_mut().set_prefix(above);
            }
        }
        Some(Item::Value(Value::Array(list))) => {
            // What stands before a table in a list starts with any comment on the line of the one before it.
            let before = text_of(list.remove(at).decor().prefix()).to_owned();
            match list.get_mut(at) {
                Some(next) => {
                    let own = text_of(next.decor().prefix());
                    let joined = join_gaps(&before, own);
                    next.decor_mut().set_prefix(joined);
                }
                None => list.set_trailing(join_gaps(&before, text_of(Some(list.trailing())))),
            }
        }
        _ => {}
    }
    keep_at_end(document, &apart);
}

/// The gaps before and after a removed table in a list as one gap, without the line that the table was on.
fn join_gaps(before: &str, after: &str) -> String {
    match (before.rsplit_once('\n'), after.split_once('\n')) {
        (Some((lines, _)), Some((_, rest))) => format!("{lines}\n{rest}"),
        (None, Some(_)) => after.to_owned(),
        (_, None) => before.to_owned(),
    }
}

/// Removes a key from the top of the file. The comments above it may be about the whole file, so they are kept.
fn remove_key(document: &mut DocumentMut, key: &str) {
    let next = document.iter().skip_while(|&(own, _)| own != key).nth(1);
    let next = next.filter(|(_, item)| item.is_value()).map(|(next, _)| next.to_owned());
    let Some((removed, _)) = document.remove_entry(key) else { return };
    let above = text_of(removed.leaf_decor().prefix());
    match next.and_then(|next| document.key_mut(&next)) {
        Some(mut next) => {
            let joined = format!("{above}{}", text_of(next.leaf_decor().prefix()));
            next.leaf_decor_mut().set_prefix(joined);
        }
        None => keep_at_end(document, above),
    }
}

fn keep_at_end(document: &mut DocumentMut, comments: &str) {
    if comments.contains('#') {
        document.set_trailing(format!("{comments}{}", text_of(Some(document.trailing()))));
    }
}

fn text_of(raw: Option<&toml_edit::RawString>) -> &str {
    raw.and_then(toml_edit::RawString::as_str).unwrap_or_default()
}
