//! Fits the coach's odds on 4x4 to played games, and checks them on fresh positions.
//!
//! ```sh
//! cargo run --release --example calibrate
//! ```
//!
//! It writes `src/session/coach/calibration.json` and `docs/calibration.svg`, and prints the errors.

mod check;
mod fit;
mod plot;
mod positions;

use std::error::Error;
use std::path::Path;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Fallible<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let calibration = fit::calibration()?;
    std::fs::write(
        root.join("src/session/coach/calibration.json"),
        serde_json::to_string_pretty(&calibration)? + "\n",
    )?;
    let points = check::points(calibration)?;
    check::print(&points);
    plot::draw(&points, &root.join("docs/calibration.svg"))
}
