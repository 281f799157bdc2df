//! Fitting text to a width, in terminal columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The longest start of the text that fits.
fn head(text: &str, width: usize) -> &str {
    let mut used = 0;
    let too_wide = |&(_, character): &(usize, char)| {
        used += character.width().unwrap_or(1);
        used > width
    };
    &text[..text.char_indices().find(too_wide).map_or(text.len(), |(at, _)| at)]
}

/// The text, cut short with an ellipsis if need be.
pub fn elided(text: &str, width: usize) -> String {
    match head(text, width) {
        whole if whole.len() == text.len() => whole.into(),
        _ if width == 0 => String::new(),
        _ => format!("{}…", head(text, width - 1).trim_end()),
    }
}

/// The same, keeping a last word such as `10x6` that tells the text from its neighbours.
pub fn elided_within(text: &str, width: usize) -> String {
    match text.rsplit_once(' ') {
        Some((start, last)) if last.starts_with(|c: char| c.is_ascii_digit()) && last.width() + 4 < width => {
            format!("{} {last}", elided(start, width - last.width() - 1))
        }
        _ => elided(text, width),
    }
}

/// The text in at most `rows` lines, broken at spaces where possible and else after commas.
pub fn wrapped(text: &str, width: usize, rows: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() && lines.len() < rows {
        let fits = head(rest, width);
        if fits.len() == rest.len() || fits.is_empty() || lines.len() + 1 == rows {
            lines.push(elided(rest, width));
            break;
        }
        let space = if rest[fits.len()..].starts_with(' ') { Some(fits.len()) } else { fits.rfind(' ') };
        let end = space.or(fits.rfind(',').map(|comma| comma + 1)).unwrap_or(fits.len());
        lines.push(rest[..end].trim_end().into());
        rest = rest[end..].trim_start();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_and_broken_by_its_width_on_the_screen() {
        assert_eq!(elided("王后 queen", 4), "王…");
        assert_eq!(elided_within("Pentominoes 10x6", 14), "Pentomin… 10x6");
        assert_eq!(wrapped("one two three four", 7, 2), ["one two", "three…"]);
        assert_eq!(wrapped("258,584,046,368", 10, 9), ["258,584,", "046,368"]);
        assert_eq!(wrapped("王", 1, 9), ["…"]);
    }
}
