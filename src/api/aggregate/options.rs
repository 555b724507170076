//! Every choice in a run, which is also the record that repeats it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::api::by_name;
use crate::infer::Settings;
use crate::table::ReadOptions;
use crate::{Error, Result};

/// How to read a label file, and how to infer its labels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct AggregateOptions {
    /// The run that these options were saved from, if they were.
    #[serde(default)]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub record: Option<RunRecord>,
    /// The method and its options.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub settings: Settings,
    /// The choices in reading the file.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub read: ReadOptions,
}

/// What a run was given besides its options, so that a repeat can tell if that has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunRecord {
    /// The version of crowdphase.
    pub version: String,
    /// How many answers were used.
    pub answers: usize,
    /// How many known labels were used in the fit.
    pub gold: usize,
}

impl AggregateOptions {
    /// Reads saved settings.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let fields = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0);
        by_name(fields.map_err(|error| {
            Error::Setting(format!("The settings are not a JSON object: {error}."))
        })?)
    }

    /// These options, but for those that `changes` sets to something other than the default.
    pub fn changed_by(&self, changes: &Self) -> Result<Self> {
        let (mut fields, defaults) = (self.fields(), Self::default().fields());
        fields.extend(
            changes.fields().into_iter().filter(|(name, value)| defaults.get(name) != Some(value)),
        );
        by_name(fields)
    }

    fn fields(&self) -> Map<String, Value> {
        serde_json::to_value(self)
            .ok()
            .and_then(|value| value.as_object().cloned())
            .unwrap_or_default()
    }
}
