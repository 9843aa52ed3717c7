//! XML that is written in canonical form, so its bytes can be signed as they are, and read by local name.

use std::fmt::{self, Display};

use quick_xml::{Reader, escape, events::Event};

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
        value.into_iter().fold(self, |xml, value| xml.text(name, value))
    }

    /// `tag` is the name, then any attributes in canonical order.
    pub fn group(mut self, tag: &str, inside: Self) -> Self {
        self.0.extend(["<", tag, ">", &inside.0, "</", tag.split(' ').next().unwrap_or(tag), ">"]);
        self
    }

    pub fn maybe_group(self, tag: &str, inside: Option<Self>) -> Self {
        inside.into_iter().fold(self, |xml, inside| xml.group(tag, inside))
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

#[derive(Debug, Default)]
pub struct Node<'x> {
    pub name: String,
    /// The element as it was written, tags included.
    pub source: &'x str,
    pub children: Vec<Node<'x>>,
    text: String,
}

impl<'x> Node<'x> {
    /// A nameless node above the root. `None` if the XML is broken or too deep. No DTD is read.
    pub fn parse(xml: &'x str) -> Option<Self> {
        let xml = xml.trim_start_matches('\u{feff}');
        let (mut reader, mut open) = (Reader::from_str(xml), vec![(0, Self::default())]);
        reader.config_mut().expand_empty_elements = true;
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event().ok()? {
                Event::Start(_) if open.len() > DEEPEST => return None,
                Event::Start(tag) => {
                    open.push((start, Self { name: tag.local_name().as_ref().into(), ..Self::default() }))
                }
                Event::End(_) => {
                    let (start, node) = open.pop()?;
                    open.last_mut()?
                        .1
                        .children
                        .push(Self { source: xml.get(start..reader.buffer_position() as usize)?, ..node });
                }
                Event::Text(text) => open.last_mut()?.1.text += &text,
                Event::CData(text) => open.last_mut()?.1.text += &text,
                Event::GeneralRef(name) => {
                    open.last_mut()?.1.text += &escape::unescape(&format!("&{};", &*name)).ok()?
                }
                Event::Eof => return open.pop().filter(|_| open.is_empty()).map(|(_, root)| root),
                _ => {}
            }
        }
    }

    pub fn of_bytes(bytes: &'x [u8]) -> Option<Self> {
        Self::parse(str::from_utf8(bytes).ok()?)
    }

    pub fn all<'n>(&'n self, name: &'n str) -> impl Iterator<Item = &'n Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Follows a path of children such as `ide/nNF`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |node, name| node.children.iter().find(|child| child.name == name))
    }

    /// The first element of that name at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        self.children.iter().find_map(|child| if child.name == name { Some(child) } else { child.find(name) })
    }

    /// The element byte for byte, less those of these names at any depth.
    pub fn without(&self, names: &[&str]) -> Xml {
        if names.contains(&&*self.name) {
            return Xml::new();
        }
        match self.source.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            Some((tag, _)) if names.iter().any(|name| self.find(name).is_some()) => {
                Xml::new().then(self.children.iter().map(|child| child.without(names))).inside(tag)
            }
            _ => Xml::verbatim(self.source),
        }
    }

    pub fn value(&self) -> &str {
        self.text.trim()
    }

    /// The text at a path, or nothing.
    pub fn get(&self, path: &str) -> &str {
        self.at(path).map_or("", Self::value)
    }

    /// The text of the first element of that name at any depth, or nothing.
    pub fn deep(&self, name: &str) -> &str {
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
        let read = Node::parse(&written).unwrap();
        assert_eq!((read.get("root/a"), read.at("root").unwrap().source), ("</a> & \"b\"", written.as_str()));
    }

    #[test]
    fn broken_deep_and_entity_laden_xml_is_refused() {
        let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
        for xml in ["<a>", "<a></b>", "</a>", &deep, "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>"] {
            assert!(Node::parse(xml).is_none(), "{xml:.40}");
        }
    }
}
