//! The test against a real HashiCorp Vault.

use crate::shell::{Result, cargo, conda_install, run};

pub fn test() -> Result {
    let mut test = cargo("test --workspace --test e2e hashicorp -- --ignored");
    test.env("SUREFOOT_TEST_VAULT", conda_install("vault", "vault")?);
    run(test)
}
