//! `book`: solves a formation of 4x4, and keeps the boards that games need.

use std::path::PathBuf;
use std::time::Duration;

use slide2048::internal::solve::Watch;
use slide2048::internal::store::{FileKind, Gate, StoreError, shown};
use slide2048::internal::tablebase::{Formation, Keep, Solver, Tablebase};
use slide2048::internal::text::grouped;

use super::options::ThreadOptions;
use super::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[arg(default_value = Formation::BUILT_IN[0].0, help = formation_help())]
    formation: PathBuf,
    /// Where to write the tablebase; play from it with --bot formation:book=FILE
    #[arg(long, value_name = "FILE", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Keep the boards that good play needs, and succeeds from, once in 2^N tries or more
    #[arg(long, value_name = "N", default_value_t = 19, value_parser = clap::value_parser!(u8).range(1..=24), allow_negative_numbers = true)]
    rarity: u8,
    /// Store each chance in this many bits
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u8).range(8..=16), allow_negative_numbers = true)]
    bits: u8,
    /// Keep more boards, until no move that it answers with is this many percentage points under the best
    #[arg(long, value_name = "POINTS", default_value_t = 2.0, value_parser = points, allow_negative_numbers = true)]
    tolerance: f32,
    /// Check the tablebase by playing this many tries
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(100..=10_000_000), allow_negative_numbers = true)]
    tries: u32,
    /// Say what the solve would take, and stop
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    threads: ThreadOptions,
}

fn points(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|points| (0.0..=100.0).contains(points)).ok_or("it is a number from 0 to 100")
}

fn formation_help() -> String {
    let names: Vec<_> = Formation::BUILT_IN.iter().map(|&(name, _)| name).collect();
    format!("A file that describes the formation, or one of {}", names.join(", "))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut gate = Gate::reading([&args.formation]);
    args.out.iter().try_for_each(|path| gate.admit(path, FileKind::Book))?;
    let formation = Formation::load(&args.formation)?;
    let aim = formation.aim();
    let solver = Solver::new(formation).map_err(|cause| StoreError::content(&args.formation, cause))?;
    args.threads.start_pool()?;
    let time = humantime::format_duration(Duration::from_secs(solver.time().as_secs() + 1));
    let (boards, gigabytes) = (grouped(solver.boards()), solver.bytes().div_ceil(100_000_000) as f64 / 10.0);
    let cost =
        format!("{boards} boards, which take about {time} of one core and up to {gigabytes} GB of memory");
    let Some(out) = args.out.filter(|_| !args.dry_run) else { return output::line(cost) };
    output::notice(format!("solving {cost}"));

    let progress = news::progress_bar();
    let solution = solver.solve(Watch { stop: &signals::stop_on_interrupt()?, progress: &progress })?;
    if !solution.has_entries() {
        let cause = "no early board has a chance of 1 in 256; allow larger tiles, or draw more placements";
        return Err(StoreError::content(&args.formation, cause).into());
    }
    let tablebase =
        solution.tablebase(Keep { rarity: args.rarity, bits: args.bits, tolerance: args.tolerance / 100.0 });
    tablebase.save(&out)?;
    let audit = solution.audit(&tablebase, args.tries, Tablebase::BRIDGE);
    progress(1.0);

    output::line(format!(
        "valued {boards} boards, and kept {} in {}",
        grouped(tablebase.boards() as u64),
        shown(&out)
    ))?;
    output::line(format!("From its entry boards, the chance of {aim}:"))?;
    let row = |share: f64, meaning: &str| output::line(format!("{:8.2}%  {meaning}", 100.0 * share));
    let margin = 196.0 * (audit.played * (1.0 - audit.played) / f64::from(args.tries)).sqrt();
    row(audit.best, "with the whole solution")?;
    row(audit.predicted, "with the tablebase alone, as predicted")?;
    row(
        audit.played,
        &format!("the same, as played in {} tries (±{margin:.2})", grouped(args.tries.into())),
    )?;
    row(audit.bridged, "of those moves were bridged")?;
    let chances: Vec<_> = audit.placements.iter().map(|chance| format!("{:.2}%", 100.0 * chance)).collect();
    output::line(format!("From the best early board of each drawing: {}", chances.join(" ")))
}
