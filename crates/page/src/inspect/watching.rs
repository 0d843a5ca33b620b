//! The targets that are looked for at every frame, in the current tab of each person.

use std::collections::BTreeMap;

use surefoot_bindings::Cx;
use surefoot_dom::NodeId;
use surefoot_protocol::{PersonId, Target};
use surefoot_semantic::Watch;

use super::read;

#[derive(Default)]
struct Watches {
    acting: PersonId,
    by_person: BTreeMap<PersonId, Watch>,
}

pub fn switch_person(cx: &Cx, person: PersonId) {
    cx.state::<Watches>().acting = person;
}

pub(super) fn watch(cx: &Cx, targets: Vec<Target>) {
    let watches = &mut *cx.state::<Watches>();
    watches.by_person.insert(watches.acting, Watch::new(targets));
}

pub(super) fn sightings(cx: &Cx, document: NodeId) -> Vec<bool> {
    let person = cx.state::<Watches>().acting;
    if watched_people(cx).contains(&person) {
        look_for_watched(cx, document, person);
    }
    cx.state::<Watches>().by_person.get(&person).map(Watch::sightings).unwrap_or_default()
}

/// Those for whom a target has yet to be seen.
pub fn watched_people(cx: &Cx) -> Vec<PersonId> {
    let watches = cx.state::<Watches>();
    watches.by_person.iter().filter(|(_, watch)| watch.is_waiting()).map(|(person, _)| *person).collect()
}

pub fn look_for_watched(cx: &Cx, document: NodeId, person: PersonId) {
    read(cx, document, |page| cx.state::<Watches>().by_person.entry(person).or_default().look(page));
}
