//! `surefoot serve` and its API. `cargo xtask fleet` runs the same tests on PostgreSQL, NATS and S3.

mod backups;
mod client;
mod deployment;
mod evidence;
mod jobs;
mod journeys;
mod operations;
mod remote;
mod tenancy;
mod workers;

const PAGE: &str = "<h1>Shop</h1><input aria-label=Name><input type=password aria-label=Password>\
    <button onclick=\"fetch('/reply?to=ben', { method: 'POST' }).then(() => this.after('Paid'))\">Pay</button>";
const PASSES: &str = "# Shop\n\n1. Go to \"/\"\n\n## Front\n2. Expect to see \"Shop\"\n";
const FAILS: &str = "---\ntimeout: 200ms\n---\n# Sale\n\n1. Go to \"/\"\n2. Expect to see \"Sale\"\n";
const PAYS: &str = "---\ntimeout: 500ms\n---\n# Pay\n\n1. Go to \"/\"\n2. Click \"Pay\"\n3. Expect to see \"Paid\"\n";
/// Under it, a run of [`PAYS`] waits at step 2 until somebody answers.
const ASKS: &str = "version = 1\nunmapped = 'approve'";
