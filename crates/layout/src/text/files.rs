//! The font files that pages have loaded, each unpacked once a process.
//! <https://www.w3.org/TR/WOFF/>, <https://www.w3.org/TR/WOFF2/>

use rustc_hash::FxHashMap;
use skrifa::FontRef;
use skrifa::raw::TableProvider;

/// Files are kept for the life of the process. Beyond this many bytes, further ones fail to load.
const MAX_TOTAL_SIZE: usize = 256 << 20;
/// Where both WOFF headers state the unpacked size.
const UNPACKED_SIZE: std::ops::Range<usize> = 16..20;

#[derive(Default)]
pub(super) struct Files {
    by_content: FxHashMap<Box<[u8]>, u32>,
    fonts: Vec<FontRef<'static>>,
    total_size: usize,
}

impl Files {
    /// The file's number; `None` if it is not a font.
    pub fn add(&mut self, bytes: &[u8]) -> Option<u32> {
        if let Some(&number) = self.by_content.get(bytes) {
            return Some(number);
        }
        let room = MAX_TOTAL_SIZE.checked_sub(self.total_size + bytes.len())?;
        let data = unpack(bytes, room).filter(|data| data.len() <= room && is_usable(data))?;
        self.total_size += bytes.len() + data.len();
        let number = self.fonts.len() as u32;
        self.fonts.push(FontRef::from_index(data.leak(), 0).ok()?);
        self.by_content.insert(bytes.into(), number);
        Some(number)
    }

    pub fn get(&self, number: u32) -> Option<&FontRef<'static>> {
        self.fonts.get(number as usize)
    }
}

fn unpack(bytes: &[u8], room: usize) -> Option<Vec<u8>> {
    let fits = u32::from_be_bytes(bytes.get(UNPACKED_SIZE)?.try_into().ok()?) as usize <= room;
    match &bytes[..4] {
        b"wOF2" | b"wOFF" if !fits => None,
        b"wOF2" => wuff::decompress_woff2(bytes).ok(),
        b"wOFF" => wuff::decompress_woff1(bytes).ok(),
        _ => Some(bytes.to_vec()),
    }
}

fn is_usable(data: &[u8]) -> bool {
    FontRef::from_index(data, 0).is_ok_and(|font| {
        font.head().is_ok_and(|head| head.units_per_em() >= 16) && font.cmap().is_ok() && font.hmtx().is_ok()
    })
}
