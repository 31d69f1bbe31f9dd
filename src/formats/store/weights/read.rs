//! Reading a weight file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use safetensors::tensor::{Metadata, TensorInfo};

use super::checksum::Summed;
use super::{CHECKSUM, CHUNK_BYTES, Contents, Element, FORMAT, PADDED, zstd};
use crate::formats::store::StoreError;
use crate::memory::LargeArray;
use crate::text::excerpt;
use crate::{Fours, Size};

const MAX_HEADER_BYTES: u64 = 1 << 20;
const MAX_DATA_BYTES: u64 = 64 << 30;

/// The numbers of one tensor, in aligned memory of their own. Use it as a slice.
#[derive(Debug)]
pub struct Tensor<T> {
    memory: LargeArray<u8>,
    shape: Vec<usize>,
    element: PhantomData<T>,
}

impl<T: Element> Deref for Tensor<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory)
    }
}

/// A weight file that has been read, and whose checksum was right.
#[derive(Debug)]
pub struct WeightFile {
    path: PathBuf,
    notes: BTreeMap<String, String>,
    tensors: BTreeMap<String, (TensorInfo, LargeArray<u8>)>,
}

impl WeightFile {
    /// Reads a file, and refuses one that another kind of learner made.
    pub fn load(path: &Path, learner: &str) -> Result<Self, StoreError> {
        Self::load_only(path, learner, |_| true)
    }

    /// As [`WeightFile::load`], but keeps in memory only the tensors whose names are `wanted`.
    pub fn load_only(path: &Path, learner: &str, wanted: impl Fn(&str) -> bool) -> Result<Self, StoreError> {
        Self::read(File::open(path).map_err(StoreError::reading(path))?, path, learner, &wanted)
    }

    /// Reads a file that is part of the program.
    pub fn built_in(bytes: &[u8], learner: &str) -> Result<Self, StoreError> {
        Self::read(bytes, Path::new("the built-in weights"), learner, &|_| true)
    }

    fn read(
        source: impl Read,
        path: &Path,
        learner: &str,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Self, StoreError> {
        let mut file = Self { path: path.to_owned(), notes: BTreeMap::new(), tensors: BTreeMap::new() };
        let outcome = unwrapped(source).and_then(|source| file.fill(Summed::new(source), learner, wanted));
        match outcome {
            Ok(()) => Ok(file),
            Err(error) => Err(match error.kind() {
                _ if error.raw_os_error().is_some() => StoreError::reading(path)(error),
                io::ErrorKind::UnexpectedEof => file.error("the file is cut short"),
                io::ErrorKind::InvalidData => file.error(error),
                _ => file.error(format!("the file is damaged: {error}")),
            }),
        }
    }

    fn fill(
        &mut self,
        mut source: Summed<impl Read>,
        learner: &str,
        wanted: &dyn Fn(&str) -> bool,
    ) -> io::Result<()> {
        let (header, text) = read_header(&mut source)?;
        self.notes = header.metadata().iter().flatten().map(|(k, v)| (k.clone(), v.clone())).collect();
        let note = |key| self.notes.get(key).map_or("", String::as_str);
        if self.notes.is_empty() && header.info(CHECKSUM).is_some() {
            return Err(invalid(
                "the file was saved again without its metadata; pass metadata= to save_file",
            ));
        }
        FORMAT.check(note("format"), note("version").parse().unwrap_or(0)).map_err(invalid)?;
        if note("learner") != learner {
            return Err(invalid(format!(
                "these weights are for {}, not {learner}",
                excerpt(note("learner"))
            )));
        }
        if header.data_len() as u64 > MAX_DATA_BYTES {
            return Err(invalid(format!("the tensors are over {} GiB long", MAX_DATA_BYTES >> 30)));
        }
        let mut tensors: Vec<_> = header.tensors().into_iter().collect();
        tensors.sort_unstable_by_key(|(_, info)| info.data_offsets);
        // Another program orders the bytes its own way, so the checksum that it copies says nothing of them.
        let is_own = has_own_layout(&text, self.notes.contains_key(PADDED), &tensors);
        if is_own {
            tensors.pop();
        }
        for (name, info) in tensors {
            let length = info.data_offsets.1 - info.data_offsets.0;
            if wanted(&name) {
                // Pages are claimed only as bytes arrive, so a header that lies costs no memory.
                let mut memory = LargeArray::zeroed(length)?;
                memory.chunks_mut(CHUNK_BYTES).try_for_each(|chunk| source.read_exact(chunk))?;
                self.tensors.insert(name, (info.clone(), memory));
            } else {
                let mut skipped = BufReader::with_capacity(CHUNK_BYTES, source.by_ref().take(length as u64));
                if io::copy(&mut skipped, &mut io::sink())? < length as u64 {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
        }
        let (computed, mut stored) = (source.checksum(), [0; 4]);
        if is_own {
            source.read_exact(&mut stored)?;
        }
        if (is_own && stored != computed) || source.read(&mut [0])? > 0 {
            return Err(invalid("the file is damaged: its checksum is wrong"));
        }
        Ok(())
    }

    /// An error about this file.
    pub fn error(&self, cause: impl ToString) -> StoreError {
        StoreError::content(&self.path, cause)
    }

    /// The board that the weights were learned on.
    pub fn size(&self) -> Result<Size, StoreError> {
        self.note("size")
    }

    /// Refuses any board but the file's own.
    pub fn check_size(&self, size: Size) -> Result<(), StoreError> {
        match self.size()? {
            own if own == size => Ok(()),
            own => Err(self.error(format!("these weights are for a {own} board, not {size}"))),
        }
    }

    /// An entry of the metadata, which must be there.
    pub fn note<T: FromStr>(&self, key: &str) -> Result<T, StoreError> {
        self.optional_note(key)?.ok_or_else(|| self.error(format!("the metadata has no {key}")))
    }

    /// An entry of the metadata, if it is there.
    pub fn optional_note<T: FromStr>(&self, key: &str) -> Result<Option<T>, StoreError> {
        let invalid = |text| self.error(format!("{} is not a valid {key}", excerpt(text)));
        self.notes.get(key).map(|text| text.parse().map_err(|_| invalid(text))).transpose()
    }

    /// The chance of a 4 that it was solved or trained for.
    pub fn fours(&self) -> Result<Fours, StoreError> {
        Ok(self.optional_note("fours")?.unwrap_or_default())
    }

    /// Whether the metadata has every key that these contents have.
    pub fn has_notes_of(&self, contents: &Contents) -> bool {
        contents.notes.keys().all(|key| self.notes.contains_key(key))
    }

    /// Whether a tensor is there to be taken.
    pub fn has(&self, name: &str) -> bool {
        self.tensors.contains_key(name)
    }

    /// Takes a tensor out, with no copy.
    pub fn take<T: Element>(&mut self, name: &str) -> Result<Tensor<T>, StoreError> {
        match self.tensors.remove(name) {
            Some((info, memory)) if info.dtype == T::DTYPE => {
                Ok(Tensor { memory, shape: info.shape, element: PhantomData })
            }
            Some((info, _)) => Err(self.error(format!("tensor {name} is {}, not {}", info.dtype, T::DTYPE))),
            None => Err(self.error(format!("tensor {name} is missing"))),
        }
    }

    /// Takes out a tensor that must have this shape.
    pub fn take_shaped<T: Element>(&mut self, name: &str, shape: &[usize]) -> Result<Tensor<T>, StoreError> {
        let tensor = self.take(name)?;
        if tensor.shape != shape {
            return Err(self.error(format!("tensor {name} has the shape {:?}, not {shape:?}", tensor.shape)));
        }
        Ok(tensor)
    }
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

/// The safetensors bytes, whether or not zstd is around them.
pub fn unwrapped<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut source = BufReader::new(source);
    let packed = zstd::starts(source.fill_buf()?);
    Ok(if packed { Box::new(zstd::decoder(source)?) } else { Box::new(source) })
}

/// Whether the file is laid out as this program does it. The safetensors libraries start a tensor's entry with
/// `dtype`. MLX spells it as we do, but pads no header, and puts the tensors in any order.
fn has_own_layout(header: &str, was_padded: bool, tensors: &[(String, &TensorInfo)]) -> bool {
    header.contains(r#"{"data_offsets":["#)
        && header.len().is_multiple_of(8)
        && !(was_padded && header.ends_with('}'))
        && tensors.is_sorted_by_key(|(_, info)| Reverse(info.dtype.bitsize()))
        // By its size and not its name, so that the checksum also finds damage to that name.
        && tensors.last().is_some_and(|(_, info)| info.dtype.bitsize() == 8 && info.shape == [4])
}

/// Also returns its text.
fn read_header(source: &mut impl Read) -> io::Result<(Metadata, String)> {
    let mut length = [0; 8];
    source.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if !(2..=MAX_HEADER_BYTES).contains(&length) {
        return Err(invalid(format!("this is not a {} file: it has no safetensors header", FORMAT.name)));
    }
    let mut header = vec![0; length as usize];
    source.read_exact(&mut header)?;
    let parsed =
        String::from_utf8(header).ok().and_then(|text| Some((serde_json::from_str(&text).ok()?, text)));
    parsed.ok_or_else(|| invalid("the file is damaged: its header cannot be read"))
}
