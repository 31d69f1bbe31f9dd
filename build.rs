//! Fills the tables for rows of four 4-bit cells by running the plain rules on every row.
//! Each table is 65,536 little-endian 32-bit entries.
#![allow(dead_code, unused_imports, reason = "the tables need only part of each module")]

use std::{env, fs, io, path::PathBuf};

#[path = "src/engine/eval/heuristic/line.rs"]
mod line;
#[path = "src/params.rs"]
mod params;
#[path = "src/board/rules/mod.rs"]
mod rules;
#[path = "src/engine/eval/heuristic/weights.rs"]
mod weights;

/// Where the mounted modules look for the rules.
mod board {
    pub(crate) use crate::rules;
}

use line::{LineEvaluator, Order};
use rules::row::{ROWS, gain, slides, unpack};
use weights::Weights;

fn write_table(name: &str, entry: impl Fn([u8; 4]) -> u32) -> io::Result<()> {
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let bytes: Vec<u8> = (0..ROWS).flat_map(|row| entry(unpack(row as u16)).to_le_bytes()).collect();
    fs::write(PathBuf::from(folder).join(name), bytes)
}

fn main() -> io::Result<()> {
    // The mounted modules are part of this script, so a change to one runs it again.
    println!("cargo::rerun-if-changed=build.rs");
    write_table("slides.bin", slides)?;
    let lines = LineEvaluator::new(&Weights::MONOTONIC);
    write_table("monotonic.bin", |ranks| lines.evaluate(&ranks, Order::Either) as u32)?;
    write_table("gains.bin", gain)
}
