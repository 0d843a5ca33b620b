//! The page's end of its one channel to the runner.

use std::cell::{OnceCell, RefCell};
use std::io::{BufReader, Read, Write};
use std::os::unix::net::UnixStream;

use surefoot_protocol::{Answer, Call, FromPage, PageEvent, ToPage, wire};

use crate::Cx;

/// What a turn may hold back before it is written.
const FLUSH_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Channel {
    stream: OnceCell<RefCell<BufReader<UnixStream>>>,
    unsent: RefCell<Vec<u8>>,
}

impl Channel {
    fn send(&self, message: &FromPage) {
        match wire::encode(message) {
            Ok(frame) => self.unsent.borrow_mut().extend(frame),
            Err(error) => self.fatal(&error.to_string()),
        }
        // A request leaves at once, so that the server works while the page does.
        if matches!(message, FromPage::Request(_)) || self.unsent.borrow().len() > FLUSH_BYTES {
            self.flush();
        }
    }

    fn flush(&self) {
        if let Some(stream) = self.stream.get() {
            // If the runner has gone, the next read says so.
            let _ = stream.borrow_mut().get_mut().write_all(&self.unsent.take());
        }
    }

    fn receive(&self) -> Option<ToPage> {
        wire::decode(&self.receive_frame()?).ok()
    }

    pub fn receive_frame(&self) -> Option<Vec<u8>> {
        self.flush();
        read_frame(&mut *self.stream.get()?.borrow_mut())
    }

    pub fn fatal(&self, reason: &str) -> ! {
        self.send(&FromPage::Fatal(reason.into()));
        self.flush();
        std::process::exit(1)
    }
}

pub(crate) fn read_frame(stream: &mut impl Read) -> Option<Vec<u8>> {
    let mut header = [0; 4];
    stream.read_exact(&mut header).ok()?;
    let mut body = vec![0; wire::body_length(header).ok()?];
    stream.read_exact(&mut body).ok()?;
    Some(body)
}

impl Cx {
    pub fn connect(&self, stream: UnixStream) {
        self.engine.channel.stream.get_or_init(|| RefCell::new(BufReader::new(stream)));
    }

    /// The runner's next message, or none once the channel has closed.
    pub fn receive(&self) -> Option<ToPage> {
        self.engine.channel.receive()
    }

    pub fn send(&self, message: FromPage) {
        if matches!(message, FromPage::Request(_) | FromPage::Socket { .. }) {
            self.schedule().hold_clock();
        }
        self.engine.channel.send(&message);
    }

    pub fn emit(&self, event: PageEvent) {
        self.send(FromPage::Event { cause: self.cause(), at: self.now(), event });
    }

    /// Blocks until the runner answers. No task runs meanwhile.
    pub fn call(&self, call: Call) -> Answer {
        self.send(FromPage::Call(call));
        match self.receive() {
            Some(ToPage::Answer(answer)) => answer,
            _ => self.fatal("the runner did not answer a blocking call"),
        }
    }

    /// Tells the runner why the page cannot go on, and ends the process.
    pub fn fatal(&self, reason: &str) -> ! {
        self.engine.channel.fatal(reason)
    }
}
