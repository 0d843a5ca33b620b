//! The page against a picture that is kept beside the journey.

use std::io;
use std::path::Path;

use surefoot_files::Writer;
use surefoot_protocol::{Area, Picture, Purpose, SemanticId, Target};

use super::comparing::Pixels;
use crate::executor::Run;
use crate::executor::halt::{Halt, Outcome};

const REASON: &str = "a stored picture";
const MAX_FILE_BYTES: u64 = 128 << 20;

impl Run<'_> {
    /// `tolerance` is in per cent of the pixels.
    pub(super) async fn matches_stored(&mut self, target: Option<&Target>, path: &Path, tolerance: f32) -> Outcome {
        let id = match target {
            Some(target) => Some(self.find(target, Purpose::Read).await?.id),
            None => None,
        };
        let picture = self.paint(id.map_or(Area::Viewport, |id| Area::Element { id, margin: 0.0 }), 1.0).await?;
        match self.compare(&picture, id, path, tolerance) {
            Err(Halt::Unmet(_) | Halt::Unknown(_)) if self.options.update_pictures => {
                Writer::new()
                    .with_folders()
                    .write(path, &picture.png)
                    .map_err(|error| Halt::Unknown(format!("cannot write {}: {error}", path.display())))?;
                self.recorder.warn(&format!("step {}: wrote the picture {}", self.step, path.display()));
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn compare(&mut self, picture: &Picture, id: Option<SemanticId>, path: &Path, tolerance: f32) -> Outcome {
        let name = path.display();
        let stored = read(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("there is no picture {name}; `--update-pictures` writes it"),
            _ => format!("the picture {name} cannot be read: {error}"),
        });
        let (file, expected) = match stored {
            Ok(stored) => stored,
            Err(reason) => {
                self.glimpse(REASON, "comparison", id, picture.area, &[("actual", &picture.png)]);
                return Err(Halt::Unknown(reason));
            }
        };
        let actual = Pixels::decode(&picture.png).map_err(Halt::Unknown)?;
        let (count, marked) = actual.difference(&expected);
        let share = 100.0 * count as f64 / (f64::from(actual.width) * f64::from(actual.height));
        let reason = match ((actual.width, actual.height), (expected.width, expected.height)) {
            (own, other) if own != other => {
                format!("it is {} by {} pixels, and {name} is {} by {}", own.0, own.1, other.0, other.1)
            }
            _ if share > f64::from(tolerance) => format!("{count} pixels ({share:.2}%) differ from {name}"),
            _ => {
                self.glimpse(REASON, "comparison", id, picture.area, &[]);
                return Ok(());
            }
        };
        let marked = marked.encode().map_err(|error| Halt::Unknown(error.to_string()))?;
        let pictures = [("expected", &file[..]), ("actual", &picture.png), ("difference", &marked)];
        self.glimpse(REASON, "comparison", id, picture.area, &pictures);
        Err(Halt::Unmet(format!("{reason}; the difference is under vision/ in the bundle")))
    }
}

fn read(path: &Path) -> io::Result<(Vec<u8>, Pixels)> {
    let file = surefoot_files::read(path, MAX_FILE_BYTES)?;
    let pixels = Pixels::decode(&file).map_err(io::Error::other)?;
    Ok((file, pixels))
}
