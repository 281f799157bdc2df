//! Chess pieces in pixels, for cells in which a glyph alone would be lost.

use crate::board::Figure;

const SIDE: i32 = 8;

/// The king, queen, rook, bishop, knight and pawn. Each is solid in the middle, where its glyph goes.
const SPRITES: [&[u8; 53]; SIDE as usize] = [
    b"...##... #..##..# ##.##.## ...##... ...#.#.. ........",
    b"..####.. #..##..# ######## ..##.#.. ..#####. ...##...",
    b"...##... ##.##.## .######. .##.###. .#.####. ..####..",
    b"######## .######. ..####.. .######. #######. ..####..",
    b"######## .######. ..####.. ..####.. ##.####. ...##...",
    b".######. ..####.. ..####.. ...##... ..#####. ...##...",
    b"..####.. ..####.. .######. ..####.. .######. ..####..",
    b".######. .######. ######## .######. .####### .######.",
];

/// Whether the piece covers this pixel of a cell. Small cells and fairy pieces get a round counter.
pub fn covers(figure: Figure, pitch: i32, right: i32, down: i32) -> bool {
    let figures = [Figure::King, Figure::Queen, Figure::Rook, Figure::Bishop, Figure::Knight, Figure::Pawn];
    let zoom = (pitch - 2) / SIDE;
    match figures.iter().position(|&known| known == figure) {
        Some(sprite) if zoom > 0 => {
            let [x, y] = [right, down].map(|at| (at - (pitch - SIDE * zoom) / 2).div_euclid(zoom));
            let inside = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
            inside && SPRITES[y as usize][sprite * (SIDE as usize + 1) + x as usize] == b'#'
        }
        _ => {
            let [x, y] = [right, down].map(|at| 2 * at + 1 - pitch);
            x * x + y * y <= (pitch - 2).pow(2)
        }
    }
}
