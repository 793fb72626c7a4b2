//! `pdn`, `show`, `play` and `annotate`.

mod annotate;
mod pdn;
mod play;
mod show;

/// A name and a comment that would do harm if they were not kept as text.
const UNRULY: &str = "[Black \"<a>&\\\"]]> \x1b[2J\u{ffff}\"]\n1. 11-15 {\x1b]0;title\x07} *\n";

/// The words of a picture, which must be well-formed XML.
fn words_of(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}
