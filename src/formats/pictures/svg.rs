//! Solutions as one SVG picture: the problem as a title, and captioned diagrams in rows below it.
//!
//! The picture's size stands at the head of the file, so diagrams are held until the last has come.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::painting;
use super::vector::{Colour, Image, Point, Segment, Shape};
use crate::base::error::{Error, Result};
use crate::base::wording::printable;
use crate::geometry::{Layout, Picture};

/// The most diagrams in one picture, and the most bytes that they may take before the last.
pub const MAX_DIAGRAMS: usize = 10_000;
const MAX_BYTES: usize = 64 << 20;
/// The size of captions, and of the options of an exact cover.
const TYPE_SIZE: u64 = 32;
/// The most pixels along a side of the picture when it is not scaled by its viewer.
const MAX_PIXELS: u64 = 4_000;

/// A page of A4 and its margin, in tenths of a millimetre, and the sizes of its title and its other words.
const PAGE_WIDTH: u64 = 2_100;
const PAGE_HEIGHT: u64 = 2_970;
const PAGE_MARGIN: u64 = 150;
const PAGE_TITLE_SIZE: u64 = 80;
const PAGE_TYPE_SIZE: u64 = 42;
/// The most characters in a line of a page's rules, and the most lines.
const RULES_WIDTH: usize = 72;
const MAX_RULES_LINES: usize = 12;
/// The most that a diagram is enlarged on a page, which makes a cell 2 cm across.
const MAX_PAGE_SCALE: f64 = 2.0;

/// The diagrams so far.
#[derive(Default)]
pub struct Sheet {
    diagrams: Vec<Diagram>,
    bytes: usize,
}

/// Elements in a box whose top left is the origin.
struct Diagram {
    caption: String,
    elements: String,
    width: u64,
    height: u64,
}

impl Sheet {
    pub fn add(&mut self, caption: String, picture: &Picture) -> Result<()> {
        if self.diagrams.len() >= MAX_DIAGRAMS || self.bytes > MAX_BYTES {
            return Err(Error::TooLarge(format!(
                "an SVG holds at most {MAX_DIAGRAMS} diagrams or {} MB, and was full after {}; export fewer",
                MAX_BYTES >> 20,
                self.diagrams.len()
            )));
        }
        let diagram = match Layout::of(picture) {
            Some(layout) => Diagram::of_scene(caption, &painting::image(&layout)),
            None => Diagram::of_lines(caption, &picture.text),
        };
        self.bytes += diagram.elements.len();
        self.diagrams.push(diagram);
        Ok(())
    }

    pub fn write(&self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        let largest = |measure: fn(&Diagram) -> u64| self.diagrams.iter().map(measure).max().unwrap_or(0);
        let (widest, tallest) = (largest(|diagram| diagram.width), largest(|diagram| diagram.height));
        let size = (widest.min(tallest) / 45).max(TYPE_SIZE);
        let captions = self.diagrams.iter().map(|diagram| width_of(&diagram.caption, size));
        let (across, down) = (captions.fold(widest, u64::max) + size, tallest + 3 * size);
        let count = self.diagrams.len() as u64;
        // As near as can be to the shape of a screen.
        let columns = (1..=count).find(|&columns| 2 * columns * across >= 3 * down * count.div_ceil(columns));
        let rows = count.div_ceil(columns.unwrap_or(count).max(1));
        let columns = count.div_ceil(rows.max(1)).max(1);
        let (title_size, head) = (size * 5 / 4, size * 5 / 2);
        let width = (columns * across).max(width_of(title, title_size)) + size;
        let height = head + rows * down;
        let shrunk = |length: u64| (length * MAX_PIXELS / width.max(height).max(2 * MAX_PIXELS)).max(1);
        let (title, ink) = (escaped(title), Colour::INK);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#FFFFFF"/>
<text x="{}" y="{}" font-size="{title_size}" font-weight="bold" fill="#{ink}">{title}</text>"##,
            shrunk(width),
            shrunk(height),
            width / 2,
            size * 15 / 8,
        )?;
        for (place, diagram) in (0..).zip(&self.diagrams) {
            let x = (width - columns * across) / 2 + place % columns * across + (across - diagram.width) / 2;
            writeln!(out, r#"<g transform="translate({x} {})">"#, head + place / columns * down)?;
            out.write_all(diagram.elements.as_bytes())?;
            let (x, y, caption) = (diagram.width / 2, diagram.height + size, escaped(&diagram.caption));
            writeln!(
                out,
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"#{ink}\">{caption}</text>\n</g>"
            )?;
        }
        writeln!(out, "</svg>")
    }

    /// Writes a page of A4, with the diagrams one under another at one scale, so that pieces can be cut out to fit.
    pub fn write_page(&self, title: &str, rules: &str, out: &mut dyn Write) -> io::Result<()> {
        let room = PAGE_WIDTH - 2 * PAGE_MARGIN;
        let title_size = PAGE_TITLE_SIZE * room / width_of(title, PAGE_TITLE_SIZE).max(room);
        let title = escaped(title);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="0 0 {PAGE_WIDTH} {PAGE_HEIGHT}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" fill="#FFFFFF"/>"##
        )?;
        let words = |text: &str, baseline: u64, size: u64, weight: &str| {
            let (middle, ink) = (PAGE_WIDTH / 2, Colour::INK);
            format!(
                r##"<text x="{middle}" y="{baseline}" font-size="{size}" font-weight="{weight}" fill="#{ink}">{text}</text>"##
            )
        };
        let leading = PAGE_TYPE_SIZE * 3 / 2;
        let mut top = PAGE_MARGIN + PAGE_TITLE_SIZE;
        writeln!(out, "{}", words(&title, top, title_size, "bold"))?;
        top += leading / 2;
        for line in textwrap::wrap(rules, RULES_WIDTH).iter().take(MAX_RULES_LINES) {
            top += leading;
            writeln!(out, "{}", words(&escaped(line), top, PAGE_TYPE_SIZE, "normal"))?;
        }
        // Each diagram has a gap above it and its caption below it.
        let height =
            (PAGE_HEIGHT - PAGE_MARGIN - top).saturating_sub(2 * leading * self.diagrams.len() as u64);
        let widest = self.diagrams.iter().map(|diagram| diagram.width).max().unwrap_or(0);
        let all_heights: u64 = self.diagrams.iter().map(|diagram| diagram.height).sum();
        let scale = MAX_PAGE_SCALE.min(room as f64 / widest as f64).min(height as f64 / all_heights as f64);
        let scaled = |length: u64| (length as f64 * scale) as u64;
        for diagram in &self.diagrams {
            top += leading;
            let left = (PAGE_WIDTH - scaled(diagram.width)) / 2;
            writeln!(
                out,
                "<g transform=\"translate({left} {top}) scale({scale:.4})\">\n{}</g>",
                diagram.elements
            )?;
            top += scaled(diagram.height) + leading;
            writeln!(
                out,
                "{}",
                words(&escaped(&diagram.caption), top - leading / 2, PAGE_TYPE_SIZE, "normal")
            )?;
        }
        writeln!(out, "</svg>")
    }
}

impl Diagram {
    fn of_scene(caption: String, image: &Image) -> Self {
        let elements = image.shapes.iter().map(|shape| element(shape, image)).collect();
        Self {
            caption,
            elements,
            width: image.width().unsigned_abs().into(),
            height: image.height().unsigned_abs().into(),
        }
    }

    fn of_lines(caption: String, lines: &[String]) -> Self {
        let size = TYPE_SIZE;
        let leading = size * 4 / 3;
        let width = lines.iter().map(|line| width_of(line, size)).max().unwrap_or(0) + 2 * size;
        let height = lines.len() as u64 * leading + size;
        let line = |(row, line): (u64, &String)| {
            format!("<text x=\"{size}\" y=\"{}\">{}</text>\n", row * leading + size / 6, escaped(line))
        };
        let elements = format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"#F1F3F6\"/>\n\
             <g font-family=\"monospace\" font-size=\"{size}\" text-anchor=\"start\">\n{}</g>\n",
            (1..).zip(lines).map(line).collect::<String>()
        );
        Self { caption, elements, width, height: height + size / 2 }
    }
}

/// Room enough for a text in any common font.
fn width_of(text: &str, size: u64) -> u64 {
    text.width() as u64 * size * 5 / 8
}

fn element(shape: &Shape, image: &Image) -> String {
    let page = |point: Point| (point.x - image.low.x, image.high.y - point.y);
    let place = |point: Point| format!("{} {}", page(point).0, page(point).1);
    match shape {
        Shape::Path { segments, fill, pen } => {
            let step = |segment: &Segment| match *segment {
                Segment::Move(to) => format!("M{}", place(to)),
                Segment::Line(to) => format!("L{}", place(to)),
                Segment::Curve(points) => format!("C{}", points.map(place).join(" ")),
                Segment::Close => "Z".into(),
            };
            let fill = fill.map_or_else(|| "none".into(), |fill| format!("#{fill}"));
            let pen = pen.map(|pen| format!(" stroke=\"#{}\" stroke-width=\"{}\"", pen.colour, pen.width));
            let path: String = segments.iter().map(step).collect();
            format!("<path d=\"{path}\" fill=\"{fill}\"{}/>\n", pen.unwrap_or_default())
        }
        Shape::Word { text, at, size, colour } => {
            let (x, y) = page(*at);
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"#{colour}\">{}</text>\n",
                escaped(text)
            )
        }
    }
}

/// Users' text as the content of an element. XML has no way to write controls, U+FFFE or U+FFFF.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
