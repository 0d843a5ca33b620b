//! Reads files as people save them, and writes files whole or not at all.

mod folders;
mod reading;
mod slips;
mod text;
mod toml;
mod writing;

pub use folders::{cache_folder, config_folder};
pub use reading::{ReadError, read, read_text};
pub use slips::{nearest, slip_for, suggestion};
pub use text::{Text, decode, shortened};
pub use toml::straightened_toml;
pub use writing::{DRAFT, Writer, write, write_output};
