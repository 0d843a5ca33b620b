//! Surefoot's folders in a user's home, by the XDG base directory specification.

use std::path::PathBuf;

/// None for a user without a home.
pub fn config_folder() -> Option<PathBuf> {
    own_folder("XDG_CONFIG_HOME", ".config")
}

/// None for a user without a home.
pub fn cache_folder() -> Option<PathBuf> {
    own_folder("XDG_CACHE_HOME", ".cache")
}

fn own_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    // The specification has a relative path ignored.
    let folder = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(folder(variable).or_else(|| Some(folder("HOME")?.join(in_home)))?.join("surefoot"))
}
