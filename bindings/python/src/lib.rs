//! The native half of the Python package, `gridcleave._native`. It only converts: the Python half tidies arguments
//! and holds the public classes, and `gridcleave-io` holds the rules. `_native.pyi` gives the types.

mod arrays;
mod cells;
mod errors;
mod grid;
mod jobs;
mod limits;
mod map;
mod output;
mod settings;
mod sites;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        cells::{Cells, files_of},
        grid::Grid,
        jobs::cost_distance::{Distance, cost_distance, render_cost_distance},
        jobs::cut::{Proof, cut, render_cut, render_inside},
        jobs::field::{field, render_field, render_layer},
        jobs::melt::{Story, check_time, melt, pieces_at},
        jobs::melt_report::render_melt,
        jobs::network::{network, render_network},
        jobs::route::{connects, read_queries, render_route, render_routes, route, routes},
        jobs::tiles::{basin_levels, tile_field, tile_flood, tile_spills},
        limits::parse_memory,
        map::Map,
        output::Output,
        settings::check_settings,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
