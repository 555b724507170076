//! What a form needs to know of the methods' options.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Reply, from_js, to_js};
use crate::infer::Settings;

/// Every option's default value.
#[wasm_bindgen(js_name = defaultSettings)]
pub fn default_settings() -> Reply<Settings> {
    to_js(&Settings::default())
}

/// The options that have an effect, given the method and the prior.
#[wasm_bindgen(js_name = optionsRead, unchecked_return_type = "(keyof Settings)[]")]
pub fn options_read(settings: Ts<Settings>) -> Result<Vec<String>, JsError> {
    Ok(from_js(&settings)?.reads().into_iter().map(String::from).collect())
}
