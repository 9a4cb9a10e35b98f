use evls::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::extract::{Extract, LINE, PARAGRAPH, SPACE};
use super::html;
use super::tags::{Item, items, require_depth};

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
    let (mut depth, mut hidden, mark) = (0, false, source.len() - body.len());
    for (event, range) in Parser::new_ext(body, options).into_offset_iter() {
        depth = depth + usize::from(matches!(event, Event::Start(_)))
            - usize::from(matches!(event, Event::End(_)));
        require_depth(name, depth)?;
        let range = range.start + mark..range.end + mark;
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
                hidden &= matches!(event, Event::Text(_));
                out.gap(PARAGRAPH)
            }
        }
    }
    Ok(())
}
