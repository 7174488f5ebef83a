//! XML, an element at a time, so that neither its length nor its depth can exhaust the memory or the stack.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::support::{Error, Result};

const DEEPEST: usize = 128;

pub(super) struct Element<'a> {
    start: BytesStart<'a>,
    text: String,
}

impl Element<'_> {
    /// Its name, without any prefix.
    pub(super) fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.start.try_get_attribute(name).ok()??;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
    }

    pub(super) fn text(&self) -> &str {
        self.text.trim()
    }
}

/// Visits each element as it ends, with those round it, the outermost first. An error gives the line.
pub(super) fn walk(xml: &str, mut visit: impl FnMut(&[Element], &Element) -> Result<()>) -> Result<()> {
    let (mut reader, mut open) = (Reader::from_str(xml), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    let faulty = |fault: &dyn std::fmt::Display| Error::new(format!("it is not sound XML: {fault}"));
    let mut step = |reader: &mut Reader<_>| {
        let text = match Reader::<&[u8]>::read_event(reader).map_err(|fault| faulty(&fault))? {
            Event::Start(_) if open.len() == DEEPEST => return Err(faulty(&"it is nested too deeply")),
            Event::Start(start) => {
                open.push(Element { start, text: String::new() });
                return Ok(true);
            }
            Event::End(_) => return open.pop().map_or(Ok(()), |element| visit(&open, &element)).map(|()| true),
            Event::Eof if open.is_empty() => return Ok(false),
            Event::Eof => return Err(faulty(&"it is cut off")),
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(|fault| faulty(&fault))? {
                Some(letter) => letter.to_string().into(),
                None => resolve_predefined_entity(&entity).unwrap_or_default().into(),
            },
            _ => return Ok(true),
        };
        if let Some(element) = open.last_mut().filter(|element| !(element.text.is_empty() && text.trim().is_empty())) {
            element.text.push_str(&text);
        }
        Ok(true)
    };
    loop {
        match step(&mut reader) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(error) => {
                let passed = xml.bytes().take(reader.buffer_position() as usize);
                return Err(error.within(format!("line {}", 1 + passed.filter(|&byte| byte == b'\n').count())));
            }
        }
    }
}
