//! Weight files, the training loop, and the neural learners.

mod weights;
