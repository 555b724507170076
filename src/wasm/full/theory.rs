//! The JavaScript module's `theory`.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::options::request;
use crate::api::{self, TheoryRequest, TheoryResult};
use crate::wasm::convert::{Reply, to_js};

/// The phase, the thresholds and the fixed points of a crowd in the dense limit.
#[wasm_bindgen]
pub fn theory(options: Option<Ts<TheoryRequest>>) -> Reply<TheoryResult> {
    to_js(&api::theory(&request(options)?)?)
}
