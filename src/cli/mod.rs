//! The command line: arguments in; results on standard output, messages on standard error.

mod arguments;
mod check;
mod choices;
mod count;
mod encode;
mod find;
mod list;
mod output;
mod parts;
mod progress;
mod recurrence;
mod status;
mod supervisor;
mod table;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::base::error::Error;
use crate::base::files::has_read_standard_input;
use crate::base::memory;
use crate::base::wording::{did_you_mean, quoted};
use crate::phrase::{Problem, catalogue, instantiate, phrase_of};
use crate::tui;
use arguments::{Arguments, Command, Limits};
use output::{print, tell};
use status::Status;

/// Runs the `chequer` program on the process's own arguments.
pub fn main() -> ExitCode {
    supervisor::watch_for_panics();
    let status = run(Arguments::parse()).unwrap_or_else(|error| {
        let status = match error.downcast_ref() {
            // Whoever reads the output has all that they want.
            Some(Error::Write { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Done;
            }
            Some(Error::Write { .. } | Error::Internal(_)) | None => Status::Failed,
            Some(Error::Stopped) => supervisor::stop_status(),
            Some(_) => Status::BadInput,
        };
        tell(format_args!("{error:#}"));
        status
    });
    status.code().into()
}

fn run(Arguments { command, problem, ascii, limits }: Arguments) -> Result<Status> {
    memory::set_limit(limits.memory);
    // Once this signal is caught, a write past `ulimit -f` fails with an error and does not kill the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    let threads = limits.threads;
    match command {
        None => explore(&problem, tui::Options { phrase: None, threads, ascii, play: false }, limits),
        Some(_) if !problem.is_empty() => {
            Err(Error::invalid("the command goes first, as in 'chequer count dominoes 8x8'").into())
        }
        Some(Command::Problems { json }) => problems(json),
        Some(Command::Count(arguments)) => count::count(&arguments, limits),
        Some(Command::Resume(arguments)) => count::resume(&arguments, limits),
        Some(Command::List(arguments)) => list::list(&arguments, limits),
        Some(Command::Find(arguments)) => find::find(&arguments, limits),
        Some(Command::Sample(arguments)) => list::sample(&arguments, limits),
        Some(Command::Play(play)) => explore(
            &play.phrase.problem,
            tui::Options { phrase: None, threads, ascii: ascii || play.ascii, play: true },
            limits,
        ),
        Some(Command::Pose(arguments)) => list::pose(&arguments, limits),
        Some(Command::Check(arguments)) => check::check(&arguments, limits),
        Some(Command::Table(arguments)) => table::table(&arguments, limits),
        Some(Command::Recurrence(arguments)) => recurrence::recurrence(&arguments, limits),
        Some(Command::Encode(arguments)) => encode::encode(&arguments, limits),
        Some(Command::Split(arguments)) => parts::split(&arguments, limits),
        Some(Command::Merge { files, json }) => parts::merge(&files, json, limits),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "chequer", &mut script);
            print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Status::Done)
        }
    }
}

fn explore(words: &[String], options: tui::Options, limits: Limits) -> Result<Status> {
    let phrase = (!words.is_empty()).then(|| phrase_of(words));
    if let (Some(first), Some(phrase)) = (words.first(), &phrase)
        && !options.play
        && instantiate(phrase, 1).is_err()
        && Problem::parse(phrase).is_err()
    {
        let program = Arguments::command();
        let hint = did_you_mean(first, program.get_subcommands().map(clap::Command::get_name));
        if !hint.is_empty() {
            return Err(Error::invalid(format!("{} is not a command{hint}", quoted(first))).into());
        }
    }
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    // After a pipe has brought the problem, keys come from the controlling terminal.
    let has_keys = io::stdin().is_terminal() || has_read_standard_input();
    if is_dumb || !has_keys || !io::stdout().is_terminal() {
        let example = phrase
            .as_deref()
            .map(Problem::parse)
            .transpose()?
            .map_or("dominoes 8x8".into(), |problem| problem.to_string());
        return Err(Error::invalid(format!(
            "the explorer needs a terminal that can move its cursor; without one, try 'chequer count {example}'"
        ))
        .into());
    }
    let started = Instant::now();
    if let Some(timeout) = limits.timeout {
        // The explorer ends as it does on a signal, saving what it can.
        std::thread::spawn(move || {
            std::thread::sleep(timeout);
            signal_hook::low_level::raise(signal_hook::consts::SIGTERM)
        });
    }
    Ok(match tui::run(tui::Options { phrase, ..options })? {
        tui::Exit::Quit => Status::Done,
        tui::Exit::Signal(_) if limits.timeout.is_some_and(|timeout| started.elapsed() >= timeout) => {
            Status::TimedOut
        }
        tui::Exit::Signal(signal) => Status::Signal(signal),
    })
}

fn problems(json: bool) -> Result<Status> {
    for (at, section) in catalogue().iter().enumerate() {
        if !json {
            print(format_args!("{}{}", if at == 0 { "" } else { "\n" }, section.title))?;
        }
        for entry in &section.entries {
            let (name, phrase, note) = (&entry.name, &entry.phrase, &entry.note);
            match json {
                true => print(
                    serde_json::json!({"name": name, "title": entry.title, "problem": phrase, "note": note}),
                )?,
                false if name == phrase => print(format_args!("  {name}\n      {note}"))?,
                false => print(format_args!("  {name:23}{phrase}\n      {note}"))?,
            }
        }
    }
    Ok(Status::Done)
}
