//! The sizes of a network's layers, and where each lies among its parameters.

use std::{fmt, ops::Range, str::FromStr};

use crate::Size;
use crate::text::{excerpt, grouped};

/// Layers are a whole number of panels wide. One panel's sums fit in registers.
pub const PANEL: usize = 32;
const MOST_LAYERS: usize = 4;
const MOST_UNITS: usize = 2048;
const MOST_PARAMETERS: usize = 1 << 25;
/// The empty cell and the tiles up to 131072. Larger tiles look like that one.
const MOST_SYMBOLS: usize = 18;

/// The widths of the hidden layers, written `256,32`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hidden(Vec<usize>);

impl Default for Hidden {
    fn default() -> Self {
        Self(vec![256, 32])
    }
}

impl fmt::Display for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Hidden {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fits = |width: &usize| (PANEL..=MOST_UNITS).contains(width) && width.is_multiple_of(PANEL);
        let width = |text: &str| {
            let width = text.trim().parse().ok().filter(fits);
            width.ok_or_else(|| format!("{} is not a multiple of {PANEL} up to {MOST_UNITS}", excerpt(text)))
        };
        if text.split(',').nth(MOST_LAYERS).is_some() {
            return Err(format!("a network has at most {MOST_LAYERS} hidden layers"));
        }
        text.split(',').map(width).collect::<Result<_, _>>().map(Self)
    }
}

/// A layer after the first. Its weights are a row for each input.
#[derive(Clone, Debug)]
pub struct Dense {
    pub inputs: usize,
    pub outputs: usize,
    pub weights: Range<usize>,
    pub biases: Range<usize>,
}

/// The layout of a network.
///
/// The first layer has a row for each cell and symbol. It is stored panel by panel, so that the
/// rows in use stay in the first-level cache while a batch of boards goes through one panel.
#[derive(Clone, Debug)]
pub struct Shape {
    pub size: Size,
    pub hidden: Hidden,
    /// How many different contents of a cell the network tells apart.
    pub symbols: usize,
    /// The hidden layers after the first.
    pub middle: Vec<Dense>,
    pub output: Dense,
}

impl Shape {
    pub fn new(size: Size, hidden: Hidden) -> Result<Self, String> {
        let symbols = MOST_SYMBOLS.min(usize::from(size.largest_tile().rank()) + 1);
        let mut end = size.cells() * symbols * hidden.0[0];
        let mut dense = |inputs: usize, outputs: usize| {
            let weights = end..end + inputs * outputs;
            end = weights.end + outputs;
            Dense { inputs, outputs, biases: weights.end..end, weights }
        };
        let middle = hidden.0.windows(2).map(|pair| dense(pair[0], pair[1])).collect();
        let output = dense(hidden.0[hidden.0.len() - 1], 1);
        if end > MOST_PARAMETERS {
            let [count, most] = [end, MOST_PARAMETERS].map(|count| grouped(count as u64));
            return Err(format!(
                "hidden layers of {hidden} on {size} need {count} weights; the most is {most}"
            ));
        }
        Ok(Self { size, hidden, symbols, middle, output })
    }

    pub fn widths(&self) -> &[usize] {
        &self.hidden.0
    }

    /// The rows of the first layer.
    pub fn rows(&self) -> usize {
        self.size.cells() * self.symbols
    }

    /// Where the first layer lies.
    pub fn first(&self) -> Range<usize> {
        0..self.rows() * self.widths()[0]
    }

    /// Where the first layer's weights lie, row by row.
    pub fn first_by_rows(&self) -> impl Iterator<Item = usize> + use<> {
        let (rows, width) = (self.rows(), self.widths()[0]);
        let place = move |row, unit| (unit / PANEL * rows + row) * PANEL + unit % PANEL;
        self.first().map(move |index| place(index / width, index % width))
    }

    pub fn dense(&self) -> impl Iterator<Item = &Dense> {
        self.middle.iter().chain([&self.output])
    }

    pub fn parameters(&self) -> usize {
        self.output.biases.end
    }
}
