//! Every kind of output file, written from plain data and read back.
#![cfg(feature = "files")]

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

use gridcleave::{Cell, Mask, Raster, Terrain};
use gridcleave_io::geo::Georef;
use gridcleave_io::output::{
    CutData, Destination, Job, LineageRow, MeltData, QueryRow, Report, RouteData, TimelineRow,
};
use serde_json::{Value, json};

const PATH: [Cell; 3] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 1)];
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
    Written { bytes: fs::read(destination.path()).unwrap(), warnings }
}

fn refusal(path: impl Into<PathBuf>, job: Job, inputs: &[PathBuf]) -> String {
    Destination::new(path, job, inputs).unwrap_err().to_string()
}

fn route_of(path: &[Cell]) -> RouteData<'_> {
    let mut route = RouteData::default();
    (route.path, route.cost, route.length) = (path, Some(2.0), 2.0);
    route
}

fn route() -> Report<'static> {
    let mut route = route_of(&PATH);
    route.breached = &PATH[1..2];
    Report::route(2, 3, route)
}

/// A strip of land that breaks at its third cell.
fn strip() -> Raster<'static> {
    Raster::new(1, 5, vec![3.0f32, 3.0, 1.0, 2.0, f32::NAN]).unwrap()
}

fn melt_of<'a>(loss: &'a Raster<'a>) -> MeltData<'a> {
    const TIMELINE: [TimelineRow; 2] = [
        TimelineRow { time: 0.0, pieces: 1, area: 4, largest: 4 },
        TimelineRow { time: 1.0, pieces: 2, area: 3, largest: 2 },
    ];
    const LINEAGE: [LineageRow; 3] = [
        LineageRow { id: 0, parent: None, born: 0.0, area: 4, neck: None },
        LineageRow { id: 1, parent: Some(0), born: 1.0, area: 2, neck: Some(Cell::new(0, 2)) },
        LineageRow { id: 2, parent: Some(0), born: 1.0, area: 1, neck: Some(Cell::new(0, 2)) },
    ];
    MeltData::new(loss, &TIMELINE, &LINEAGE)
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
    let placed = route().georef(Some(&georef));
    let table = "row,col,x,y,breach\n0,0,105,45,0\n0,1,115,45,1\n1,1,115,35,0\n";
    assert_eq!(write("a.csv", Job::Route, &placed).text(), table);
    assert!(write("a.CSV", Job::Route, &route().plain_xy(true)).text().contains("\n0,1,1,0,1\n"));
    assert_eq!(write("a.asc", Job::Route, &placed).grid(), [1.0, 2.0, 0.0, 0.0, 1.0, 0.0]);
    assert!(write("a.npy", Job::Route, &placed).bytes.ends_with(&[1, 2, 0, 0, 1, 0]));
    assert!(write("a.tiff", Job::Route, &placed).bytes.starts_with(b"II"));

    let shapes = write("a.geojson", Job::Route, &placed);
    assert!(shapes.warnings[0].contains("map coordinates"));
    let features = shapes.features();
    assert_eq!(features[0]["geometry"]["coordinates"], json!([[105, 45], [115, 45], [115, 35]]));
    assert_eq!(features[1]["properties"], json!({"kind": "breach", "breach": 1, "row": 0, "col": 1}));
}

#[test]
fn shapes_are_in_longitude_and_latitude_where_the_crs_is_known() {
    // The first cell's centre is where zone 31's middle meridian, 3° east, meets the equator.
    let georef = Georef::new(2, 3, [499_995.0, 10.0, 0.0, 5.0, 0.0, -10.0]).unwrap().with_epsg(32631).unwrap();
    let shapes = write("a.geojson", Job::Route, &route().georef(Some(&georef)));
    assert!(shapes.warnings.is_empty());
    let start = &shapes.features()[0]["geometry"]["coordinates"][0];
    assert!((start[0].as_f64().unwrap() - 3.0).abs() < 1e-8 && start[1].as_f64().unwrap().abs() < 1e-8);
}

#[test]
fn routes_of_one_cell_or_none_make_valid_files() {
    let still = write("a.geojson", Job::Route, &Report::route(2, 3, route_of(&PATH[..1])));
    assert_eq!(still.features()[0]["geometry"]["coordinates"], json!([[0.5, 0.5], [0.5, 0.5]]));
    let none = Report::route(2, 3, RouteData::default());
    assert!(write("a.geojson", Job::Route, &none).features().is_empty());
    assert_eq!(write("a.csv", Job::Route, &none).text(), "row,col,breach\n");
    assert!(!decode(&none.png().unwrap()).pixels.contains(&VERMILION));
}

#[test]
fn queries_as_a_table() {
    let rows = [QueryRow::new(PATH[0], PATH[1], None)];
    let table = write("a.csv", Job::Queries, &Report::queries(&rows));
    let heading = "from_row,from_col,to_row,to_col,status,cost,steps,length,breaches,breaches_needed";
    assert_eq!(table.text(), format!("{heading}\n0,0,0,1,error,,,,,\n"));
}

#[test]
fn a_ring_of_cut_cells_is_a_polygon_with_a_hole() {
    let inside = Mask::from_fn(3, 4, |cell| cell == Cell::new(1, 1)).unwrap();
    let cells: Vec<Cell> = inside.grown(1).cells().filter(|&cell| !inside.contains(cell)).collect();
    let mut cut = CutData::default();
    (cut.cost, cut.cells, cut.inside) = (Some(8.0), &cells, Some(&inside));
    let terrain = Terrain::builder(3, 4).build().unwrap();
    let georef = Georef::new(3, 4, [0.0, 1.0, 0.0, 3.0, 0.0, -1.0]).unwrap();
    let report = Report::cut(3, 4, cut).terrain(&terrain).georef(Some(&georef));

    let rings = json!([[[[0, 3], [0, 0], [3, 0], [3, 3], [0, 3]], [[2, 2], [2, 1], [1, 1], [1, 2], [2, 2]]]]);
    assert_eq!(write("a.geojson", Job::Cut, &report).features()[0]["geometry"]["coordinates"], rings);
    assert_eq!(write("a.asc", Job::Cut, &report).grid()[4..8], [2.0, 1.0, 2.0, 0.0]);
    assert!(write("a.csv", Job::Cut, &report).text().starts_with("row,col,x,y,cost\n0,0,0.5,2.5,1\n"));
    assert!(decode(&report.png().unwrap()).pixels.iter().filter(|&&pixel| pixel == VERMILION).count() > 8 * 50 * 50);
}

#[test]
fn a_melt_as_table_raster_and_shapes() {
    let loss = strip();
    let mut melt = melt_of(&loss);
    let report = Report::melt(melt.clone());
    assert_eq!(write("a.csv", Job::Melt, &report).text(), "time,pieces,area,largest\n0,1,4,4\n1,2,3,2\n");
    assert_eq!(write("a.asc", Job::Melt, &report).grid()[..4], [3.0, 3.0, 1.0, 2.0]);
    let neck =
        json!({"kind": "neck", "time": 1, "area": 1, "sibling_area": 2, "id": 2, "parent": 0, "row": 0, "col": 2});
    assert_eq!(write("a.geojson", Job::Melt, &report).features()[1]["properties"], neck);

    melt.at = Some(1.0);
    let report = Report::melt(melt.clone());
    assert_eq!(write("a.asc", Job::Melt, &report).grid(), [1.0, 1.0, 0.0, 2.0, 0.0]);
    let features = write("a.geojson", Job::Melt, &report).features();
    let pieces = features.iter().map(|feature| &feature["properties"]).filter(|facts| facts["kind"] == "piece");
    assert_eq!(pieces.map(|facts| facts["area"].as_u64().unwrap()).collect::<Vec<_>>(), [2, 1]);
    melt.min_size = 2;
    assert_eq!(write("a.asc", Job::Melt, &Report::melt(melt)).grid(), [1.0, 1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn an_animation_has_a_frame_for_each_loss_time() {
    let loss = strip();
    let film = write("a.gif", Job::Melt, &Report::melt(melt_of(&loss)));
    let frames = gif::DecodeOptions::new().read_info(&film.bytes[..]).unwrap().into_iter();
    assert_eq!(frames.map(Result::unwrap).filter(|frame| frame.buffer.iter().any(|&index| index != 255)).count(), 4);
}

#[test]
fn a_path_one_cell_wide_shows_all_across_a_huge_map() {
    let path: Vec<Cell> = (0..40_000).map(|col| Cell::new(500, col)).collect();
    let picture = decode(&Report::route(1000, 40_000, route_of(&path)).png().unwrap());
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
        for report in [Report::values(&raster), Report::melt(MeltData::new(&raster, &[], &[]))] {
            assert!(decode(&report.png().unwrap()).width >= 620);
        }
    }
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    let terrain = Terrain::builder(3, 3).build().unwrap();
    assert!(route().terrain(&terrain).png().unwrap_err().to_string().contains("3×3, but the answer's is 2×3"));
    assert!(Report::route(1, 3, route_of(&PATH)).png().unwrap_err().to_string().contains("cell 1,1 is outside"));
    assert!(Report::route(0, 3, RouteData::default()).png().is_err());
}

#[test]
fn mistakes_are_found_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    assert!(refusal(at("a.jpg"), Job::Cut, &[]).ends_with("use .png, .tif, .asc, .npy, .geojson or .csv"));
    assert!(refusal(at("a.gif"), Job::Route, &[]).contains("cannot hold a route"));
    assert!(refusal(at("a.png"), Job::Queries, &[]).ends_with("use .csv"));
    assert!(refusal(at("a"), Job::Melt, &[]).contains("no extension"));
    assert!(refusal(at("absent/a.png"), Job::Melt, &[]).contains("does not exist"));
    let absent = Destination::new(at("absent/a.png"), Job::Melt, &[]).unwrap_err();
    assert_eq!(absent.io_kind(), Some(std::io::ErrorKind::NotFound));
    assert!(refusal(at("b.png/"), Job::Melt, &[]).contains("folder"));

    let rotated = Georef::new(2, 3, [0.0, 1.0, 0.5, 0.0, 0.5, -1.0]).unwrap();
    assert!(Destination::new(at("a.asc"), Job::Route, &[]).unwrap().check_georef(Some(&rotated)).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    fs::create_dir(at("a.png")).unwrap();
    assert!(refusal(at("a.png"), Job::Melt, &[]).contains("is a folder"));
    let [one, other] = [at("a.csv"), at("a.png/../a.csv")].map(|path| Destination::new(path, Job::Cut, &[]).unwrap());
    assert!(one.is_same_file(&other));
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
    let save = |name: &str| Destination::new(at(name), Job::Route, &[]).unwrap().write(&route()).unwrap();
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
    let loss = strip();
    let mut melt = melt_of(&loss);
    melt.at = Some(1.0);
    let report = Report::melt(melt).control(gridcleave::Control::default().max_memory(1));
    assert_eq!(report.png().unwrap_err().job_kind(), Some(gridcleave::ErrorKind::MemoryLimit));
}

#[test]
fn a_great_many_necks_bring_a_hint() {
    let loss = strip();
    let row = |id| LineageRow { id, parent: Some(0), born: 1.0, area: 1, neck: Some(Cell::new(0, 2)) };
    let lineage: Vec<_> = (1..=100_001).map(row).collect();
    let shapes = write("a.geojson", Job::Melt, &Report::melt(MeltData::new(&loss, &[], &lineage)));
    assert!(shapes.warnings[1].contains("100001 necks; a larger --min-size"));
}
