//! <https://w3c.github.io/html-aam/#html-element-role-mappings>

use surefoot_dom::{Dom, ElementState, Listeners, NodeId, local_name};

use super::is_list_box;

macro_rules! roles {
    ($($variant:ident)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Role { $($variant,)* }

        const KEYWORDS: &[(Role, &str)] = &[$((Role::$variant, stringify!($variant)),)*];
    };
}

roles! {
    Generic Presentation Alert AlertDialog Application Article Banner Blockquote Button Caption Cell Checkbox Code
    ColumnHeader Combobox Complementary ContentInfo Definition Deletion Dialog Document Emphasis Feed Figure Form Grid
    GridCell Group Heading Iframe Img Insertion Link List ListBox ListItem Log Main Mark Marquee Math Menu MenuBar
    MenuItem MenuItemCheckbox MenuItemRadio Meter Navigation Note Option Paragraph ProgressBar Radio RadioGroup Region
    Row RowGroup RowHeader Scrollbar Search SearchBox Separator Slider SpinButton Status Strong Subscript Superscript
    Switch Tab Table TabList TabPanel Term TextBox Time Timer Toolbar Tooltip Tree TreeGrid TreeItem
}

impl Role {
    fn from_keyword(keyword: &str) -> Option<Self> {
        match keyword {
            "none" => Some(Self::Presentation),
            "image" => Some(Self::Img),
            _ => KEYWORDS.iter().find(|(_, name)| name.eq_ignore_ascii_case(keyword)).map(|&(role, _)| role),
        }
    }

    pub fn keyword(self) -> String {
        KEYWORDS[self as usize].1.to_ascii_lowercase()
    }

    pub fn is_field(self) -> bool {
        use Role::*;
        matches!(self, TextBox | SearchBox | Combobox | SpinButton | ListBox | Slider)
    }

    pub fn is_toggle(self) -> bool {
        use Role::*;
        matches!(self, Checkbox | Radio | Switch | MenuItemCheckbox | MenuItemRadio)
    }

    pub fn is_control(self) -> bool {
        use Role::*;
        self.is_field() || self.is_toggle() || matches!(self, Button | Link | MenuItem | Tab | Option | TreeItem)
    }

    pub fn is_dialog(self) -> bool {
        matches!(self, Self::Dialog | Self::AlertDialog)
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Table | Self::Grid | Self::TreeGrid)
    }

    pub fn is_data_cell(self) -> bool {
        matches!(self, Self::Cell | Self::GridCell)
    }

    /// What holds other things, and can be named as their place.
    pub fn is_group(self) -> bool {
        use Role::*;
        self.is_table()
            || self.is_dialog()
            || matches!(self, Region | Form | Group | RadioGroup | List | Menu | MenuBar | Navigation | TabPanel)
            || matches!(self, Article | Banner | Complementary | ContentInfo | Figure | Main | Search)
            || matches!(self, Iframe | TabList | Toolbar | Tree)
    }

    /// <https://w3c.github.io/aria/#namefromcontent>
    pub fn is_named_by_content(self) -> bool {
        use Role::*;
        (self.is_control() && !self.is_field())
            || matches!(self, Cell | GridCell | ColumnHeader | RowHeader | Row | Heading | Tooltip)
    }

    /// Whether what it holds is part of the name of a control around it. Chromium leaves out most containers.
    pub fn lends_its_content(self) -> bool {
        use Role::*;
        let is_container = (self.is_group() && !matches!(self, List | Region | Table | ContentInfo))
            || matches!(self, Alert | Application | Blockquote | Document | Feed | Img | Log | Marquee | Meter)
            || matches!(self, Note | ProgressBar | Separator | Status | Timer);
        !is_container
    }

    /// Markup inside running text, which says nothing of a page's structure.
    pub fn is_plain(self) -> bool {
        use Role::*;
        matches!(self, Generic | Presentation | Code | Deletion | Emphasis | Insertion | Mark | Strong)
            || matches!(self, Subscript | Superscript | Time)
    }
}

pub(crate) fn role_of(dom: &Dom, element: NodeId) -> Role {
    match explicit_role(dom, element) {
        Some(Role::Presentation) if resists_presentation(dom, element) => implicit_role(dom, element),
        Some(role) => role,
        None => implicit_role(dom, element),
    }
}

fn explicit_role(dom: &Dom, element: NodeId) -> Option<Role> {
    dom.aria(element, "role")?.split_ascii_whitespace().find_map(Role::from_keyword)
}

/// <https://w3c.github.io/aria/#conflict_resolution_presentation_none>
fn resists_presentation(dom: &Dom, element: NodeId) -> bool {
    dom.state(element).intersects(ElementState::ENABLED | ElementState::LINK)
        || dom.has_attribute(element, &local_name!("tabindex"))
        || has_aria_name(dom, element)
}

fn has_aria_name(dom: &Dom, element: NodeId) -> bool {
    dom.aria(element, "aria-label").is_some() || dom.aria(element, "aria-labelledby").is_some()
}

fn implicit_role(dom: &Dom, element: NodeId) -> Role {
    let Some(tag) = dom.local_name(element) else { return Role::Generic };
    match &**tag {
        "div" | "span" => Role::Generic,
        "a" | "area" if dom.has_state(element, ElementState::LINK) => Role::Link,
        "a" if is_scripted_link(dom, element) => Role::Link,
        "article" => Role::Article,
        "aside" => Role::Complementary,
        "blockquote" => Role::Blockquote,
        "button" => Role::Button,
        "caption" => Role::Caption,
        "code" => Role::Code,
        "datalist" => Role::ListBox,
        "dd" => Role::Definition,
        "del" => Role::Deletion,
        "details" | "fieldset" | "optgroup" => Role::Group,
        "dfn" | "dt" => Role::Term,
        "dialog" => Role::Dialog,
        "em" => Role::Emphasis,
        "figure" => Role::Figure,
        "footer" if !is_in_section(dom, element) => Role::ContentInfo,
        "form" if has_aria_name(dom, element) => Role::Form,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading,
        "header" if !is_in_section(dom, element) => Role::Banner,
        "hr" => Role::Separator,
        "iframe" | "frame" => Role::Iframe,
        "img" if is_decoration(dom, element) => Role::Presentation,
        "img" | "svg" => Role::Img,
        "input" => input_role(dom, element),
        "ins" => Role::Insertion,
        "li" => Role::ListItem,
        "main" => Role::Main,
        "mark" => Role::Mark,
        "math" => Role::Math,
        "menu" | "ol" | "ul" => Role::List,
        "meter" => Role::Meter,
        "nav" => Role::Navigation,
        "option" => Role::Option,
        "output" => Role::Status,
        "p" => Role::Paragraph,
        "progress" => Role::ProgressBar,
        "search" => Role::Search,
        "section" if has_aria_name(dom, element) => Role::Region,
        "select" if is_list_box(dom, element) => Role::ListBox,
        "select" => Role::Combobox,
        "strong" => Role::Strong,
        "sub" => Role::Subscript,
        "sup" => Role::Superscript,
        "table" => Role::Table,
        "tbody" | "tfoot" | "thead" | "tr" | "td" | "th" => table_part_role(dom, element, tag),
        "textarea" => Role::TextBox,
        "time" => Role::Time,
        _ => Role::Generic,
    }
}

/// An `<a>` that has no address, and which Chromium calls a link because it listens for clicks.
pub(crate) fn is_scripted_link(dom: &Dom, element: NodeId) -> bool {
    dom.is_html(element, &local_name!("a"))
        && !dom.has_state(element, ElementState::LINK)
        && explicit_role(dom, element).is_none()
        && (dom.listeners(element).contains(Listeners::CLICK)
            || ["onclick", "onmousedown", "onmouseup"].iter().any(|handler| dom.attr(element, handler).is_some()))
}

fn is_in_section(dom: &Dom, element: NodeId) -> bool {
    let mut tags = dom.flat_ancestors(element).filter_map(|ancestor| dom.html_name(ancestor));
    tags.any(|tag| matches!(&**tag, "article" | "aside" | "main" | "nav" | "section"))
}

fn is_decoration(dom: &Dom, image: NodeId) -> bool {
    dom.attr(image, "alt") == Some("") && dom.attr(image, "title").is_none() && !resists_presentation(dom, image)
}

fn input_role(dom: &Dom, input: NodeId) -> Role {
    match dom.input_type(input).unwrap_or_default() {
        "button" | "file" | "image" | "reset" | "submit" => Role::Button,
        "checkbox" => Role::Checkbox,
        "radio" => Role::Radio,
        "range" => Role::Slider,
        "number" => Role::SpinButton,
        "hidden" => Role::Generic,
        "email" | "search" | "tel" | "text" | "url" if !dom.referenced(input, "list").is_empty() => Role::Combobox,
        "search" => Role::SearchBox,
        _ => Role::TextBox,
    }
}

fn table_part_role(dom: &Dom, part: NodeId, tag: &str) -> Role {
    let table = dom.ancestors(part).find(|&ancestor| dom.is_html(ancestor, &local_name!("table")));
    match (tag, table.and_then(|table| explicit_role(dom, table))) {
        (_, Some(Role::Presentation)) => Role::Presentation,
        ("tr", _) => Role::Row,
        ("th", _) => header_role(dom, part),
        ("td", Some(Role::Grid | Role::TreeGrid)) => Role::GridCell,
        ("td", _) => Role::Cell,
        _ => Role::RowGroup,
    }
}

fn header_role(dom: &Dom, header: NodeId) -> Role {
    let is_data = |cell| dom.is_html(cell, &local_name!("td")) && dom.first_child(cell).is_some();
    let beside_data =
        || dom.previous_element_sibling(header).into_iter().chain(dom.next_element_sibling(header)).any(is_data);
    let in_head = || dom.ancestors(header).nth(1).is_some_and(|group| dom.is_html(group, &local_name!("thead")));
    match dom.attr(header, "scope") {
        Some("col" | "colgroup") => Role::ColumnHeader,
        Some("row" | "rowgroup") => Role::RowHeader,
        _ if beside_data() && !in_head() => Role::RowHeader,
        _ => Role::ColumnHeader,
    }
}
