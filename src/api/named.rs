//! Options given by name, as JavaScript and saved settings give them.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::table::wording::quoted;
use crate::{Error, Result};

/// Reads a request whose fields all have defaults. A name that is not an option is refused, since it
/// would do nothing.
pub fn by_name<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T> {
    let parse = |fields: Map<_, _>| serde_json::from_value::<T>(fields.into());
    for (name, value) in &fields {
        // Among flattened fields, serde neither refuses unknown names nor says which one is at fault.
        let alone = |value: Value| parse(Map::from_iter([(name.clone(), value)]));
        let nonsense = json!([[[]]]);
        if alone(nonsense).is_ok() {
            return Err(Error::Setting(format!("There is no option {}.", quoted(name))));
        }
        alone(value.clone()).map_err(|error| {
            Error::Setting(format!("The option {} is wrong: {error}.", quoted(name)))
        })?;
    }
    parse(fields).map_err(|error| Error::Setting(error.to_string()))
}
