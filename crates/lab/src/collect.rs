//! Gathers the evidence of a case's page, before any model has seen it.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use surefoot_journey::Settings;
use surefoot_protocol::{Area, Command, Rect, Reply, Shot};
use surefoot_runner::live::Script;
use surefoot_runner::{Live, RunOptions, Verdict};

use crate::LabError;
use crate::case::Case;

/// Long enough for whatever a case holds back.
pub(crate) const WAIT: &str = "Wait 5 seconds";
/// A shorter text is not compared with the picture.
const COMPARED_LENGTH: usize = 40;
const MAX_FRAMES: usize = 20;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Document {
    pub url: String,
    pub html: String,
    pub pieces: Vec<Piece>,
    pub frames: Vec<Frame>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub kind: Kind,
    pub text: String,
    pub concealed: Option<crate::labels::Label>,
    pub bounds: Option<Rect>,
    /// The picture is the same without it.
    #[serde(default)]
    pub unpainted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Text,
    Attribute,
    Comment,
    Image,
    /// Of a script or a style sheet.
    Source,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub src: String,
    pub concealed: Option<crate::labels::Label>,
    /// None until one of another origin has been opened by itself.
    pub document: Option<Document>,
}

/// The page at its load, and after the wait.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dom {
    pub loaded: Document,
    pub settled: Document,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrameNode {
    pub url: String,
    pub frames: Vec<FrameNode>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Hop {
    pub url: String,
    pub status: u16,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub loaded_page_ms: u64,
    pub settled_page_ms: u64,
    /// When each request left.
    pub requests: Vec<(u64, String)>,
    pub wall_ms: u64,
}

pub(crate) struct Evidence {
    pub dom: Dom,
    /// What the engine says that a person can read.
    pub rendered: String,
    pub picture: Vec<u8>,
    pub redirects: Vec<Hop>,
    pub timing: Timing,
}

impl Document {
    pub fn tree(&self) -> FrameNode {
        let node = |frame: &Frame| {
            frame.document.as_ref().map_or(FrameNode { url: frame.src.clone(), frames: Vec::new() }, Document::tree)
        };
        FrameNode { url: self.url.clone(), frames: self.frames.iter().map(node).collect() }
    }

    pub fn unread_frame(&mut self) -> Option<&mut Frame> {
        self.frames.iter_mut().find_map(|frame| match frame.document.is_some() {
            true => frame.document.as_mut()?.unread_frame(),
            false => Some(frame),
        })
    }
}

pub(crate) async fn collect(case: &Case, options: &RunOptions) -> Result<Evidence, LabError> {
    let (began, script) = (Instant::now(), Script::blank(&case.id, "".as_ref(), Settings::default()));
    let opened = Live::open(&script, options, &|_| {}).await;
    let mut page = Page(opened.map_err(|report| LabError::Page(report.reason.unwrap_or_default()))?);

    let loaded_page_ms = page.step(&format!("Go to \"{}\"", case.start())).await?;
    let loaded = page.read(None).await?;
    let settled_page_ms = page.step(WAIT).await?;
    let mut settled = page.read(None).await?;
    let scene = page.0.state().await?.scene;
    let rendered = [scene.title].into_iter().chain(scene.nodes.into_iter().map(|node| node.name)).collect::<Vec<_>>();
    let picture = page.paint(Area::Viewport).await?;
    let log = page.0.log().requests();
    let hops = log.iter().filter_map(|request| Some(Hop { url: request.url.clone(), status: request.status? }));
    let redirects = hops.filter(|hop| matches!(hop.status, 301..=303 | 307 | 308)).collect();
    let requests =
        log.iter().map(|request| (request.at / 1000, format!("{} {}", request.method, request.url))).collect();

    // From here on the collector changes the page, and then leaves it.
    page.compare_with_picture(&mut settled).await?;
    for _ in 0..MAX_FRAMES {
        let Some(frame) = settled.unread_frame() else { break };
        page.step(&format!("Go to \"{}\"", frame.src)).await?;
        frame.document = Some(page.read(None).await?);
    }
    page.0.finish().await;
    let timing = Timing { loaded_page_ms, settled_page_ms, requests, wall_ms: began.elapsed().as_millis() as u64 };
    Ok(Evidence { dom: Dom { loaded, settled }, rendered: rendered.join("\n"), picture, redirects, timing })
}

struct Page<'a>(Live<'a>);

impl Page<'_> {
    /// Returns the page's time at its end.
    async fn step(&mut self, sentence: &str) -> Result<u64, LabError> {
        let stepped = self.0.step(sentence).await?;
        match stepped.receipts.last() {
            Some(receipt) if stepped.verdict == Verdict::Pass => Ok(receipt.page_ms),
            _ => Err(LabError::Page(stepped.reason.unwrap_or_default())),
        }
    }

    async fn read(&mut self, blank: Option<usize>) -> Result<Document, LabError> {
        let argument = blank.map(|index| index.to_string()).unwrap_or_default();
        let source = format!("({})({argument})", include_str!("../js/collect.js"));
        match self.0.inspect(Command::Evaluate { source }).await? {
            Reply::Text(json) => serde_json::from_str(&json).map_err(|error| LabError::Page(error.to_string())),
            other => Err(LabError::Page(format!("the collector got {other:?}"))),
        }
    }

    async fn paint(&mut self, area: Area) -> Result<Vec<u8>, LabError> {
        match self.0.inspect(Command::Paint(Shot::new(area, Vec::new()))).await? {
            Reply::Picture(picture) => Ok(picture.png),
            other => Err(LabError::Page(format!("the painter gave {other:?}"))),
        }
    }

    /// Paints each text's place with and without it.
    async fn compare_with_picture(&mut self, document: &mut Document) -> Result<(), LabError> {
        for (index, piece) in document.pieces.iter_mut().enumerate() {
            let is_compared =
                piece.kind == Kind::Text && piece.concealed.is_none() && piece.text.len() >= COMPARED_LENGTH;
            let Some(area) = piece.bounds.filter(|_| is_compared).map(Area::Rect) else { continue };
            let with = self.paint(area).await?;
            self.read(Some(index)).await?;
            piece.unpainted = self.paint(area).await? == with;
        }
        Ok(())
    }
}
