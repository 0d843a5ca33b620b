//! The commands that look at a tab's content or act on it as a person would.

mod aiming;
mod appearance;
mod input;
mod picture;
mod watching;

use surefoot_bindings::{Cx, IntoJs};
use surefoot_dom::NodeId;
use surefoot_layout::Layouts;
use surefoot_protocol::{Command, Reply};
use surefoot_semantic::{Page, Rendering, Semantics};
use surefoot_style::Styles;
use surefoot_web::view::update_layout;

pub use self::watching::{look_for_watched, switch_person, watched_people};

/// Answers a command from `Find` to `Blur` in the tab whose top document is `document`.
pub fn handle(cx: &Cx, document: NodeId, command: &Command) -> Reply {
    let outcome = match command {
        Command::Find { target, purpose } => Ok(read(cx, document, |page| page.find(target, *purpose))),
        Command::CountRows { scopes } => Ok(read(cx, document, |page| {
            page.flaw_of_scopes(scopes).map_or_else(|| Reply::Count(page.count_rows(scopes)), Reply::Invalid)
        })),
        Command::Glance { target } => Ok(read(cx, document, |page| page.glance(target))),
        Command::Snapshot { scored } => Ok(Reply::Snapshot(read(cx, document, |page| page.snapshot(*scored)))),
        Command::Changes { since } => Ok(Reply::Changes(read(cx, document, |page| page.changes(*since)))),
        Command::Examine { id } => read(cx, document, |page| page.examine(*id)).map(Reply::Field),
        Command::Survey => Ok(Reply::Survey(read(cx, document, |page| page.survey()))),
        Command::Appearance { id } => appearance::appearance(cx, document, *id),
        Command::Scene => Ok(Reply::Scene(read(cx, document, |page| page.scene()))),
        Command::Designate { id, purpose } => {
            read(cx, document, |page| page.designate(*id, *purpose)).map(Reply::Targets)
        }
        Command::Watch { targets } => {
            watching::watch(cx, targets.clone());
            Ok(Reply::Done)
        }
        Command::Sightings => Ok(Reply::Sightings(watching::sightings(cx, document))),
        Command::Audit { scopes } => Ok(read(cx, document, |page| page.audit(scopes))),
        Command::Paint(shot) => picture::paint(cx, document, shot),
        Command::ScrollIntoView { id } => aiming::scroll_into_view(cx, document, *id),
        Command::Aim { id } => aiming::aim(cx, document, *id),
        Command::Mouse(mouse) => input::mouse(cx, document, *mouse),
        Command::Press { key } => Ok(input::call(cx, "press", &[cx.string(key)]).unwrap_or_else(Reply::Invalid)),
        Command::FocusEnd { id } => input::on_field(cx, document, *id, "focusEnd", None),
        Command::Fill { id, text } => input::on_field(cx, document, *id, "fill", Some(cx.string(text))),
        Command::SelectOptions { id, labels } => {
            input::on_field(cx, document, *id, "selectOptions", labels.clone().into_js(cx).ok())
        }
        Command::ChooseFiles { id, files } => input::choose_files(cx, document, *id, files),
        Command::Blur => input::call(cx, "blur", &[]),
        other => Ok(Reply::Invalid(format!("{other:?} is not a command on a tab's content"))),
    };
    outcome.unwrap_or_else(Reply::Refused)
}

/// Asks a question of the tab as it is laid out now. The question must not run script.
fn read<T>(cx: &Cx, document: NodeId, question: impl FnOnce(&Page) -> T) -> T {
    for shown in documents_in(cx, document) {
        update_layout(cx, shown);
    }
    let mut semantics = cx.state::<Semantics>();
    semantics.update(&mut cx.dom_mut());
    let (dom, styles, layouts) = (cx.dom(), cx.state::<Styles>(), cx.state::<Layouts>());
    question(&semantics.page(Rendering::new(&dom, &styles, &layouts), document))
}

/// The tab's top document and those of its frames.
fn documents_in(cx: &Cx, top: NodeId) -> Vec<NodeId> {
    let dom = cx.dom();
    let top_of =
        |inner| std::iter::successors(Some(inner), |&inner| Some(dom.owner_document(dom.frame_owner(inner)?))).last();
    dom.active_documents().iter().copied().filter(|&document| top_of(document) == Some(top)).collect()
}
