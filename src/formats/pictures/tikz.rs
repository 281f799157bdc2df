//! Solutions as one LaTeX document, written as they come.
//!
//! Each diagram is a `tikzpicture` that needs only the `tikz` package, so it can be lifted into a paper.

use std::io::{self, Write};

use super::painting;
use super::vector::{CELL, Colour, Image, Point, Segment, Shape};
use crate::base::error::{Error, Result};
use crate::base::files::unwritten;
use crate::base::sorting::distinct;
use crate::geometry::{Layout, Picture};

/// The room on the page, and the side of a cell where there is room for it, in points.
const PAGE_WIDTH: f64 = 492.0;
const PAGE_HEIGHT: f64 = 640.0;
const CELL_SIDE: f64 = 17.0;
const SHEET_CELL_SIDE: f64 = 36.0;
/// The least room for a diagram across the page, which is that of the longest caption.
const LEAST_WIDTH: f64 = 150.0;
/// The most of TeX's memory for one diagram. It has about 3,500,000 words to spare, and holds two at once.
const MAX_WORDS: usize = 1_600_000;

pub fn begin(title: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r"\documentclass[a4paper]{{article}}
\usepackage[margin=18mm]{{geometry}}
\usepackage{{tikz}}
\pagestyle{{empty}}
\begin{{document}}
\sffamily\centering\lineskip=12pt
{{\large\bfseries {}\par}}
\medskip",
        escaped(title)
    )
}

pub fn end(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r"\end{{document}}")
}

/// Writes the diagram that has this many before it. The document begins only when its first diagram is known to fit.
pub fn diagram(
    title: &str,
    before: u64,
    caption: &str,
    picture: &Picture,
    out: &mut dyn Write,
) -> Result<()> {
    let image = image(picture)?;
    if before == 0 {
        begin(title, out).map_err(unwritten)?;
    }
    match image {
        Some(image) => diagram_in_row(before, caption, &image, out).map_err(unwritten),
        None => listing(caption, &picture.text, out).map_err(unwritten),
    }
}

/// A whole page of diagrams, one under another. They are at one scale, so that pieces can be cut out to fit a board.
pub fn sheet(title: &str, rules: &str, pictures: &[(String, Picture)], out: &mut dyn Write) -> Result<()> {
    let mut images = Vec::new();
    for (caption, picture) in pictures {
        images.extend(image(picture)?.map(|image| (escaped(caption), image)));
    }
    let width = images.iter().map(|(_, image)| f64::from(image.width())).fold(0.0, f64::max);
    let height: f64 = images.iter().map(|(_, image)| f64::from(image.height())).sum();
    let unit = (SHEET_CELL_SIDE / f64::from(CELL)).min(PAGE_WIDTH / width).min(PAGE_HEIGHT / height);
    let mut write = || {
        begin(title, out)?;
        writeln!(out, "{}\\par\\bigskip", escaped(rules))?;
        for (caption, image) in &images {
            tikzpicture(image, unit, caption, out)?;
            writeln!(out, r"\par")?;
        }
        end(out)
    };
    write().map_err(unwritten)
}

/// `None` if the picture has no board.
fn image(picture: &Picture) -> Result<Option<Image>> {
    match Layout::of(picture).map(|layout| painting::image(&layout)) {
        Some(image) if image.shapes.iter().map(words).sum::<usize>() > MAX_WORDS => Err(Error::TooLarge(
            "the diagram has too many pieces for TeX's memory; use the format 'svg'".into(),
        )),
        image => Ok(image),
    }
}

/// About how many words of pdfTeX's memory a shape takes.
fn words(shape: &Shape) -> usize {
    let points = |segment: &Segment| if matches!(segment, Segment::Curve(_)) { 3 } else { 1 };
    match shape {
        Shape::Path { segments, .. } => 60 + 40 * segments.iter().map(points).sum::<usize>(),
        Shape::Word { .. } => 500,
    }
}

fn listing(caption: &str, lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\\bigskip\\leftline{{{caption}}}\\nopagebreak\n{{\\raggedright\\ttfamily")?;
    lines.iter().try_for_each(|line| writeln!(out, "{}\\par", escaped(line)))?;
    writeln!(out, "}}")
}

fn diagram_in_row(before: u64, caption: &str, image: &Image, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (f64::from(image.width()), f64::from(image.height()));
    let unit = (CELL_SIDE / f64::from(CELL)).min(PAGE_WIDTH / width).min(PAGE_HEIGHT / height);
    let in_a_row = ((PAGE_WIDTH / (unit * width).max(LEAST_WIDTH)) as u64).max(1);
    // TeX holds a paragraph in memory, so each row is one.
    let row_ends = if (before + 1).is_multiple_of(in_a_row) { r"\par" } else { "%" };
    writeln!(out, r"\makebox[{:.1}pt]{{%", PAGE_WIDTH / in_a_row as f64)?;
    tikzpicture(image, unit, caption, out)?;
    writeln!(out, "}}{row_ends}")
}

/// Coordinates are written in points, since TeX has no room for larger numbers than 16,383.
fn tikzpicture(image: &Image, unit: f64, caption: &str, out: &mut dyn Write) -> io::Result<()> {
    let length = |length: i32| (f64::from(length) * unit * 1000.0).round() / 1000.0;
    let place = |point: Point| format!("({},{})", length(point.x), length(point.y));
    writeln!(
        out,
        r"\begin{{tikzpicture}}[x=1pt, y=1pt, line cap=round, line join=round, inner sep=0pt, font=\sffamily\normalsize]"
    )?;
    for colour in colours(image) {
        writeln!(out, r"\definecolor{{c{colour}}}{{HTML}}{{{colour}}}")?;
    }
    writeln!(out, r"\path {} {};", place(image.low), place(image.high))?;
    for shape in &image.shapes {
        match shape {
            Shape::Path { segments, fill, pen } => {
                let fill = fill.map(|fill| format!("fill=c{fill}"));
                let pen = pen.map(|pen| format!("draw=c{}, line width={}pt", pen.colour, length(pen.width)));
                write!(out, r"\path[{}]", fill.into_iter().chain(pen).collect::<Vec<_>>().join(", "))?;
                for (index, segment) in segments.iter().enumerate() {
                    out.write_all(if index % 8 == 7 { b"\n  " } else { b" " })?;
                    match *segment {
                        Segment::Move(to) => write!(out, "{}", place(to)),
                        Segment::Line(to) => write!(out, "-- {}", place(to)),
                        Segment::Curve([a, b, to]) => {
                            write!(out, ".. controls {} and {} .. {}", place(a), place(b), place(to))
                        }
                        Segment::Close => write!(out, "-- cycle"),
                    }?;
                }
                writeln!(out, ";")?;
            }
            Shape::Word { text, at, size, colour } => {
                let (scale, at, text) = (length(*size) / 10.0, place(*at), escaped(text));
                writeln!(out, r"\node[anchor=base, scale={scale:.3}, text=c{colour}] at {at} {{{text}}};")?;
            }
        }
    }
    let below = Point::new(image.low.x.midpoint(image.high.x), image.low.y);
    writeln!(out, r"\node[anchor=north, scale=0.8] at {} {{\strut {caption}}};", place(below))?;
    write!(out, r"\end{{tikzpicture}}")
}

fn colours(image: &Image) -> Vec<Colour> {
    let used = |shape: &Shape| match shape {
        Shape::Path { fill, pen, .. } => [*fill, pen.map(|pen| pen.colour)],
        Shape::Word { colour, .. } => [Some(*colour), None],
    };
    distinct(image.shapes.iter().flat_map(used).flatten())
}

/// Users' text as LaTeX that only prints it. A character that the standard fonts lack is given by its code.
fn escaped(text: &str) -> String {
    let mut latex = String::new();
    let mut line_start = 0;
    for c in text.chars() {
        match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' | ' ' => latex.push(c),
            ',' | '.' | ':' | ';' | '+' | '=' | '/' | '(' | ')' | '*' | '!' | '?' | '@' => latex.push(c),
            'À'..='ÿ' if !"ÐðÞþ×÷".contains(c) => latex.push(c),
            '-' => latex += "-{}",
            '·' => latex += r"$\cdot$",
            '…' => latex += r"\ldots{}",
            '!'..='~' => latex += &format!(r"\texttt{{\char{}}}", u32::from(c)),
            _ => latex += &format!("(U+{:04X})", u32::from(c)),
        }
        // TeX reads a line at a time, into a buffer of fixed size.
        if latex.len() - line_start > 1_000 {
            latex += "%\n{}";
            line_start = latex.len();
        }
    }
    latex
}
