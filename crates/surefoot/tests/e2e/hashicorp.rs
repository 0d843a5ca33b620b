//! Secrets from a real HashiCorp Vault, which the test starts in its development mode on loopback.

use std::process::{Child, Command, Stdio};

use crate::project::{Project, Ran};
use crate::recording::Recording;
use crate::server::{eventually, unused_url};

const ROOT: &str = "root-of-this-test";

struct Vault {
    project: Project,
    address: String,
    server: Option<Child>,
}

impl Vault {
    fn start() -> Self {
        let journey = "- Call POST \"/\" with `{{secret.password}}`";
        let mut vault = Self { project: Project::new(&[("j.md", journey)]), address: unused_url(), server: None };
        let listen = vault.address.trim_start_matches("http://");
        let arguments =
            format!("server -dev -dev-no-store-token -dev-root-token-id={ROOT} -dev-listen-address={listen}");
        vault.server = Some(vault.command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        eventually("HashiCorp Vault", || vault.command("kv put secret/ready a=1").output().unwrap().status.success());
        vault
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(std::env::var_os("SUREFOOT_TEST_VAULT").unwrap_or("vault".into()));
        command.args(arguments.split(' ')).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", self.project.path()).env("VAULT_ADDR", &self.address).env("VAULT_TOKEN", ROOT);
        command
    }

    fn cli(&self, arguments: &str) -> String {
        let ran = Ran::from(self.command(arguments).output().unwrap());
        assert_eq!(ran.code, Some(0), "{ran:?}");
        ran.out
    }

    /// The run, and what the app got.
    fn run(&self, location: &str, token: &str) -> (Ran, Vec<String>) {
        let app = Recording::start(|_| ("200 OK", String::new()));
        self.project.write(
            "surefoot.toml",
            format!("[environments.staging]\n[secrets.password]\nhashicorp = {{ {location} }}"),
        );
        let mut command = self.project.command(&format!("run j.md --verbose --base-url {}", app.url));
        command.env("VAULT_ADDR", &self.address).env("VAULT_TOKEN", token).env_remove("VAULT_NAMESPACE");
        (command.output().unwrap().into(), app.received().into_iter().map(|request| request.body).collect())
    }
}

impl Drop for Vault {
    fn drop(&mut self) {
        self.server.iter_mut().for_each(|server| drop(server.kill().and_then(|()| server.wait())));
    }
}

#[test]
#[ignore = "needs the `vault` program, which `cargo xtask vault` installs"]
fn secrets_are_read_from_hashicorp_vault_and_each_refusal_is_explained() {
    let vault = Vault::start();
    vault.cli("secrets enable -path=team/kv kv-v2");
    vault.cli("secrets enable -path=old -version=1 kv");
    for write in ["secret/qa/staging password=first-7d02", "secret/qa/staging password=second-7d02", "old/a password=x"]
    {
        vault.cli(&format!("kv put {write}"));
    }
    vault.cli("kv put secret/gone password=x");
    vault.cli("kv delete secret/gone");
    eventually("the new engine", || {
        vault.command("kv put team/kv/a#b pin=third-7d02").output().unwrap().status.success()
    });

    for (location, value) in [
        ("path = 'qa/{environment}'", "second-7d02"),
        ("path = 'qa/staging', version = 1", "first-7d02"),
        ("mount = 'team/kv', path = 'a#b', field = 'pin'", "third-7d02"),
    ] {
        let (ran, sent) = vault.run(location, ROOT);
        assert_eq!((ran.code, sent), (Some(0), vec![value.into()]), "{ran:?}");
        [value, ROOT].into_iter().for_each(|secret| crate::secrets::assert_nowhere(secret, &ran, &vault.project));
    }
    let powerless = vault.cli("token create -policy=default -field=token");
    for (location, token, problem) in [
        ("path = 'qa/staging'", powerless.as_str(), "may not read secret/qa/staging"),
        ("path = 'qa/staging'", "", "set VAULT_TOKEN"),
        ("path = 'qa/staging', field = 'pin'", ROOT, "no field \"pin\"; it has: password"),
        ("path = 'none'", ROOT, "has no secret/none"),
        ("path = 'gone'", ROOT, "has been deleted"),
        ("mount = 'old', path = 'a'", ROOT, "version 2"),
    ] {
        let (ran, sent) = vault.run(location, token);
        assert!(ran.code == Some(2) && ran.err.contains(problem) && sent.is_empty(), "{ran:?}");
    }
    vault.cli("operator seal");
    let (ran, _) = vault.run("path = 'qa/staging'", ROOT);
    assert!(ran.code == Some(3) && ran.err.contains("sealed"), "{ran:?}");
}
