//! Runs the targets of `crates/fuzz` under libFuzzer, on the stable compiler and the tests' build of the dependencies.

use crate::shell::{Result, binary, cargo, command, root, run};

const TARGETS: [&str; 6] = ["journey", "rows", "policy", "message", "tape", "bundle"];
/// Cargo does not notice a wrapper. It does notice the level of these crates, on which each instrumented one depends,
/// and so keeps this build apart from the usual one.
const OPTIMISED: [&str; 3] = ["files", "protocol", "journey"];

pub fn fuzz(seconds: usize, only: Option<&str>) -> Result {
    if only.is_some_and(|name| !TARGETS.contains(&name)) {
        return Err(format!("the targets are {}", TARGETS.join(", ")).into());
    }
    // With the whole workspace, the dependencies have the features that they have in the tests.
    let mut build = cargo("build --workspace --example libfuzzer --features surefoot-fuzz/libfuzzer");
    build.args(OPTIMISED.map(|name| format!("--config=profile.dev.package.surefoot-{name}.opt-level=1")));
    build.env("RUSTC_WRAPPER", root().join("xtask/fuzz/instrument"));
    run(build)?;
    for target in TARGETS.into_iter().filter(|target| only.is_none_or(|name| name == *target)) {
        let folder = binary("fuzz").with_file_name(target);
        std::fs::create_dir_all(&folder)?;
        eprintln!("The corpus of `{target}`, and any finding, is kept in {}", folder.display());
        let flags =
            format!("corpus -max_total_time={seconds} -timeout=30 -verbosity=0 -print_funcs=0 -print_final_stats=1");
        let mut fuzzer = command(binary("debug").with_file_name("examples/libfuzzer"), &flags);
        fuzzer.current_dir(folder).env("FUZZ_TARGET", target);
        run(fuzzer)?;
    }
    Ok(())
}
