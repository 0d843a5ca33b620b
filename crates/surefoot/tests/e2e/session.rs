//! What the runner does by itself about a page that misbehaves, or a replay that does.

use std::time::Duration;

use surefoot_net::{AllowedOrigins, Network};
use surefoot_protocol::{Command, Reply, Setup};
use surefoot_runner::session::{Player, Session, SessionError, SessionOptions, Zygote};

use crate::project::BINARY;

pub async fn start(zygote: &Zygote, turn_limit: Duration) -> Session {
    let setup = Setup {
        viewport: (800, 600),
        locale: "en-US".into(),
        timezone: "UTC".into(),
        epoch_ms: 0.0,
        seed: 1,
        nonce: [0; 32],
        user_agent: "Test".into(),
        diagnose: false,
    };
    let options = SessionOptions { turn_limit, ..SessionOptions::new(Network::default(), AllowedOrigins::default()) };
    Session::start(zygote, setup, options).await.unwrap()
}

pub async fn evaluate(session: &mut Session, source: &str) -> Result<Reply, SessionError> {
    session.command(Command::Evaluate { source: source.into() }).await
}

#[tokio::test]
async fn the_watchdog_ends_a_page_that_never_ends_its_turn_and_no_other() {
    let zygote = Zygote::start_program(BINARY.as_ref()).unwrap();
    let limit = Duration::from_secs(3);
    let (mut stuck, mut other) = (start(&zygote, limit).await, start(&zygote, limit).await);
    // Nearly all of its time goes into a built-in, so the engine's own count of steps hardly moves.
    let source = "const bytes = new Uint8Array(1 << 26); for (;;) bytes.indexOf(1)";
    for _ in 0..2 {
        assert_eq!(evaluate(&mut stuck, source).await, Err(SessionError::Unresponsive(limit)));
    }
    assert_eq!(evaluate(&mut other, "6 * 7").await, Ok(Reply::Text("42".into())));
    assert_eq!(other.sandbox().seccomp, cfg!(target_os = "linux"));
}

#[tokio::test]
async fn a_replay_says_where_it_departs() {
    let zygote = Zygote::start_program(BINARY.as_ref()).unwrap();
    let mut session = start(&zygote, Duration::from_secs(60)).await;
    for source in ["'first'", "'second'"] {
        evaluate(&mut session, source).await.unwrap();
    }
    let mut tape = session.into_tape();
    let frame = &mut tape.entries[2].frame;
    let place = frame.windows(6).position(|window| window == b"second").unwrap();
    frame[place] = b'S';

    let departure = Player::start(&zygote, &tape).await.unwrap().play_to(usize::MAX).await.unwrap().unwrap();
    assert_eq!(departure.input, 2);
    assert!(format!("{:?}", departure.got).contains("Second"), "{departure:?}");
}
