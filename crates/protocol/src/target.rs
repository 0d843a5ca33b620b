//! A journey's description of something on the page.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub locator: Locator,
    pub kind: Option<Kind>,
    pub position: Option<Position>,
    /// Innermost first, as they are written.
    pub scopes: Vec<Scope>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Locator {
    /// An accessible name, label, placeholder, title or visible text.
    Name(String),
    /// The nearest control to this text.
    NextTo(String),
    Css(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Button,
    Link,
    Field,
    Checkbox,
    Radio,
    Switch,
    Tab,
    Option,
    MenuItem,
    Heading,
    Row,
    Cell,
    Image,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    /// From zero.
    Nth(u32),
    Last,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Dialog,
    RowContaining(String),
    Column(String),
    Named {
        name: String,
        kind: GroupKind,
    },
    /// `position` counts those that can be seen.
    Element {
        selector: String,
        containing: Option<String>,
        position: Option<Position>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupKind {
    Section,
    Form,
    Table,
    Menu,
    Frame,
}

/// What a step wants to do with its target, which decides between candidates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Any visible match will do, so the answer is never ambiguous.
    See,
    /// Read its text or state.
    Read,
    /// Read its value.
    ReadValue,
    Click,
    Fill,
    Select,
    Toggle,
    Upload,
}
