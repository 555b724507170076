//! Crowdsourced labelling under the Dawid–Skene model.
//!
//! Modules import only those listed after them: [`api`], [`chart`], [`study`], [`infer`],
//! [`table`], [`crowd`], [`theory`], [`prior`].

pub mod api;
mod batches;
pub mod chart;
pub mod crowd;
mod error;
pub mod infer;
pub mod prior;
pub mod study;
pub mod table;
pub mod theory;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::{Error, Result};
