fn main() {
    // Only a release carries the console.
    let embedded = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if embedded { "console" } else { "build.rs" });
}
