//! The commands and their flags.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::choices::{Methods, one_of};
use crate::model::SymmetryType;
use crate::phrase::overview;
use crate::runtime::export::Format;
use crate::runtime::sheet::{Column, TableFormat};
use crate::runtime::{By, Language, MAX_PARTS, MAX_THREADS};

const EXAMPLES: &str = "\
Examples:
  chequer
  chequer span queen 6x6
  chequer count dominoes 8x8
  chequer list endless-chain --limit 1";

/// Explore and count domino tilings, packings and chess-piece arrangements, exactly and by symmetry class
#[derive(Debug, Parser)]
#[command(name = "chequer", version, after_help = format!("{}\n\n{EXAMPLES}", overview()), subcommand_value_name = "COMMAND")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The problem or checkpoint to open in the explorer, when no command is given
    pub problem: Vec<String>,
    /// Draw the explorer with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the catalogue of named problems
    #[command(after_help = "Examples:\n  chequer problems\n  chequer count five-queens")]
    Problems {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Count the solutions and their symmetry classes
    #[command(
        after_help = "Examples:\n  chequer count cover queen 8x8\n  chequer count dominoes 100x100 --total\n  \
        chequer count cover queen 15x15 --checkpoint queens.json"
    )]
    Count(Count),
    /// Print one solution of each class, or all of them
    #[command(after_help = "Examples:\n  chequer list span queen 6x6 --format jelliss --sort\n  \
        chequer list pack pentominoes 20x3 --format svg > packings.svg")]
    List(List),
    /// Find one solution quickly, even on a board that is too large to count
    #[command(
        after_help = "If the problem asks for the fewest or the most, and the work is stopped before that \
        number is proved, the best solution so far is printed.\n\n\
        Examples:\n  chequer find cover 62 knight 20x20\n  \
        chequer find cover knight 40x40 --timeout 10\n  chequer find pack Y5:any 100x100 --format svg > tiling.svg"
    )]
    Find(Find),
    /// Print solutions chosen uniformly at random; the same one may come twice
    #[command(
        after_help = "Examples:\n  chequer sample dominoes aztec:50 --seed 1 --format svg > arctic.svg\n  \
        chequer sample unguard queen 8x8 --limit 3"
    )]
    Sample(Sample),
    /// Solve a problem by hand, with the answer hidden
    #[command(after_help = "Examples:\n  chequer play today\n  chequer play pack pentominoes 10x6")]
    Play(Play),
    /// Make a puzzle by placing just enough pieces to leave one solution
    #[command(
        after_help = "Examples:\n  chequer pose pack pentominoes 10x6 --seed 1\n  chequer \"$(chequer pose today)\""
    )]
    Pose(Pose),
    /// Say whether an arrangement solves a problem
    #[command(
        after_help = "If the problem asks for the fewest or the most, chequer also tries to prove that no \
        arrangement is better. It tries for 10 seconds, or for as long as --timeout says.\n\n\
        Examples:\n  chequer check span queen 5x5 --solution a1b4d3\n  \
        chequer check dominoes 8x8 --solution tiling.txt"
    )]
    Check(Check),
    /// Count a problem for each n in a range
    #[command(
        after_help = "Here --timeout applies to each row. The table ends at the first row that runs out of \
        time.\n\n\
        Examples:\n  chequer table cover queen nxn --n 1..10\n  \
        chequer table dominoes 2nx2n --n 1..20 --column classes --format bfile"
    )]
    Table(Table),
    /// Find and prove a linear recurrence for the totals as a board gets longer
    #[command(
        after_help = "Examples:\n  chequer recurrence dominoes 4xn\n  chequer recurrence unguard any king 3xn --json"
    )]
    Recurrence(Recurrence),
    /// Write the problem for an exact cover, SAT or integer programming solver
    #[command(after_help = "Examples:\n  chequer encode pack pentominoes 10x6 > pentominoes.dlx\n  \
        chequer encode cover 5 queen 12x12 --format cnf > queens.cnf")]
    Encode(Encode),
    /// Cut a search into parts that can run on different machines
    #[command(after_help = "Examples:\n  chequer split cover 8 queen 14x14 --parts 64 --dir parts")]
    Split(Split),
    /// Continue from a checkpoint, or run one part of a split search
    #[command(
        after_help = "Examples:\n  chequer resume queens.json\n  chequer resume parts/part-07.json --threads 1"
    )]
    Resume(Resume),
    /// Add up the finished parts of a split search
    #[command(after_help = "Examples:\n  chequer merge parts\n  chequer merge parts/*.json")]
    Merge {
        /// The parts, or a folder that holds them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  source <(chequer completions bash)\n  \
        chequer completions fish > ~/.config/fish/completions/chequer.fish")]
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct Phrase {
    /// The problem, such as 'cover queen 8x8'. The quotes are optional. 'chequer --help' lists the words
    #[arg(required = true)]
    pub problem: Vec<String>,
}

// These flags apply to every command.
#[derive(Clone, Copy, Debug, Default, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
    /// Stop after this long, with exit status 3. In a table, each row may take this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Use at most this much memory, such as 500M or 8G, plus 64M for the program itself. Without this flag, the transfer-matrix counter uses at most 1G
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
}

#[derive(Debug, Args)]
pub struct Count {
    #[command(flatten)]
    pub phrase: Phrase,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Count only the total, and not the symmetry classes, which is often faster
    #[arg(long)]
    pub total: bool,
    /// Count only the solutions of this symmetry type, such as rotary or order-2
    #[arg(long, value_name = "TYPE")]
    pub symmetry: Option<SymmetryType>,
    /// Also break the total down, by the number of pieces or by where the gaps are
    #[arg(long, value_name = "WHAT", value_parser = one_of::<By>(), ignore_case = true)]
    pub by: Option<By>,
    /// Count again by an independent method, and fail if the totals differ
    #[arg(long)]
    pub verify: bool,
    /// Save progress to this new file, so that 'chequer resume' can continue the count
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub methods: Methods,
}

#[derive(Debug, Args)]
pub struct List {
    #[command(flatten)]
    pub phrase: Phrase,
    /// Print every solution, not one of each class
    #[arg(long)]
    pub all: bool,
    /// Skip the first N solutions
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub skip: u64,
    /// Print at most N solutions
    #[arg(long, value_name = "N")]
    pub limit: Option<u64>,
    /// Print only the solutions of this symmetry type, such as asymmetric, rotary or order-2
    #[arg(long, value_name = "TYPE")]
    pub symmetry: Option<SymmetryType>,
    /// Print only the coverings in which no piece is guarded (span), all are (dominate), or some are (mixed)
    #[arg(long, value_name = "KIND")]
    pub guard: Option<String>,
    /// Sort the solutions by their one-line text. Nothing is printed until all have been found
    #[arg(long)]
    pub sort: bool,
    /// How to write each solution
    #[arg(long, value_parser = one_of::<Format>(), default_value = "text", ignore_case = true)]
    pub format: Format,
    #[command(flatten)]
    pub methods: Methods,
}

#[derive(Debug, Args)]
pub struct Find {
    #[command(flatten)]
    pub phrase: Phrase,
    /// The random seed. The same seed gives the same solution, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Find a solution of this symmetry type: the first that 'chequer list' gives
    #[arg(long, value_name = "TYPE")]
    pub symmetry: Option<SymmetryType>,
    /// How to write the solution
    #[arg(long, value_parser = one_of::<Format>(), default_value = "text", ignore_case = true)]
    pub format: Format,
    #[command(flatten)]
    pub methods: Methods,
}

#[derive(Debug, Args)]
pub struct Sample {
    #[command(flatten)]
    pub phrase: Phrase,
    /// The random seed. The same seed gives the same solutions [default: a new seed, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Draw only from the solutions of this symmetry type
    #[arg(long, value_name = "TYPE")]
    pub symmetry: Option<SymmetryType>,
    /// How many solutions to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub limit: u64,
    /// How to write each solution
    #[arg(long, value_parser = one_of::<Format>(), default_value = "text", ignore_case = true)]
    pub format: Format,
    #[command(flatten)]
    pub methods: Methods,
}

#[derive(Debug, Args)]
pub struct Play {
    #[command(flatten)]
    pub phrase: Phrase,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
}

#[derive(Debug, Args)]
pub struct Pose {
    #[command(flatten)]
    pub phrase: Phrase,
    /// The random seed. The same seed gives the same puzzle [default: a new seed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    pub phrase: Phrase,
    /// The arrangement itself, a file that holds it, or - for standard input
    #[arg(long, value_name = "TEXT|FILE|-", allow_hyphen_values = true)]
    pub solution: String,
    /// Read a list of ranks as counting from 0, the way many programs print it
    #[arg(long)]
    pub from_zero: bool,
    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Table {
    /// A problem with n, 2n or 2n+1 in place of a number, such as 'cover queen nxn'
    #[arg(required = true)]
    pub problem: Vec<String>,
    /// The first and last values of n
    #[arg(long, value_name = "FIRST..LAST", value_parser = range)]
    pub n: RangeInclusive<u32>,
    /// The first and last values of m, if the problem uses that letter too
    #[arg(long, value_name = "FIRST..LAST", value_parser = range)]
    pub m: Option<RangeInclusive<u32>>,
    /// Print only this column: total, classes, pieces, optimum, or a symmetry type such as rotary. A b-file has the total unless this is given
    #[arg(long, value_parser = column)]
    pub column: Option<Column>,
    /// Count only the solutions of this symmetry type
    #[arg(long, value_name = "TYPE")]
    pub symmetry: Option<SymmetryType>,
    /// Give a triangle: for each n, the total for each number of pieces
    #[arg(long, value_name = "WHAT", value_parser = ["pieces"], conflicts_with_all = ["m", "column"])]
    pub by: Option<String>,
    /// Count each row again by an independent method, and fail if the totals differ
    #[arg(long)]
    pub verify: bool,
    /// How to write the rows
    #[arg(long, value_parser = one_of::<TableFormat>(), default_value = "text", ignore_case = true)]
    pub format: TableFormat,
    #[command(flatten)]
    pub methods: Methods,
}

#[derive(Debug, Args)]
pub struct Recurrence {
    /// A problem with n in one side of the board, such as 'dominoes 4xn'
    #[arg(required = true)]
    pub problem: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Encode {
    #[command(flatten)]
    pub phrase: Phrase,
    /// The kind of file
    #[arg(long, value_parser = one_of::<Language>(), default_value = "dlx", ignore_case = true)]
    pub format: Language,
    /// Leave out any rule that the format cannot express, and name it in a comment
    #[arg(long)]
    pub relax: bool,
}

#[derive(Debug, Args)]
pub struct Split {
    #[command(flatten)]
    pub phrase: Phrase,
    /// How many parts to make
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PARTS)))]
    pub parts: u32,
    /// The folder to write them to, which is created if it does not exist
    #[arg(long)]
    pub dir: PathBuf,
    /// Count only the solutions of this symmetry type
    #[arg(long, value_name = "TYPE")]
    pub symmetry: Option<SymmetryType>,
    /// Also break the total down, by the number of pieces or by where the gaps are
    #[arg(long, value_name = "WHAT", value_parser = one_of::<By>(), ignore_case = true)]
    pub by: Option<By>,
}

#[derive(Debug, Args)]
pub struct Resume {
    /// The checkpoint or part. Further progress is saved to the same file
    pub file: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse::<NonZeroUsize>().ok().filter(|threads| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 30 or 0.5")
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) =
        ["..=", "..", "-"].iter().find_map(|dots| text.split_once(dots)).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the first number is greater than the last"),
        _ => Err("expected a range such as 1..12"),
    }
}

fn column(text: &str) -> Result<Column, &'static str> {
    match &*text.to_lowercase() {
        "pieces" => Ok(Column::Pieces),
        "optimum" => Ok(Column::Optimum),
        "total" => Ok(Column::Total),
        "classes" => Ok(Column::Classes),
        _ => text
            .parse()
            .map(Column::Type)
            .or(Err("expected total, classes, pieces, optimum, or a symmetry type such as rotary")),
    }
}

/// Reads a size such as `8G`. A number with no unit means megabytes.
fn bytes(text: &str) -> Result<usize, &'static str> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let megabytes = match text[number.len()..].to_ascii_uppercase().trim_end_matches(['I', 'B']) {
        "M" => 1.0,
        "G" => 1024.0,
        "T" => 1024.0 * 1024.0,
        _ if number == text => 1.0,
        _ => 0.0,
    };
    match number.trim().parse().map(|number: f64| number * megabytes) {
        Ok(megabytes) if megabytes >= 1.0 => Ok((megabytes * 1024.0 * 1024.0) as usize),
        _ => Err("expected a size such as 500M or 8G"),
    }
}
