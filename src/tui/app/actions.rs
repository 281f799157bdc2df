//! What each action does.

use std::time::Duration;

use super::browser::Choice;
use super::change::Change;
use super::{App, Contents, Dialog, Document, Effect, Focus, KEY_WAIT, Prompt, Purpose, View};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::sorting::distinct;
use crate::base::wording::quoted;
use crate::model::{Split, Subgroups};
use crate::phrase::Edit;
use crate::runtime::Selection;
use crate::runtime::easel::Drawing;
use crate::runtime::menu::Opening;
use crate::runtime::reading::Reading;
use crate::runtime::steps::{cycled, stepped};
use crate::tui::keys::Action;
use crate::tui::numbers::grouped;

/// The largest group whose symmetry types are found between two frames: that of a torus of 4x4.
const MAX_FORESEEN_ORDER: u32 = 128;

impl App {
    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        match (action, self.dialog.take()) {
            (Action::Quit, dialog) => self.quit(dialog),
            (Action::Suspend | Action::Redraw, dialog) => {
                self.dialog = dialog;
                self.effects.push(if action == Action::Suspend { Effect::Suspend } else { Effect::Redraw });
            }
            (Action::Back, Some(_)) => {}
            (_, Some(dialog)) => return self.answer(dialog, action),
            (_, None)
                if self.act_in_table(action)?
                    || self.act_at_easel(action)?
                    || self.act_in_play(action)? => {}
            (_, None) => return self.command(action),
        }
        Ok(())
    }

    fn command(&mut self, action: Action) -> Result<()> {
        // A table's rows would open the same problem again, with its answers in view.
        if self.session.is_hidden && (action.shows_solutions() || action == Action::Show(View::Table)) {
            self.note("The solutions are hidden. Press v to show them, or P to go on playing.");
            return Ok(());
        }
        match action {
            Action::Reveal => self.session.reveal(),
            Action::Today => self.open(Opening::Play("today".into())),
            Action::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Action::Back => self.back(),
            Action::Focus(steps) => self.move_focus(steps),
            Action::Scroll(steps) => self.scroll(self.focus, steps),
            Action::Accept => {
                self.menu.is_choosing = true;
                self.open(self.menu.items[self.menu.chosen].opening.clone());
            }
            Action::Phrase => self.prompt(Purpose::Phrase, String::new()),
            Action::Search => self.prompt(Purpose::Search, String::new()),
            Action::Check => self.dialog = Some(Dialog::Arrangement(Default::default())),
            Action::Adjust(steps) => self.adjust(steps),
            Action::Hole if let Some(cell) = self.cursor => self.change(Change::Edit(Edit::Hole(cell))),
            Action::Pin => self.pin()?,
            Action::Undo => self.change(Change::Undo),
            Action::Redo => self.change(Change::Redo),
            Action::Restart => self.change(Change::Restart),
            Action::Pause => self.session.toggle_pause(),
            Action::Stop => self.stop(),
            Action::Play => self.session.slow.playing ^= true,
            Action::Step(steps) => self.session.slow.step(steps),
            Action::Rewind => self.session.slow.rewind(),
            Action::Speed(steps) => self.session.slow.change_speed(steps),
            Action::Export => self.ask_for_name(Document::Export(self.contents()[0])),
            Action::Save => self.ask_for_name(Document::Problem),
            Action::Draw => self.start_drawing(Drawing::Piece)?,
            Action::Yank => self.copy()?,
            Action::Mark | Action::Unmark => self.mark(action == Action::Mark)?,
            Action::Browse(_) | Action::Page(_) | Action::First | Action::Latest | Action::GoTo => {
                self.browse(action)?
            }
            Action::AllForms => self.toggle_forms(),
            Action::Filter => self.open_filter(),
            Action::Sample => {
                self.leave_views_of_all(true);
                self.session.sample();
            }
            _ => self.look(action)?,
        }
        Ok(())
    }

    /// Acts within a dialog, which stays closed unless it is put back.
    fn answer(&mut self, mut dialog: Dialog, action: Action) -> Result<()> {
        match (&mut dialog, action) {
            (Dialog::Prompt(prompt), Action::Accept) => {
                self.accepted = Some(prompt.clone());
                if let Err(error) = self.submit(prompt) {
                    self.report_at_prompt(Err(error));
                }
                return Ok(());
            }
            (Dialog::Arrangement(typed), Action::Accept) => {
                self.check(std::mem::take(&mut typed.0));
                return Ok(());
            }
            (Dialog::Filter { choices, chosen }, Action::Accept) => {
                self.leave_views_of_all(false);
                self.session.select(choices[*chosen].toggled(self.session.browser.selection));
                return Ok(());
            }
            (Dialog::Overwrite(_) | Dialog::Loss, Action::Accept | Action::Refuse) => {
                self.answer_question(dialog, action == Action::Accept);
                return Ok(());
            }
            (Dialog::Help { scroll }, Action::Scroll(steps)) => {
                *scroll = stepped(*scroll, steps, self.map.help_overflow)
            }
            (Dialog::Help { scroll }, Action::Cycle(_)) => {
                let words = self.map.glossary_top.min(self.map.help_overflow);
                *scroll = if *scroll < words { words } else { 0 };
            }
            (Dialog::Filter { choices, chosen }, Action::Scroll(steps)) => {
                *chosen = cycled(*chosen, steps, choices.len())
            }
            (Dialog::Prompt(prompt), Action::Scroll(steps)) if prompt.purpose == Purpose::Phrase => {
                prompt.recall(steps, &self.memory.lists().history)
            }
            (Dialog::Prompt(prompt), Action::Scroll(steps)) if prompt.purpose == Purpose::Search => {
                prompt.chosen = cycled(prompt.chosen, steps, self.menu.matching(prompt.input.value()).len())
            }
            (Dialog::Prompt(prompt), Action::Cycle(steps)) => match prompt.contents() {
                Some(contents) => self.cycle_contents(prompt, contents, steps),
                None => prompt.complete(steps),
            },
            _ => {}
        }
        self.dialog = Some(dialog);
        Ok(())
    }

    fn cycle_contents(&self, prompt: &mut Prompt, contents: Contents, steps: i32) {
        let choices = self.contents();
        let at = choices.iter().position(|&choice| choice == contents).unwrap_or(0);
        let document = Document::Export(choices[cycled(at, steps, choices.len())]);
        if prompt.suggested {
            *prompt = Prompt::new(Purpose::File(document), self.suggest_name(document));
        }
        prompt.purpose = Purpose::File(document);
    }

    pub(super) fn prompt(&mut self, purpose: Purpose, suggestion: String) {
        self.dialog = Some(Dialog::Prompt(Prompt::new(purpose, suggestion)));
    }

    /// Has the phrase at the prompt read back, in the background.
    pub(super) fn read_prompt(&mut self) {
        let Some(Dialog::Prompt(prompt @ Prompt { purpose: Purpose::Phrase, .. })) = &mut self.dialog else {
            return self.reading.abandon();
        };
        let mut wait = Duration::ZERO;
        if prompt.being_read.as_deref() != Some(prompt.input.value()) {
            let typed = prompt.input.value().to_owned();
            prompt.being_read = Some(typed.clone());
            if !self.reading.is_busy() {
                wait = KEY_WAIT;
            }
            self.reading.queue(move |_| Reading::of(typed));
        }
        if let Some(reading) = self.reading.collect_within(wait) {
            prompt.take_reading(reading);
        }
    }

    /// Pins a chess piece on the cursor's cell, or the tile that lies there in the solution on the board.
    fn pin(&mut self) -> Result<()> {
        let Some(cell) = self.cursor else { return Ok(()) };
        if !self.session.run.problem().can_pin_tiles() {
            self.change(Change::Edit(Edit::Pin(cell)));
        } else if self.is_changing() {
            return Err(Error::invalid("the latest change is still being made; try again in a moment"));
        } else {
            self.change(Change::PinTile(cell, self.session.placements_on_show()));
        }
        Ok(())
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<()> {
        let text = prompt.input.value().trim();
        match prompt.purpose {
            Purpose::Search => {
                let found = self.menu.matching(text).get(prompt.chosen).map(|item| item.opening.clone());
                self.open(found.ok_or_else(|| Error::invalid("nothing in the catalogue matches"))?);
            }
            Purpose::Title => self.change(Change::Retitle(text.into())),
            _ if text.is_empty() => {}
            Purpose::Phrase => {
                self.memory.note_typed(text);
                let titled = self.menu.titled(text).map(|item| item.opening.clone());
                let game = text.strip_prefix("play ").map(|phrase| Opening::Play(phrase.trim().into()));
                self.open(titled.or(game).unwrap_or_else(|| Opening::Explore(text.into())));
            }
            Purpose::Number => {
                let number = text.replace([',', '_', ' '], "").parse().ok().filter(|&number| number > 0);
                let number = number
                    .ok_or_else(|| Error::invalid(format!("{} is not a number from 1 up", quoted(text))))?;
                if number > self.session.count() {
                    return Err(self.past_the_end());
                }
                self.session.go_to(Some(number));
            }
            Purpose::File(document) => self.write_named(document, text)?,
        }
        Ok(())
    }

    /// Cancels the most recent thing that the user could be waiting for.
    fn stop(&mut self) {
        if let Some(control) = self.writers.last().and_then(|writer| writer.control()) {
            control.stop();
        } else if self.loading.is_busy() {
            self.loading.abandon();
            self.changes.clear();
        } else if self.session.samples.task.is_busy() {
            self.session.samples.leave();
        } else {
            self.session.heat_task.abandon();
            self.session.cancel();
        }
    }

    fn past_the_end(&self) -> Error {
        let so_far = if self.session.is_complete() { "" } else { " so far" };
        Error::invalid(match self.session.count() {
            0 => format!("there are no solutions to browse{so_far}"),
            count => format!("the last{so_far} is number {}", grouped(count)),
        })
    }

    fn browse(&mut self, action: Action) -> Result<()> {
        self.leave_views_of_all(false);
        match action {
            Action::Latest => self.session.go_to(None),
            _ if self.session.count() == 0 && !self.session.browses_samples() => {
                return Err(self.past_the_end());
            }
            Action::GoTo => self.prompt(Purpose::Number, String::new()),
            Action::Browse(1)
                if self.session.is_complete()
                    && !self.session.is_off_search()
                    && self.session.number() == self.session.count() =>
            {
                self.note("That is the last. Home goes back to the first.");
            }
            Action::Browse(steps) => self.session.advance(steps.into()),
            Action::Page(pages) => self.session.advance(
                i128::from(pages) * if self.view == View::Gallery { self.map.page() as i128 } else { 10 },
            ),
            _ => self.session.go_to(Some(1)),
        }
        Ok(())
    }

    /// Returns to the board from a view that shows no one solution.
    fn leave_views_of_all(&mut self, and_gallery: bool) {
        if matches!(self.view, View::Heat | View::Slow) || and_gallery && self.view == View::Gallery {
            self.show(View::Board);
        }
    }

    fn toggle_forms(&mut self) {
        self.leave_views_of_all(false);
        let selection = self.session.browser.selection;
        self.session.select(Selection { all: !selection.all, ..selection });
        self.note(if selection.all {
            "Showing one solution of each class."
        } else {
            "Showing every solution."
        });
    }

    /// Offers the types that have solutions or, while that is not known, that might.
    fn open_filter(&mut self) {
        let session = &self.session;
        let met = session
            .run
            .status()
            .search
            .iter()
            .flat_map(|state| state.position.tally.labels())
            .map(|(label, _)| label.symmetry);
        let promised = session.exact.iter().flat_map(|exact| exact.figures.types.keys().copied());
        let mut types = Vec::from_iter(met.chain(promised));
        let group = session.family().symmetry();
        let is_known = session.exact.as_ref().is_some_and(|exact| exact.figures.classes.is_some());
        if !is_known && group.order() <= MAX_FORESEEN_ORDER {
            types.extend(Subgroups::of(group, &Control::default()).iter().flat_map(Subgroups::types));
        }
        let tags = session.family().split().into_iter().flat_map(Split::tags);
        let choices: Vec<Choice> = [Choice::Everything]
            .into_iter()
            .chain(distinct(types).into_iter().map(Choice::Symmetry))
            .chain(tags.map(Choice::Tag))
            .collect();
        let chosen = choices.iter().position(|choice| choice.is_on(session.browser.selection)).unwrap_or(0);
        self.dialog = Some(Dialog::Filter { choices, chosen });
    }

    fn mark(&mut self, one: bool) -> Result<()> {
        if one {
            self.session.hold();
            let pick = self.session.pick()?;
            self.session.marks.toggle(pick);
        } else {
            self.session.marks.clear_or_restore();
        }
        self.note(match self.session.marks.count() {
            0 if one => "Nothing is marked.".into(),
            0 => "Nothing is marked. Press M again to bring back any that were cleared.".into(),
            marks => format!("{} marked. Press e and then tab to export the marked ones.", grouped(marks)),
        });
        Ok(())
    }

    fn move_focus(&mut self, steps: i32) {
        let mut panes = vec![Focus::Catalogue, Focus::Fields, Focus::Board, Focus::Statistics];
        panes.retain(|&pane| pane != Focus::Fields || self.session.family().board().is_some());
        panes.retain(|pane| self.view != View::Table || matches!(pane, Focus::Catalogue | Focus::Board));
        let at = panes.iter().position(|&pane| pane == self.focus).unwrap_or(0);
        self.focus = panes[cycled(at, steps, panes.len())];
    }
}
