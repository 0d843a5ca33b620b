//! The zygote, and the confined page processes that it forks. [`surefoot_protocol::process`] describes their contract
//! with the runner.

#[cfg(debug_assertions)]
mod attempts;
mod descriptors;
mod limits;
#[cfg(target_os = "linux")]
mod sandbox;
mod zygote;

/// Other systems have no sandbox yet, and the run says so.
#[cfg(not(target_os = "linux"))]
mod sandbox {
    use surefoot_protocol::process::Sandbox;

    pub fn confine_zygote() -> Sandbox {
        Sandbox::default()
    }

    pub fn confine_page(inherited: Sandbox) -> std::io::Result<Sandbox> {
        Ok(inherited)
    }
}

use surefoot_protocol::process::Role;
pub use surefoot_protocol::process::ZYGOTE_ARGUMENT;

#[cfg(debug_assertions)]
pub use self::attempts::attempt;

/// Warms the engine, then forks a page for each request of the runner's. Call it before any thread is started.
pub fn zygote_main() -> ! {
    let page = crate::Page::warm();
    zygote::run(|role, channel| match role {
        Role::Page => page.serve(channel),
        Role::Compiler => surefoot_bindings::serve_compiler(channel),
    })
}
