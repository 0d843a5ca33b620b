//! WebSockets: <https://websockets.spec.whatwg.org/#websocket-protocol>

use std::time::Duration;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{FutureExt, SinkExt, StreamExt};
use reqwest::header;
use reqwest::{Method, Upgraded};
use surefoot_protocol::{Credentials, Mode, Request, ResponseKind, SocketCommand, SocketMessage};
use tokio::sync::mpsc;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::broker::{Context, Reporter};
use crate::exchange::{self, Body};
use crate::fetch::Hop;
use crate::{Failure, Progress, admission, headers};

/// In one run, so that it cannot use up the file descriptors of those beside it.
pub const MAX_OPEN: usize = 255;
const MAX_MESSAGE_BYTES: usize = 64 << 20;
/// How long the server gets to answer a close frame.
const CLOSE_LIMIT: Duration = Duration::from_secs(2);
const NO_STATUS: u16 = 1005;
const ABNORMAL: u16 = 1006;

type Socket = WebSocketStream<Upgraded>;

pub async fn run(
    context: &Context,
    request: Request,
    commands: mpsc::Receiver<SocketCommand>,
    reporter: &Reporter,
) -> Result<(), Failure> {
    let _place = context.sockets.try_acquire().map_err(|_| Failure::TooManySockets(MAX_OPEN))?;
    let hop = Hop::first(Request { mode: Mode::Navigate, credentials: Credentials::Include, body: None, ..request })?;
    let (sink, source) = connect(context, &hop, reporter).await?.split();
    let close = tokio::select! {
        close = read(source, reporter) => close?,
        () = write(context, &hop, sink, commands) => None,
    };
    let clean = close.is_some();
    let (code, reason) = close.unwrap_or((ABNORMAL, String::new()));
    reporter.report(Progress::Closed { code, reason, clean }).await;
    Ok(())
}

async fn connect(context: &Context, hop: &Hop, reporter: &Reporter) -> Result<Socket, Failure> {
    let pass = admission::admit(context, hop).await?;
    let key = generate_key();
    let mut asked = headers::for_request(context, hop);
    asked.remove(header::UPGRADE_INSECURE_REQUESTS);
    for (name, value) in [
        ("connection", "Upgrade"),
        ("upgrade", "websocket"),
        ("sec-websocket-version", "13"),
        ("sec-websocket-key", &key),
    ] {
        headers::set(&mut asked, name, value);
    }
    let response = exchange::send(context, hop, &pass, Method::GET, asked).await?;
    exchange::store_cookies(context, hop, &response.headers);

    let refuse = |reason: &str| Err(Failure::Other(format!("the WebSocket handshake failed: {reason}")));
    let offered: Vec<_> = headers::list(&hop.headers, header::SEC_WEBSOCKET_PROTOCOL).collect();
    let chosen = headers::text(&response.headers, header::SEC_WEBSOCKET_PROTOCOL);
    if response.status != 101 {
        return refuse(&format!("the server answered {}", response.status));
    } else if headers::text(&response.headers, header::SEC_WEBSOCKET_ACCEPT) != Some(&derive_accept_key(key.as_bytes()))
    {
        return refuse("Sec-WebSocket-Accept is wrong");
    } else if !chosen.map_or(offered.is_empty(), |chosen| offered.contains(&chosen)) {
        return refuse("the server chose none of the subprotocols");
    }
    let head = hop.head(&response, ResponseKind::Basic);
    let Body::Live(live) = response.body else { return refuse("there is no connection") };
    let config =
        WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE_BYTES)).max_frame_size(Some(MAX_MESSAGE_BYTES));
    let socket = WebSocketStream::from_raw_socket(live.source.upgrade().await?, Role::Client, Some(config)).await;
    reporter.report(Progress::Opened(head)).await;
    Ok(socket)
}

/// Returns the code and reason of the server's close frame, if it sent one.
async fn read(mut source: SplitStream<Socket>, reporter: &Reporter) -> Result<Option<(u16, String)>, Failure> {
    loop {
        let message = match source.next().await {
            Some(Ok(message)) => message,
            Some(Err(Error::Capacity(_))) => return Err(Failure::MessageTooLarge(MAX_MESSAGE_BYTES)),
            _ => return Ok(None),
        };
        let message = match message {
            Message::Text(text) => SocketMessage::Text(text.as_str().to_owned()),
            Message::Binary(bytes) => SocketMessage::Binary(bytes.to_vec()),
            Message::Close(frame) => {
                // Reading once more sends the echo of the close frame.
                let _ = source.next().now_or_never();
                let close = frame.map(|frame| (frame.code.into(), frame.reason.to_string()));
                return Ok(Some(close.unwrap_or((NO_STATUS, String::new()))));
            }
            _ => continue,
        };
        reporter.report(Progress::Message(message)).await;
    }
}

/// Returns once the server has had its time to answer a close frame.
async fn write(
    context: &Context,
    hop: &Hop,
    mut sink: SplitSink<Socket, Message>,
    mut commands: mpsc::Receiver<SocketCommand>,
) {
    while let Some(command) = commands.recv().await {
        if let SocketCommand::Send { cause, message } = &command
            && admission::admit_message(&context.gate, &hop.url, message, cause.action).await.is_err()
        {
            // The gate has recorded it, and stops the run where that is due.
            continue;
        }
        let message = match command {
            SocketCommand::Send { message: SocketMessage::Text(text), .. } => Message::text(text),
            SocketCommand::Send { message: SocketMessage::Binary(bytes), .. } => Message::binary(bytes),
            SocketCommand::Close { code, reason } => {
                Message::Close(code.map(|code| CloseFrame { code: code.into(), reason: reason.into() }))
            }
        };
        let closes = message.is_close();
        if sink.send(message).await.is_err() || closes {
            break;
        }
    }
    tokio::time::sleep(CLOSE_LIMIT).await;
}
