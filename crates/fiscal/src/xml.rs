//! XML that is written in canonical form, so its bytes can be signed as they are, and read by local name.

use std::fmt::{self, Display};

use quick_xml::escape;
use sello_core::limits;

/// An authority's deepest reply has about a dozen levels.
const DEEPEST: usize = 32;

/// A run of elements. Text goes in only escaped.
#[derive(Debug, Clone, Default)]
pub struct Xml(String);

impl Xml {
    pub fn new() -> Self {
        Self::default()
    }

    /// For XML that was written here before, and must not change by a byte.
    pub fn verbatim(xml: &str) -> Self {
        Self(xml.to_owned())
    }

    pub fn text(self, name: &str, value: impl Display) -> Self {
        self.group(name, Self(escape::partial_escape(value.to_string()).into_owned()))
    }

    pub fn maybe(self, name: &str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.text(name, value),
            None => self,
        }
    }

    /// `tag` is the name, then any attributes in canonical order.
    pub fn group(mut self, tag: &str, inside: Self) -> Self {
        self.0.extend(["<", tag, ">", &inside.0, "</", tag.split(' ').next().unwrap_or(tag), ">"]);
        self
    }

    pub fn maybe_group(self, tag: &str, inside: Option<Self>) -> Self {
        match inside {
            Some(inside) => self.group(tag, inside),
            None => self,
        }
    }

    pub fn then(mut self, more: impl IntoIterator<Item = Self>) -> Self {
        self.0.extend(more.into_iter().map(|xml| xml.0));
        self
    }

    pub fn inside(self, tag: &str) -> Self {
        Self::new().group(tag, self)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_bytes()
    }

    /// As a file of its own.
    pub fn into_document(self) -> Vec<u8> {
        format!(r#"<?xml version="1.0" encoding="utf-8"?>{self}"#).into_bytes()
    }
}

impl Display for Xml {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A whole XML document.
pub struct Tree<'x>(roxmltree::Document<'x>);

/// An element of a [`Tree`], or the nameless node above its root element.
#[derive(Debug, Clone, Copy)]
pub struct Node<'t>(roxmltree::Node<'t, 't>);

impl<'x> Tree<'x> {
    /// `None` if the XML is broken, too large or too deep, or has a DTD.
    pub fn parse(xml: &'x str) -> Option<Self> {
        if xml.len() > limits::AUTHORITY_REPLY_BYTES {
            return None;
        }
        // Servers put blank lines before the declaration, where XML allows nothing.
        let document = roxmltree::Document::parse(xml.trim_start_matches('\u{feff}').trim_start()).ok()?;
        let is_too_deep = |node: roxmltree::Node| node.is_element() && node.ancestors().nth(DEEPEST + 1).is_some();
        if document.descendants().any(is_too_deep) { None } else { Some(Self(document)) }
    }

    pub fn of_bytes(bytes: &'x [u8]) -> Option<Self> {
        Self::parse(str::from_utf8(bytes).ok()?)
    }

    /// The nameless node above the root element, so that a path or a search can name that too.
    pub fn top(&self) -> Node<'_> {
        Node(self.0.root())
    }

    pub fn root(&self) -> Node<'_> {
        Node(self.0.root_element())
    }

    pub fn find(&self, name: &str) -> Option<Node<'_>> {
        self.top().find(name)
    }
}

impl<'t> Node<'t> {
    /// Without its prefix.
    pub fn name(self) -> &'t str {
        self.0.tag_name().name()
    }

    pub fn namespace(self) -> Option<&'t str> {
        self.0.tag_name().namespace()
    }

    /// The element as it was written, tags included.
    pub fn source(self) -> &'t str {
        self.0.document().input_text().get(self.0.range()).unwrap_or_default()
    }

    pub fn attribute(self, name: &str) -> Option<&'t str> {
        self.0.attribute(name)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.0.children().filter(roxmltree::Node::is_element).map(Self)
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// Follows a path of children such as `ide/nNF`.
    pub fn at(self, path: &str) -> Option<Self> {
        path.split('/').try_fold(self, |node, name| node.all(name).next())
    }

    /// The first element of that name at any depth below this one.
    pub fn find(self, name: &str) -> Option<Self> {
        self.0.descendants().skip(1).map(Self).find(|node| node.name() == name)
    }

    /// The element byte for byte, less those of these names at any depth.
    pub fn without(self, names: &[&str]) -> Xml {
        if names.contains(&self.name()) {
            return Xml::new();
        }
        match self.source().strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            Some((tag, _)) if names.iter().any(|name| self.find(name).is_some()) => {
                Xml::new().then(self.children().map(|child| child.without(names))).inside(tag)
            }
            _ => Xml::verbatim(self.source()),
        }
    }

    /// Its own text, trimmed.
    pub fn value(self) -> &'t str {
        let texts = self.0.children().filter(roxmltree::Node::is_text).filter_map(|child| child.text());
        texts.map(str::trim).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// The text at a path, or nothing.
    pub fn get(self, path: &str) -> &'t str {
        self.at(path).map_or("", Self::value)
    }

    /// The text of the first element of that name at any depth, or nothing.
    pub fn deep(self, name: &str) -> &'t str {
        self.find(name).map_or("", Self::value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_elements_keep_their_bytes() {
        let written =
            Xml::new().text("a", "</a> & \"b\"").text("empty", "").inside("p:root xmlns:p=\"urn:x\"").to_string();
        assert_eq!(written, "<p:root xmlns:p=\"urn:x\"><a>&lt;/a&gt; &amp; \"b\"</a><empty></empty></p:root>");
        let read = Tree::parse(&written).unwrap();
        assert_eq!(read.top().get("root/a"), "</a> & \"b\"");
        assert_eq!(read.root().source(), written);
    }

    #[test]
    fn what_servers_put_around_a_value_is_ignored() {
        let read =
            Tree::parse("\u{feff}\r\n<?xml version=\"1.0\"?><a> <!-- note --> 1<![CDATA[0]]>&#48; </a>\n").unwrap();
        assert_eq!(read.root().value(), "100");
    }

    #[test]
    fn depth_and_size_have_their_limits() {
        let nested = |depth| "<a>".repeat(depth) + "x" + &"</a>".repeat(depth);
        assert!(Tree::parse(&nested(DEEPEST)).is_some());
        assert!(Tree::parse(&nested(DEEPEST + 1)).is_none());
        assert!(Tree::parse(&format!("<a>{}</a>", " ".repeat(limits::AUTHORITY_REPLY_BYTES))).is_none());
    }

    #[test]
    fn broken_deep_and_entity_laden_xml_is_refused() {
        let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        for xml in ["<a>", "<a></b>", "</a>", &deep, "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>"] {
            assert!(Tree::parse(xml).is_none(), "{xml:.40}");
        }
    }
}
