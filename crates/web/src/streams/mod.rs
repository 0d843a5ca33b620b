//! The formats of the compression streams: <https://compression.spec.whatwg.org/#supported-formats>

use std::io::Read;

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder, GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use surefoot_bindings::{Api, Bytes, Cx};

const MAX_OUTPUT: usize = 1 << 28;

pub fn register(api: &mut Api) {
    api.function("compress", |_: &Cx, format: String, input: Bytes| compress(&format, &input.0).map(Bytes))
        .function("decompress", |_: &Cx, format: String, input: Bytes| decompress(&format, &input.0).map(Bytes));
}

fn compress(format: &str, input: &[u8]) -> Option<Vec<u8>> {
    match format {
        "gzip" => drain(&mut GzEncoder::new(input, Compression::default())),
        "deflate" => drain(&mut ZlibEncoder::new(input, Compression::default())),
        _ => drain(&mut DeflateEncoder::new(input, Compression::default())),
    }
}

/// `None` if the input is damaged or has anything after its end.
fn decompress(format: &str, mut input: &[u8]) -> Option<Vec<u8>> {
    let output = match format {
        "gzip" => drain(&mut GzDecoder::new(&mut input)),
        "deflate" => drain(&mut ZlibDecoder::new(&mut input)),
        _ => drain(&mut DeflateDecoder::new(&mut input)),
    };
    output.filter(|_| input.is_empty())
}

fn drain(reader: &mut dyn Read) -> Option<Vec<u8>> {
    let mut output = Vec::new();
    let length = reader.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut output).ok()?;
    (length <= MAX_OUTPUT).then_some(output)
}
