//! Roles, names and states: <https://w3c.github.io/aria/>

mod labels;
mod name;
mod role;
mod state;

pub(crate) use labels::Labels;
pub(crate) use name::Naming;
pub(crate) use role::{Role, is_scripted_link, role_of};
pub(crate) use state::{chosen_options, is_list_box, is_true, option_label, takes_text};
