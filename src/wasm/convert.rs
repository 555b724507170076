//! Plain JavaScript objects to and from the library's typed requests and results.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What an export returns: a typed object, or a thrown `Error`.
pub type Reply<T> = Result<Ts<T>, JsError>;

/// Maps become objects and `None` becomes `null`, as in the command line's JSON.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Reply<T> {
    Ok(Ts::new_unchecked(value.serialize(&Serializer::json_compatible())?))
}

pub fn from_js<T>(value: &Ts<T>) -> Result<T, JsError>
where
    T: Tsify<JsType: JsCast> + DeserializeOwned,
{
    serde_wasm_bindgen::from_value(value.js_value())
        .map_err(|error| JsError::new(error.to_string().trim_start_matches("Error: ")))
}
