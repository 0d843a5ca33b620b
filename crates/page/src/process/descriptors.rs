//! Receiving descriptors over a socket, and waiting on several.

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;

/// Reads one byte and the two sockets that came with it. Gives none once the other end is closed.
pub fn receive_pair(socket: &UnixStream) -> io::Result<Option<(u8, [UnixStream; 2])>> {
    let mut byte = [0u8];
    let mut data = libc::iovec { iov_base: byte.as_mut_ptr().cast(), iov_len: 1 };
    let mut control = [0u64; 8];
    // SAFETY: `message` points only at the buffers above. The descriptors are read only from a header that says it
    // holds exactly two, and the kernel has just made them for this process alone.
    unsafe {
        let mut message: libc::msghdr = std::mem::zeroed();
        message.msg_iov = &mut data;
        message.msg_iovlen = 1;
        message.msg_control = control.as_mut_ptr().cast();
        message.msg_controllen = size_of_val(&control) as _;
        match libc::recvmsg(socket.as_raw_fd(), &mut message, 0) {
            0 => return Ok(None),
            ..0 => return Err(io::Error::last_os_error()),
            _ => {}
        }
        let header = libc::CMSG_FIRSTHDR(&message);
        let length = libc::CMSG_LEN(size_of::<[RawFd; 2]>() as u32);
        if header.is_null() || (*header).cmsg_type != libc::SCM_RIGHTS || (*header).cmsg_len as u64 != u64::from(length)
        {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "a request for a page came without its sockets"));
        }
        let descriptors = libc::CMSG_DATA(header).cast::<[RawFd; 2]>().read_unaligned();
        Ok(Some((byte[0], descriptors.map(|descriptor| UnixStream::from_raw_fd(descriptor)))))
    }
}

/// Sleeps until one of the sockets is readable or closed, and returns the index of the first such.
pub fn first_ready<'a>(sockets: impl Iterator<Item = &'a UnixStream>) -> io::Result<usize> {
    let mut watched: Vec<_> =
        sockets.map(|socket| libc::pollfd { fd: socket.as_raw_fd(), events: libc::POLLIN, revents: 0 }).collect();
    loop {
        // SAFETY: the pointer and length are those of `watched`.
        if unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as libc::nfds_t, -1) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        } else if let Some(index) = watched.iter().position(|entry| entry.revents != 0) {
            return Ok(index);
        }
    }
}
