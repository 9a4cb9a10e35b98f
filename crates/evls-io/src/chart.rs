//! Small SVG charts.
//!
//! ```
//! use evls_io::chart::{Chart, Series};
//!
//! let chart = Chart { title: "Squares", x: "n", y: "n × n" };
//! let svg = chart.lines(&[Series { name: "square".into(), points: vec![(1.0, 1.0), (2.0, 4.0)] }])?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), evls::Error>(())
//! ```

use std::ops::Range;

use evls::{Error, Result};
use plotters::prelude::*;

/// The colours of Okabe and Ito, which stay apart without colour vision.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(150, 150, 150),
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

fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
    let margin = ((high - low) * 0.02).max(1e-6 * high.abs()).max(1e-9);
    if low <= high && margin.is_finite() { low - margin..high + margin } else { 0.0..1.0 }
}

impl Chart<'_> {
    /// Draws a line through each series.
    pub fn lines(&self, series: &[Series]) -> Result<String> {
        self.svg(series, true)
    }

    /// Draws a dot at each point.
    pub fn dots(&self, series: &[Series]) -> Result<String> {
        self.svg(series, false)
    }

    fn svg(&self, series: &[Series], joined: bool) -> Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg, series, joined)
            .map_err(|cause| Error::data("chart", cause.to_string()))?;
        Ok(svg)
    }

    fn draw(
        &self,
        svg: &mut String,
        all: &[Series],
        joined: bool,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let page = SVGBackend::with_string(svg, (860, 500)).into_drawing_area();
        page.fill(&WHITE)?;
        let (plot, legend) = page.split_horizontally(640);
        let points = || all.iter().flat_map(finite);
        let mut chart = ChartBuilder::on(&plot)
            .caption(self.title, ("sans-serif", 22))
            .margin(12)
            .x_label_area_size(48)
            .y_label_area_size(64)
            .build_cartesian_2d(span(points().map(|p| p.0)), span(points().map(|p| p.1)))?;
        let (radius, opacity) = if points().count() > 200 { (2, 0.35) } else { (5, 0.9) };
        let font = ("sans-serif", 16).into_font();
        chart
            .configure_mesh()
            .max_light_lines(0)
            .label_style(font.clone())
            .x_desc(self.x)
            .y_desc(self.y)
            .draw()?;
        for ((series, colour), y) in all.iter().zip(COLOURS.iter().cycle()).zip((60..).step_by(24))
        {
            if joined {
                chart.draw_series(LineSeries::new(finite(series), colour.stroke_width(2)))?;
            } else {
                chart.draw_series(
                    finite(series).map(|at| Circle::new(at, radius, colour.mix(opacity).filled())),
                )?;
            }
            legend.draw(&Rectangle::new([(0, y + 3), (18, y + 9)], colour.filled()))?;
            legend.draw(&Text::new(series.name.as_str(), (26, y), font.clone()))?;
        }
        Ok(page.present()?)
    }
}
