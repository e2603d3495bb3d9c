//! A minimal XML tree, for changing one element and writing everything else back unchanged.

use std::fmt;

use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::error::Error;
use super::error::unsupported;

pub(crate) const DECLARATION: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub(super) const RELATIONSHIPS_NAMESPACE: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// The deepest nesting that is accepted. Writing and dropping a tree are recursive, so deeper XML
/// could overflow the stack.
const MAX_DEPTH: usize = 100;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Element {
    /// The element's name, including its namespace prefix if it has one.
    name: String,
    /// The attributes' names and values. The values are still XML-escaped.
    attributes: Vec<(String, String)>,
    nodes: Vec<Node>,
}

#[derive(Clone, PartialEq)]
enum Node {
    Element(Element),
    /// Anything that is not an element, such as text or a comment, exactly as it was in the source.
    Verbatim(String),
}

impl Element {
    pub fn parse(xml: &str) -> Result<Self, Error> {
        let mut reader = Reader::from_str(xml);
        let mut open: Vec<Self> = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            let node = match reader.read_event().map_err(Error::damaged)? {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err(unsupported("deeply nested XML"));
                }
                Event::Start(tag) => {
                    open.push(Self::from_tag(&tag)?);
                    continue;
                }
                Event::Empty(tag) => Node::Element(Self::from_tag(&tag)?),
                Event::End(_) => {
                    Node::Element(open.pop().ok_or_else(|| unsupported("a stray tag"))?)
                }
                Event::DocType(_) | Event::Eof => {
                    return Err(unsupported("XML without a plain root"));
                }
                _ => Node::Verbatim(xml[start..reader.buffer_position() as usize].to_owned()),
            };
            match (open.last_mut(), node) {
                (Some(parent), node) => parent.nodes.push(node),
                (None, Node::Element(root)) => return Ok(root),
                (None, Node::Verbatim(_)) => {}
            }
        }
    }

    fn from_tag(tag: &BytesStart) -> Result<Self, Error> {
        let mut attributes: Vec<(String, String)> = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(Error::damaged)?;
            attributes.push((
                attribute.key.as_ref().to_owned(),
                attribute.value.replace('"', "&quot;"),
            ));
        }
        Ok(Self {
            name: tag.name().as_ref().to_owned(),
            attributes,
            nodes: Vec::new(),
        })
    }

    /// Parses XML that has no namespace prefixes and gives it this element's prefix, so that the
    /// result can be added as a child of this element.
    pub fn parse_child(&self, xml: &str) -> Result<Self, Error> {
        let mut made = Self::parse(xml)?;
        made.add_prefix(self.prefix());
        Ok(made)
    }

    fn add_prefix(&mut self, prefix: &str) {
        self.name.insert_str(0, prefix);
        for child in self.elements_mut() {
            child.add_prefix(prefix);
        }
    }

    /// Returns the element's namespace prefix with its colon, such as `x:`, or an empty string.
    pub fn prefix(&self) -> &str {
        &self.name[..self.name.find(':').map_or(0, |colon| colon + 1)]
    }

    pub fn local_name(&self) -> &str {
        &self.name[self.prefix().len()..]
    }

    /// Returns the unescaped value of an attribute.
    pub fn get(&self, attribute: &str) -> Option<String> {
        let (_, value) = self.attributes.iter().find(|(name, _)| name == attribute)?;
        Some(unescape(value).ok()?.into_owned())
    }

    /// Returns the attributes' names and values. The values are still XML-escaped.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn number(&self, attribute: &str) -> Option<u32> {
        self.get(attribute)?.trim().parse().ok()
    }

    pub fn is_true(&self, attribute: &str) -> bool {
        self.get(attribute)
            .is_some_and(|value| value == "1" || value == "true")
    }

    /// Returns the `r:id` attribute, which links the element to another part. Any namespace prefix
    /// is accepted in place of `r`.
    pub fn relationship_id(&self) -> Option<String> {
        let (name, _) = self.attributes().find(|(name, _)| name.ends_with(":id"))?;
        self.get(name)
    }

    /// Sets the `r:id` attribute, in place of one with any other prefix.
    pub fn set_relationship_id(&mut self, id: &str) {
        self.attributes.retain(|(name, _)| !name.ends_with(":id"));
        self.set("xmlns:r", RELATIONSHIPS_NAMESPACE);
        self.set("r:id", id);
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        let value = escape(value.to_string()).into_owned();
        match self
            .attributes
            .iter_mut()
            .find(|(name, _)| name == attribute)
        {
            Some((_, old)) => *old = value,
            None => self.attributes.push((attribute.to_owned(), value)),
        }
    }

    pub fn unset(&mut self, attribute: &str) {
        self.attributes.retain(|(name, _)| name != attribute);
    }

    /// Returns the element's text as an XML parser reads it. A line break that is written out as
    /// CRLF or CR becomes LF, and only an escaped CR stays.
    pub fn text(&self) -> String {
        let pieces = self.nodes.iter().filter_map(|node| match node {
            Node::Verbatim(text) => Some(text.as_str()),
            Node::Element(_) => None,
        });
        let text = String::from_iter(pieces)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        unescape(&text).map_or(text.clone(), |plain| plain.into_owned())
    }

    pub fn set_text(&mut self, text: &str) {
        self.nodes = vec![Node::Verbatim(escape(text).into_owned())];
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Verbatim(_) => None,
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.nodes.iter_mut().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Verbatim(_) => None,
        })
    }

    pub fn take_elements(&mut self) -> Vec<Self> {
        let elements = self.nodes.drain(..).filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Verbatim(_) => None,
        });
        elements.collect()
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.elements().find(|child| child.local_name() == name)
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.elements_mut().find(|child| child.local_name() == name)
    }

    /// Returns the elements inside the child called `list`, such as each `mergeCell` in
    /// `mergeCells`.
    pub fn items(&self, list: &str) -> impl Iterator<Item = &Self> {
        self.child(list).into_iter().flat_map(Self::elements)
    }

    /// Returns every element called `name` at any depth, including this element itself.
    pub fn descendants(&self, name: &str) -> Vec<&Self> {
        let own = (self.local_name() == name).then_some(self);
        own.into_iter()
            .chain(self.elements().flat_map(|child| child.descendants(name)))
            .collect()
    }

    /// Returns the child called `name`. A missing one is first inserted after the last child whose
    /// name is in `earlier`, to keep the order that the schema requires.
    pub fn child_or_insert_after(
        &mut self,
        earlier: &[&str],
        name: &str,
    ) -> Result<&mut Self, Error> {
        if self.child(name).is_none() {
            let is_earlier = |node: &Node| match node {
                Node::Element(other) => earlier.contains(&other.local_name()),
                Node::Verbatim(_) => false,
            };
            let place = self
                .nodes
                .iter()
                .rposition(is_earlier)
                .map_or(0, |last| last + 1);
            let made = self.parse_child(&format!("<{name}/>"))?;
            self.nodes.insert(place, Node::Element(made));
        }
        self.child_mut(name).ok_or_else(|| unsupported(name))
    }

    pub fn push(&mut self, child: Self) {
        self.nodes.push(Node::Element(child));
    }

    pub fn push_xml(&mut self, xml: &str) -> Result<(), Error> {
        self.push(self.parse_child(xml)?);
        Ok(())
    }

    pub fn remove_where(&mut self, mut is_unwanted: impl FnMut(&Self) -> bool) {
        self.nodes
            .retain(|node| !matches!(node, Node::Element(child) if is_unwanted(child)));
    }

    /// Returns an unused id: one more than the highest value that any child has for `attribute`.
    pub fn next_number(&self, attribute: &str) -> u32 {
        let numbers = self.elements().filter_map(|child| child.number(attribute));
        numbers.max().unwrap_or(0).saturating_add(1)
    }

    /// Sets the `count` attribute to the number of child elements.
    pub fn update_count(&mut self) {
        self.set("count", self.elements().count());
    }

    /// Returns the attributes as XML text, with a space before each.
    pub fn attribute_text(&self) -> String {
        self.attributes()
            .map(|(name, value)| format!(" {name}=\"{value}\""))
            .collect()
    }
}

impl fmt::Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "<{}{}", self.name, self.attribute_text())?;
        if self.nodes.is_empty() {
            return formatter.write_str("/>");
        }
        formatter.write_str(">")?;
        for node in &self.nodes {
            match node {
                Node::Element(child) => child.fmt(formatter)?,
                Node::Verbatim(text) => formatter.write_str(text)?,
            }
        }
        write!(formatter, "</{}>", self.name)
    }
}
