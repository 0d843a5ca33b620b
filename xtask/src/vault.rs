//! The test against a real HashiCorp Vault.

use crate::shell::{Result, cargo, conda_program, run};

pub fn test() -> Result {
    let mut test = cargo("test --workspace --test e2e hashicorp -- --ignored");
    test.env("SUREFOOT_TEST_VAULT", conda_program("vault", "version")?);
    run(test)
}
