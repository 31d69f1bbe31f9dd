//! The colours, at whatever depth the terminal has.

use serde::{Deserialize, Serialize};
use slide2048::Tile;

use super::canvas::{Color, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThemeName {
    Dark,
    Light,
    #[value(alias = "monochrome")]
    Mono,
}

impl std::fmt::Display for ThemeName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["dark", "light", "mono"][*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    Sixteen,
    Indexed,
    Full,
}

/// A colour as RGB, and its stand-in among the 16.
#[derive(Clone, Copy)]
struct Shade(u32, u8);

struct Palette {
    page: Shade,
    card: Shade,
    board: Shade,
    hollow: Shade,
    text: Shade,
    faint: Shade,
    accent: Shade,
    /// The 2 and the 4, which should stand back.
    small_tiles: [Shade; 2],
}

const DARK: Palette = Palette {
    page: Shade(0x12141c, 0),
    card: Shade(0x222636, 0),
    board: Shade(0x222636, 0),
    hollow: Shade(0x2f3449, 8),
    text: Shade(0xeceef6, 15),
    faint: Shade(0x9aa2bf, 7),
    accent: Shade(0xffcf3f, 11),
    small_tiles: [Shade(0x4b5578, 7), Shade(0x5c6db0, 6)],
};

const LIGHT: Palette = Palette {
    page: Shade(0xfbf8f1, 15),
    card: Shade(0xece5d8, 15),
    board: Shade(0xa99c8d, 15),
    hollow: Shade(0xc4b9ab, 7),
    text: Shade(0x3a322a, 0),
    faint: Shade(0x6a5f53, 0),
    accent: Shade(0xa3400b, 4),
    small_tiles: [Shade(0xf6f0e6, 0), Shade(0xf2dfb4, 6)],
};

/// From 8 up. The last [`REPEATING_TILES`] go round again for ever larger tiles.
const TILES: [Shade; 16] = [
    Shade(0xf6bd74, 2),
    Shade(0xf79a55, 3),
    Shade(0xf9715c, 1),
    Shade(0xd12b2f, 5),
    Shade(0xe9e27f, 4),
    Shade(0xa9dc6c, 6),
    Shade(0x52cf9a, 2),
    Shade(0x4cc3ee, 1),
    Shade(0xffcf1f, 3),
    Shade(0x8447dd, 5),
    Shade(0xc52c8f, 4),
    Shade(0x2560dd, 6),
    Shade(0x0a7d6c, 2),
    Shade(0xffb3dc, 1),
    Shade(0xc9b8ff, 3),
    Shade(0x9c4a12, 4),
];
const REPEATING_TILES: usize = 7;
const GOLD: Shade = Shade(0xffcf1f, 3);
const RED: Shade = Shade(0xc22f43, 1);

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub name: ThemeName,
    depth: Depth,
    /// The terminal cannot be sent UTF-8.
    pub is_ascii: bool,
}

impl Theme {
    /// A typed theme comes before `NO_COLOR`, and that before the remembered one.
    pub fn for_terminal(typed: Option<ThemeName>, remembered: Option<ThemeName>) -> Self {
        let variable = |name| std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let term = variable("TERM");
        let full = matches!(&*variable("COLORTERM"), "truecolor" | "24bit") || term.ends_with("-direct");
        let depth = if full || (cfg!(windows) && term.is_empty()) {
            Depth::Full
        } else if ["256", "kitty", "alacritty", "foot", "ghostty"].iter().any(|mark| term.contains(mark)) {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        let colorless = !variable("NO_COLOR").is_empty() || matches!(&*term, "vt100" | "vt102" | "vt220");
        let name = typed.or(colorless.then_some(ThemeName::Mono)).or(remembered);
        // With no locale at all, as in a container or on Windows, the terminal is almost surely UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable).into_iter().find(|value| !value.is_empty());
        let is_ascii = locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"));
        Self { name: name.unwrap_or(ThemeName::Dark), depth, is_ascii }
    }

    pub fn next(self) -> Self {
        Self { name: [ThemeName::Light, ThemeName::Mono, ThemeName::Dark][self.name as usize], ..self }
    }

    pub fn is_mono(self) -> bool {
        self.name == ThemeName::Mono
    }

    /// Whether lines divide the cells. Painting them takes colours and half blocks.
    pub fn is_ruled(self) -> bool {
        self.is_mono() || self.is_ascii
    }

    /// Whether empty cells need a dot, since their colour may not show.
    pub fn dots_hollows(self) -> bool {
        self.is_ruled() || self.depth == Depth::Sixteen
    }

    fn palette(self) -> &'static Palette {
        if self.name == ThemeName::Light { &LIGHT } else { &DARK }
    }

    fn color(self, Shade(rgb, named): Shade) -> Color {
        match self.depth {
            _ if self.is_mono() => Color::Plain,
            Depth::Sixteen => Color::Named(named),
            Depth::Indexed => Color::Indexed(nearest_indexed(channels(rgb)).0),
            Depth::Full => Color::Rgb(channels(rgb)),
        }
    }

    fn on_page(self, ink: Shade) -> Style {
        Style { ink: self.color(ink), paper: self.color(self.palette().page), ..Style::default() }
    }

    pub fn text(self) -> Style {
        self.on_page(self.palette().text)
    }

    pub fn strong(self) -> Style {
        self.emboldened(self.text())
    }

    pub fn faint(self) -> Style {
        self.on_page(self.palette().faint)
    }

    pub fn accent(self) -> Style {
        self.emboldened(self.on_page(self.palette().accent))
    }

    pub fn card(self) -> Color {
        self.color(self.palette().card)
    }

    pub fn board(self) -> Color {
        self.color(self.palette().board)
    }

    pub fn hollow(self) -> Color {
        self.color(self.palette().hollow)
    }

    pub fn win(self) -> Style {
        self.label_on(GOLD)
    }

    pub fn warning(self) -> Style {
        self.label_on(RED)
    }

    pub fn tile(self, tile: Tile) -> Style {
        if self.is_mono() {
            return Style { bold: tile.value() >= 8, reverse: tile.value() >= 128, ..Style::default() };
        }
        let first_repeating = TILES.len() - REPEATING_TILES;
        self.label_on(match usize::from(tile.rank()).checked_sub(3) {
            None => self.palette().small_tiles[usize::from(tile.rank()) - 1],
            Some(index) if index < TILES.len() => TILES[index],
            Some(index) => TILES[first_repeating + (index - first_repeating) % REPEATING_TILES],
        })
    }

    /// Black or white text, whichever stands out more from the colour that the terminal will show.
    fn label_on(self, shade: Shade) -> Style {
        const BLACK: Shade = Shade(0x000000, 0);
        const WHITE: Shade = Shade(0xffffff, 15);
        // The luminance at which both have the same contrast, 4.58 to 1.
        const MIDDLE: f32 = 0.179;
        let light = match self.depth {
            Depth::Sixteen => matches!(shade.1, 2 | 3 | 6 | 7),
            Depth::Indexed => luminance(nearest_indexed(channels(shade.0)).1) > MIDDLE,
            Depth::Full => luminance(channels(shade.0)) > MIDDLE,
        };
        let (ink, paper) = (self.color(if light { BLACK } else { WHITE }), self.color(shade));
        self.emboldened(Style { ink, paper, bold: false, reverse: self.is_mono() })
    }

    /// Many terminals show the first eight colours brighter when bold, which turns black into grey.
    fn emboldened(self, style: Style) -> Style {
        Style { bold: !matches!(style.ink, Color::Named(..8)), ..style }
    }
}

fn channels(rgb: u32) -> [u8; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue]
}

fn luminance(rgb: [u8; 3]) -> f32 {
    let [red, green, blue] = rgb.map(|channel| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The closest of the 256 colours, and how it looks. Only the cube and the greys are the same everywhere.
fn nearest_indexed(rgb: [u8; 3]) -> (u8, [u8; 3]) {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = rgb.map(|channel| (0..6u8).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(channel)));
    let steps = steps.map(Option::unwrap_or_default);
    let cube = (16 + 36 * steps[0] + 6 * steps[1] + steps[2], steps.map(|step| LEVELS[usize::from(step)]));
    let mean = rgb.map(u32::from).iter().sum::<u32>() / 3;
    let step = (mean.saturating_sub(3) / 10).min(23) as u8;
    let grey = (232 + step, [8 + 10 * step; 3]);
    let distance =
        |shown: [u8; 3]| (0..3).map(|at| u32::from(shown[at].abs_diff(rgb[at])).pow(2)).sum::<u32>();
    if distance(grey.1) < distance(cube.1) { grey } else { cube }
}
