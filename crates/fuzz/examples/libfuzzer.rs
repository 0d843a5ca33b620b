//! Runs the target that `FUZZ_TARGET` names, in the working folder. `cargo xtask fuzz` builds and starts this.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use surefoot_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target")
});

fn plant_seeds() {
    ["corpus", "scratch"].into_iter().try_for_each(fs::create_dir_all).unwrap();
    for (index, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(format!("corpus/seed-{index}"), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| {
    (TARGET.run)(input, "scratch".as_ref());
});
