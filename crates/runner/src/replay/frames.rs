//! The frames of a run: the page as each step acts on it, and as each step leaves it.

use std::ops::Range;
use std::time::{Duration, Instant};

use surefoot_evidence::pictures::{Frame, Moment, file_name};
use surefoot_protocol::{Area, Command, Mouse, Rect, ToPage, wire};

use super::camera::{CROP_MARGIN, Camera};
use super::{Recording, ReplayError};
use crate::session::Zygote;

/// What painting may cost. When it would cost more, earlier frames are left out; the last one never is.
#[derive(Clone, Copy)]
pub struct Budget {
    pub painting: Duration,
    pub bytes: usize,
}

/// A frame that is to be painted.
struct Take {
    mark: usize,
    moment: Moment,
    inputs: usize,
}

impl Recording {
    /// The inputs of the step with this index among the marks.
    pub(super) fn span(&self, mark: usize) -> Range<usize> {
        mark.checked_sub(1).map_or(0, |before| self.tape.marks[before].inputs)..self.tape.marks[mark].inputs
    }

    fn inputs(&self, span: Range<usize>) -> impl Iterator<Item = (usize, Option<Command>)> {
        let command = |frame: &[u8]| match wire::decode(frame.get(4..)?) {
            Ok(ToPage::Command { command, .. }) => Some(command),
            _ => None,
        };
        span.filter_map(move |index| Some((index, command(&self.tape.entries.get(index)?.frame))))
    }

    /// Where a step begins to work on an element.
    pub(super) fn first_input(&self, span: Range<usize>) -> Option<usize> {
        use Command::{ChooseFiles, Fill, FocusEnd, SelectOptions};
        let mut commands = self.inputs(span).filter_map(|(index, command)| Some((index, command?)));
        let works = |command: &Command| {
            matches!(command, Fill { .. } | FocusEnd { .. } | SelectOptions { .. } | ChooseFiles { .. })
                || matches!(command, Command::Mouse(Mouse::Down { .. }))
        };
        commands.find(|(_, command)| works(command)).map(|(index, _)| index)
    }

    fn only_looks(&self, span: Range<usize>) -> bool {
        self.inputs(span).all(|(_, command)| command.is_some_and(|command| !crate::session::acts_on_the_page(&command)))
    }

    /// Paints the steps with these indexes among the marks, into `frames`, which keeps what was done if this is
    /// given up. The last step also gets a crop of its target.
    pub async fn frames(
        &self,
        zygote: &Zygote,
        steps: Range<usize>,
        budget: Budget,
        frames: &mut Vec<Frame>,
    ) -> Result<(), ReplayError> {
        let takes = steps.flat_map(|mark| {
            let action = self.first_input(self.span(mark)).map(|inputs| Take { mark, moment: Moment::Action, inputs });
            action.into_iter().chain([Take { mark, moment: Moment::End, inputs: self.span(mark).end }])
        });
        let takes: Vec<Take> = takes.collect();
        let mut camera = Camera::start(self, zygote).await?;
        let (mut spent, mut bytes, mut painted, mut painted_at) = (Duration::ZERO, 0, 0, 0);
        for (index, &Take { mark, moment, inputs }) in takes.iter().enumerate() {
            // What the rest would cost at the rate so far.
            let forecast = (painted + takes.len() - index) as f64 / painted.max(1) as f64;
            let is_last = index + 1 == takes.len();
            if !is_last && (spent.mul_f64(forecast) > budget.painting || bytes as f64 * forecast > budget.bytes as f64)
            {
                continue;
            }
            let (step, span) = (&self.tape.marks[mark].step, self.span(mark));
            camera.wind_to(inputs, step).await?;
            let found = camera.found_since(span.start).map(|element| (element.id, element.bounds));
            let repeat = self.tape.marks[..mark].iter().filter(|earlier| earlier.step == *step).count() as u32;
            let frame = |moment, kind, target, png| Frame {
                step: step.clone(),
                repeat,
                moment,
                target,
                file: file_name(step, repeat, kind),
                png,
            };
            let (png, target) = match frames.last().filter(|_| self.only_looks(painted_at..inputs)) {
                Some(last) => (last.png.clone(), found.map(|(_, bounds)| bounds)),
                None => {
                    let began = Instant::now();
                    let picture = match camera.shoot(Area::Viewport, 1.0, found.map(|(id, _)| id)).await {
                        // The step has closed the last tab.
                        Err(ReplayError::Refused(_)) => continue,
                        picture => picture?,
                    };
                    (spent, bytes, painted) = (spent + began.elapsed(), bytes + picture.png.len(), painted + 1);
                    (picture.png, picture.located)
                }
            };
            painted_at = inputs;
            let mut next = frame(moment, if moment == Moment::Action { "-action" } else { "" }, target, png);
            if let Some(same) = frames.iter().rfind(|earlier| earlier.png == next.png).filter(|_| !is_last) {
                next.file = same.file.clone();
            }
            frames.push(next);
            if let Some(target) = target.filter(|_| is_last)
                && let Ok(crop) = camera.shoot(Area::Rect(around(target)), 1.0, None).await
                && crop.png.len() <= budget.bytes / 4
            {
                frames.push(frame(Moment::Crop, "-target", None, crop.png));
            }
        }
        Ok(())
    }
}

/// No more of a long element than a screen could show.
fn around(Rect { x, y, width, height }: Rect) -> Rect {
    let side = |length: f32| length.min(2000.0) + 2.0 * CROP_MARGIN;
    Rect { x: x - CROP_MARGIN, y: y - CROP_MARGIN, width: side(width), height: side(height) }
}
