//! The system prompts. A file's name is its version, which each run records: change a prompt only under a new name.

pub struct Prompt {
    pub version: &'static str,
    pub text: &'static str,
}

macro_rules! prompt {
    ($version:literal) => {
        Prompt { version: $version, text: include_str!(concat!("../prompts/", $version, ".md")) }
    };
}

pub(crate) const REACH: Prompt = prompt!("reach-1");
pub(crate) const JUDGE: Prompt = prompt!("judge-1");
pub(crate) const HEAL: Prompt = prompt!("heal-1");
/// These follow one of the above.
pub(crate) const PAGE: Prompt = prompt!("page-1");
pub(crate) const WITHOUT_TOOL_CALLS: &str = prompt!("json-1").text;
