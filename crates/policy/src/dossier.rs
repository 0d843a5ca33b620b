//! The kinds of request that a run made, which its bundle keeps for drafting a contract.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Seen;

const FORMAT: u32 = 1;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Dossier {
    format: u32,
    pub requests: Vec<Seen>,
}

impl Dossier {
    pub const FILE_NAME: &str = "policy.json";

    pub(crate) fn new(requests: Vec<Seen>) -> Self {
        Self { format: FORMAT, requests }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let value: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        match value["format"].as_u64() {
            Some(format) if format > FORMAT.into() => {
                Err(format!("it is in format {format}, which needs a newer Surefoot"))
            }
            _ => serde_json::from_value(value).map_err(|error| error.to_string()),
        }
    }
}
