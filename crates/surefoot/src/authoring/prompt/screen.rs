//! Shows a picture on the terminal: as an image where that has a protocol for one, and otherwise in coloured blocks.

use std::io::{IsTerminal, stdout};

use base64::prelude::{BASE64_STANDARD, Engine};
use surefoot_protocol::Picture;

use crate::output;

/// <https://sw.kovidgoyal.net/kitty/graphics-protocol/#remote-client>
const KITTY_CHUNK: usize = 4096;
const MAX_COLUMNS: usize = 160;

pub fn show(picture: &Picture) {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let shown = match (variable("TERM").as_str(), variable("TERM_PROGRAM").as_str()) {
        _ if !stdout().is_terminal() => None,
        ("dumb", _) => None,
        ("xterm-kitty" | "xterm-ghostty", _) => Some(for_kitty(&BASE64_STANDARD.encode(&picture.png))),
        // <https://iterm2.com/documentation-images.html>
        (_, "iTerm.app" | "WezTerm") => {
            Some(format!("\x1b]1337;File=inline=1:{}\x07", BASE64_STANDARD.encode(&picture.png)))
        }
        _ => in_blocks(&picture.png, columns()),
    };
    if let Some(text) = shown {
        output::print(&text);
    }
}

fn for_kitty(data: &str) -> String {
    let chunk = |start: usize| {
        let (keys, end) = (if start == 0 { "a=T,f=100,q=2," } else { "" }, data.len().min(start + KITTY_CHUNK));
        format!("\x1b_G{keys}m={};{}\x1b\\", u8::from(end < data.len()), &data[start..end])
    };
    (0..data.len()).step_by(KITTY_CHUNK).map(chunk).collect()
}

fn columns() -> usize {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointer is to a live `winsize`, which is what this request fills.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    if size.ws_col == 0 { 80 } else { MAX_COLUMNS.min(size.ws_col.into()) }
}

/// Each character is two squares, in the mean colours of the pixels that they stand for.
fn in_blocks(png: &[u8], columns: usize) -> Option<String> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    let (width, height) = (frame.width as usize, frame.height as usize);
    let (side, samples) = (width.max(height).div_ceil(columns), frame.color_type.samples());
    let colour = |left: usize, top: usize| {
        let rows = top.min(height - 1)..height.min(top + side);
        let square = rows.flat_map(|y| (left..width.min(left + side)).map(move |x| (y * width + x) * samples));
        let mean = |channel: usize| {
            let sum: usize = square.clone().map(|at| pixels.get(at + channel).copied().map_or(0, usize::from)).sum();
            sum / square.clone().count()
        };
        format!("{};{};{}", mean(0), mean(1), mean(2))
    };
    let line = |top: usize| {
        let block = |left| format!("\x1b[38;2;{};48;2;{}m▀", colour(left, top), colour(left, top + side));
        (0..width).step_by(side).map(block).collect::<String>() + "\x1b[0m\n"
    };
    Some((0..height).step_by(2 * side).map(line).collect())
}
