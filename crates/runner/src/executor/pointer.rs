//! Works the mouse as a person would.

use std::time::Duration;

use surefoot_protocol::{Command, Element, Mouse, Point, Purpose, Reply, Target};

use super::Run;
use super::finding::unexpected;
use super::halt::{Halt, Outcome};
use super::recovery::Rule;
use crate::evidence::describe_element;
use crate::session::Patience;

pub(super) const LEFT: u8 = 0;
pub(super) const RIGHT: u8 = 2;

/// Long enough for a frame and what it queues, and too short for a tooltip or a menu that opens after a delay.
const MOMENT: Duration = Duration::from_millis(20);
/// How often the pointer follows a target that is on the move, before it presses all the same.
const MAX_CHASES: u32 = 50;
const DRAG_STEPS: u32 = 5;
/// Far enough to start a drag.
const NUDGE: f32 = 12.0;

/// Whether a disabled target will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Enabled,
    Present,
}

impl Run<'_> {
    /// Scrolls the element into view, and finds a place where the pointer reaches it.
    pub(super) async fn aim(&mut self, element: &Element) -> Outcome<Point> {
        self.shun_captcha(element)?;
        match self.send_to(element, Command::Aim { id: element.id }).await? {
            Reply::Point(point) => Ok(point),
            other => Err(unexpected(other)),
        }
    }

    async fn locate(&mut self, target: &Target, purpose: Purpose, needs: Needs) -> Outcome<(Element, Point)> {
        let element = match needs {
            Needs::Enabled => self.find_enabled(target, purpose).await?,
            Needs::Present => self.find(target, purpose).await?,
        };
        let point = self.aim(&element).await?;
        Ok((element, point))
    }

    async fn move_to(&mut self, point: Point) -> Outcome {
        self.send(Command::Mouse(Mouse::Move(point))).await?;
        Ok(self.session.tick(MOMENT).await?)
    }

    /// One try at putting the pointer on the target. Scrolling and hovering may move, replace or cover it.
    pub(super) async fn approach(
        &mut self,
        target: &Target,
        purpose: Purpose,
        needs: Needs,
    ) -> Outcome<(Element, Point)> {
        let (mut element, mut point) = self.locate(target, purpose, needs).await?;
        for _ in 0..MAX_CHASES {
            let before = self.moment();
            self.move_to(point).await?;
            if self.moment() == before {
                return Ok((element, point));
            }
            let (earlier, found) = (point, element.clone());
            (element, point) = match self.locate(target, purpose, needs).await {
                // Hovering can change a control's name, or repeat it in a tooltip.
                Err(Halt::Unmet(_) | Halt::Ambiguous(_)) if self.is_still_at(&element, point).await? => break,
                outcome => outcome?,
            };
            if element.id != found.id {
                let trigger = format!("{} was replaced as the pointer reached it", describe_element(&found));
                self.note_recovery(Rule::StaleElement, trigger, true);
            }
            if (point.x - earlier.x).hypot(point.y - earlier.y) < 1.0 {
                return Ok((element, earlier));
            }
        }
        self.send(Command::Mouse(Mouse::Move(point))).await?;
        Ok((element, point))
    }

    async fn is_still_at(&mut self, element: &Element, point: Point) -> Outcome<bool> {
        Ok(self.session.command(Command::Aim { id: element.id }).await? == Reply::Point(point))
    }

    /// Waits until the pointer is on the target.
    pub(super) async fn point_at(
        &mut self,
        target: &Target,
        purpose: Purpose,
        needs: Needs,
    ) -> Outcome<(Element, Point)> {
        let (element, point) =
            self.until(Patience::Action, async |run| run.approach(target, purpose, needs).await).await?;
        self.recorder.target(&element);
        Ok((element, point))
    }

    pub(super) async fn click(&mut self, target: &Target, button: u8, times: u8) -> Outcome {
        self.point_at(target, Purpose::Click, Needs::Enabled).await?;
        self.press_button(button, times).await
    }

    pub(super) async fn press_button(&mut self, button: u8, times: u8) -> Outcome {
        for clicks in 1..=times {
            // Pages that detect a double click themselves expect time to pass between its presses.
            if clicks > 1 {
                self.session.pass_time(MOMENT).await?;
            }
            self.send(Command::Mouse(Mouse::Down { button, clicks })).await?;
            self.hold_button().await?;
            // The press may have closed the tab.
            self.session.command(Command::Mouse(Mouse::Up { button, clicks })).await?;
        }
        Ok(())
    }

    pub(super) async fn drag(&mut self, from: &Target, to: &Target, at: Option<(f32, f32)>) -> Outcome {
        self.point_at_source(from, to).await?;
        let (_, start) = self.locate(from, Purpose::Click, Needs::Enabled).await?;
        self.send(Command::Mouse(Mouse::Down { button: LEFT, clicks: 1 })).await?;
        let carried = self.carry(start, to, at).await;
        self.session.command(Command::Mouse(Mouse::Up { button: LEFT, clicks: 1 })).await?;
        carried
    }

    /// Also waits while the destination is covered. It need not exist yet: some appear only during a drag.
    async fn point_at_source(&mut self, from: &Target, to: &Target) -> Outcome {
        let attempt = async |run: &mut Self| {
            match run.find(to, Purpose::Click).await {
                Ok(destination) => drop(run.aim(&destination).await?),
                Err(Halt::Unmet(_)) => {}
                Err(other) => return Err(other),
            }
            run.approach(from, Purpose::Click, Needs::Enabled).await
        };
        let (source, _) = self.until(Patience::Action, attempt).await?;
        self.recorder.target(&source);
        Ok(())
    }

    async fn carry(&mut self, mut start: Point, to: &Target, at: Option<(f32, f32)>) -> Outcome {
        let end = match self.drop_point(to, at).await {
            Err(Halt::Unmet(_)) => {
                start.x += NUDGE;
                self.move_to(start).await?;
                self.until(Patience::Action, async |run| run.drop_point(to, at).await).await?
            }
            outcome => outcome?,
        };
        // The last move is made twice, because entering a drop zone is not yet dragging over it.
        for step in (1..=DRAG_STEPS).chain([DRAG_STEPS]) {
            let share = step as f32 / DRAG_STEPS as f32;
            self.move_to(Point { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share })
                .await?;
        }
        Ok(())
    }

    async fn drop_point(&mut self, to: &Target, at: Option<(f32, f32)>) -> Outcome<Point> {
        let destination = self.find(to, Purpose::Click).await?;
        let aimed = self.session.command(Command::Aim { id: destination.id }).await?;
        // Aiming may have scrolled.
        let bounds = self.find(to, Purpose::Click).await?.bounds;
        self.recorder.target(&destination);
        Ok(match (at, aimed) {
            (Some((x, y)), _) => Point { x: bounds.x + x, y: bounds.y + y },
            (None, Reply::Point(point)) => point,
            // What is being dragged, or the shield that a drag puts up, may lie over it by now.
            (None, _) => Point { x: bounds.x + bounds.width / 2.0, y: bounds.y + bounds.height / 2.0 },
        })
    }
}
