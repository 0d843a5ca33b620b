//! Framing: a little-endian `u32` length, then the message in postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most that one message may hold. Downloads and uploads travel whole, so this bounds them too.
pub const MAX_MESSAGE_BYTES: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("a message of {0} bytes is over the limit of {MAX_MESSAGE_BYTES}")]
    TooLarge(usize),
    #[error("a message is malformed: {0}")]
    Malformed(#[from] postcard::Error),
}

/// The message with its length in front.
pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, WireError> {
    let mut frame = postcard::to_extend(message, vec![0; 4])?;
    let header = header(frame.len() - 4)?;
    frame[..4].copy_from_slice(&header);
    Ok(frame)
}

/// What goes in front of a body of that many bytes.
pub fn header(length: usize) -> Result<[u8; 4], WireError> {
    Ok((checked(length)? as u32).to_le_bytes())
}

/// How many bytes follow this header.
pub fn body_length(header: [u8; 4]) -> Result<usize, WireError> {
    checked(u32::from_le_bytes(header) as usize)
}

pub fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, WireError> {
    Ok(postcard::from_bytes(body)?)
}

fn checked(length: usize) -> Result<usize, WireError> {
    if length > MAX_MESSAGE_BYTES { Err(WireError::TooLarge(length)) } else { Ok(length) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FromPage, Request};

    #[test]
    fn a_message_survives_the_wire() {
        let message = FromPage::Request(Request { body: Some(vec![0, 255]), url: "é".into(), ..Request::default() });
        let frame = encode(&message).unwrap();
        assert_eq!(body_length(frame[..4].try_into().unwrap()).unwrap(), frame.len() - 4);
        assert_eq!(decode::<FromPage>(&frame[4..]).unwrap(), message);
    }

    #[test]
    fn the_messages_on_stored_tapes_keep_their_encoding() {
        let command = crate::Command::Examine { id: None };
        assert_eq!(encode(&crate::ToPage::Command { action: 7, command }).unwrap()[4..], [1, 7, 31, 0]);
        let of = |person| encode(&FromPage::Request(Request { person, ..Request::default() })).unwrap();
        assert_eq!(of(0), of(1));
    }

    #[test]
    fn an_oversized_header_is_refused_before_its_body_is_read() {
        assert!(matches!(body_length([255; 4]), Err(WireError::TooLarge(_))));
    }
}
