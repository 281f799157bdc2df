//! What a game has cost its player in time and in help.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::wording::plural;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    milliseconds: u64,
    /// A place to look and the piece that goes there are one hint. A heat map is one too.
    pub hints: u32,
    #[serde(rename = "answer_seen")]
    pub has_seen_answer: bool,
}

impl Score {
    pub(super) fn add_time(&mut self, time: Duration) {
        self.milliseconds = self.milliseconds.saturating_add(time.as_millis() as u64);
    }

    pub(super) fn add_hint(&mut self) {
        self.hints = self.hints.saturating_add(1);
    }

    /// Such as `4:12`, or `1:04:12`.
    pub fn time(self) -> String {
        let seconds = self.milliseconds / 1000;
        match seconds / 3600 {
            0 => format!("{}:{:02}", seconds / 60, seconds % 60),
            hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        }
    }

    /// Such as `no hints`, or `2 hints, answer seen`.
    pub fn help(self) -> String {
        match (self.hints, self.has_seen_answer) {
            (0, false) => "no hints".into(),
            (0, true) => "answer seen".into(),
            (hints, false) => plural(hints, "hint"),
            (hints, true) => format!("{}, answer seen", plural(hints, "hint")),
        }
    }

    /// A line to share, such as `29 Dec: 4:12, no hints, 1 of 54`. `total` is the number of solutions, if it is known.
    pub fn line(self, name: &str, total: Option<&str>) -> String {
        let rarity = match total {
            Some("1") => ", the only solution".into(),
            Some(total) => format!(", 1 of {total}"),
            None => String::new(),
        };
        format!("{name}: {}, {}{rarity}", self.time(), self.help())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_owns_up_to_all_help() {
        let mut score = Score::default();
        score.add_time(Duration::from_millis(252_900));
        assert_eq!(score.line("29 Dec", Some("54")), "29 Dec: 4:12, no hints, 1 of 54");
        score.add_time(Duration::from_secs(3600));
        score.add_hint();
        score.has_seen_answer = true;
        assert_eq!(score.line("Mine", Some("1")), "Mine: 1:04:12, 1 hint, answer seen, the only solution");
    }
}
