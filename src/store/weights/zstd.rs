//! zstd around a file. Its library is C, which WebAssembly's toolchain cannot build, so there a Rust one reads it.

use std::io::{self, BufRead, Read, Write};

#[cfg(not(target_family = "wasm"))]
pub fn decoder(source: impl BufRead) -> io::Result<impl Read> {
    zstd::Decoder::with_buffer(source)
}

#[cfg(not(target_family = "wasm"))]
pub fn encode(out: &mut dyn Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut encoder = zstd::Encoder::new(out, 19)?;
    fill(&mut encoder)?;
    encoder.finish().map(drop)
}

#[cfg(target_family = "wasm")]
pub fn decoder(source: impl BufRead) -> io::Result<impl Read> {
    ruzstd::decoding::StreamingDecoder::new(source).map_err(io::Error::other)
}

/// There are no files to write.
#[cfg(target_family = "wasm")]
pub fn encode(_: &mut dyn Write, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
