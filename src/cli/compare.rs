//! `compare`: bots play the same seeds.

use slide2048::BotSpec;
use slide2048::arena::Until;
use slide2048::internal::arena::{default_roster, sweep};

use super::options::positive;
use super::results::{ReportOptions, RunOptions, conclude};
use super::{Failure, output};

/// On more cells than this, a game played to its end can last for days.
const MOST_CELLS_TO_THE_END: usize = 16;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A bot to compare; repeat it for more. A list or range (depth=1..5) sweeps a setting
    /// [default: every built-in kind that suits the board]
    #[arg(long = "bot", value_name = "SPEC")]
    bots: Vec<BotSpec>,
    /// The number of games for each bot
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = positive, allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.report.check(&[], &args.run.out)?;
    let specs = args.bots.iter().map(sweep).collect::<Result<Vec<_>, _>>()?.concat();
    let size = args.run.game.start()?.size();
    let until = if size.cells() > MOST_CELLS_TO_THE_END { Until::Goal } else { Until::End };
    let mut run = args.run.start(args.games, until, |setup, _| match specs[..] {
        [] => Ok(default_roster(&setup)),
        _ => specs.iter().map(|spec| Ok(spec.prepare(&setup)?)).collect(),
    })?;
    if until == Until::Goal && args.run.limits.until.is_none() {
        output::notice(format!(
            "games stop at the goal, since on {size} they can last for days; --until end plays on"
        ));
    }
    let played = run.play();
    conclude(played, args.report.show(&run.into_report()))
}
