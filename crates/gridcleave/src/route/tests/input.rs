//! Known answers, and bad input.

use crate::Argument::*;
use crate::{
    Cell, Charge, Connectivity, CostDistanceOptions, Error, ErrorKind, Mask, NetworkOptions, Raster, Region,
    RouteOptions, Terrain,
};

#[test]
fn walks_take_the_times_that_grass_and_tobler_give() {
    let heights =
        Raster::new(3, 5, vec![100, 104, 103, 96, 95, 101, 109, 112, 99, 94, 102, 103, 101, 100, 90]).unwrap();
    let friction = vec![0.5, 1.0, 2.0, 1.0, 0.5, 1.0, 0.25, 3.0, 2.0, 1.0, 2.0, 1.0, 1.0, 0.5, 4.0];
    let friction = Raster::new(3, 5, friction).unwrap();
    let spacing = crate::Spacing::uniform(10.0, 10.0, 200f64.sqrt(), 200f64.sqrt()).unwrap();
    let builder = Terrain::builder(3, 5).elevation(&heights).spacing(spacing);
    let builder = builder.connectivity(Connectivity::Eight).charge(Charge::Mean);
    let microseconds = |builder: crate::TerrainBuilder<'_>, from: (usize, usize), to: (usize, usize)| {
        let route = builder.build().unwrap().route(&from.into(), &to.into(), &RouteOptions::default());
        route.unwrap().cost().map(|cost| (cost * 1e6).round())
    };
    let tobler = || builder.clone().walk(crate::Walk::Tobler);
    assert_eq!(microseconds(tobler(), (0, 0), (1, 2)), Some(90_540_338.0));
    assert_eq!(microseconds(tobler(), (1, 2), (0, 0)), Some(63_802_698.0));
    assert_eq!(microseconds(tobler().max_slope(5.0), (0, 0), (1, 2)), None);
    assert_eq!(microseconds(builder.walk(crate::Walk::Naismith).costs(&friction), (0, 0), (2, 4)), Some(132_623_073.0));
}

#[test]
fn a_bad_terrain_names_its_argument_and_cell() {
    let fault = |builder: crate::TerrainBuilder<'_>| {
        builder.build().map(drop).map_err(|error| (error.argument(), error.cell()))
    };
    let (builder, cell) = (|| Terrain::builder(1, 2), Some(Cell::new(0, 1)));
    let (walls, values) =
        (Mask::from_slice(1, 2, &[0, 1]).unwrap(), |value| Raster::new(1, 2, vec![-0.5, value]).unwrap());
    for hardness in [2.5, 0.0, -1.0, 5e9, f64::INFINITY] {
        assert_eq!(fault(builder().walls(&walls).hardness(&values(hardness))), Err((Some(Hardness), cell)));
    }
    assert_eq!(fault(builder().walls(&walls).hardness(&values(f64::NAN))), Ok(()));
    let (level, small) = (values(0.0), Raster::new(1, 1, vec![1]).unwrap());
    assert_eq!(fault(builder().elevation(&values(f64::INFINITY)).max_slope(9.0)), Err((Some(Elevation), cell)));
    assert_eq!(fault(builder().elevation(&small)), Err((Some(Elevation), None)));
    assert_eq!(fault(builder().hardness(&small)), Err((Some(Hardness), None)));
    assert_eq!(fault(builder().walk(crate::Walk::Tobler)), Err((Some(Elevation), None)));
    assert_eq!(fault(builder().elevation(&level).walk(crate::Walk::Tobler).diagonal(1.0)), Err((Some(Walk), None)));
    for degrees in [-1.0, 91.0, f64::NAN] {
        assert_eq!(fault(builder().elevation(&level).max_slope(degrees)), Err((Some(MaxSlope), None)));
    }
    assert_eq!(fault(builder().size(0)), Err((Some(Size), None)));
}

#[test]
fn options_that_do_not_go_together_are_both_named() {
    let both = |error: Error| (error.argument().unwrap(), error.conflicts_with());
    let (cell, hardness, one) =
        (Region::from((0, 0)), Raster::new(2, 2, vec![1; 4]).unwrap(), crate::Breaches::AtMost(1));
    let terrain = Terrain::builder(2, 2).hardness(&hardness).build().unwrap();
    let route = |terrain: &Terrain, options| both(terrain.route(&cell, &cell, &options).unwrap_err());
    assert_eq!(route(&terrain, RouteOptions::default().span(2)), (Span, Some(Hardness)));
    assert_eq!(route(&terrain, RouteOptions::default().span(0)), (Span, None));
    let large = Terrain::builder(2, 2).size(2).build().unwrap();
    assert_eq!(route(&large, RouteOptions::default().breaches(one)), (Size, Some(Breaches)));
    let field = |options| both(terrain.cost_distance(&cell, &options).unwrap_err());
    assert_eq!(field(CostDistanceOptions::default().breaches(one).directions(true)), (Directions, Some(Breaches)));
    assert_eq!(field(CostDistanceOptions::default().breaches(crate::Breaches::Fewest)), (Breaches, None));
    assert_eq!(field(CostDistanceOptions::default().max_cost(f64::NAN)), (MaxCost, None));
    let network = terrain.network(std::slice::from_ref(&cell), &NetworkOptions::default().breaches(one).corridor(true));
    assert_eq!(both(network.unwrap_err()), (Corridor, Some(Breaches)));
    let negative = Raster::new(2, 2, vec![0.0, -1.0, 0.0, 0.0]).unwrap();
    assert_eq!(terrain.cost_distance(&negative, &Default::default()).unwrap_err().cell(), Some(Cell::new(0, 1)));
}

#[test]
fn a_cliff_whose_time_overflows_is_not_called_a_wall() {
    let heights = Raster::new(1, 2, vec![0, 1000]).unwrap();
    let terrain = Terrain::builder(1, 2).elevation(&heights).walk(crate::Walk::Tobler).build().unwrap();
    let error = terrain.route(&(0, 0).into(), &(0, 1).into(), &RouteOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}
