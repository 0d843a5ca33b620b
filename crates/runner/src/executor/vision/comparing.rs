//! Two pictures, pixel by pixel.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};
use surefoot_protocol::MAX_PICTURE_PIXELS;

/// By how much a channel, of 255, may differ in pixels that count as equal. It allows for another host's rounding.
const NOISE: u8 = 8;
const MARK: [u8; 3] = [255, 0, 64];

#[derive(Debug, PartialEq)]
pub(super) struct Pixels {
    pub width: u32,
    pub height: u32,
    rgb: Vec<[u8; 3]>,
}

impl Pixels {
    /// Any kind of PNG, since an optimiser may have rewritten a stored one. What is transparent lies on white.
    pub fn decode(file: &[u8]) -> Result<Self, String> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
        let (width, height) = reader.info().size();
        if u64::from(width) * u64::from(height) > u64::from(MAX_PICTURE_PIXELS) {
            return Err(format!("it has more than {MAX_PICTURE_PIXELS} pixels"));
        }
        let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
        let frame = reader.next_frame(&mut samples).map_err(|error| error.to_string())?;
        let on_white = |value: u8, alpha: u8| 255 - (u32::from(255 - value) * u32::from(alpha) / 255) as u8;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, alpha] => [red, green, blue].map(|value| on_white(value, alpha)),
            [red, green, blue] => [red, green, blue],
            [grey, alpha] => [on_white(grey, alpha); 3],
            _ => [samples[0]; 3],
        };
        let rgb = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(pixel).collect();
        Ok(Self { width, height, rgb })
    }

    pub fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(ColorType::Rgb);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgb.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }

    /// How many pixels differ from those of `other`, and this picture faded, with those pixels marked.
    pub fn difference(&self, other: &Self) -> (usize, Self) {
        let other_at = |at: usize| {
            let (x, y) = (at % self.width as usize, at / self.width as usize);
            other.rgb.get(y * other.width as usize + x).filter(|_| x < other.width as usize)
        };
        let mut count = 0;
        let mark = |(at, own): (usize, &[u8; 3])| {
            if other_at(at).is_some_and(|other| own.iter().zip(other).all(|(a, b)| a.abs_diff(*b) <= NOISE)) {
                return own.map(|value| 192 + value / 4);
            }
            count += 1;
            MARK
        };
        let rgb = self.rgb.iter().enumerate().map(mark).collect();
        (count, Self { rgb, ..*self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_pixels_that_differ_by_more_than_noise_are_marked() {
        let stored = Pixels { width: 3, height: 1, rgb: vec![[0; 3], [100; 3], [200; 3]] };
        let actual = Pixels { rgb: vec![[0; 3], [100, 108, 100], [200, 200, 209]], ..stored };
        let (count, marked) = actual.difference(&Pixels::decode(&stored.encode().unwrap()).unwrap());
        assert_eq!((count, marked.rgb), (1, vec![[192; 3], [217, 219, 217], MARK]));
        assert!(Pixels::decode(b"version https://git-lfs").is_err());
    }
}
