//! Every kind of output file, written and read back.
#![cfg(feature = "files")]

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use gridcleave::{Breaches, Cell, Control, Raster, Rule};
use gridcleave_io::geo::Georef;
use gridcleave_io::output::{Destination, Job, Layer, Outputs, Report};
use gridcleave_io::{CutRequest, Grid, Map, MeltAnswer, MeltRequest, RouteAnswer, RouteRequest, Settings};
use serde_json::{Value, json};

const VERMILION: [u8; 3] = [213, 62, 0];

struct Written {
    bytes: Vec<u8>,
    warnings: Vec<String>,
}

impl Written {
    fn text(&self) -> &str {
        std::str::from_utf8(&self.bytes).unwrap()
    }

    fn features(&self) -> Vec<Value> {
        serde_json::from_slice::<Value>(&self.bytes).unwrap()["features"].as_array().unwrap().clone()
    }

    /// The numbers of an `.asc` file, without its header.
    fn grid(&self) -> Vec<f64> {
        let rows = self.text().lines().filter(|line| !line.starts_with(char::is_alphabetic));
        rows.flat_map(str::split_whitespace).map(|number| number.parse().unwrap()).collect()
    }
}

fn write(name: &str, job: Job, report: &Report<'_>) -> Written {
    let folder = tempfile::tempdir().unwrap();
    let destination = Destination::new(folder.path().join(name), job, &[]).unwrap();
    let warnings = destination.write(report).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    Written { bytes: fs::read(destination.path()).unwrap(), warnings: warnings.to_vec() }
}

fn refusal(path: impl Into<PathBuf>, job: Job, inputs: &[PathBuf]) -> String {
    Destination::new(path, job, inputs).unwrap_err().to_string()
}

/// A map of 2×3 whose only way from 0,0 to 1,1 is through the wall at 0,1.
fn maze(georef: Option<Georef>) -> Grid {
    let map = georef.into_iter().try_fold(Map::blank(2, 3), Map::with_georef).unwrap();
    Grid::new(&map, &Settings::default().walls("0,1").solid("1,0")).unwrap()
}

fn route(grid: &Grid, target: &str, breaches: usize) -> RouteAnswer {
    grid.route(&RouteRequest::default().source("0,0").target(target).breaches(Breaches::AtMost(breaches))).unwrap()
}

/// A strip of land that breaks at its third cell.
fn strip() -> Map<'static> {
    Raster::new(1, 5, vec![3.0f32, 3.0, 1.0, 2.0, f32::NAN]).unwrap().into()
}

fn melt(map: &Map<'_>, min_size: usize) -> MeltAnswer {
    map.melt(&MeltRequest::default().rule(Rule::Level).start(0.0).min_size(min_size)).unwrap()
}

struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

fn decode(bytes: &[u8]) -> Picture {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut buffer).unwrap();
    Picture { width: info.width as usize, height: info.height as usize, pixels: buffer.as_chunks().0.to_vec() }
}

#[test]
fn a_route_as_table_raster_and_shapes() {
    let georef = Georef::new(2, 3, [100.0, 10.0, 0.0, 50.0, 0.0, -10.0]).unwrap();
    let grid = maze(Some(georef));
    let answer = route(&grid, "1,1", 1);
    let placed = answer.report(&grid);
    let table = "row,col,x,y,breach\n0,0,105,45,0\n0,1,115,45,1\n1,1,115,35,0\n";
    assert_eq!(write("a.CSV", Job::Route, &placed).text(), table);
    assert_eq!(write("a.asc", Job::Route, &placed).grid(), [1.0, 2.0, 0.0, 0.0, 1.0, 0.0]);
    assert!(write("a.npy", Job::Route, &placed).bytes.ends_with(&[1, 2, 0, 0, 1, 0]));
    assert!(write("a.tiff", Job::Route, &placed).bytes.starts_with(b"II"));

    let shapes = write("a.geojson", Job::Route, &placed);
    assert!(shapes.warnings[0].contains("map coordinates"));
    let features = shapes.features();
    assert_eq!(features[0]["geometry"]["coordinates"], json!([[105, 45], [115, 45], [115, 35]]));
    assert_eq!(features[1]["properties"], json!({"kind": "breach", "breach": 1, "cells": 1, "row": 0, "col": 1}));
}

#[test]
fn shapes_are_in_longitude_and_latitude_where_the_crs_is_known() {
    // The first cell's centre is where zone 31's middle meridian, 3° east, meets the equator.
    let georef = Georef::new(2, 3, [499_995.0, 10.0, 0.0, 5.0, 0.0, -10.0]).unwrap().with_epsg(32631).unwrap();
    let grid = maze(Some(georef));
    let shapes = write("a.geojson", Job::Route, &route(&grid, "1,1", 1).report(&grid));
    assert!(shapes.warnings.is_empty());
    let start = &shapes.features()[0]["geometry"]["coordinates"][0];
    assert!((start[0].as_f64().unwrap() - 3.0).abs() < 1e-8 && start[1].as_f64().unwrap().abs() < 1e-8);
}

#[test]
fn routes_of_one_cell_or_none_make_valid_files() {
    let grid = maze(None);
    let still = write("a.geojson", Job::Route, &route(&grid, "0,0", 0).report(&grid));
    assert_eq!(still.features()[0]["geometry"]["coordinates"], json!([[0.5, 0.5], [0.5, 0.5]]));
    let answer = route(&grid, "1,1", 0);
    let none = answer.report(&grid);
    assert!(write("a.geojson", Job::Route, &none).features().is_empty());
    assert_eq!(write("a.csv", Job::Route, &none).text(), "row,col,breach\n");
    assert!(!decode(&none.png().unwrap()).pixels.contains(&VERMILION));
}

#[test]
fn queries_as_a_table() {
    let (grid, wall, corner) = (maze(None), Cell::new(0, 1), Cell::new(0, 0));
    let answer = grid.routes(&[(wall, corner), (corner, wall)], &RouteRequest::default()).unwrap();
    let table = write("a.csv", Job::Queries, &answer.report(&grid));
    let heading = "from_row,from_col,to_row,to_col,status,cost,steps,length,breaches,breaches_needed";
    assert_eq!(table.text(), format!("{heading}\n0,1,0,0,error,,,,,\n0,0,0,1,unreachable,,,,,1\n"));
}

#[test]
fn a_ring_of_cut_cells_is_a_polygon_with_a_hole() {
    let map = Map::blank(3, 4).with_georef(Georef::new(3, 4, [0.0, 1.0, 0.0, 3.0, 0.0, -1.0]).unwrap()).unwrap();
    let grid = Grid::new(&map, &Settings::default().connectivity(gridcleave::Connectivity::Eight)).unwrap();
    let cut = grid.cut(&CutRequest::default().source("1,1").target("outside")).unwrap();
    let report = cut.report(&grid);

    let rings = json!([[[[0, 3], [0, 0], [3, 0], [3, 3], [0, 3]], [[2, 2], [2, 1], [1, 1], [1, 2], [2, 2]]]]);
    assert_eq!(write("a.geojson", Job::Cut, &report).features()[0]["geometry"]["coordinates"], rings);
    assert_eq!(write("a.asc", Job::Cut, &report).grid()[4..8], [2.0, 1.0, 2.0, 0.0]);
    assert!(write("a.csv", Job::Cut, &report).text().starts_with("row,col,x,y,cost\n0,0,0.5,2.5,1\n"));
    assert!(decode(&report.png().unwrap()).pixels.iter().filter(|&&pixel| pixel == VERMILION).count() > 8 * 50 * 50);
}

#[test]
fn a_melt_as_table_raster_and_shapes() {
    let map = strip();
    let answer = melt(&map, 1);
    let report = answer.report(&map);
    assert_eq!(
        write("a.csv", Job::Melt, &report).text(),
        "time,pieces,area,largest\n0,1,4,4\n1,2,3,2\n2,1,2,2\n3,0,0,0\n"
    );
    assert_eq!(write("a.asc", Job::Melt, &report).grid()[..4], [3.0, 3.0, 1.0, 2.0]);
    let neck =
        json!({"kind": "neck", "time": 1, "area": 1, "sibling_area": 2, "id": 2, "parent": 0, "row": 0, "col": 2});
    assert_eq!(write("a.geojson", Job::Melt, &report).features()[1]["properties"], neck);

    let report = report.at(1.0);
    assert_eq!(write("a.asc", Job::Melt, &report).grid(), [1.0, 1.0, 0.0, 2.0, 0.0]);
    let features = write("a.geojson", Job::Melt, &report).features();
    let pieces = features.iter().map(|feature| &feature["properties"]).filter(|facts| facts["kind"] == "piece");
    assert_eq!(pieces.map(|facts| facts["area"].as_u64().unwrap()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(write("a.asc", Job::Melt, &melt(&map, 2).report(&map).at(1.0)).grid(), [1.0, 1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn an_animation_has_a_frame_for_each_loss_time() {
    let map = strip();
    let film = write("a.gif", Job::Melt, &melt(&map, 1).report(&map));
    let frames = gif::DecodeOptions::new().read_info(&film.bytes[..]).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).filter(|frame| frame.buffer.iter().any(|&index| index != 255)).count(), 4);
}

#[test]
fn a_path_one_cell_wide_shows_all_across_a_huge_map() {
    let grid = Grid::new(&Map::blank(200, 40_000), &Settings::default()).unwrap();
    let picture = decode(&route(&grid, "0,39999", 0).report(&grid).png().unwrap());
    assert!(picture.width < 1600 && picture.height < 400);
    let drawn = |row: &[[u8; 3]]| row.iter().filter(|&&pixel| pixel == VERMILION).count();
    assert!(picture.pixels.chunks(picture.width).filter(|row| drawn(row) > 1000).count() >= 2);
}

#[test]
fn odd_values_and_shapes_still_draw() {
    let (inf, nan) = (f64::INFINITY, f64::NAN);
    let huge: Vec<f64> = (-6..6).map(|step| f64::from(step) * 2.9e307).collect();
    let tiny: Vec<f64> = (0..12).map(|step| f64::from(step) * 5e-324).collect();
    for values in [vec![nan], vec![inf, -inf], vec![7.0; 3], huge, tiny] {
        let raster = Raster::new(values.len(), 1, &values[..]).unwrap();
        // To a melt, a huge negative height is a void.
        let heights = Vec::from_iter(values.iter().map(|&value| if value.is_finite() { value.abs() } else { value }));
        let map = Map::from(Raster::new(values.len(), 1, &heights[..]).unwrap());
        for report in [Report::values(&raster, &map), melt(&map, 1).report(&map)] {
            assert!(decode(&report.png().unwrap()).width >= 620);
        }
    }
}

#[test]
fn the_answer_of_another_map_is_refused() {
    let (folder, other) = (tempfile::tempdir().unwrap(), Grid::new(&Map::blank(1, 1), &Settings::default()).unwrap());
    let file = Destination::new(folder.path().join("a.png"), Job::Route, &[]).unwrap();
    let error = file.write(&route(&maze(None), "1,1", 1).report(&other)).unwrap_err();
    assert!(error.to_string().contains("another shape"));
}

#[test]
fn no_file_is_put_in_place_unless_all_are_written() {
    use std::ops::ControlFlow::{Break, Continue};

    let (folder, grid) = (tempfile::tempdir().unwrap(), maze(None));
    let (answer, first) = (route(&grid, "1,1", 1), folder.path().join("first.csv"));
    fs::write(&first, "old").unwrap();
    let mut outputs = Outputs::default();
    outputs.add(&first, Job::Route, None).unwrap();
    let stops_last = Control::default().progress(|done| if done < 1.0 { Continue(()) } else { Break(()) });
    assert!(outputs.write(&answer.report(&grid).control(stops_last)).is_err());
    outputs.add(folder.path().join("second.tif"), Job::Route, Some(Layer::Field)).unwrap();
    assert!(outputs.write(&answer.report(&grid)).unwrap_err().to_string().contains("has no field"));
    assert_eq!((fs::read_to_string(first).unwrap().as_str(), fs::read_dir(folder.path()).unwrap().count()), ("old", 1));
}

#[test]
fn mistakes_are_found_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    assert!(refusal(at("a.jpg"), Job::Cut, &[]).ends_with("use .png, .tif, .asc, .npy, .geojson, .gpkg or .csv"));
    assert!(refusal(at("a.gif"), Job::Route, &[]).contains("cannot hold a route"));
    assert!(refusal(at("a.png"), Job::Queries, &[]).ends_with("use .csv"));
    assert!(refusal(at("a"), Job::Melt, &[]).contains("no extension"));
    assert!(refusal(at("absent/a.png"), Job::Melt, &[]).contains("does not exist"));
    let absent = Destination::new(at("absent/a.png"), Job::Melt, &[]).unwrap_err();
    assert_eq!(absent.io_kind(), Some(std::io::ErrorKind::NotFound));
    assert!(refusal(at("b.png/"), Job::Melt, &[]).contains("folder"));

    let rotated = Georef::new(2, 3, [0.0, 1.0, 0.5, 0.0, 0.5, -1.0]).unwrap();
    let mut outputs = Outputs::default();
    outputs.add(at("a.asc"), Job::Route, None).unwrap();
    assert!(outputs.check_georef(Some(&rotated)).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    fs::create_dir(at("a.png")).unwrap();
    assert!(refusal(at("a.png"), Job::Melt, &[]).contains("is a folder"));
    let twice = outputs.add(at("a.png/../a.asc"), Job::Route, Some(Layer::Field)).unwrap_err();
    assert!(twice.to_string().starts_with("--field and --out both name"));
}

#[cfg(unix)]
#[test]
fn an_input_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("map.csv"), "1,2").unwrap();
    fs::hard_link(at("map.csv"), at("hard.csv")).unwrap();
    std::os::unix::fs::symlink("map.csv", at("soft.csv")).unwrap();
    for output in ["./map.csv", "hard.csv", "soft.csv"] {
        assert!(refusal(at(output), Job::Route, &[at("map.csv")]).contains("is an input"));
    }
    assert!(refusal(at("map.csv"), Job::Route, &[at("soft.csv")]).contains("is an input"));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_outlast_a_write() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mode = |name: &str| fs::metadata(at(name)).unwrap().permissions().mode() & 0o777;
    let grid = maze(None);
    let answer = route(&grid, "1,1", 1);
    let save = |name: &str| Destination::new(at(name), Job::Route, &[]).unwrap().write(&answer.report(&grid)).unwrap();
    fs::write(at("old.csv"), "old").unwrap();
    save("new.csv");
    assert_eq!(mode("new.csv"), mode("old.csv"));

    fs::set_permissions(at("old.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("old.csv", at("link.csv")).unwrap();
    save("link.csv");
    assert!(at("link.csv").is_symlink());
    assert_eq!(fs::read(at("old.csv")).unwrap(), fs::read(at("new.csv")).unwrap());
    assert_eq!(mode("old.csv"), 0o640);

    fs::set_permissions(at("old.csv"), fs::Permissions::from_mode(0o444)).unwrap();
    assert!(refusal(at("old.csv"), Job::Route, &[]).contains("read-only"));
    symlink("loop.csv", at("loop.csv")).unwrap();
    assert!(Destination::new(at("loop.csv"), Job::Route, &[]).is_err());
}

#[test]
fn a_memory_limit_keeps_its_kind() {
    let map = strip();
    let error = melt(&map, 1).report(&map).at(1.0).control(Control::default().max_memory(1)).png().unwrap_err();
    assert_eq!(error.job_kind(), Some(gridcleave::ErrorKind::MemoryLimit));
}

#[test]
fn a_great_many_necks_bring_a_hint() {
    let teeth = Vec::from_iter((0..200_001).map(|col| 2u8 - (col % 2) as u8));
    let map = Map::from(Raster::new(1, teeth.len(), teeth).unwrap());
    let shapes = write("a.geojson", Job::Melt, &melt(&map, 1).report(&map));
    assert!(shapes.warnings[1].contains("100001 necks; a larger --min-size"));
}
