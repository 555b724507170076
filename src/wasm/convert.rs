//! Plain JavaScript objects to and from the library's typed requests and results.

use js_sys::{Array, Object};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::api::by_name;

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

/// Options that someone typed: any may be left out, and a misspelt one is refused.
pub fn from_user<T: DeserializeOwned>(options: Option<&JsValue>) -> Result<T, JsError> {
    let entries = options
        .map_or_else(Array::new, |options| Object::entries(options.unchecked_ref::<Object>()));
    let mut fields = serde_json::Map::new();
    for entry in entries.iter().map(|entry| Array::from(&entry)) {
        let (name, value) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        // JSON would turn NaN into null, which means the default.
        let field = match value.as_f64().filter(|number| !number.is_finite()) {
            Some(number) => number.to_string().into(),
            None if value.is_undefined() => continue,
            None => serde_wasm_bindgen::from_value(value)?,
        };
        fields.insert(name, field);
    }
    Ok(by_name(fields)?)
}

/// [`from_user`], for an export whose argument is typed and optional.
pub fn request<T>(options: Option<Ts<T>>) -> Result<T, JsError>
where
    T: Tsify<JsType: JsCast> + DeserializeOwned,
{
    from_user(options.map(JsValue::from).as_ref())
}
