//! `surefoot bench`.

mod planners;

use clap::Subcommand;

use crate::error::Result;

#[derive(Subcommand)]
pub enum Bench {
    /// Give several planners the same goals, and compare what they achieve and spend
    Planners(planners::Planners),
}

pub fn bench(subject: &Bench) -> Result<u8> {
    match subject {
        Bench::Planners(arguments) => planners::bench(arguments),
    }
}
