//! `surefoot key`: for whoever can reach the database, so a tenant that has lost its keys can have another.

use clap::{Args, Subcommand};
use serde_json::json;
use surefoot_store::{Paging, Role};

use super::{connect_to_existing, operator, tenants};
use crate::error::Result;
use crate::fleet::Connection;
use crate::output;

#[derive(Args)]
pub struct Keys {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Make a key and print it; it cannot be shown again
    Create {
        /// What it is for, as the audit log will say
        #[arg(value_parser = tenants::name)]
        name: String,
        /// viewer, runner, approver or admin; each may do all that the one before may
        #[arg(long, default_value = "runner", value_parser = role)]
        role: Role,
        #[command(flatten)]
        owner: Owner,
    },
    /// Print each key's id, role and name
    List(Owner),
    /// Make a key useless at once
    Revoke {
        /// As `list` prints it
        id: String,
        #[command(flatten)]
        owner: Owner,
    },
}

#[derive(Args)]
struct Owner {
    /// Whose keys [default: the only tenant]
    #[arg(long, value_name = "NAME")]
    tenant: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

fn role(text: &str) -> std::result::Result<Role, &'static str> {
    let found = Role::ALL.into_iter().find(|role| role.to_string().eq_ignore_ascii_case(text));
    found.ok_or("a role is viewer, runner, approver or admin")
}

impl Keys {
    pub async fn run(&self) -> Result<()> {
        let (Action::Create { owner, .. } | Action::List(owner) | Action::Revoke { owner, .. }) = &self.action;
        let fleet = connect_to_existing(&owner.connection).await?;
        let store = fleet.store();
        let tenant = tenants::find(store, owner.tenant.as_deref()).await?.id;
        match &self.action {
            Action::Create { name, role, .. } => {
                let (key, secret) = store.create_key(&tenant, name, *role).await?;
                store
                    .audit(&tenant, &operator(), "key_created", &key.id, &json!({ "name": name, "role": role }))
                    .await?;
                output::print(&secret);
            }
            Action::List(_) => {
                for key in store.keys(&tenant, &Paging { limit: i32::MAX as usize, cursor: None }).await?.items {
                    output::print(&format!("{}  {:<8}  {}", key.id, key.role, key.name));
                }
            }
            Action::Revoke { id, .. } => {
                store.revoke_key(&tenant, id).await?;
                store.audit(&tenant, &operator(), "key_revoked", id, &json!({})).await?;
            }
        }
        Ok(())
    }
}
