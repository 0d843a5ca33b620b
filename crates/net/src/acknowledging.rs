//! Has a kept connection acknowledge at once. Many development servers write a response in parts and leave Nagle's
//! algorithm on, so each response would otherwise wait 40 ms for Linux's delayed acknowledgement.

use std::collections::HashMap;
use std::os::fd::RawFd;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hyper_util::client::legacy::connect::HttpInfo;
use reqwest::{Response, Version};

/// Sending a request turns the delay back on, so this waits until it has left.
const AFTER_SENDING: Duration = Duration::from_millis(1);

/// The client does not lend out its sockets, so they are known by their local ports. A new one needs no help.
#[derive(Default)]
pub struct KeptConnections(Mutex<HashMap<u16, RawFd>>);

impl KeptConnections {
    pub async fn acknowledging(
        &self,
        sending: impl Future<Output = reqwest::Result<Response>>,
    ) -> reqwest::Result<Response> {
        let mut sending = std::pin::pin!(sending);
        let early = tokio::time::timeout(AFTER_SENDING, &mut sending).await;
        self.known().retain(|port, socket| system::hurry(*socket, *port));
        let response = match early {
            Ok(outcome) => outcome?,
            Err(_) => sending.await?,
        };
        let is_kept = response.version() == Version::HTTP_11;
        let port = response.extensions().get::<HttpInfo>().map(|connection| connection.local_addr().port());
        if let Some(port) = port.filter(|port| is_kept && !self.known().contains_key(port)) {
            self.known().extend(system::socket_at(port).map(|socket| (port, socket)));
        }
        Ok(response)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u16, RawFd>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::RawFd;

    pub fn socket_at(port: u16) -> Option<RawFd> {
        let open = std::fs::read_dir("/proc/self/fd").ok()?.flatten();
        open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).find(|socket| is_at(*socket, port))
    }

    /// False once the socket has been closed.
    pub fn hurry(socket: RawFd, port: u16) -> bool {
        let on: libc::c_int = 1;
        let (value, length) = ((&raw const on).cast(), size_of_val(&on) as libc::socklen_t);
        // SAFETY: the value has that length. Should the descriptor be another socket's by now, the option does no harm.
        is_at(socket, port)
            && unsafe { libc::setsockopt(socket, libc::IPPROTO_TCP, libc::TCP_QUICKACK, value, length) } == 0
    }

    fn is_at(socket: RawFd, port: u16) -> bool {
        // SAFETY: zero is a valid address, the call writes at most `length` bytes, and any descriptor may be asked.
        let (status, address) = unsafe {
            let mut address: libc::sockaddr_in6 = std::mem::zeroed();
            let mut length = size_of_val(&address) as libc::socklen_t;
            (libc::getsockname(socket, (&raw mut address).cast(), &mut length), address)
        };
        // Both families have the port in the same place.
        let is_internet = matches!(address.sin6_family.into(), libc::AF_INET | libc::AF_INET6);
        status == 0 && is_internet && u16::from_be(address.sin6_port) == port
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::os::fd::RawFd;

    pub fn socket_at(_: u16) -> Option<RawFd> {
        None
    }

    pub fn hurry(_: RawFd, _: u16) -> bool {
        false
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::net::{TcpListener, TcpStream};
    use std::os::fd::AsRawFd;

    use super::system::{hurry, socket_at};

    #[test]
    fn a_socket_is_found_by_its_port_until_it_closes() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(server.local_addr().unwrap()).unwrap();
        let (socket, port) = (client.as_raw_fd(), client.local_addr().unwrap().port());
        assert_eq!(socket_at(port), Some(socket));
        assert!(hurry(socket, port) && !hurry(server.as_raw_fd(), port));
        drop(client);
        assert!(!hurry(socket, port));
    }
}
