//! Boards as arrays of exponents, and what the rules say of them.

use std::ops::RangeInclusive;

use numpy::PyArray2;
use numpy::ndarray::ArrayView2;
use pyo3::prelude::*;
use pyo3::types::PyString;
use slide2048::{Direction, Grid, Size, Tile};

use crate::convert::{self, Integers, Value, array, value_error};

/// The planes of a user's own one-hot boards: from the fewest that reach 2048, to one for every tile.
const OTHER_PLANES: RangeInclusive<usize> =
    Tile::CLASSIC_GOAL.rank() as usize + 1..=Tile::MAX.rank() as usize + 1;

/// Boards of one size, whose exponents have been checked.
pub struct Boards {
    pub size: Size,
    /// The axes before the rows: none for one board, and one for a batch.
    leading: Vec<usize>,
    ranks: Vec<u8>,
}

impl Boards {
    pub fn batch(value: &Value) -> PyResult<Self> {
        Self::read(value, "boards", "(n, rows, columns)", &[3])
    }

    fn one_or_batch(value: &Value) -> PyResult<Self> {
        if !value.is_instance_of::<PyString>() {
            return Self::read(value, "boards", "(rows, columns) or (n, rows, columns)", &[2, 3]);
        }
        let grid = grid(value)?;
        Ok(Self { size: grid.size(), leading: Vec::new(), ranks: grid.ranks().to_vec() })
    }

    fn read(value: &Value, name: &'static str, shape: &str, axes: &[usize]) -> PyResult<Self> {
        let numbers = Integers::new(value, name)?;
        if let Some(axis) = one_hot_axis(&numbers) {
            return Err(value_error(format!(
                "{name} must hold exponents, but this array is one-hot: it has a single 1 along axis {axis}. \
                 Give its argmax(axis={axis}); or if these are boards of 2s, give them one at a time"
            )));
        }
        numbers.require_shape(shape, axes.contains(&numbers.shape().len()))?;
        let (leading, sides) = numbers.shape().split_at(numbers.shape().len() - 2);
        let size = Size::new(sides[0], sides[1]).map_err(value_error)?;
        let ranks = numbers.bytes(Tile::MAX.rank(), |number, place| {
            let (board, cell) = (place / size.cells(), place % size.cells());
            let board = if leading.is_empty() { "board[".to_owned() } else { format!("boards[{board}, ") };
            let (row, column, most) = (cell / size.columns(), cell % size.columns(), Tile::MAX.rank());
            format!("{board}{row}, {column}] is {number}, but a cell holds an exponent from 0 to {most}: 11 for 2048")
        })?;
        Ok(Self { size, leading: leading.to_vec(), ranks })
    }

    pub fn count(&self) -> usize {
        self.ranks.len() / self.size.cells()
    }

    pub fn grid(&self, index: usize) -> PyResult<Grid> {
        let cells = self.size.cells();
        Grid::from_ranks(self.size, &self.ranks[index * cells..][..cells]).map_err(value_error)
    }

    /// The shape of a result that has these axes for each board.
    pub fn shape_with(&self, axes: &[usize]) -> Vec<usize> {
        [&self.leading, axes].concat()
    }
}

/// The axis of the planes, if these are one-hot boards: -1 as the environments give them, or -3 as convolutions
/// take them. One such board has the three axes of a batch of exponents, so only its content can tell.
fn one_hot_axis(numbers: &Integers) -> Option<i8> {
    let &[.., first, second, third] = numbers.shape() else { return None };
    // `stride` is the distance between two planes of a cell.
    let is_one_hot = |planes: usize, [rows, columns]: [usize; 2], stride: usize| {
        let Ok(size) = Size::new(rows, columns) else { return false };
        let has_single_one = |block: &[u8], cell| block[cell..].iter().step_by(stride).sum::<u8>() == 1;
        (planes == usize::from(size.largest_tile().rank()) + 1 || OTHER_PLANES.contains(&planes))
            && numbers.bytes(1, |_, _| String::new()).is_ok_and(|bits| {
                bits.chunks(planes * stride).all(|block| (0..stride).all(|cell| has_single_one(block, cell)))
            })
    };
    if is_one_hot(third, [first, second], 1) {
        return Some(-1);
    }
    is_one_hot(first, [second, third], second * third).then_some(-3)
}

/// One board, from its exponents or from a position as the command line takes it.
pub fn grid(value: &Value) -> PyResult<Grid> {
    match value.cast::<PyString>() {
        Ok(text) => text.to_cow()?.parse().map_err(value_error),
        Err(_) => Boards::read(value, "a board", "(rows, columns)", &[2])?.grid(0),
    }
}

pub fn exponents<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let view = ArrayView2::from_shape((grid.size().rows(), grid.size().columns()), grid.ranks());
    Ok(PyArray2::from_array(py, &view.map_err(value_error)?))
}

/// Gymnasium's `Discrete.sample` takes a mask of no other type.
#[inline]
pub fn mask(grid: &Grid) -> [i8; 4] {
    let mut mask = [0; 4];
    grid.legal_moves().for_each(|direction| mask[direction.index()] = 1);
    mask
}

/// 1 for each action that changes the board, as int8: (4,) for one board, and (n, 4) for a batch.
#[pyfunction]
pub fn action_mask<'py>(boards: &Value<'py>) -> PyResult<Value<'py>> {
    let (py, boards) = (boards.py(), Boards::one_or_batch(boards)?);
    let masks = (0..boards.count()).map(|index| Ok(mask(&boards.grid(index)?)));
    array(py, masks.collect::<PyResult<Vec<_>>>()?.into_flattened(), &boards.shape_with(&[4]))
}

/// The board after each action, before the new tile, and the points that the action gains.
///
/// One board gives arrays of (4, rows, columns) and (4,), and a batch has its own axis before those.
/// An illegal action leaves the board as it is.
#[pyfunction]
pub fn afterstates<'py>(boards: &Value<'py>) -> PyResult<(Value<'py>, Value<'py>)> {
    let (py, boards) = (boards.py(), Boards::one_or_batch(boards)?);
    let (mut ranks, mut gains) = (Vec::new(), Vec::new());
    for index in 0..boards.count() {
        for direction in Direction::ALL {
            let mut grid = boards.grid(index)?;
            gains.push(grid.slide_in_place(direction).unwrap_or(0) as i64);
            ranks.extend_from_slice(grid.ranks());
        }
    }
    let shape = boards.shape_with(&[4, boards.size.rows(), boards.size.columns()]);
    Ok((array(py, ranks, &shape)?, array(py, gains, &boards.shape_with(&[4]))?))
}

/// The exponent of the largest tile that a game on this board can make.
#[pyfunction]
pub fn largest_exponent(size: &Value) -> PyResult<u8> {
    Ok(convert::size(size)?.largest_tile().rank())
}
