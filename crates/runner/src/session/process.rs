//! The channel to one page process, its watchdog, and the cause of its death.

use std::io;
use std::time::Duration;

use surefoot_protocol::process::{Exit, MEMORY_BYTES, Role, Sandbox, Script};
use surefoot_protocol::{FromPage, wire};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::time::{Instant, timeout, timeout_at};

use super::zygote::spawn_error;
use super::{SessionError, Zygote};

/// How long the zygote gets to say how a page ended.
const POST_MORTEM: Duration = Duration::from_secs(5);
/// Two empty frames, after which a page compiles the script itself.
const NO_CODE: &[u8] = &[0; 8];

pub struct PageProcess {
    zygote: Zygote,
    channel: BufReader<UnixStream>,
    /// Dropping it kills the page.
    lifeline: Option<UnixStream>,
    sandbox: Sandbox,
    turn_limit: Duration,
    turn_ends: Instant,
    ended: Option<SessionError>,
}

impl PageProcess {
    pub async fn start(zygote: &Zygote, turn_limit: Duration) -> Result<Self, SessionError> {
        Self::fork(zygote, Role::Page, turn_limit).await
    }

    async fn fork(zygote: &Zygote, role: Role, turn_limit: Duration) -> Result<Self, SessionError> {
        let sockets = zygote.fork(role).map_err(spawn_error)?;
        let mut channel = BufReader::new(asynchronous(sockets.channel).map_err(spawn_error)?);
        let lifeline = Some(asynchronous(sockets.lifeline).map_err(spawn_error)?);
        let greeting = timeout(turn_limit.max(POST_MORTEM), read_frame(&mut channel)).await;
        let sandbox =
            match greeting.ok().and_then(Result::ok).map(|body| wire::decode::<Result<Sandbox, String>>(&body)) {
                Some(Ok(greeting)) => greeting.map_err(SessionError::Spawn)?,
                _ => return Err(SessionError::Spawn("the zygote did not answer".into())),
            };
        Ok(Self {
            zygote: zygote.clone(),
            channel,
            lifeline,
            sandbox,
            turn_limit,
            turn_ends: Instant::now(),
            ended: None,
        })
    }

    pub fn sandbox(&self) -> Sandbox {
        self.sandbox
    }

    pub async fn send(&mut self, frame: &[u8], begins_turn: bool) -> Result<(), SessionError> {
        if let Some(error) = &self.ended {
            return Err(error.clone());
        }
        if begins_turn {
            self.turn_ends = Instant::now() + self.turn_limit;
        }
        match timeout_at(self.turn_ends, self.channel.write_all(frame)).await {
            // A page that has died may have left its last words to be read, so `receive` reports it.
            Ok(_) => Ok(()),
            Err(_) => Err(self.end(SessionError::Unresponsive(self.turn_limit))),
        }
    }

    /// Time that the runner took to answer a call is not the page's.
    pub fn extend_turn(&mut self, by: Duration) {
        self.turn_ends += by;
    }

    /// The next message, and the bytes that it came in.
    pub async fn receive(&mut self) -> Result<(FromPage, Vec<u8>), SessionError> {
        loop {
            match self.next_message().await? {
                (FromPage::Compile(script), _) => self.give_code(&script).await?,
                other => return Ok(other),
            }
        }
    }

    async fn give_code(&mut self, script: &Script) -> Result<(), SessionError> {
        let zygote = self.zygote.clone();
        let name = zygote.code().name_for(script);
        if let Some(code) = zygote.code().find(&name) {
            return self.send(&code, false).await;
        }
        let Some(code) = self.compile(script).await else { return self.send(NO_CODE, false).await };
        let sent = self.send(&code, false).await;
        zygote.code().keep(name, code);
        sent
    }

    /// In a process of its own, which has run no script, because later pages will trust the result.
    async fn compile(&self, script: &Script) -> Option<Vec<u8>> {
        let mut compiler = Self::fork(&self.zygote, Role::Compiler, self.turn_limit).await.ok()?;
        compiler.send(&wire::encode(script).ok()?, true).await.ok()?;
        let mut code = Vec::new();
        for _imports_then_bytecode in 0..2 {
            let body = timeout_at(self.turn_ends, read_frame(&mut compiler.channel)).await.ok()?.ok()?;
            code.extend(wire::header(body.len()).ok()?);
            code.extend(body);
        }
        Some(code)
    }

    async fn next_message(&mut self) -> Result<(FromPage, Vec<u8>), SessionError> {
        let error = match timeout_at(self.turn_ends, read_frame(&mut self.channel)).await {
            Ok(Ok(_)) if Instant::now() > self.turn_ends => SessionError::Unresponsive(self.turn_limit),
            Ok(Ok(body)) => match wire::decode(&body) {
                Ok(message) => return Ok((message, body)),
                Err(error) => SessionError::Crashed(error.to_string()),
            },
            Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => SessionError::Crashed(error.to_string()),
            Ok(Err(_)) => self.cause_of_death().await,
            Err(_) => SessionError::Unresponsive(self.turn_limit),
        };
        Err(self.end(error))
    }

    /// Kills the page. Every later call gives this error.
    pub fn end(&mut self, error: SessionError) -> SessionError {
        self.lifeline = None;
        self.ended.get_or_insert(error).clone()
    }

    async fn cause_of_death(&mut self) -> SessionError {
        let exit = async {
            let mut lifeline = self.lifeline.take()?;
            lifeline.shutdown().await.ok()?;
            wire::decode::<Exit>(&read_frame(&mut lifeline).await.ok()?).ok()
        };
        match timeout(POST_MORTEM, exit).await.ok().flatten() {
            Some(exit) => explain(exit),
            None => SessionError::Crashed("it ended together with the zygote".into()),
        }
    }
}

fn explain(exit: Exit) -> SessionError {
    let cause = match exit.signal {
        // A failed allocation aborts, and the kernel's own remedy is to kill.
        Some(libc::SIGABRT | libc::SIGKILL | libc::SIGSEGV) if exit.peak_bytes > MEMORY_BYTES / 4 => {
            return SessionError::OutOfMemory;
        }
        Some(libc::SIGABRT) => "it aborted, as on too deep a recursion or too large an allocation".into(),
        Some(libc::SIGSEGV | libc::SIGBUS) => "a memory fault in the engine".into(),
        Some(libc::SIGKILL) => "something killed it, perhaps for lack of memory".into(),
        Some(signal) => format!("signal {signal}"),
        None => format!("it exited with status {}", exit.code),
    };
    SessionError::Crashed(cause)
}

fn asynchronous(socket: std::os::unix::net::UnixStream) -> io::Result<UnixStream> {
    socket.set_nonblocking(true)?;
    UnixStream::from_std(socket)
}

async fn read_frame(source: &mut (impl AsyncRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut header = [0; 4];
    source.read_exact(&mut header).await?;
    let length = wire::body_length(header).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))?;
    let mut body = vec![0; length];
    source.read_exact(&mut body).await?;
    Ok(body)
}
