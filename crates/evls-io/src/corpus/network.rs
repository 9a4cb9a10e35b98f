//! A picture of a word among its relatives.

use std::f64::consts::PI;

use evls::nlp::documents::WordVectors;
use evls::{Grader, Result, Words};
use htmlize::escape_text;

const COLOURS: [&str; 3] = ["#009e73", "#e69f00", "#d55e00"];
const MOST_ON_A_SIDE: usize = 20;
/// Two outer words are linked if their cosine is at least this.
const LINKED: f32 = 0.6;

/// An SVG of `word`, with `similar` words on its left and its `partners` on its right, up to 20 of
/// each. Colours show levels, and thin lines join outer words that are alike.
pub fn network(
    grader: &Grader,
    vectors: &WordVectors,
    word: &str,
    similar: &[&str],
    partners: &[&str],
) -> Result<String> {
    let mut nodes = vec![(word, 0.0, 0.0)];
    for (words, side) in [(similar, -1.0), (partners, 1.0)] {
        let count = words.len().min(MOST_ON_A_SIDE);
        for (at, &other) in words[..count].iter().enumerate() {
            let height = (at as f64 + 0.5) / count as f64 * 2.0 - 1.0;
            nodes.push((other, side * 240.0 * (height * PI / 2.8).cos(), 220.0 * height));
        }
    }
    let levels = grader.predict(&nodes.iter().map(|node| node.0).collect::<Words>())?;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-420 -280 840 570" font-family="sans-serif" font-size="16" role="img">
<title>The words round “{}”</title>
<rect x="-420" y="-280" width="840" height="570" fill="#fff"/>
<g font-weight="bold" text-anchor="middle"><text x="-200" y="-250">Similar</text><text x="200" y="-250">Goes with</text></g>
"##,
        escape_text(word)
    );
    for (at, &(other, x, y)) in nodes.iter().enumerate().skip(1) {
        svg +=
            &format!("<path d=\"M0 0L{x:.0} {y:.0}\" stroke=\"#9aa5b1\" stroke-width=\"1.5\"/>\n");
        let is_alike = |node: &&(&str, f64, f64)| {
            node.0 != other && vectors.similarity(node.0, other) >= Some(LINKED)
        };
        for (_, u, v) in nodes[1..at].iter().filter(is_alike) {
            let (p, q) = ((x + u) * 0.3, (y + v) * 0.45);
            svg += &format!(
                "<path d=\"M{x:.0} {y:.0}Q{p:.0} {q:.0} {u:.0} {v:.0}\" fill=\"none\" stroke=\"#dde2e8\"/>\n"
            );
        }
    }
    for (&(name, x, y), level) in nodes.iter().zip(levels) {
        let (colour, name) = (COLOURS[level.grade.level() as usize], escape_text(name));
        let (radius, label) = match x {
            0.0 => (
                12,
                r##"y="-22" text-anchor="middle" font-size="24" stroke="#fff" stroke-width="6" paint-order="stroke""##,
            ),
            ..0.0 => (7, r#"x="-12" y="5" text-anchor="end""#),
            _ => (7, r#"x="12" y="5""#),
        };
        svg += &format!(
            "<g transform=\"translate({x:.0} {y:.0})\"><circle r=\"{radius}\" fill=\"{colour}\"/><text {label}>{name} <tspan font-size=\"12\" fill=\"#52606d\">{}</tspan></text></g>\n",
            level.grade.cefr()
        );
    }
    for ((level, colour), x) in evls::Level::ALL.into_iter().zip(COLOURS).zip([-150, -60, 80]) {
        svg += &format!(
            "<circle cx=\"{x}\" cy=\"262\" r=\"6\" fill=\"{colour}\"/><text x=\"{}\" y=\"267\">{level}</text>\n",
            x + 12
        );
    }
    Ok(svg + "</svg>\n")
}
