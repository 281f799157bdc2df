//! One picture, ready to draw.

use crate::base::wording::printable;
use crate::geometry::Picture;
use crate::tui::canvas::{Overlay, Scene};
use crate::tui::theme::Theme;

pub struct Card {
    pub art: Art,
    pub label: &'static str,
}

pub enum Art {
    Board(Box<Scene>),
    Lines(Vec<String>),
}

impl Card {
    pub(super) fn new(picture: Picture, overlay: Overlay, theme: Theme) -> Self {
        let art = match Scene::new(picture, overlay, theme) {
            Ok(scene) => Art::Board(Box::new(scene)),
            Err(picture) => Art::Lines(picture.text.iter().map(|line| shortened(line)).collect()),
        };
        Self { art, label: "" }
    }

    pub fn scene(&self) -> Option<&Scene> {
        match &self.art {
            Art::Board(scene) => Some(scene),
            Art::Lines(_) => None,
        }
    }
}

/// As much of a user's line as any screen could show.
pub(super) fn shortened(line: &str) -> String {
    printable(&line.chars().take(500).collect::<String>())
}
