//! What a journey calls each ARIA role.

use crate::Result;

pub const DIALOG: &str = "dialog[open], [role=dialog], [role=alertdialog]";

/// The word after a target's name.
pub fn kind(role: &str) -> Option<&'static str> {
    Some(match role {
        "textbox" | "searchbox" | "combobox" | "spinbutton" | "slider" | "listbox" => "field",
        "menuitem" | "menuitemcheckbox" | "menuitemradio" => "menu item",
        "cell" | "gridcell" | "columnheader" | "rowheader" => "cell",
        "img" | "image" => "image",
        _ => {
            let same = ["button", "link", "checkbox", "radio", "switch", "tab", "option", "heading", "row"];
            return same.into_iter().find(|kind| *kind == role);
        }
    })
}

/// The word after a scope's name.
pub fn group(role: &str) -> Option<&'static str> {
    Some(match role {
        "dialog" | "alertdialog" => "dialog",
        "form" => "form",
        "table" | "grid" | "treegrid" => "table",
        "menu" | "menubar" | "navigation" => "menu",
        "list" | "listbox" => "list",
        "region" | "group" | "radiogroup" | "tabpanel" | "tablist" | "toolbar" | "article" | "complementary" => {
            "section"
        }
        _ => return None,
    })
}

/// Selects the elements of a role. <https://www.w3.org/TR/html-aria/#docconformance>
pub fn selector(role: &str) -> Result<String> {
    if role.is_empty() || !role.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Err("this is no ARIA role".into());
    }
    let native = match role {
        "dialog" | "alertdialog" => return Ok(DIALOG.into()),
        "article" | "form" | "main" | "table" | "option" | "figure" | "img" | "code" | "strong" | "time" | "meter" => {
            role
        }
        "banner" => "header:not(:is(article, aside, main, nav, section) *)",
        "contentinfo" => "footer:not(:is(article, aside, main, nav, section) *)",
        "button" => "button, [type=submit], [type=button]",
        "cell" => "td",
        "checkbox" => "input[type=checkbox]",
        "columnheader" => "thead th",
        "combobox" => "select:not([multiple]), input[list]",
        "complementary" => "aside",
        "group" => "fieldset, details",
        "heading" => "h1, h2, h3, h4, h5, h6",
        "link" => "a[href]",
        "list" => "ul, ol",
        "listbox" => "select[multiple]",
        "listitem" => "li",
        "navigation" => "nav",
        "paragraph" => "p",
        "progressbar" => "progress",
        "radio" => "input[type=radio]",
        "region" => "section[aria-label], section[aria-labelledby]",
        "row" => "tr",
        "rowgroup" => "thead, tbody, tfoot",
        "rowheader" => "tbody th",
        "searchbox" => "input[type=search]",
        "separator" => "hr",
        "slider" => "input[type=range]",
        "spinbutton" => "input[type=number]",
        "status" => "output",
        "textbox" => "textarea, input:read-write:not([type=search], [type=number], [list])",
        _ => return Ok(format!("[role={role}]")),
    };
    let native = if native.contains(',') { format!(":is({native})") } else { native.into() };
    Ok(format!("{native}:not([role]), [role={role}]"))
}
