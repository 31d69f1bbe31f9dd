//! The CRC-32 of a stream, taken as it passes.

use std::io::{self, Read, Write};

use super::CHUNK_BYTES;

/// Counts and checksums the bytes that pass through.
pub struct Summed<S> {
    stream: S,
    hasher: crc32fast::Hasher,
    pub bytes: u64,
}

impl<S> Summed<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, hasher: crc32fast::Hasher::new(), bytes: 0 }
    }

    fn count(&mut self, passed: &[u8]) -> usize {
        self.hasher.update(passed);
        self.bytes += passed.len() as u64;
        passed.len()
    }

    pub fn checksum(&self) -> [u8; 4] {
        self.hasher.clone().finalize().to_le_bytes()
    }
}

impl<S: Read> Read for Summed<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).map(|length| self.count(&buffer[..length]))
    }
}

impl<S: Write> Write for Summed<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(&bytes[..bytes.len().min(CHUNK_BYTES)]).map(|length| self.count(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
