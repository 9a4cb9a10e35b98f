//! The readable text of Markdown.

use evls::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::extract::{Extract, LINE, PARAGRAPH, SPACE};
use super::html;
use super::tags::{Item, items, require_depth};

/// HTML elements that hold code.
const CODE: &[&str] = &["code", "kbd", "samp", "script", "style"];

/// Adds the prose of a Markdown file. Code, front matter and the targets of links are left out.
pub fn markdown(name: &str, source: &str, out: &mut Extract) -> Result<()> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let body = source.trim_start_matches('\u{feff}');
    let body_start = source.len() - body.len();
    let mut depth = 0;
    let mut hidden = false;
    for (event, range) in Parser::new_ext(body, options).into_offset_iter() {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        require_depth(name, depth)?;
        let range = range.start + body_start..range.end + body_start;
        match event {
            Event::Text(text) if !hidden => out.push(&text, range),
            Event::Start(Tag::CodeBlock(_) | Tag::MetadataBlock(_)) => hidden = true,
            Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => hidden = false,
            Event::Start(Tag::HtmlBlock) => html(name, &source[range.clone()], range.start, out)?,
            Event::InlineHtml(tag) => {
                if let Some(Item::Tag(tag)) = items(&tag).next()
                    && tag.is(CODE)
                {
                    hidden = tag.opens && !tag.closes;
                }
                html(name, &source[range.clone()], range.start, out)?
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            ) => {}
            Event::Code(_)
            | Event::FootnoteReference(_)
            | Event::Start(Tag::Image { .. })
            | Event::End(TagEnd::Image) => out.gap(SPACE),
            Event::SoftBreak | Event::HardBreak => out.gap(LINE),
            _ => {
                // Code that was left open ends with its block.
                if !matches!(event, Event::Text(_)) {
                    hidden = false;
                }
                out.gap(PARAGRAPH)
            }
        }
    }
    Ok(())
}
