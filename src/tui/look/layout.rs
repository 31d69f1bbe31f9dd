//! How large the tiles are, and where each part of the screen goes.

use slide2048::{Direction, Grid, Size, Tile};

use super::canvas::Area;

/// Columns and rows.
pub const SMALLEST_WINDOW: (i32, i32) = (24, 9);
/// The message and the line of keys.
pub const FOOTER_ROWS: i32 = 2;
const PANEL_COLUMNS: (i32, i32) = (26, 32);
const PANEL_ROWS: i32 = 18;
const GUTTER: i32 = 2;
/// Down to tiles this high, the panel is worth more than larger tiles.
const ROOMY_TILE: i32 = 5;

/// One size of tile. Heights count half rows.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub width: i32,
    pub height: i32,
    pub gap_x: i32,
    pub gap_y: i32,
}

const fn scale(width: i32, height: i32, gap_x: i32, gap_y: i32) -> Scale {
    Scale { width, height, gap_x, gap_y }
}

/// Largest first. A tile and its gap fill whole rows, so that every number falls on one.
const PAINTED: &[Scale] = &[
    scale(12, 12, 2, 2),
    scale(10, 10, 2, 2),
    scale(8, 8, 2, 2),
    scale(7, 6, 2, 2),
    scale(6, 5, 1, 1),
    scale(5, 3, 1, 1),
    scale(4, 3, 1, 1),
    scale(4, 2, 1, 0),
];
/// Without colour or half blocks, the gaps are ruled lines.
const RULED: &[Scale] = &[
    scale(13, 10, 1, 2),
    scale(9, 6, 1, 2),
    scale(7, 6, 1, 2),
    scale(6, 2, 1, 2),
    scale(5, 2, 1, 2),
    scale(4, 2, 1, 2),
    scale(4, 2, 1, 0),
];

impl Scale {
    pub fn pitch_x(self) -> i32 {
        self.width + self.gap_x
    }

    pub fn pitch_y(self) -> i32 {
        self.height + self.gap_y
    }

    /// From the top of a tile to its number.
    pub fn inset(self) -> i32 {
        (self.height - 1) / 2
    }

    /// The half row that is left above the board, when its numbers would otherwise fall between rows.
    pub fn top(self) -> i32 {
        (self.gap_y + self.inset()) % 2
    }

    fn columns_for(self, cells: usize) -> i32 {
        cells as i32 * self.pitch_x() + self.gap_x
    }

    fn rows_for(self, cells: usize) -> i32 {
        (self.top() + cells as i32 * self.pitch_y() + self.gap_y + 1) / 2
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Panel {
    Beside(Area),
    /// The scores go above the board, and the rest below it.
    Around {
        above: Area,
        below: Area,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub scale: Scale,
    pub board: Area,
    pub panel: Panel,
    pub size: Size,
    /// The rows and columns of cells that are in view.
    pub visible: (usize, usize),
    /// The first of them.
    pub first: (usize, usize),
}

impl Layout {
    /// `scroll` is the first row and column in view, if the player has chosen them. `None` when the
    /// window is too small for any game.
    pub fn of(
        grid: &Grid,
        window: (u16, u16),
        is_ruled: bool,
        scroll: Option<(usize, usize)>,
    ) -> Option<Self> {
        let window = (i32::from(window.0), i32::from(window.1));
        if window.0 < SMALLEST_WINDOW.0 || window.1 < SMALLEST_WINDOW.1 {
            return None;
        }
        let (size, largest) = (grid.size(), grid.max_tile().unwrap_or(Tile::TWO));
        let digits = largest.value().ilog10() as i32 + 1;
        let scales = if is_ruled { RULED } else { PAINTED };
        // Numbers are shortened only where wider tiles do not fit.
        let widths = |scale: &Scale| [Scale { width: scale.width.max(digits), ..*scale }, *scale].into_iter();
        let beside = |scale: &Scale| widths(scale).find_map(|scale| Self::beside(window, scale, size));
        let around = |scale: &Scale| {
            widths(scale).map(|scale| Self::around(window, scale, size)).find(|layout| !layout.scrolls())
        };
        let roomy = scales.iter().filter(|scale| scale.height >= ROOMY_TILE).find_map(beside);
        let fitting =
            roomy.or_else(|| scales.iter().find_map(|scale| beside(scale).or_else(|| around(scale))));
        let layout = fitting.unwrap_or_else(|| Self::around(window, scales[scales.len() - 1], size));
        let first = scroll.unwrap_or_else(|| layout.page_of(largest, grid));
        Some(Self { first: layout.clamped(first), ..layout })
    }

    /// Most of a large board is empty, so the view keeps to the action until the player scrolls.
    fn page_of(&self, largest: Tile, grid: &Grid) -> (usize, usize) {
        let cell = grid.ranks().iter().position(|&rank| rank == largest.rank()).unwrap_or(0);
        let (row, column) = (cell / self.size.columns(), cell % self.size.columns());
        (row - row % self.visible.0, column - column % self.visible.1)
    }

    fn beside((columns, rows): (i32, i32), scale: Scale, size: Size) -> Option<Self> {
        let (width, height) = (scale.columns_for(size.columns()), scale.rows_for(size.rows()));
        let (panel_width, panel_height) =
            (PANEL_COLUMNS.1.min(columns - width - GUTTER - 2), height.max(PANEL_ROWS));
        if panel_width < PANEL_COLUMNS.0 || panel_height > rows - FOOTER_ROWS {
            return None;
        }
        let (x, y) = ((columns - width - GUTTER - panel_width) / 2, (rows - FOOTER_ROWS - panel_height) / 2);
        let panel = Area { x: x + width + GUTTER, y, width: panel_width, height: panel_height };
        let (board, visible) = (Area { x, y, width, height }, (size.rows(), size.columns()));
        Some(Self { scale, board, panel: Panel::Beside(panel), size, visible, first: (0, 0) })
    }

    fn around((columns, rows): (i32, i32), scale: Scale, size: Size) -> Self {
        let above = if columns >= 64 { 1 } else { 2 };
        let below = if rows >= 16 { 2 } else { 1 };
        let room = rows - FOOTER_ROWS - above - below;
        let visible = (
            (1..=size.rows()).rfind(|&cells| scale.rows_for(cells) <= room).unwrap_or(1),
            (1..=size.columns()).rfind(|&cells| scale.columns_for(cells) <= columns).unwrap_or(1),
        );
        let (width, height) = (scale.columns_for(visible.1), scale.rows_for(visible.0));
        let board = Area { x: (columns - width) / 2, y: above + (room - height) / 2, width, height };
        let above = Area { x: 0, y: board.y - above, width: columns, height: above };
        let below = Area { y: board.y + height, height: rows - FOOTER_ROWS - board.y - height, ..above };
        Self { scale, board, panel: Panel::Around { above, below }, size, visible, first: (0, 0) }
    }

    pub fn scrolls(&self) -> bool {
        self.visible != (self.size.rows(), self.size.columns())
    }

    /// The first row and column after scrolling by one cell, or by all that are in view.
    pub fn scrolled(&self, direction: Direction, by_page: bool) -> (usize, usize) {
        let ((row, column), (rows, columns)) = (self.first, if by_page { self.visible } else { (1, 1) });
        self.clamped(match direction {
            Direction::Up => (row.saturating_sub(rows), column),
            Direction::Down => (row + rows, column),
            Direction::Left => (row, column.saturating_sub(columns)),
            Direction::Right => (row, column + columns),
        })
    }

    fn clamped(&self, (row, column): (usize, usize)) -> (usize, usize) {
        (row.min(self.size.rows() - self.visible.0), column.min(self.size.columns() - self.visible.1))
    }
}
