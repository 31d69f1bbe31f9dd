//! zstd around a file. Its library is C, which WebAssembly's toolchain cannot build, so there a Rust one reads it.

use std::io::{self, BufRead, Read, Write};

/// Whether the bytes start with a frame, or with a skippable one as `pzstd` writes first. No length of a
/// safetensors header looks like either.
pub fn starts(bytes: &[u8]) -> bool {
    matches!(bytes, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

#[cfg(not(target_family = "wasm"))]
pub fn decoder(source: impl BufRead) -> io::Result<impl Read> {
    let mut decoder = zstd::Decoder::with_buffer(source)?;
    // The widest window of `zstd --long`. Its memory is claimed only as it is filled.
    decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
    Ok(decoder)
}

#[cfg(not(target_family = "wasm"))]
pub fn encode(out: &mut dyn Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    use zstd::zstd_safe::{CParameter, Strategy};
    let mut encoder = zstd::Encoder::new(out, 19)?;
    // Weights are nearly noise, in which the level's own settings take short matches that cost more than they save.
    encoder.set_parameter(CParameter::MinMatch(6))?;
    encoder.set_parameter(CParameter::Strategy(Strategy::ZSTD_btopt))?;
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
