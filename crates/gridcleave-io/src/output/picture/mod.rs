//! An answer as a picture: the map beneath, the answer on it, a title and a legend.
//!
//! A `View` fits the map to about a thousand pixels, so that the memory for drawing does not grow with the map. A
//! `Figure` collects what is drawn and its legend, and `page` sets both out.

mod animation;
mod backdrop;
mod bands;
mod canvas;
mod colours;
mod compass;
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

use super::report::Subject;
use super::{Failure, Report, codes};
use crate::jobs::CostDistanceAnswer;
use view::{LONGEST_SIDE, View};

pub(super) fn write_png(report: &Report<'_>, out: &mut dyn Write) -> Result<(), Failure> {
    let view = || View::new(report, LONGEST_SIDE);
    // Heights, costs and colours for each block; then the figure and the page.
    report.check_memory(24 * view().blocks() + 6 * view().across.pixels * view().down.pixels)?;
    let page = match &report.subject {
        Subject::Route(answer) => route::route(report, answer),
        Subject::Routes(routes) => {
            let (mut queries, mut bytes) = (Vec::new(), 0);
            report.queries(routes, |query| {
                queries.push(query.clone());
                bytes += size_of_val(query.path()) + size_of_val(query) + 128;
                Ok(report.check_memory(bytes)?)
            })?;
            route::paths(report, &queries)
        }
        Subject::Network(network) => route::network(report, network),
        Subject::Cut(cut) => cut::cut(report, cut),
        Subject::Inside(cells) => cut::inside(report, *cells),
        Subject::CostDistance(CostDistanceAnswer { counts: Some(counts), search, .. })
            if !counts.levels().is_empty() =>
        {
            bands::bands(report, &*codes::raster(report)?, counts, search.to_source)
        }
        Subject::CostDistance(CostDistanceAnswer { search, .. }) => {
            rasters::costs(report, &*codes::raster(report)?, search.to_source, search.max_cost)
        }
        Subject::Layer(layer, values) => rasters::layer(report, *layer, values),
        Subject::Values(values) => rasters::values(view(), values),
        Subject::Melt(answer) => match report.at {
            Some(time) => melt::Scene::new(report, view(), answer).pieces(time)?,
            None => melt::Scene::new(report, view(), answer).loss_times(),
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
