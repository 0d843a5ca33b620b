//! `surefoot open` and `run --pause-at`, on a terminal and on a pipe.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::process::Stdio;

use crate::project::{Project, Ran};
use crate::terminal::{Output, Running, give_terminal};

const PAGE: &str =
    "<label>Password <input type=password></label> <button onclick=\"this.after('Welcome')\">Sign in</button>
    <table><tr><td>Acme<td><button>Edit</button><tr><td>Birch<td><button>Edit</button></table>
    <button aria-label='Go to page 4'>4</button>";

fn piped(project: &Project, arguments: &str, lines: &str) -> Ran {
    let mut child = project.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

struct Session {
    command: Running,
    keys: File,
    screen: Output,
}

impl Session {
    fn open(project: &Project) -> Self {
        let mut command = project.command("open URL/start?a=1");
        let (keys, terminal) = give_terminal(&mut command);
        let command =
            Running(command.stdout(terminal).env("TERM", "xterm").env_remove("TERM_PROGRAM").spawn().unwrap());
        let mut session = Self { command, screen: Output::of(keys.try_clone().unwrap()), keys };
        session.screen.until("> ");
        session
    }

    fn press(&mut self, keys: &str, awaited: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.screen.until(awaited)
    }

    /// Ends the line, and waits for the answer and the next prompt.
    fn enter(&mut self, keys: &str, answer: &str) -> String {
        let shown = self.press(&format!("{keys}\r"), answer);
        self.screen.until("> ");
        shown
    }
}

#[test]
fn a_person_at_a_terminal_writes_a_journey_that_passes() {
    let project = Project::new(&[("index.html", PAGE)]);
    let mut session = Session::open(&project);
    session.press("fi\t", "Fill in ");
    session.press("\t", "the \"Password\" field");
    session.enter(" with \"open sesame\"", "ok, added to journey.md");
    session.enter("Click \"Sing in\"", "try: the \"Sign in\" button");
    session.press("Click sign\t", "the \"Sign in\" button");
    session.enter("", "ok, added");
    assert!(session.press("Click \"Ed\t", "Birch\"").contains("Acme"));
    session.press("B\t", "Birch\"");
    session.enter("", "ok, added");
    session.press("Reload\x03", "Ctrl-D leaves");
    session.screen.until("> ");
    assert!(
        session.enter(":picture", "wrote .surefoot/picture.png").contains("\x1b[38;2;255;255;255;48;2;255;255;255m▀")
    );
    session.enter("Expect to see \"Welcome\"", "ok, added");
    session.enter(":undo", "removed");
    session.enter("\x1b[A\x1b[A", "ok, added");
    session.press("\x04", "Run it with");
    assert_eq!(session.command.0.wait().unwrap().code(), Some(0));

    let expected = "1. Go to \"/start?a=1\"\n2. Fill in the \"Password\" field with \"open sesame\"\n\
                    3. Click the \"Sign in\" button\n4. Click the \"Edit\" button in the row containing \"Birch\"\n\
                    5. Expect to see \"Welcome\"\n";
    assert_eq!(project.read("journey.md"), expected);
    assert!(std::fs::read(project.path().join(".surefoot/picture.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(project.run("journey.md").code, Some(0));
}

#[test]
fn a_signal_in_the_middle_of_a_line_gives_the_terminal_back_and_keeps_other_journeys() {
    let project = Project::new(&[("index.html", PAGE), ("journey.md", "- Reload")]);
    let mut session = Session::open(&project);
    session.press("Cl", "Cl");
    assert_eq!(session.command.end_with(libc::SIGTERM), Some(130));
    // SAFETY: a `termios` is plain numbers, and the pointer is to a live one.
    let modes = unsafe {
        let mut modes: libc::termios = std::mem::zeroed();
        assert_eq!(libc::tcgetattr(session.keys.as_raw_fd(), &mut modes), 0);
        modes
    };
    assert_eq!(modes.c_lflag & (libc::ECHO | libc::ICANON), libc::ECHO | libc::ICANON);
    assert_eq!([project.read("journey.md"), project.read("journey-2.md")], ["- Reload", "1. Go to \"/start?a=1\"\n"]);
}

#[test]
fn a_pause_takes_piped_steps_and_puts_them_where_they_ran() {
    let utf16 = |text: String| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let journey = |middle: &str, [a, b]: [u8; 2]| {
        utf16(format!(
            "\u{feff}# Café\n\n1. Go to \"/\"\n{middle}{a}. Expect to see \"Welcome\"\n\n## Teardown\n{b}. Go to \"/reply?bye\""
        ))
    };
    let project = Project::new(&[("index.html", PAGE)]);
    project.write("j.md", journey("2. Click \"Log in\"\n", [3, 4]));
    let lines = "\u{feff}:next\r\n:drop\r\nJump about\r\nExpect never to see \"x\"\r\nIdeally, click \"Edit\"\r\n\
                 7. Click “Sign in”\r\n\r\n:targets go to\r\n:bogus\r\nHover over \"Acme\"\r\n:continue\r\n";
    let ran = piped(&project, "run j.md --base-url URL --pause-at 2", lines);
    assert_eq!((ran.code, ran.out.matches("not done: ").count()), (Some(0), 5), "{ran:?}");
    assert!(ran.out.contains("Paused before: Click \"Log in\"") && ran.out.contains("pass  Café"), "{ran:?}");
    assert!(ran.out.contains("\nthe \"Go to page 4\" button\n"), "{ran:?}");
    let expected = journey("2. Click “Sign in”\n3. Hover over \"Acme\"\n", [4, 5]);
    assert_eq!(std::fs::read(project.path().join("j.md")).unwrap(), expected);
    assert_eq!(project.server.count("/reply?bye"), 1);
    assert_eq!(project.run("j.md").code, Some(0));
}

#[test]
fn only_the_steps_of_the_file_give_a_verdict() {
    let project =
        Project::new(&[("index.html", PAGE), ("j.md", "- Go to \"/\"\n- Expect to see \"Welcome\"\n- Reload\n")]);
    let paused = |place: &str, lines| piped(&project, &format!("run j.md --base-url URL --pause-at {place}"), lines);
    let left = paused("2", "Expect to see \"Never\"\n");
    assert!(left.code == Some(0) && left.out.contains("no verdict") && !left.out.contains("pass"), "{left:?}");
    assert_eq!(paused("end", "").code, Some(1));
    assert_eq!([paused("5", "").code, paused("0", "").code, paused("1 --watch", "").code], [Some(2); 3]);
    assert_eq!(paused("2", &format!("Go to \"http://localhost:{}/\"\nReload\n", project.server.port)).code, Some(4));
    assert_eq!(project.read("j.md").lines().count(), 3);
}

#[test]
fn steps_that_cannot_be_written_are_printed() {
    let project = Project::new(&[("index.html", PAGE)]);
    let latin = b"# Caf\xe9 cr\xe8me\n- Go to \"/\"\n";
    project.write("j.md", latin);
    let ran = piped(&project, "run j.md --base-url URL --pause-at end", "Expect not to see \"保存\"\nReload\n");
    assert!(ran.code == Some(2) && ran.err.contains("- Expect not to see \"保存\"\n- Reload"), "{ran:?}");
    assert_eq!(std::fs::read(project.path().join("j.md")).unwrap(), latin);
}
