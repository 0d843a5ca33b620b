//! Image files to and from straight RGBA bytes.

use zune_png::zune_core::bit_depth::BitDepth;
use zune_png::zune_core::bytestream::ZCursor;
use zune_png::zune_core::colorspace::ColorSpace;
use zune_png::zune_core::options::{DecoderOptions, EncoderOptions};
use zune_png::{PngDecoder, PngEncoder};

/// The longest side of an image that is decoded.
const MAX_SIDE: usize = 8192;

pub(super) fn decode(file: &[u8]) -> Option<Vec<u8>> {
    let options = DecoderOptions::default().set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
    if !file.starts_with(b"\x89PNG") {
        let options = options.jpeg_set_out_colorspace(ColorSpace::RGBA);
        return zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options).decode().ok();
    }
    let options = options.png_set_add_alpha_channel(true).png_set_strip_to_8bit(true);
    let mut decoder = PngDecoder::new_with_options(ZCursor::new(file), options);
    let pixels = decoder.decode_raw().ok()?;
    Some(match decoder.colorspace()? {
        ColorSpace::LumaA => pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        _ => pixels,
    })
}

pub(super) fn encode_png(pixels: &[u8], width: usize) -> Option<Vec<u8>> {
    let height = pixels.len().checked_div(width * 4)?;
    let mut file = Vec::new();
    PngEncoder::new(pixels, EncoderOptions::new(width, height, ColorSpace::RGBA, BitDepth::Eight))
        .encode(&mut file)
        .ok()?;
    Some(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_survive_a_png() {
        let pixels = [255, 0, 0, 255, 1, 2, 3, 4];
        assert_eq!(decode(&encode_png(&pixels, 2).unwrap()).unwrap(), pixels);
        assert_eq!(decode(b"not an image"), None);
    }
}
