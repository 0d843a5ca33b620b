//! A real page process tries what the sandbox is there to prevent, on this test's own file, server and processes.
#![cfg(all(target_os = "linux", debug_assertions))]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use surefoot_protocol::{Attempts, Command, Reply};
use surefoot_runner::session::{Session, Zygote};

use crate::project::{BINARY, Project};
use crate::session::start;

/// The zygote is started through a script, which notes the process's id and leaves it an open file, as a shell might.
async fn page(project: &Project) -> (Zygote, Session, i32) {
    let folder = project.path().display();
    let script = format!("echo $$ > '{folder}/zygote.id'\nexec '{BINARY}' \"$@\" 7>> '{folder}/inherited.txt'");
    let zygote = Zygote::start_program(&program(project, "zygote.sh", &script)).unwrap();
    let session = start(&zygote, Duration::from_secs(60)).await;
    (zygote, session, project.read("zygote.id").trim().parse().unwrap())
}

/// Another process writes it, since a file that any thread's fork holds open for writing cannot be run.
fn program(project: &Project, name: &str, script: &str) -> PathBuf {
    project.write("draft", format!("#!/bin/sh\n{script}\n"));
    assert!(
        std::process::Command::new("cp").args(["draft", name]).current_dir(project.path()).status().unwrap().success()
    );
    let path = project.path().join(name);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

#[tokio::test]
async fn a_page_opens_no_file_or_socket_starts_no_program_and_signals_no_parent() {
    let project = Project::new(&[("note.txt", "readable")]);
    let (_zygote, mut session, parent) = page(&project).await;
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let mark = project.path().join("ran");
    let attempts = Attempts {
        file: project.path().join("note.txt").display().to_string(),
        port: server.local_addr().unwrap().port(),
        program: program(&project, "mark.sh", &format!(": > '{}'", mark.display())).display().to_string(),
        process: parent,
    };

    let refused = ["signal", "file", "socket", "program", "execute"].map(|name| format!("{name}: {}\n", libc::EPERM));
    assert_eq!(session.command(Command::Attempt(attempts.clone())).await, Ok(Reply::Text(refused.concat())));
    assert!(server.accept().is_err() && !mark.exists());

    // The same code succeeds outside the sandbox, so it is the sandbox that stopped it.
    let done = format!("signal: done\nfile: done\nsocket: done\nprogram: done\nexecute: {}\n", libc::ENOENT);
    assert_eq!(surefoot_page::process::attempt(&attempts), done);
    assert!(server.accept().is_ok() && mark.exists());
}

#[tokio::test]
async fn the_kernel_agrees_with_what_a_run_records_of_its_sandbox() {
    let project = Project::new(&[]);
    let (_zygote, session, parent) = page(&project).await;
    let children = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children")).unwrap();
    assert!(session.sandbox().seccomp && !children.is_empty());
    for child in children.split_whitespace().map(|id| Path::new("/proc").join(id)) {
        let lines =
            |file| fs::read_to_string(child.join(file)).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        for line in ["Seccomp: 2 ", "NoNewPrivs: 1 ", "Threads: 1 "] {
            assert!(lines("status").contains(line), "{line}");
        }
        for line in ["Max core file size 0 0", "Max processes 0 0", "Max data size 4294967296", "Max cpu time 3600"] {
            assert!(lines("limits").contains(line), "{line}");
        }
        // A process in its own user namespace may be closed to this one, which shows the namespace just as well.
        let network = |process: &Path| fs::read_link(process.join("ns/net")).ok();
        assert_eq!(network(&child) != network("/proc/self".as_ref()), session.sandbox().namespaces);
        let descriptors = fs::read_dir(child.join("fd")).into_iter().flatten().flatten();
        let beyond_output = descriptors.filter(|entry| !["1", "2"].contains(&&*entry.file_name().to_string_lossy()));
        let open: Vec<_> = beyond_output.filter_map(|entry| fs::read_link(entry.path()).ok()).collect();
        assert!(open.len() <= 1 && open.iter().all(|link| link.to_string_lossy().starts_with("socket:")), "{open:?}");
    }
}
