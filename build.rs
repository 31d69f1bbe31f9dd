//! Fills the tables for rows of four 4-bit cells by running the plain rules on every row.
//! Each table is 65,536 little-endian 32-bit entries.
#![allow(dead_code, unused_imports, reason = "the tables need only part of each module")]

use std::{env, fs, io, path::PathBuf};

#[path = "src/eval/heuristic/line.rs"]
mod line;
#[path = "src/params.rs"]
mod params;
#[path = "src/rules/mod.rs"]
mod rules;
#[path = "src/eval/heuristic/weights.rs"]
mod weights;

use line::{LineEvaluator, Order};
use rules::row::{ROWS, unpack};
use rules::slide_line;
use weights::Weights;

/// Rank 16 does not fit. No caller slides a packed board that could make it.
fn pack(ranks: [u8; 4]) -> u32 {
    ranks.iter().rev().fold(0, |row, &rank| row << 4 | u32::from(rank.min(15)))
}

/// The row slid toward its first cell in the low half, and toward its last in the high half.
fn slides(ranks: [u8; 4]) -> u32 {
    let (mut toward_first, mut toward_last) = (ranks, ranks);
    slide_line(&mut toward_first);
    toward_last.reverse();
    slide_line(&mut toward_last);
    toward_last.reverse();
    pack(toward_first) | pack(toward_last) << 16
}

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
    // A row makes the same merges whichever way it slides.
    write_table("gains.bin", |mut ranks| slide_line(&mut ranks) as u32)
}
