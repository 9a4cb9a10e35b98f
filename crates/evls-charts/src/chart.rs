//! Small SVG charts.
//!
//! ```
//! use evls_charts::{Chart, Series};
//!
//! let chart = Chart { title: "Squares", x: "n", y: "n × n" };
//! let svg = chart.lines(&[Series { name: "square".into(), points: vec![(1.0, 1.0), (2.0, 4.0)] }])?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), evls::Error>(())
//! ```

use std::ops::Range;

use evls::{Error, Result};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The colours of Okabe and Ito, which stay apart without colour vision, and then three more.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(150, 150, 150),
    RGBColor(200, 190, 30),
    RGBColor(110, 60, 20),
];

/// Points that have a name in the legend.
#[derive(Debug, Clone)]
pub struct Series {
    /// The name.
    pub name: String,
    /// The points. Those that are not finite are left out.
    pub points: Vec<(f64, f64)>,
}

/// The words on a chart.
#[derive(Debug, Clone, Copy)]
pub struct Chart<'a> {
    /// The title.
    pub title: &'a str,
    /// The name of the horizontal axis.
    pub x: &'a str,
    /// The name of the vertical axis.
    pub y: &'a str,
}

fn finite(series: &Series) -> impl Iterator<Item = (f64, f64)> {
    series.points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite())
}

/// The range of the values, with a small margin at each end.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    let margin = ((high - low) * 0.02).max(1e-6 * high.abs()).max(1e-9);
    if low <= high && margin.is_finite() { low - margin..high + margin } else { 0.0..1.0 }
}

/// The ranges of x and of y.
fn extent(all: &[Series]) -> (Range<f64>, Range<f64>) {
    let points = || all.iter().flat_map(finite);
    (span(points().map(|(x, _)| x)), span(points().map(|(_, y)| y)))
}

/// The width and height of every chart.
pub(crate) const SIZE: (u32, u32) = (860, 500);
/// The legend starts this far from the left.
const LEGEND_LEFT: u32 = 660;
/// More dots than this are drawn small and faint.
const CROWD: usize = 200;
/// The bars of one group take this much of the step from one group to the next.
const GROUP_WIDTH: f64 = 0.8;

type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

fn bar_label(height: f64) -> String {
    if height.fract() == 0.0 { format!("{height}") } else { format!("{height:.2}") }
}

/// The name of the group at `x`. A tick between two groups has none.
fn group_label(groups: &[&str], x: f64) -> String {
    let is_whole = (x - x.round()).abs() < 1e-6;
    match groups.get(x.round() as usize) {
        Some(name) if is_whole => name.to_string(),
        _ => String::new(),
    }
}

impl Chart<'_> {
    /// Draws a line through each series.
    pub fn lines(&self, all: &[Series]) -> Result<String> {
        self.svg(all, None, extent(all), |plot, _, series, colour| {
            plot.draw_series(LineSeries::new(finite(series), colour.stroke_width(2))).map(drop)
        })
    }

    /// Draws a dot at each point.
    pub fn dots(&self, all: &[Series]) -> Result<String> {
        let (radius, opacity) =
            if all.iter().flat_map(finite).count() > CROWD { (2, 0.35) } else { (5, 0.9) };
        self.svg(all, None, extent(all), |plot, _, series, colour| {
            plot.draw_series(
                finite(series).map(|at| Circle::new(at, radius, colour.mix(opacity).filled())),
            )
            .map(drop)
        })
    }

    /// Draws a bar, with its value, for each point. A point's x is its place among `groups`.
    pub fn bars(&self, groups: &[&str], all: &[Series]) -> Result<String> {
        let width = GROUP_WIDTH / all.len() as f64;
        let (_, heights) = extent(all);
        let x_range = -0.5..groups.len() as f64 - 0.5;
        let y_range = 0.0..1.05 * heights.end.max(1e-9);
        let style = TextStyle::from(("sans-serif", 13)).pos(Pos::new(HPos::Center, VPos::Bottom));
        self.svg(all, Some(groups), (x_range, y_range), |plot, at, series, colour| {
            let top_lefts =
                || finite(series).map(|(x, y)| (x - GROUP_WIDTH / 2.0 + at as f64 * width, y));
            let bars = top_lefts()
                .map(|(x, y)| Rectangle::new([(x, 0.0), (x + width, y)], colour.filled()));
            plot.draw_series(bars)?;
            let labels = top_lefts()
                .map(|(x, y)| Text::new(bar_label(y), (x + width / 2.0, y), style.clone()));
            plot.draw_series(labels)?;
            Ok(())
        })
    }

    /// Draws the title, the axes and the legend, and calls `draw` with each series and its number.
    fn svg(
        &self,
        all: &[Series],
        groups: Option<&[&str]>,
        (x, y): (Range<f64>, Range<f64>),
        draw: impl Fn(&mut Plot, usize, &Series, RGBColor) -> Drawn,
    ) -> Result<String> {
        let mut svg = String::new();
        let draw_all = || -> Drawn {
            let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
            page.fill(&WHITE)?;
            let (area, legend) = page.split_horizontally(LEGEND_LEFT);
            let font = ("sans-serif", 16).into_font();
            let mut builder = ChartBuilder::on(&area);
            builder
                .caption(self.title, ("sans-serif", 22))
                .margin(12)
                .x_label_area_size(48)
                .y_label_area_size(76);
            let mut plot = builder.build_cartesian_2d(x, y)?;
            let label = |x: &f64| group_label(groups.unwrap_or_default(), *x);
            let mut mesh = plot.configure_mesh();
            if groups.is_some() {
                mesh.disable_x_mesh().x_label_formatter(&label);
            }
            mesh.max_light_lines(0)
                .label_style(font.clone())
                .x_desc(self.x)
                .y_desc(self.y)
                .draw()?;
            for (at, (series, &colour)) in all.iter().zip(COLOURS.iter().cycle()).enumerate() {
                draw(&mut plot, at, series, colour)?;
                let y = 60 + 24 * at as i32;
                legend.draw(&Rectangle::new([(0, y + 3), (18, y + 9)], colour.filled()))?;
                legend.draw(&Text::new(series.name.as_str(), (26, y), font.clone()))?;
            }
            page.present()
        };
        draw_all().map_err(|cause| Error::data("chart", cause.to_string()))?;
        Ok(svg)
    }
}
