//! The test against a real HashiCorp Vault.

use crate::shell::{Result, binary, cargo, command, run};

/// Uses the `vault` on the path, or else installs conda-forge's in the build folder.
pub fn test() -> Result {
    let mut test = cargo("test --workspace --test e2e hashicorp -- --ignored");
    if command("vault", "version").output().is_err() {
        let prefix = binary("tools").with_file_name("vault");
        let program = prefix.join("bin/vault");
        if !program.exists() {
            let mut install = command("micromamba", "create --yes --quiet --channel conda-forge vault --prefix");
            install.arg(&prefix);
            run(install).map_err(|error| format!("{error}. Put `vault` or `micromamba` on the path"))?;
        }
        test.env("SUREFOOT_TEST_VAULT", program);
    }
    run(test)
}
