//! Lo-res blocks as terminal cells, two to a cell, one above the other.

use super::canvas::{Canvas, Pen, Tile};
use super::layout::Area;
use crate::common::screen::LORES_WIDTH;
use crate::picture::Colour;

/// What stands for each colour where there are none: a capital initial for a strong one, as `docs/terminal.md` lists.
const MARKS: [char; Colour::COUNT] = [' ', 'R', 'b', 'V', 'g', '░', 'B', 'l', ':', 'O', '▒', 'P', 'G', 'Y', 'a', '█'];

pub fn paint(rows: &[[u8; LORES_WIDTH]], area: Area, has_colour: bool, canvas: &mut Canvas) {
    let mut counts = [0; Colour::COUNT];
    rows.iter().flatten().for_each(|&number| counts[Colour::numbered(number) as usize] += 1);
    for (row, pair) in rows.as_chunks::<2>().0.iter().enumerate() {
        for column in 0..area.columns {
            let [upper, lower] =
                pair.each_ref().map(|blocks| Colour::numbered(blocks[column * LORES_WIDTH / area.columns]));
            let tile = if has_colour { coloured(upper, lower) } else { marked(upper, lower, &counts) };
            canvas.set(area.left + column, area.top + row, tile);
        }
    }
}

fn coloured(upper: Colour, lower: Colour) -> Tile {
    Tile { glyph: if upper == lower { ' ' } else { '▀' }, pen: Pen::Coloured { ink: upper, paper: lower } }
}

/// A cell has room for one mark. It goes to the colour that the screen has less of, since the other is background.
fn marked(upper: Colour, lower: Colour, counts: &[usize; Colour::COUNT]) -> Tile {
    let glyph = match (upper, lower) {
        (Colour::White, Colour::Black) => '▀',
        (Colour::Black, Colour::White) => '▄',
        _ => MARKS[std::cmp::min_by_key(upper as usize, lower as usize, |&colour| counts[colour])],
    };
    Tile { glyph, pen: Pen::Plain }
}

#[cfg(test)]
mod tests {
    use super::super::layout::Size;
    use super::*;

    fn painted(rows: &[[u8; LORES_WIDTH]], has_colour: bool) -> Canvas {
        let mut canvas = Canvas::new(Size { columns: 40, rows: 1 });
        paint(rows, Area { columns: 40, rows: 1, ..Area::default() }, has_colour, &mut canvas);
        canvas
    }

    #[test]
    fn a_cell_shows_both_of_its_blocks() {
        let tile = painted(&[[1; 40], [12; 40]], true).rows().next().unwrap()[0];
        assert_eq!(tile, Tile { glyph: '▀', pen: Pen::Coloured { ink: Colour::Magenta, paper: Colour::Green } });
    }

    #[test]
    fn without_colour_pegs_stand_out_from_their_board() {
        let mut rows = [[5; LORES_WIDTH]; 2];
        rows[1][..9].copy_from_slice(&[1, 11, 9, 13, 12, 6, 3, 0, 15]);
        assert!(painted(&rows, false).text(0).starts_with("RPOYGBV █░"));
    }
}
