//! Boards as arrays of exponents, and what the rules say of them.

use std::num::NonZero;
use std::ops::RangeInclusive;

use numpy::ndarray::ArrayView2;
use numpy::{PyArray2, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use slide2048::{Direction, Grid, Size, Tile};

use crate::convert::{self, Integers, Value, array, value_error};

/// The planes of a user's own one-hot boards: from the fewest that reach 2048, to one for every tile.
const OTHER_PLANES: RangeInclusive<usize> =
    Tile::CLASSIC_GOAL.rank() as usize + 1..=Tile::MAX.rank() as usize + 1;

/// The most bytes of boards that one call gives.
const MOST_BYTES: u64 = 1 << 32;

/// Boards of one size, whose exponents have been checked.
pub struct Boards {
    pub size: Size,
    /// The axes before the rows: none for one board, and any number for a batch.
    leading: Vec<usize>,
    ranks: Vec<u8>,
}

impl Boards {
    /// One board or a batch: an array of exponents, a position, or a list of positions.
    pub fn read(value: &Value, name: &'static str) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            let grid: Grid = text.to_cow()?.parse().map_err(value_error)?;
            return Ok(Self { size: grid.size(), leading: Vec::new(), ranks: grid.ranks().to_vec() });
        }
        let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        if is_list && value.try_iter()?.flatten().any(|item| item.is_instance_of::<PyString>()) {
            Self::of_list(value, name)
        } else {
            Self::of_array(value, name)
        }
    }

    fn of_list(list: &Value, name: &str) -> PyResult<Self> {
        let (mut size, mut ranks) = (None, Vec::new());
        for (index, item) in list.try_iter()?.enumerate() {
            let refuse = |cause: &dyn std::fmt::Display| value_error(format!("{name}[{index}]: {cause}"));
            let grid = grid(&item?).map_err(|error| refuse(error.value(list.py())))?;
            let first = *size.get_or_insert(grid.size());
            if grid.size() != first {
                return Err(refuse(&format!("this board is {}, but the first is {first}", grid.size())));
            }
            ranks.extend_from_slice(grid.ranks());
        }
        let size = size.unwrap_or(Size::CLASSIC);
        Ok(Self { size, leading: vec![ranks.len() / size.cells()], ranks })
    }

    fn of_array(value: &Value, name: &'static str) -> PyResult<Self> {
        let numbers = Integers::new(value, name)?;
        if let Some(axis) = one_hot_axis(&numbers) {
            return Err(value_error(format!(
                "{name} must hold exponents, but this array is one-hot: it has a single 1 along axis {axis}. \
                 Give its argmax(axis={axis}); or if these are boards of 2s, give them one at a time"
            )));
        }
        numbers.require_shape("(rows, columns) or (n, rows, columns)", numbers.shape().len() >= 2)?;
        let (leading, sides) = numbers.shape().split_at(numbers.shape().len() - 2);
        let size = Size::new(sides[0], sides[1]).map_err(value_error)?;
        let ranks = numbers.bytes(Tile::MAX.rank(), |number, place| {
            let (board, cell) = (place / size.cells(), place % size.cells());
            let index = |axis: usize| board / leading[axis + 1..].iter().product::<usize>() % leading[axis];
            let indices: String = (0..leading.len()).map(|axis| format!("{}, ", index(axis))).collect();
            let board = if leading.is_empty() { "board[".to_owned() } else { format!("boards[{indices}") };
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

    pub fn grids(&self) -> PyResult<Vec<Grid>> {
        (0..self.count()).map(|index| self.grid(index)).collect()
    }

    /// Whether it was given as one board, with no axis of a batch.
    pub fn is_one(&self) -> bool {
        self.leading.is_empty()
    }

    /// Room for `each` boards for each of these. A failed allocation would end the process.
    fn room_for(&self, each: usize) -> PyResult<Vec<u8>> {
        let (bytes, mut room) = (self.ranks.len().saturating_mul(each), Vec::new());
        if bytes as u64 > MOST_BYTES {
            let (count, size, most) = (self.count(), self.size, MOST_BYTES >> 30);
            return Err(value_error(format!(
                "the result for {count} boards of {size} would take more than {most} GiB; give fewer at a time"
            )));
        }
        room.try_reserve_exact(bytes).map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
        Ok(room)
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

/// One board, which may come as a batch of one.
pub fn grid(value: &Value) -> PyResult<Grid> {
    let boards = Boards::read(value, "a board")?;
    match boards.count() {
        1 => boards.grid(0),
        count => Err(value_error(format!("a game starts from one board, not a batch of {count}"))),
    }
}

pub fn exponents<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let view = ArrayView2::from_shape((grid.size().rows(), grid.size().columns()), grid.ranks());
    Ok(PyArray2::from_array(py, &view.map_err(value_error)?))
}

/// Gymnasium's `Discrete.sample` takes a mask of no other type.
#[inline(always)]
pub fn mask(grid: &Grid) -> [i8; 4] {
    grid.legal().map(i8::from)
}

/// 1 for each action that changes the board, as int8: (4,) for one board, and (n, 4) for a batch.
#[pyfunction]
pub fn action_mask<'py>(boards: &Value<'py>) -> PyResult<Value<'py>> {
    let (py, boards) = (boards.py(), Boards::read(boards, "boards")?);
    let masks = (0..boards.count()).map(|index| Ok(mask(&boards.grid(index)?)));
    array(py, masks.collect::<PyResult<Vec<_>>>()?.into_flattened(), &boards.shape_with(&[4]))
}

/// The board after each action, before the new tile, and the points that the action gains.
///
/// One board gives arrays of (4, rows, columns) and (4,), and a batch has its own axis before those.
/// An illegal action leaves the board as it is.
#[pyfunction]
pub fn afterstates<'py>(boards: &Value<'py>) -> PyResult<(Value<'py>, Value<'py>)> {
    let (py, boards) = (boards.py(), Boards::read(boards, "boards")?);
    let (mut ranks, mut gains) = (boards.room_for(4)?, Vec::new());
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

/// Every board that a new tile can make of an afterstate, and its chance.
///
/// One afterstate gives arrays of (2 * cells, rows, columns) and (2 * cells,), and a batch has its own
/// axes before those. Entries 2 * i and 2 * i + 1 are a new 2 and a new 4 in cell i, counting row by row.
/// Where that cell is taken, the board is the afterstate itself and the chance is 0, and so too
/// for a tile that cannot come. `fours` is the chance of a 4, by default 0.1.
#[pyfunction]
#[pyo3(signature = (afterstates, fours=None))]
pub fn spawns<'py>(afterstates: &Value<'py>, fours: Option<&Value>) -> PyResult<(Value<'py>, Value<'py>)> {
    let (py, boards) = (afterstates.py(), Boards::read(afterstates, "afterstates")?);
    let (each, fours) = (2 * boards.size.cells(), convert::fours(fours)?.unwrap_or_default());
    let (mut ranks, mut chances) = (boards.room_for(each)?, Vec::new());
    for index in 0..boards.count() {
        let after = boards.grid(index)?;
        let mut spawns = after.spawns_with(fours).peekable();
        for (cell, rank) in (0..boards.size.cells()).flat_map(|cell| [(cell, 1), (cell, 2)]) {
            let spawn = spawns.next_if(|(grid, _)| after.ranks()[cell] == 0 && grid.ranks()[cell] == rank);
            let (grid, chance) = spawn.as_ref().map_or((&after, 0.0), |(grid, chance)| (grid, *chance));
            ranks.extend_from_slice(grid.ranks());
            chances.push(chance);
        }
    }
    let shape = boards.shape_with(&[each, boards.size.rows(), boards.size.columns()]);
    Ok((array(py, ranks, &shape)?, array(py, chances, &boards.shape_with(&[each]))?))
}

/// Boards in any accepted form, as a uint8 array.
#[pyfunction]
pub fn checked<'py>(boards: &Value<'py>) -> PyResult<Value<'py>> {
    let (py, boards) = (boards.py(), Boards::read(boards, "boards")?);
    let shape = boards.shape_with(&[boards.size.rows(), boards.size.columns()]);
    array(py, boards.ranks, &shape)
}

/// The exponents with a last axis of `planes`. NumPy's own ways take several times as long.
#[pyfunction]
pub fn one_hot<'py>(boards: PyReadonlyArrayDyn<'py, u8>, planes: NonZero<usize>) -> PyResult<Value<'py>> {
    let (ranks, planes) = (boards.as_slice()?, planes.get());
    let mut bits = vec![0_u8; ranks.len() * planes];
    for (cell, &rank) in bits.chunks_exact_mut(planes).zip(ranks) {
        *cell.get_mut(usize::from(rank)).ok_or_else(|| value_error(format!("2^{rank} has no plane")))? = 1;
    }
    array(boards.py(), bits, &[boards.shape(), &[planes]].concat())
}

/// The exponent of the largest tile that a game on this board can make.
#[pyfunction]
pub fn largest_exponent(size: &Value) -> PyResult<u8> {
    Ok(convert::size(size)?.largest_tile().rank())
}
