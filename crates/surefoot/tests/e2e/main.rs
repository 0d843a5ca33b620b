//! Tests of the `surefoot` binary, against pages on a loopback server.

mod bad_input;
mod bundle;
mod cases;
mod chaos;
mod checkpoints;
mod cli;
mod code_cache;
mod doctor;
mod explain;
mod goals;
mod guarded;
mod interruption;
mod locks;
mod mcp;
mod model;
mod pictures;
mod policy;
mod project;
mod recoveries;
mod redaction;
mod repeat;
mod replay;
mod server;
mod session;
mod supervision;
mod vision;
