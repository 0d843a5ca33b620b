//! Hands the effects of a mutation to `js/dom/reactions.js` before the mutating call returns.

use surefoot_bindings::{Api, Cx, IntoJs, Result, Value};
use surefoot_dom::{Dom, Effect, Hooks, NodeId};

use super::{null_if_empty, nullable};

pub fn register(api: &mut Api) {
    api.function("narrowHooks", |cx: &Cx, element: NodeId, hooks: u32| {
        cx.dom_mut().narrow_hooks(element, Hooks::from_bits_truncate(hooks));
    });
    api.function("defineCustomName", |cx: &Cx, name: String| cx.dom_mut().define_custom_name(name));
    api.function("awaitedDefinition", |cx: &Cx, node: NodeId| nullable(cx, cx.dom().awaited_definition(node)));
    api.function("markCustom", |cx: &Cx, element: NodeId| cx.dom_mut().mark_custom(element));
    api.function("upgradeCandidates", |cx: &Cx, root: NodeId, name: Option<String>| -> Vec<NodeId> {
        let dom = cx.dom();
        let is_wanted = |awaited| name.as_deref().is_none_or(|name| name == awaited);
        dom.shadow_including_descendants(root)
            .filter(|&node| dom.awaited_definition(node).is_some_and(is_wanted))
            .collect()
    });
    api.function("createCustomElement", |cx: &Cx, document: NodeId, name: String, is: Option<String>| {
        try_mutate(cx, |dom| {
            dom.ensure_room()?;
            let name = surefoot_dom::QualName::new(None, surefoot_dom::ns!(html), name.into());
            let element = dom.create_element(document, name, is);
            dom.mark_custom(element);
            Ok(element)
        })
    });
}

/// Changes the DOM, then runs the behaviours and reactions that the change calls for.
pub fn mutate<T>(cx: &Cx, change: impl FnOnce(&mut Dom) -> T) -> Result<T> {
    let result = change(&mut cx.dom_mut());
    run_effects(cx)?;
    Ok(result)
}

/// [`mutate`] for a change that can throw.
pub fn try_mutate<T>(cx: &Cx, change: impl FnOnce(&mut Dom) -> surefoot_dom::Result<T>) -> Result<T> {
    Ok(mutate(cx, change)??)
}

/// Each effect runs in the realm of its node.
pub fn run_effects(cx: &Cx) -> Result<()> {
    if !cx.dom().has_effects() {
        return Ok(());
    }
    let effects = cx.dom_mut().take_effects();
    let realm_of = |effect| subject(effect).map_or(cx.realm.id(), |node| cx.dom().document(node).realm);
    let mut rest = &effects[..];
    while let Some(first) = rest.first() {
        let realm = realm_of(first);
        let (batch, after) = rest.split_at(1 + rest[1..].iter().take_while(|next| realm_of(next) == realm).count());
        rest = after;
        let other = cx.in_realm(realm);
        let cx = other.as_ref().unwrap_or(cx);
        let batch = batch.iter().map(|effect| describe(cx, effect)).collect::<Result<_>>()?;
        cx.call_module("dom/reactions.js", "run", &[cx.realm.array(batch)])?;
    }
    Ok(())
}

fn subject(effect: &Effect) -> Option<NodeId> {
    match *effect {
        Effect::Created(node)
        | Effect::Connected(node)
        | Effect::Disconnected(node)
        | Effect::Moved(node)
        | Effect::ChildrenChanged(node)
        | Effect::Parsed(node)
        | Effect::SlotChanged(node)
        | Effect::AttributeChanged { node, .. }
        | Effect::Adopted { node, .. }
        | Effect::Cloned { copy: node, .. } => Some(node),
        Effect::RecordsQueued(_) => None,
    }
}

/// An array of the effect's name, its subject and its details.
fn describe(cx: &Cx, effect: &Effect) -> Result<Value> {
    let (kind, details) = match effect {
        Effect::Created(_) => ("created", Vec::new()),
        Effect::Connected(_) => ("connected", Vec::new()),
        Effect::Disconnected(_) => ("disconnected", Vec::new()),
        Effect::Moved(_) => ("moved", Vec::new()),
        Effect::ChildrenChanged(_) => ("childrenChanged", Vec::new()),
        Effect::Parsed(_) => ("parsed", Vec::new()),
        Effect::SlotChanged(_) => ("slotChanged", Vec::new()),
        Effect::Cloned { source, .. } => ("cloned", vec![source.into_js(cx)?]),
        Effect::Adopted { from, .. } => ("adopted", vec![from.into_js(cx)?]),
        Effect::RecordsQueued(observer) => ("recordsQueued", vec![(*observer).into()]),
        Effect::AttributeChanged { name, old, value, .. } => {
            let (old, value) = (nullable(cx, old.as_deref()), nullable(cx, value.as_deref()));
            ("attributeChanged", vec![cx.string(&name.local), old, value, null_if_empty(cx, &name.ns)])
        }
    };
    Ok(cx.realm.array([cx.string(kind), subject(effect).into_js(cx)?].into_iter().chain(details).collect()))
}
