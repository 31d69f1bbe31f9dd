//! The `slide2048` crate as the worker sees it: the presets and the coach. It is compiled for speed.

#[path = "../../advice.rs"]
mod advice;
mod engine;
mod input;
#[path = "../../record.rs"]
mod record;
mod review;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
