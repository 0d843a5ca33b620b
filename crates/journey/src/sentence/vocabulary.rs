//! The words that name kinds and places. The first spelling of each is the usual one.

use surefoot_protocol::{GroupKind, Kind};

pub const KINDS: [(Kind, &[&str]); 13] = [
    (Kind::Button, &["button"]),
    (Kind::Link, &["link"]),
    (Kind::Field, &["field", "text field", "text box", "textbox", "input", "dropdown", "combobox"]),
    (Kind::Checkbox, &["checkbox", "check box", "check-box"]),
    (Kind::Radio, &["radio", "radio button"]),
    (Kind::Switch, &["switch", "toggle"]),
    (Kind::Tab, &["tab"]),
    (Kind::Option, &["option"]),
    (Kind::MenuItem, &["menu item", "menuitem", "menu-item"]),
    (Kind::Heading, &["heading"]),
    (Kind::Row, &["row"]),
    (Kind::Cell, &["cell"]),
    (Kind::Image, &["image", "picture"]),
];

pub const GROUPS: [(GroupKind, &[&str]); 5] = [
    (GroupKind::Section, &["section", "region", "panel", "group", "list", "dialog"]),
    (GroupKind::Form, &["form"]),
    (GroupKind::Table, &["table", "grid"]),
    (GroupKind::Menu, &["menu"]),
    (GroupKind::Frame, &["frame", "iframe"]),
];

pub const ORDINALS: [&str; 20] = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
];
