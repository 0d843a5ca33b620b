mod cascade;
mod incremental;

use surefoot_dom::{Dom, NodeId};

use crate::{Selectors, SheetId, Styles, computed_value};

struct Page {
    dom: Dom,
    styles: Styles,
    document: NodeId,
    sheet: SheetId,
}

impl Page {
    fn new(css: &str, body: &str) -> Self {
        let mut dom = Dom::new();
        let document = dom.create_document("text/html", "http://app.test/".parse().unwrap(), 0);
        dom.document_mut(document).viewport = Some((1280.0, 720.0));
        dom.set_active(document, true);
        dom.parse_html(document, &format!("<!doctype html><body>{body}"), true);
        let mut styles = Styles::default();
        let sheet = styles.sheets.create(&dom, document, css.to_owned(), None);
        styles.sheets.set_adopted(document, vec![sheet]);
        styles.update(&mut dom, document);
        styles.take_damage(document);
        Self { dom, styles, document, sheet }
    }

    fn find(&self, selector: &str) -> NodeId {
        Selectors::parse(selector).unwrap().first(&self.dom, self.document).unwrap()
    }

    fn update(&mut self) {
        self.styles.update(&mut self.dom, self.document);
    }

    fn value(&mut self, selector: &str, property: &str) -> String {
        self.update();
        let style = self.styles.resolve(&self.dom, self.find(selector), None).unwrap();
        computed_value(&style, property, &mut |_| None)
    }
}
