//! The README's picture: the real screen, with a hint by the default bot, redrawn as SVG.

use std::fmt::Write;

use vt100::{Color, Screen};

use crate::common::Sandbox;
use crate::pty::Pty;

/// A cell of the terminal, in pixels.
const WIDTH: u16 = 12;
const HEIGHT: u16 = 24;

#[test]
#[ignore = "rewrites docs/screen.svg"]
fn draw_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(&["--seed", "11", "--bot", "expectimax:depth=3"], ".".repeat(935)).success();
    let mut pty = Pty::play(&sandbox, &[]);
    pty.press("i").wait_until("the hint", |pty| pty.words().contains('■'));
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screen.svg"), svg(pty.screen())).unwrap();
}

fn hex(color: Color) -> String {
    let Color::Rgb(red, green, blue) = color else { panic!("{color:?} depends on the terminal") };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn svg(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let cells = |row| (0..columns).map(move |column| (column, screen.cell(row, column).unwrap()));
    let (width, height) = (columns * WIDTH, rows * HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         shape-rendering='crispEdges' font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='20'>\n"
    );
    // Half blocks are drawn as rectangles, since a font's own leave seams.
    for half in 0..2 * rows {
        let color = |cell: &vt100::Cell| {
            if half % 2 == 1 && cell.contents() == "▄" { cell.fgcolor() } else { cell.bgcolor() }
        };
        for run in cells(half / 2).collect::<Vec<_>>().chunk_by(|one, next| color(one.1) == color(next.1)) {
            let (x, y, width) = (run[0].0 * WIDTH, half * HEIGHT / 2, run.len() as u16 * WIDTH);
            let (height, fill) = (HEIGHT / 2, hex(color(run[0].1)));
            write!(svg, "<rect x='{x}' y='{y}' width='{width}' height='{height}' fill='{fill}'/>").unwrap();
        }
        svg.push('\n');
    }
    // Each letter has its own place, so that any font keeps to the grid.
    for row in 0..rows {
        for (column, cell) in cells(row).filter(|(_, cell)| {
            !["", " ", "▄"].contains(&cell.contents()) && cell.fgcolor() != cell.bgcolor()
        }) {
            let (x, y, fill) = (column * WIDTH, row * HEIGHT + 19, hex(cell.fgcolor()));
            let weight = if cell.bold() { " font-weight='bold'" } else { "" };
            let letter = cell.contents().replace('&', "&amp;").replace('<', "&lt;");
            writeln!(svg, "<text x='{x}' y='{y}' fill='{fill}'{weight}>{letter}</text>").unwrap();
        }
    }
    svg + "</svg>\n"
}
