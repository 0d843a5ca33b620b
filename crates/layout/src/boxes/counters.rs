//! The text of generated content, with its counters. <https://drafts.csswg.org/css-lists/#auto-numbering>

use style::values::computed::{Content as ContentProperty, ContentItem};
use style_traits::ToCss;
use surefoot_style::{ComputedValues, extension_value};

use super::{BoxId, Builder, Content, Kind, Source};

/// A counter, and the depth of the box that made it.
pub(crate) struct Counter {
    name: String,
    value: i32,
    depth: u16,
}

fn items(style: &ComputedValues) -> &[ContentItem] {
    match &style.get_counters().content {
        ContentProperty::Items(content) => &content.items[..content.alt_start],
        _ => &[],
    }
}

pub(super) fn shows_counters(style: &ComputedValues) -> bool {
    items(style).iter().any(|item| matches!(item, ContentItem::Counter(..) | ContentItem::Counters(..)))
}

/// <https://drafts.csswg.org/css-content/#content-property>
pub(crate) fn generated_text(style: &ComputedValues, counters: &[Counter]) -> String {
    let values = |name: &str, format: String| {
        let named = counters.iter().filter(|counter| counter.name == name);
        let texts: Vec<String> = named.map(|counter| represent(counter.value, &format)).collect();
        if texts.is_empty() { vec![represent(0, &format)] } else { texts }
    };
    let texts = items(style).iter().map(|item| match item {
        ContentItem::String(text) => text.to_string(),
        ContentItem::OpenQuote => "“".into(),
        ContentItem::CloseQuote => "”".into(),
        ContentItem::Counter(name, format) => values(&name.0, format.to_css_string()).pop().unwrap_or_default(),
        ContentItem::Counters(name, joint, format) => values(&name.0, format.to_css_string()).join(&**joint),
        _ => String::new(),
    });
    texts.collect()
}

/// <https://drafts.csswg.org/css-counter-styles/#predefined-counters>
pub(crate) fn represent(value: i32, format: &str) -> String {
    let text = match format.trim_start_matches("lower-").trim_start_matches("upper-") {
        "none" => String::new(),
        "disc" => "•".into(),
        "decimal-leading-zero" => format!("{value:02}"),
        "alpha" | "latin" if value > 0 => {
            let rests = std::iter::successors(Some(value - 1), |rest| Some(rest / 26 - 1).filter(|&rest| rest >= 0));
            rests.map(|rest| char::from(b'a' + (rest % 26) as u8)).collect::<Vec<_>>().into_iter().rev().collect()
        }
        "roman" if (1..4000).contains(&value) => {
            const DIGITS: [&str; 10] = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];
            let place = |power: u32| {
                let pattern = DIGITS[(value / 10_i32.pow(power) % 10) as usize].bytes();
                pattern.map(move |letter| char::from(b"ivxlcdm"[2 * power as usize + usize::from(letter - b'0')]))
            };
            (0..4).rev().flat_map(place).collect()
        }
        _ => value.to_string(),
    };
    if format.starts_with("upper-") { text.to_uppercase() } else { text }
}

/// The innermost counter of a name, which is made if there is none.
fn innermost<'a>(counters: &'a mut Vec<Counter>, name: &str, depth: u16) -> &'a mut i32 {
    let index = counters.iter().rposition(|counter| counter.name == name).unwrap_or_else(|| {
        counters.push(Counter { name: name.into(), value: 0, depth });
        counters.len() - 1
    });
    &mut counters[index].value
}

fn reset(counters: &mut Vec<Counter>, name: &str, value: i32, depth: u16) {
    counters.retain(|counter| counter.depth != depth || counter.name != name);
    counters.push(Counter { name: name.into(), value, depth });
}

impl Builder<'_> {
    /// Writes the counters' values into the generated text under a box.
    pub(super) fn count_within(&mut self, id: BoxId, counters: &mut Vec<Counter>) {
        let (source, depth, style) = (self.tree[id].source, self.tree[id].depth, self.tree[id].style.computed.clone());
        if !self.tree[id].style.is_anonymous {
            self.apply_counter_properties(source, &style, depth, counters);
        }
        for index in 0..self.tree[id].owned.len() {
            let child = self.tree[id].owned[index];
            if self.tree[child].kind != Kind::Text {
                self.count_within(child, counters);
            } else if matches!(source, Source::Generated(..)) && shows_counters(&style) {
                self.set_content(child, Content::Text(generated_text(&style, counters).into()));
            }
        }
        // A counter reaches the later siblings of its box, unless it is nested in another of its name.
        let (inherited, own) = counters.split_at(counters.partition_point(|counter| counter.depth < depth));
        let nested: Vec<String> = own
            .iter()
            .map(|own| own.name.clone())
            .filter(|name| inherited.iter().any(|outer| outer.name == *name))
            .collect();
        counters.retain(|counter| counter.depth < depth || (counter.depth == depth && !nested.contains(&counter.name)));
    }

    fn apply_counter_properties(
        &self,
        source: Source,
        style: &ComputedValues,
        depth: u16,
        counters: &mut Vec<Counter>,
    ) {
        let list = source
            .node()
            .filter(|&node| self.dom.html_name(node).is_some_and(|name| matches!(&**name, "ol" | "ul" | "menu")));
        if let Some(list) = list {
            reset(
                counters,
                "list-item",
                self.integer_attribute(list, "start").map_or(0, |start| (start as i32).saturating_sub(1)),
                depth,
            );
        }
        for pair in style.get_counters().counter_reset.iter() {
            reset(counters, &pair.name.0, pair.value, depth);
        }
        let increments = style.get_counters().counter_increment.iter().map(|pair| (&*pair.name.0, pair.value));
        let is_implied =
            style.clone_display().is_list_item() && increments.clone().all(|(name, _)| name != "list-item");
        for (name, step) in increments.chain(is_implied.then_some(("list-item", 1))) {
            let value = innermost(counters, name, depth);
            *value = value.saturating_add(step);
        }
        let settings = extension_value(style, "counter-set").filter(|value| value != "none").unwrap_or_default();
        let mut words = settings.split_whitespace().peekable();
        while let Some(name) = words.next() {
            let number = words.next_if(|word| word.parse::<i32>().is_ok());
            *innermost(counters, name, depth) = number.and_then(|number| number.parse().ok()).unwrap_or(0);
        }
    }
}
