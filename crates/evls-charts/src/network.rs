//! A picture of a word among its relatives.

use std::f64::consts::PI;

use evls::nlp::documents::WordVectors;
use evls::{Grade, Grader, Level, Result, Words};
use htmlize::escape_text;

/// The colour of each level, the easiest first.
const COLOURS: [&str; 3] = ["#009e73", "#e69f00", "#d55e00"];
const MOST_ON_A_SIDE: usize = 20;
/// Two outer words are linked if their cosine is at least this.
const LINKED: f32 = 0.6;

/// A word, and where it is drawn. The centre of the picture is at (0, 0).
struct Node<'a> {
    word: &'a str,
    x: f64,
    y: f64,
}

/// Whether a file that starts so is from [`network`].
pub fn is_network(start: &str) -> bool {
    start.starts_with("<svg") && start.contains("<title>The words round ")
}

/// An SVG of `word`, with `similar` words on its left and its `partners` on its right, up to 20 of
/// each. Colours show levels, and thin lines join outer words that are alike.
pub fn network(
    grader: &Grader,
    vectors: &WordVectors,
    word: &str,
    similar: &[&str],
    partners: &[&str],
) -> Result<String> {
    let mut nodes = vec![Node { word, x: 0.0, y: 0.0 }];
    nodes.extend(arc(similar, -1.0));
    nodes.extend(arc(partners, 1.0));
    let predictions = grader.predict(&nodes.iter().map(|node| node.word).collect::<Words>())?;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-420 -280 840 570" font-family="sans-serif" font-size="16" role="img">
<title>The words round “{}”</title>
<rect x="-420" y="-280" width="840" height="570" fill="#fff"/>
<g font-weight="bold" text-anchor="middle"><text x="-200" y="-250">Similar</text><text x="200" y="-250">Goes with</text></g>
"##,
        escape_text(word)
    );
    svg += &links(&nodes[1..], vectors);
    for (node, prediction) in nodes.iter().zip(predictions) {
        svg += &labelled_dot(node, prediction.grade);
    }
    svg += &legend();
    Ok(svg + "</svg>\n")
}

/// Spreads words from top to bottom along an arc. `side` is -1 for the left, and 1 for the right.
fn arc<'a>(words: &[&'a str], side: f64) -> Vec<Node<'a>> {
    let count = words.len().min(MOST_ON_A_SIDE);
    let mut nodes = Vec::new();
    for (at, &word) in words[..count].iter().enumerate() {
        let height = (at as f64 + 0.5) / count as f64 * 2.0 - 1.0;
        nodes.push(Node { word, x: side * 240.0 * (height * PI / 2.8).cos(), y: 220.0 * height });
    }
    nodes
}

/// A line from the centre to each outer word, and a curve between any two that are alike.
fn links(outer: &[Node], vectors: &WordVectors) -> String {
    let mut svg = String::new();
    for (at, &Node { word, x, y }) in outer.iter().enumerate() {
        svg +=
            &format!("<path d=\"M0 0L{x:.0} {y:.0}\" stroke=\"#9aa5b1\" stroke-width=\"1.5\"/>\n");
        for other in &outer[..at] {
            if other.word != word && vectors.similarity(other.word, word) >= Some(LINKED) {
                // The curve bends towards the centre.
                let bend_x = (x + other.x) * 0.3;
                let bend_y = (y + other.y) * 0.45;
                svg += &format!(
                    "<path d=\"M{x:.0} {y:.0}Q{bend_x:.0} {bend_y:.0} {:.0} {:.0}\" fill=\"none\" stroke=\"#dde2e8\"/>\n",
                    other.x, other.y
                );
            }
        }
    }
    svg
}

/// The label is above the central word, and on the outer side of any other.
fn labelled_dot(node: &Node, grade: Grade) -> String {
    let Node { word, x, y } = *node;
    let colour = COLOURS[grade.level() as usize];
    let name = escape_text(word);
    let radius = if x == 0.0 { 12 } else { 7 };
    let label = if x == 0.0 {
        r##"y="-22" text-anchor="middle" font-size="24" stroke="#fff" stroke-width="6" paint-order="stroke""##
    } else if x < 0.0 {
        r#"x="-12" y="5" text-anchor="end""#
    } else {
        r#"x="12" y="5""#
    };
    format!(
        "<g transform=\"translate({x:.0} {y:.0})\"><circle r=\"{radius}\" fill=\"{colour}\"/>\
         <text {label}>{name} <tspan font-size=\"12\" fill=\"#52606d\">{}</tspan></text></g>\n",
        grade.cefr()
    )
}

fn legend() -> String {
    let mut svg = String::new();
    for ((level, colour), x) in Level::ALL.into_iter().zip(COLOURS).zip([-150, -60, 80]) {
        svg += &format!(
            "<circle cx=\"{x}\" cy=\"262\" r=\"6\" fill=\"{colour}\"/>\
             <text x=\"{}\" y=\"267\">{level}</text>\n",
            x + 12
        );
    }
    svg
}
