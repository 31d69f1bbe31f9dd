//! The learners.

mod ntuple;
