//! `surefoot init`.

use super::picture::write_file;
use crate::arguments::Init;
use crate::error::Result;
use crate::{config, output};

const CONFIG: &str = r#"journeys = ["journeys"]
default_environment = "local"

[environments.local]
base_url = "BASE_URL"
# Started before the first run and stopped after the last, unless the app is up already.
# start = "npm run dev"
# Other origins that the app's pages need.
# allow = ["https://cdn.example.com"]
"#;

const JOURNEY: &str = r#"---
tags: [smoke]
strict: true
---
# The home page opens

Each list item is a step. `surefoot snapshot URL` shows the names that steps can use.

1. Go to "/"
2. Expect a GET request to "/" to answer 200

## Always
- Expect not to see "Something went wrong"
"#;

pub fn init(arguments: &Init) -> Result<u8> {
    let config = CONFIG.replace("BASE_URL", arguments.base_url.as_str());
    for (name, text) in
        [(config::FILE_NAME, config.as_str()), ("journeys/home.md", JOURNEY), (".surefoot/.gitignore", "*\n")]
    {
        let file = arguments.folder.join(name);
        if file.exists() {
            output::print(&format!("kept  {}", file.display()));
        } else {
            write_file(&file, text.as_bytes())?;
            output::print(&format!("wrote {}", file.display()));
        }
    }
    output::print("\nStart your app, or set `start` in surefoot.toml. Then: surefoot run");
    Ok(0)
}
