//! An answer as a picture: the map beneath, the answer on it, a title and a legend.
//!
//! A `View` fits the map to about a thousand pixels, so that the memory for drawing does not grow with the map. A
//! `Figure` collects what is drawn and its legend, and `page` sets both out.

mod animation;
mod backdrop;
mod canvas;
mod colours;
mod cut;
mod figure;
mod hues;
mod ink;
mod legend;
mod melt;
mod page;
mod plans;
mod plots;
mod rasters;
mod route;
mod scale;
mod view;
mod wording;

use std::io::Write;

pub(super) use animation::write_gif;
pub(super) use ink::can_spell;

use super::report::Answer;
use super::{Failure, Report};
use view::View;

/// The most pixels that a map's longer side takes.
const LONGEST_SIDE: usize = 1100;

pub(super) fn write_png(report: &Report<'_>, out: &mut dyn Write) -> Result<(), Failure> {
    let view = || View::new(report, LONGEST_SIDE);
    let page = match &report.answer {
        Answer::Queries(_) => return Err("the answers to queries make no picture".into()),
        Answer::Route(data) => route::route(report, data),
        Answer::Paths(_, paths) => route::paths(report, paths),
        Answer::Network(links) => route::network(report, links),
        Answer::Cut(data) => cut::cut(report, data),
        Answer::Inside(cells) => cut::inside(report, *cells),
        Answer::Field(costs) => rasters::costs(report, costs, false, None),
        Answer::CostDistance { costs, to_source, max_cost } => rasters::costs(report, costs, *to_source, *max_cost),
        Answer::Layer(layer, values) => rasters::layer(report, *layer, values),
        Answer::Values(values) => rasters::values(view(), values),
        Answer::Melt(data) => match data.at {
            Some(time) => melt::Scene::new(report, view(), data).pieces(time)?,
            None => melt::Scene::new(report, view(), data).loss_times(),
        },
    };
    report.control.report(0.5)?;
    let mut encoder = png::Encoder::new(out, page.width as u32, page.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Enlarged cells repeat exactly, which Deflate sees best in unfiltered rows.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(page.pixels.as_flattened())?;
    Ok(writer.finish()?)
}
