//! `surefoot serve`, and the commands for its tenants and keys.

mod keys;
mod tenants;

use std::num::NonZero;

use clap::{Args, Subcommand};
use surefoot_fleet::Fleet;
use surefoot_store::{Store, Terms, new_secret};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use crate::error::{Error, Result};
use crate::fleet::{self, Connection};
use crate::output;

const FIRST_TENANT: &str = "default";
const THIS_MACHINE: [&str; 2] = ["http://localhost:*", "http://127.0.0.1:*"];
const KEY_VARIABLE: &str = "SUREFOOT_ADMIN_KEY";
const SHORTEST_KEY: usize = 32;

#[derive(Subcommand)]
pub enum Command {
    /// Run journeys for many teams, with an API and a console
    #[command(after_help = "The first start shows an admin key, or takes the one in SUREFOOT_ADMIN_KEY.")]
    Serve(Serve),
    /// Make and change a server's tenants
    Tenant(tenants::Tenants),
    /// Make and revoke a server's API keys
    Key(keys::Keys),
}

#[derive(Args)]
pub struct Serve {
    /// An address and a port, or a port on this machine; 0 takes a free one
    #[arg(long, value_name = "ADDRESS", env = "SUREFOOT_LISTEN", default_value = "127.0.0.1:8700")]
    listen: String,
    #[command(flatten)]
    connection: Connection,
    /// How many runs the server has at once itself [default: one for each core]
    #[arg(long, value_name = "N", env = "SUREFOOT_WORKERS")]
    workers: Option<usize>,
    /// The origins of the tenant `default`, such as https://*.example.com [default: this machine's]
    #[arg(long, value_name = "ORIGIN", env = "SUREFOOT_ALLOW", value_delimiter = ',', value_parser = tenants::origin)]
    allow: Vec<String>,
}

impl Command {
    pub fn run(&self) -> Result<u8> {
        match self {
            Self::Serve(serve) => fleet::serve(|stop| serve.run(stop)),
            Self::Tenant(tenants) => crate::block_on(tenants.run()).map(|()| 0),
            Self::Key(keys) => crate::block_on(keys.run()).map(|()| 0),
        }
    }
}

impl From<surefoot_store::Error> for Error {
    fn from(error: surefoot_store::Error) -> Self {
        surefoot_fleet::Error::from(error).into()
    }
}

impl Serve {
    async fn run(&self, stop: CancellationToken) -> Result<u8> {
        let slots = self.workers.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        if slots == 0 && self.connection.settings().queue.is_none() {
            return Err(Error::Usage("with --workers 0 nothing would run; give a --queue for other workers".into()));
        }
        let (worker, given_key, listener) = (fleet::worker_settings(slots)?, given_key()?, self.bind().await?);
        let address = listener.local_addr().map_err(|error| Error::Trouble(format!("cannot listen: {error}")))?;
        let fleet = self.connection.connect().await?;
        self.welcome(fleet.store(), given_key).await?;
        if !address.ip().is_loopback() {
            tracing::warn!(%address, "other machines can connect, so put a proxy with TLS in front");
        }
        tracing::info!(%address, "listening");
        output::print(&format!("Listening on http://{address}"));

        // The API outlasts the runs, whose clients are following them and whose approvals come through it.
        let drained = CancellationToken::new();
        let work = async {
            let worked = if slots > 0 { fleet.work(worker, stop.clone()).await } else { Ok(()) };
            if worked.is_ok() {
                stop.cancelled().await;
            }
            stop.cancel();
            drained.cancel();
            worked
        };
        let api = surefoot_control::serve(listener, fleet.clone(), drained.clone());
        let (worked, (), served) = tokio::join!(work, fleet.dispatch(stop.clone()), api);
        worked?;
        served.map(|()| 0).map_err(|error| Error::Trouble(format!("cannot serve: {error}")))
    }

    async fn bind(&self) -> Result<TcpListener> {
        let given = self.listen.trim().trim_start_matches("http://").trim_end_matches('/');
        let port = given.trim_start_matches(':').parse::<u16>();
        let address = port.map_or_else(|_| given.to_owned(), |port| format!("127.0.0.1:{port}"));
        let refusal =
            |error| Error::Usage(format!("cannot listen on {address}: {error}; choose with --listen HOST:PORT"));
        TcpListener::bind(&address).await.map_err(refusal)
    }

    /// Makes the first tenant, or gives it the origins of `--allow`.
    async fn welcome(&self, store: &Store, given_key: Option<String>) -> Result<()> {
        let tenants = store.tenants().await?;
        if tenants.is_empty() {
            let origins =
                if self.allow.is_empty() { THIS_MACHINE.map(String::from).into() } else { self.allow.clone() };
            let secret = given_key.clone().unwrap_or_else(new_secret);
            match store.create_tenant(FIRST_TENANT, &Terms { origins, ..Terms::default() }, &secret).await {
                Ok(_) if given_key.is_none() => {
                    output::print(&format!("Admin key: {secret}"));
                }
                // Of several servers that start at once, one makes it.
                Ok(_) | Err(surefoot_store::Error::Conflict(_)) => {}
                Err(error) => return Err(error.into()),
            }
        } else if !self.allow.is_empty() {
            let first = tenants::find(store, Some(FIRST_TENANT)).await?;
            store.set_terms(&first.id, &Terms { origins: self.allow.clone(), ..first.terms }).await?;
        }
        if let Some(secret) = given_key
            && store.key_of(&secret).await?.is_none()
        {
            tracing::warn!("{KEY_VARIABLE} counts only at the first start; `surefoot key create` makes another key");
        }
        Ok(())
    }
}

fn given_key() -> Result<Option<String>> {
    let key = std::env::var(KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    if key.as_ref().is_some_and(|key| key.len() < SHORTEST_KEY || !key.bytes().all(|byte| byte.is_ascii_graphic())) {
        let advice = "`openssl rand -hex 32` makes a key";
        return Err(Error::Usage(format!(
            "{KEY_VARIABLE} needs {SHORTEST_KEY} ASCII characters and no space; {advice}"
        )));
    }
    Ok(key)
}

/// A command that is given in the wrong folder must not begin an empty server there.
async fn connect_to_existing(connection: &Connection) -> Result<Fleet> {
    let settings = connection.settings();
    if settings.database.is_none() && !settings.data.is_dir() {
        let data = settings.data.display();
        return Err(Error::Usage(format!("there is no server's data in {data}; give its --data or --database")));
    }
    connection.connect().await
}

/// Who acts, as the audit log states it.
fn operator() -> String {
    format!("{} on the command line", crate::policy::user())
}
