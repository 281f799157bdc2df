//! Chess pieces in pixels, for cells in which a glyph alone would be lost.

use crate::board::Figure;

/// The king, queen, rook, bishop, knight and pawn. Each is solid in the middle, where its glyph goes.
const LARGE: &[&[u8]] = &[
    b"...##... ..#..#.. ##.##.## ...##... ...#.#.. ........",
    b"..####.. #.#..#.# ######## ..##.#.. ..#####. ...##...",
    b"...##... #.####.# .######. .##.###. .#.####. ..####..",
    b"######## ######## ..####.. .######. #######. ..####..",
    b"######## .######. ..####.. ..####.. ##.####. ...##...",
    b".######. ..####.. ..####.. ...##... ..#####. ...##...",
    b"..####.. ..####.. .######. ..####.. .######. ..####..",
    b".######. .######. ######## .######. .####### .######.",
];

const SMALL: &[&[u8]] = &[
    b"..##.. #.##.# ##..## ..##.. ..###. ......",
    b"###### #.##.# ###### .##.#. .#.### ..##..",
    b"..##.. ###### .####. .####. ###### .####.",
    b"###### .####. .####. ..##.. ..#### ..##..",
    b".####. .####. .####. ..##.. ..###. ..##..",
    b"###### ###### ###### .####. .##### .####.",
];

/// Whether the piece covers this pixel of a cell. Small cells and fairy pieces get a plain counter.
pub fn covers(figure: Figure, pitch: i32, right: i32, down: i32) -> bool {
    let figures = [Figure::King, Figure::Queen, Figure::Rook, Figure::Bishop, Figure::Knight, Figure::Pawn];
    let sprites = if matches!(pitch, 8 | 14 | 16) { SMALL } else { LARGE };
    let side = sprites.len() as i32;
    let zoom = (pitch - 2) / side;
    match figures.iter().position(|&known| known == figure) {
        Some(sprite) if zoom > 0 => {
            let [x, y] = [right, down].map(|at| (at - (pitch - side * zoom) / 2).div_euclid(zoom));
            let inside = (0..side).contains(&x) && (0..side).contains(&y);
            inside && sprites[y as usize][sprite * (sprites.len() + 1) + x as usize] == b'#'
        }
        _ => {
            let [x, y] = [right, down].map(|at| 2 * at + 1 - pitch);
            if pitch <= 6 { x.abs().max(y.abs()) < pitch - 2 } else { x * x + y * y <= (pitch - 2).pow(2) }
        }
    }
}
