//! Joins frames into an animated PNG, in which each stores only what differs from the one before.
//! <https://www.w3.org/TR/png-3/#apng-frame-based-animation>

use std::io::Cursor;

use png::{BlendOp, ColorType, Decoder, Encoder, Limits};
use surefoot_evidence::pictures::{Frame, Moment};
use surefoot_protocol::{MAX_PICTURE_PIXELS, Rect};

const ACTION_MS: u16 = 600;
const END_MS: u16 = 900;
const LAST_MS: u16 = 3000;
const OUTLINE: Pixel = [0xe1, 0x1d, 0x74, 0xff];
const OUTLINE_WIDTH: f32 = 3.0;

type Pixel = [u8; 4];
type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone)]
struct Image {
    width: usize,
    pixels: Vec<Pixel>,
}

pub fn video(frames: &[Frame]) -> Result<Vec<u8>, Failure> {
    let mut stills: Vec<(&Frame, u16)> = Vec::new();
    for frame in frames.iter().filter(|frame| frame.moment != Moment::Crop) {
        if stills.last().is_none_or(|(last, _)| last.png != frame.png || last.target != frame.target) {
            stills.push((frame, if frame.moment == Moment::Action { ACTION_MS } else { END_MS }));
        }
    }
    stills.last_mut().ok_or("no step has a picture")?.1 = LAST_MS;
    let mut shown = Image::of(stills[0].0)?;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, shown.width as u32, shown.height() as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_filter(png::Filter::Up);
    encoder.set_animated(stills.len() as u32, 0)?;
    let mut writer = encoder.write_header()?;
    writer.set_frame_delay(stills[0].1, 1000)?;
    writer.write_image_data(shown.pixels.as_flattened())?;
    for &(frame, delay) in &stills[1..] {
        let next = Image::of(frame)?;
        if (next.width, next.height()) != (shown.width, shown.height()) {
            return Err("the frames differ in size".into());
        }
        let ((x, y), patch) = next.difference_from(&shown);
        writer.set_blend_op(BlendOp::Over)?;
        writer.reset_frame_position()?;
        writer.set_frame_dimension(patch.width as u32, patch.height() as u32)?;
        writer.set_frame_position(x as u32, y as u32)?;
        writer.set_frame_delay(delay, 1000)?;
        writer.write_image_data(patch.pixels.as_flattened())?;
        shown = next;
    }
    writer.finish()?;
    Ok(file)
}

impl Image {
    /// With the target outlined. The page made the file, so its size is not trusted.
    fn of(frame: &Frame) -> Result<Self, Failure> {
        let mut reader = Decoder::new_with_limits(Cursor::new(&frame.png), Limits::default()).read_info()?;
        let (width, height) = reader.info().size();
        let count = width.checked_mul(height).filter(|&count| count <= MAX_PICTURE_PIXELS);
        let mut pixels = vec![[0; 4]; count.ok_or("a frame is too large")? as usize];
        reader.next_frame(pixels.as_flattened_mut())?;
        let mut image = Self { width: width as usize, pixels };
        frame.target.into_iter().for_each(|target| image.outline(target));
        Ok(image)
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    fn outline(&mut self, Rect { x, y, width, height }: Rect) {
        let (left, top, right, bottom) = (x - OUTLINE_WIDTH, y - OUTLINE_WIDTH, x + width, y + height);
        let (wide, tall) = (width + 2.0 * OUTLINE_WIDTH, height + 2.0 * OUTLINE_WIDTH);
        let bars = [(left, top, wide, OUTLINE_WIDTH), (left, bottom, wide, OUTLINE_WIDTH)];
        for (x, y, width, height) in bars.into_iter().chain([left, right].map(|x| (x, top, OUTLINE_WIDTH, tall))) {
            let columns = (x as usize).min(self.width)..((x + width) as usize).min(self.width);
            for row in self.pixels.chunks_mut(self.width).take((y + height) as usize).skip(y as usize) {
                row.get_mut(columns.clone()).unwrap_or_default().fill(OUTLINE);
            }
        }
    }

    /// The smallest patch that turns `before` into this, and its corner. What it leaves as it was is clear.
    fn difference_from(&self, before: &Self) -> ((usize, usize), Self) {
        let rows = || self.pixels.chunks(self.width).zip(before.pixels.chunks(self.width));
        let mut changed = rows().enumerate().filter(|(_, (new, old))| new.as_flattened() != old.as_flattened());
        let Some((top, _)) = changed.clone().next() else {
            return ((0, 0), Self { width: 1, pixels: vec![[0; 4]] });
        };
        let (left, right, bottom) = changed.by_ref().fold((self.width, 0, top), |(left, right, _), (y, (new, old))| {
            let differs = |&x: &usize| new[x] != old[x];
            ((0..left).find(differs).unwrap_or(left), (right..self.width).rfind(differs).unwrap_or(right), y)
        });
        let width = right + 1 - left;
        let mut pixels = vec![[0; 4]; width * (bottom + 1 - top)];
        for (patch, (new, old)) in pixels.chunks_mut(width).zip(rows().skip(top)) {
            // Whole runs are compared, which is quicker and compresses better than single pixels.
            for ((patch, new), old) in patch.chunks_mut(32).zip(new[left..].chunks(32)).zip(old[left..].chunks(32)) {
                if new.as_flattened() != old.as_flattened() {
                    patch.copy_from_slice(&new[..patch.len()]);
                }
            }
        }
        ((left, top), Self { width, pixels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: usize = 70;

    fn frame(pixels: &[Pixel]) -> Frame {
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, SIDE as u32, SIDE as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
        Frame { step: "1".into(), repeat: 0, moment: Moment::End, target: None, file: String::new(), png }
    }

    #[test]
    fn a_page_that_never_changes_has_a_video_of_one_frame() {
        let still = frame(&[[255; 4]; SIDE * SIDE]);
        let reader = Decoder::new(Cursor::new(video(&[still.clone(), still]).unwrap())).read_info().unwrap();
        assert_eq!(reader.info().animation_control.unwrap().num_frames, 1);
    }

    #[test]
    fn playing_the_differences_gives_each_frame() {
        let mut seed = 1_usize;
        let mut random = |below: usize| {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            (seed >> 16) % below
        };
        let mut images = vec![vec![[255; 4]; SIDE * SIDE]];
        for shade in 0..40 {
            let mut next = images[images.len() - 1].clone();
            (0..=random(4)).for_each(|_| next[random(SIDE * SIDE)] = [shade, 0, 0, 255]);
            images.push(next);
        }
        let file = video(&images.iter().map(|pixels| frame(pixels)).collect::<Vec<_>>()).unwrap();
        let mut reader = Decoder::new(Cursor::new(file)).read_info().unwrap();
        let (mut shown, mut patch) = (vec![[0; 4]; SIDE * SIDE], vec![[0; 4]; SIDE * SIDE]);
        for image in images {
            reader.next_frame(patch.as_flattened_mut()).unwrap();
            let place = reader.info().frame_control.unwrap();
            let (x, y, width) = (place.x_offset as usize, place.y_offset as usize, place.width as usize);
            for (index, pixel) in patch[..width * place.height as usize].iter().enumerate().filter(|it| it.1[3] > 0) {
                shown[(y + index / width) * SIDE + x + index % width] = *pixel;
            }
            assert!(shown == image);
        }
    }
}
