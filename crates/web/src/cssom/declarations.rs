//! What `CSSStyleDeclaration` reads and writes: <https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface>

use surefoot_bindings::{Api, Cx, FromJs, Result, Value};
use surefoot_dom::{NodeId, local_name};
use surefoot_style::{Declarations, Edit, RuleId, Styles};

/// Where declarations are kept. Script passes an element, a rule's id, or the declarations' own text.
enum Holder {
    Element(NodeId),
    Rule(RuleId),
    Text(String),
}

impl FromJs for Holder {
    fn from_js(cx: &Cx, value: &Value) -> Result<Self> {
        match cx.node(value) {
            Some(element) => Ok(Self::Element(element)),
            None if value.is_string() => String::from_js(cx, value).map(Self::Text),
            None => RuleId::from_js(cx, value).map(Self::Rule),
        }
    }
}

pub fn register(api: &mut Api) {
    api.function("propertyOfAttribute", |_: &Cx, attribute: String| property_of_attribute(&attribute));
    api.function("propertyNames", |_: &Cx| surefoot_style::property_names());
    api.function("declarationText", |cx: &Cx, holder: Holder| holder.read(cx, Declarations::text));
    api.function("declaredNames", |cx: &Cx, holder: Holder| holder.read(cx, Declarations::names));
    api.function("declaredValue", |cx: &Cx, holder: Holder, name: String| holder.read(cx, |it| it.value(&name)));
    api.function("isDeclaredImportant", |cx: &Cx, holder: Holder, name: String| {
        holder.read(cx, |it| it.is_important(&name))
    });
    api.function("declare", |cx: &Cx, holder: Holder, name: String, value: String, important: bool| {
        holder.edit(cx, &Edit::Set { name: &name, value: &value, important })
    });
    api.function("replaceDeclarations", |cx: &Cx, holder: Holder, text: String| {
        holder.edit(cx, &Edit::Replace { text: &text })
    });
}

impl Holder {
    fn read<T: Default>(&self, cx: &Cx, read: impl FnOnce(&Declarations) -> T) -> T {
        let declarations = match self {
            Self::Element(element) => cx.state::<Styles>().inline_style(&cx.dom(), *element),
            Self::Rule(rule) => cx.state::<Styles>().sheets.rule_declarations(*rule),
            Self::Text(text) => Some(Declarations::parse(text)),
        };
        declarations.as_ref().map(read).unwrap_or_default()
    }

    /// Text is not changed in place: the edited text is returned.
    fn edit(&self, cx: &Cx, edit: &Edit) -> Result<Option<String>> {
        match *self {
            Self::Element(element) => {
                let text = cx.state::<Styles>().edit_inline_style(&cx.dom(), element, edit);
                if let Some(text) = text {
                    crate::dom::mutate(cx, |dom| dom.set_attribute(element, local_name!("style"), text))?;
                }
            }
            Self::Rule(rule) => super::sheets::edit(cx, |sheets| sheets.edit_rule(rule, edit)),
            Self::Text(ref text) => return Ok(Some(Declarations::parse(text).edited(edit))),
        }
        Ok(None)
    }
}

/// <https://drafts.csswg.org/cssom/#idl-attribute-to-css-property>
fn property_of_attribute(attribute: &str) -> Option<String> {
    if attribute.starts_with("--") || attribute.contains('-') && attribute.contains(char::is_uppercase) {
        return None;
    }
    let mut property = String::from(if attribute.starts_with("webkit") { "-" } else { "" });
    for character in attribute.chars() {
        property.extend(character.is_ascii_uppercase().then_some('-'));
        property.push(character.to_ascii_lowercase());
    }
    surefoot_style::is_property(&property).then_some(property)
}
