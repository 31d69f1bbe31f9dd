//! Results and learning curves as spreadsheets and plots.

mod charts;
mod curve;
mod plot;
mod sheets;
