//! The text of rules. tests/gis/test_layers.py holds their values against NumPy and GDAL.

use gridcleave::{Cell, Raster};

use super::{Layers, Surface};
use crate::map::{Grid, Map, Settings};
use crate::support::Result;

/// The costs of the map `1 2 3`, with the layer `a`, which is `10 nodata 30`.
fn costs(rules: &[&str]) -> Result<Vec<Option<f64>>> {
    let map = Map::from(Raster::new(1, 3, vec![1u8, 2, 3])?);
    let layers = Layers::default().with("a", Raster::new(1, 3, vec![10.0, f64::NAN, 30.0])?);
    let add = |settings: Settings, rule: &&str| rule.parse::<Surface>().map(|rule| settings.costs(rule));
    let grid = Grid::new(&map, &rules.iter().try_fold(Settings::default().layers(layers), add)?)?;
    Ok((0..3).map(|col| grid.terrain().cost(Cell::new(0, col))).collect())
}

#[test]
fn operators_bind_as_in_arithmetic() {
    let formulas = [
        ("2+3*4", 14.0),
        ("10 - 2 - 3", 5.0),
        ("24/4/2", 3.0),
        ("2^3^2", 512.0),
        ("10 + -2^2", 6.0),
        ("2 ** -1", 0.5),
        ("1e2*.5", 50.0),
        ("max(1, 7, 3) - min(4, 2)", 5.0),
        ("0/0", f64::INFINITY),
        ("1 / inf", 0.0),
    ];
    for (text, wanted) in formulas {
        assert_eq!(costs(&[text]).unwrap()[0], Some(wanted), "{text}");
    }
}

#[test]
fn each_rule_sets_the_cells_for_which_it_has_a_value() {
    let rules: [(&[&str], _); 8] = [
        (&["a + 1"], [Some(11.0), None, Some(31.0)]),
        (&["a^0", "min(a, 5) in 0,2"], [Some(1.0), None, Some(5.0)]),
        (&["7", "a"], [Some(10.0), Some(7.0), Some(30.0)]),
        (&["9 in a>10"], [Some(1.0), Some(2.0), Some(9.0)]),
        (&["9 in not:a"], [Some(1.0), Some(9.0), Some(3.0)]),
        (&["previous * 2"], [Some(2.0), Some(4.0), Some(6.0)]),
        (&["values", "value[2=8]"], [Some(1.0), Some(8.0), Some(3.0)]),
        (&["sqrt(2 - value)", "4 in 0,2"], [Some(1.0), Some(0.0), Some(4.0)]),
    ];
    for (rules, wanted) in rules {
        assert_eq!(costs(rules).unwrap(), wanted, "{rules:?}");
    }
}

#[test]
fn a_fault_in_the_text_is_marked() {
    let faults = [
        ("2 * (value + 1", 14, "a ) must"),
        ("value 2", 6, "must come"),
        ("1 + vlaue", 4, "no layer"),
        ("sin(value)", 0, "no function"),
        ("max(value)", 9, "two values"),
        ("2,5 * value", 1, "point"),
        ("value > 2", 6, "in value>2"),
        ("value[1=2", 6, "no ]"),
        ("3 *", 3, "a number"),
    ];
    for (text, column, words) in faults {
        let error = costs(&[text]).unwrap_err().to_string();
        let [.., shown, mark] = Vec::from_iter(error.lines())[..] else { panic!("{error}") };
        assert!(error.contains(words) && mark.len() - 1 == shown.len() - text.len() + column, "{error}");
    }
}

#[test]
fn a_result_that_is_not_allowed_names_its_cell() {
    for (text, words) in [("2 - value", "0,2"), ("sqrt(1 - value)", "0,1"), ("1 / value[1=4]", "2, 3")] {
        let error = costs(&[text]).unwrap_err().to_string();
        assert!(error.contains(words) && error.starts_with("--costs"), "{error}");
    }
}

#[test]
fn a_formula_past_a_limit_is_refused() {
    let names = String::from_iter((0..99).map(|class| format!("a[{class}=1]+"))) + "1";
    for text in ["(".repeat(9999), "-".repeat(9999), "1+".repeat(99_999) + "1", names] {
        assert!(costs(&[&text]).unwrap_err().to_string().contains("at most"));
    }
}
