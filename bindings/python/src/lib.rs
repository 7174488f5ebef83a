//! The native half of the Python package, `gridcleave._native`. It only converts: the Python half tidies arguments
//! and holds the public classes, and `gridcleave-io` holds the rules. `_native.pyi` gives the types.

mod arrays;
mod cells;
mod errors;
mod grid;
mod limits;
mod map;
mod melt;
mod output;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<cells::Cells>()?;
    module.add_class::<grid::Grid>()?;
    module.add_class::<map::Map>()?;
    module.add_class::<melt::Story>()?;
    module.add_class::<output::Output>()?;
    module.add_function(wrap_pyfunction!(limits::parse_memory, module)?)?;
    module.add_function(wrap_pyfunction!(melt::melt, module)?)?;
    module.add_function(wrap_pyfunction!(melt::pieces_at, module)?)?;
    module.add_function(wrap_pyfunction!(output::render_cut, module)?)?;
    module.add_function(wrap_pyfunction!(output::render_field, module)?)?;
    module.add_function(wrap_pyfunction!(output::render_melt, module)?)?;
    module.add_function(wrap_pyfunction!(output::render_queries, module)?)?;
    module.add_function(wrap_pyfunction!(output::render_route, module)?)
}
