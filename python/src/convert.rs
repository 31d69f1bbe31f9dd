//! Python's values as the library's. What is wrong with one is a `TypeError` or a `ValueError` that names it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyList, PyString, PyTuple};
use slide2048::{Direction, Fours, Size, Tile};

/// Any Python value.
pub type Value<'py> = Bound<'py, PyAny>;

pub const ACTIONS: &str = "0 to 3 (right, up, left, down)";
const MOST_THREADS: u64 = 1024;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn type_error(name: &str, wanted: &str, value: &Value) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {wanted}, not {found}")),
        Err(error) => error,
    }
}

/// Any integer that Python or NumPy has; `None` when it does not fit.
fn integer(value: &Value, name: &str, wanted: &str) -> PyResult<Option<u64>> {
    match value.extract::<u64>() {
        _ if value.is_instance_of::<PyBool>() => Err(type_error(name, wanted, value)),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(None),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => Err(type_error(name, wanted, value)),
        number => number.map(Some),
    }
}

pub fn whole(value: &Value, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    integer(value, name, "an integer")?.filter(|number| range.contains(number)).ok_or_else(|| {
        let most = if *range.end() == u64::MAX { "2**64 - 1".to_owned() } else { range.end().to_string() };
        value_error(format!("{name} must be {} to {most}, not {value}", range.start()))
    })
}

pub fn optional(value: Option<&Value>, name: &str, least: u64) -> PyResult<Option<u64>> {
    value.map(|value| whole(value, name, least..=u64::MAX)).transpose()
}

pub fn threads(value: Option<&Value>) -> PyResult<Option<usize>> {
    value.map(|value| Ok(whole(value, "threads", 1..=MOST_THREADS)? as usize)).transpose()
}

pub fn action(value: &Value) -> PyResult<Direction> {
    let number = integer(value, "an action", "an integer from 0 to 3")?;
    let direction = number.and_then(|number| Direction::from_index(number.try_into().ok()?));
    direction.ok_or_else(|| value_error(format!("an action must be {ACTIONS}, not {value}")))
}

/// A tile to play for, by its value.
pub fn goal(value: &Value, name: &str) -> PyResult<Tile> {
    let number = whole(value, name, 8..=Tile::MAX.value())?;
    Tile::try_from(number).map_err(|cause| value_error(format!("{name} must be a tile, but {cause}")))
}

/// The chance of a 4, if one is given.
pub fn fours(value: Option<&Value>) -> PyResult<Option<Fours>> {
    let read = |value: &Value| {
        let chance = value.extract().ok().filter(|_| !value.is_instance_of::<PyBool>());
        Fours::new(chance.ok_or_else(|| type_error("fours", "a number from 0 to 1", value))?)
            .map_err(value_error)
    };
    value.map(read).transpose()
}

/// `"4x3"`, `(4, 3)`, or `5` for a square.
pub fn size(value: &Value) -> PyResult<Size> {
    const FORMS: &str = "such as '4x3', (4, 3) or 5";
    let side =
        |value: &Value| Ok::<_, PyErr>(whole(value, "a side of size", 2..=Size::MAX_SIDE as u64)? as usize);
    if let Ok(text) = value.cast::<PyString>() {
        text.to_cow()?.parse().map_err(value_error)
    } else if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        match &value.extract::<Vec<Value>>()?[..] {
            [rows, columns] => Size::new(side(rows)?, side(columns)?).map_err(value_error),
            sides => Err(value_error(format!("size must have two sides, not {}", sides.len()))),
        }
    } else {
        integer(value, "size", FORMS)?;
        Size::new(side(value)?, side(value)?).map_err(value_error)
    }
}

/// An array of any integer type and layout, or lists that make one.
pub struct Integers<'py> {
    array: Bound<'py, PyUntypedArray>,
    name: &'static str,
}

impl<'py> Integers<'py> {
    pub fn new(value: &Value<'py>, name: &'static str) -> PyResult<Self> {
        static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let array = AS_ARRAY.import(value.py(), "numpy", "asarray")?.call1((value,))?;
        let array = array.cast_into::<PyUntypedArray>()?;
        // An empty list has no type of its own, so only its shape can be at fault.
        if !array.is_empty() && !matches!(array.dtype().kind(), b'i' | b'u') {
            return Err(match array.ndim() {
                0 => type_error(name, "an array of integers", value),
                _ => PyTypeError::new_err(format!("{name} must hold integers, not {}", array.dtype())),
            });
        }
        Ok(Self { array, name })
    }

    /// Refuses the array unless it `fits` the shape that `wanted` puts in words.
    pub fn require_shape(&self, wanted: &str, fits: bool) -> PyResult<()> {
        if fits {
            return Ok(());
        }
        let (name, found) = (self.name, self.array.getattr("shape")?);
        Err(value_error(format!("{name} must have the shape {wanted}, not {found}")))
    }

    pub fn shape(&self) -> &[usize] {
        self.array.shape()
    }

    /// The numbers in row order. `refuse` is given the first that is not 0 to `most`, and its place.
    pub fn bytes(&self, most: u8, refuse: impl Fn(i128, usize) -> String) -> PyResult<Vec<u8>> {
        let kind = self.array.dtype();
        let bytes = match (kind.kind(), kind.itemsize()) {
            (b'u', 1) => self.narrowed::<u8>(most),
            (b'u', _) => self.narrowed::<u64>(most),
            _ => self.narrowed::<i64>(most),
        };
        bytes?.map_err(|(number, place)| value_error(refuse(number, place)))
    }

    fn narrowed<T: Element + Copy + Into<i128>>(&self, most: u8) -> PyResult<Result<Vec<u8>, (i128, usize)>> {
        let py = self.array.py();
        // NumPy's copy is aligned, in row order, and in this machine's byte order.
        let copy =
            self.array.call_method1(intern!(py, "astype"), (numpy::dtype::<T>(py), intern!(py, "C")))?;
        let copy = copy.cast_into::<PyArrayDyn<T>>()?.try_readonly()?;
        // A negative number becomes a huge one.
        let (numbers, wrapped) = (copy.as_slice()?, |&number: &T| number.into() as u64);
        let fault = numbers.iter().position(|number| wrapped(number) > most.into());
        Ok(match fault {
            Some(place) => Err((numbers[place].into(), place)),
            None => Ok(numbers.iter().map(|number| wrapped(number) as u8).collect()),
        })
    }
}

/// An array that takes over the numbers, which are in row order.
pub fn array<'py, T: Element>(py: Python<'py>, numbers: Vec<T>, shape: &[usize]) -> PyResult<Value<'py>> {
    let array = numpy::ndarray::ArrayD::from_shape_vec(shape, numbers).map_err(value_error)?;
    Ok(array.into_pyarray(py).into_any())
}
