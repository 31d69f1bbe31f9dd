//! The `slide2048` crate as the page sees it: games, positions and files, and no bot. It is all that a visitor
//! waits for, so it is compiled for size.

#[path = "../../advice.rs"]
mod advice;
mod assist;
mod board;
mod drills;
mod driver;
mod editor;
mod notebook;
#[path = "../../record.rs"]
mod record;
mod session;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
