//! The native half of the Python package, `gridcleave._native`. It only converts: the Python half tidies arguments
//! and holds the public classes, and `gridcleave-io` holds the rules. `_native.pyi` gives the types.

mod answer;
mod arrays;
mod cells;
mod errors;
mod grid;
mod limits;
mod map;
mod options;
mod picker;
mod scene;
mod surfaces;
mod tiles;
mod versions;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answer::Answer,
        cells::files_of,
        grid::Grid,
        limits::parse_memory,
        map::Map,
        options::{check_settings, melt_settings, settings},
        scene::Scene,
        surfaces::files_of_rule,
        tiles::{basin_levels, tile_field, tile_flood, tile_spills},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
