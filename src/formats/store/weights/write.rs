//! Writing a weight file.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use safetensors::Dtype;
use safetensors::tensor::TensorInfo;
use serde_json::json;

use super::checksum::Summed;
use super::{CHECKSUM, CHUNK_BYTES, Element, FORMAT, PADDED, zstd};
use crate::formats::store::{self, StoreError, Survives};
use crate::{Fours, Size};

/// How a file is wrapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// Not at all: quick to write, and any safetensors reader opens it.
    Plain,
    /// In zstd, at a level that takes about a second for every two megabytes.
    Zstd,
}

type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// What a weight file is to hold. It borrows the numbers until they are written.
pub struct Contents<'a> {
    pub(super) notes: BTreeMap<String, String>,
    tensors: Vec<(String, Dtype, Vec<usize>, Fill<'a>)>,
}

impl<'a> Contents<'a> {
    /// A file for this kind of learner, such as `dqn`, and this board.
    pub fn new(learner: &str, size: Size) -> Self {
        let empty = Self { notes: BTreeMap::new(), tensors: Vec::new() };
        let named = empty.note("format", FORMAT.name).note("version", FORMAT.version);
        named.note("learner", learner).note("size", size)
    }

    /// Notes the chance of a 4 that it was solved or trained for, unless that is the classic one.
    pub fn with_fours(self, fours: Fours) -> Self {
        if fours.is_classic() { self } else { self.note("fours", fours) }
    }

    /// Adds an entry to the metadata.
    pub fn note(mut self, key: &str, value: impl ToString) -> Self {
        self.notes.insert(key.to_owned(), value.to_string());
        self
    }

    /// Adds a tensor that lies in memory as it is to be stored.
    pub fn tensor<T: Element>(self, name: &str, shape: &[usize], values: &'a [T]) -> Self {
        self.with::<T>(name, shape, Box::new(move |out| out.write_all(bytemuck::cast_slice(values))))
    }

    /// Adds a tensor whose values are produced as it is written: from atomics, rounded, or owned.
    pub fn tensor_from<T: Element>(
        self,
        name: &str,
        shape: &[usize],
        values: impl IntoIterator<Item = T> + 'a,
    ) -> Self {
        let fill = move |out: &mut dyn Write| {
            let (mut values, mut chunk) = (values.into_iter(), Vec::new());
            loop {
                chunk.clear();
                chunk.extend(values.by_ref().take(CHUNK_BYTES / size_of::<T>()));
                if chunk.is_empty() {
                    return Ok(());
                }
                out.write_all(bytemuck::cast_slice(&chunk))?;
            }
        };
        self.with::<T>(name, shape, Box::new(fill))
    }

    fn with<T: Element>(mut self, name: &str, shape: &[usize], fill: Fill<'a>) -> Self {
        self.tensors.push((name.to_owned(), T::DTYPE, shape.to_vec(), fill));
        self
    }

    /// Replaces the file in one step. The same contents always give the same bytes.
    pub fn save(self, path: &Path, packing: Packing) -> Result<(), StoreError> {
        store::write(path, Survives::PowerCut, |out| match packing {
            Packing::Plain => self.write(out),
            Packing::Zstd => zstd::encode(out, |out| self.write(out)),
        })
    }

    /// The `safetensors` crate writes only whole buffers, and its metadata in a random order.
    fn write(mut self, out: &mut dyn Write) -> io::Result<()> {
        // The widest numbers first, so that every tensor is aligned for a reader that maps the file.
        self.tensors.sort_by_key(|(_, dtype, ..)| std::cmp::Reverse(dtype.bitsize()));
        let length = |dtype: Dtype, shape: &[usize]| shape.iter().product::<usize>() * dtype.bitsize() / 8;
        self.notes.insert(PADDED.to_owned(), true.to_string());
        let mut header = json!({"__metadata__": self.notes});
        let mut end = 0;
        let tensors = self.tensors.iter().map(|(name, dtype, shape, _)| (&name[..], *dtype, &shape[..]));
        for (name, dtype, shape) in tensors.chain([(CHECKSUM, Dtype::U8, &[4][..])]) {
            let data_offsets = (end, end + length(dtype, shape));
            end = data_offsets.1;
            header[name] = json!(TensorInfo { dtype, shape: shape.to_vec(), data_offsets });
        }
        let mut header = serde_json::to_vec(&header)?;
        header.resize((header.len() + 1).next_multiple_of(8), b' ');

        let mut out = Summed::new(out);
        out.write_all(&(header.len() as u64).to_le_bytes())?;
        out.write_all(&header)?;
        for (name, dtype, shape, fill) in self.tensors {
            let start = out.bytes;
            fill(&mut out)?;
            if out.bytes - start != length(dtype, &shape) as u64 {
                return Err(io::Error::other(format!("tensor {name} does not have the shape {shape:?}")));
            }
        }
        out.write_all(&out.checksum())
    }
}
