//! Windows, tiles and the files beside a map. `tests/gis` holds them against GDAL.

use std::path::PathBuf;

use gridcleave::{Cell, Control, Raster};

use super::ReadOptions;
use crate::formats::{write_asc, write_geotiff_file, write_npy};
use crate::geo::Georef;
use crate::map::{Map, Settings, Surface};

const FORMATS: [&str; 3] = ["tif", "asc", "npy"];

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn text(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.0.path().join(name), text).unwrap();
        self.0.path().join(name)
    }

    fn raster(&self, name: &str, raster: &Raster, georef: Option<&Georef>) -> PathBuf {
        let path = self.text(name, "");
        let mut file = std::fs::File::create(&path).unwrap();
        match &name[name.len() - 3..] {
            "tif" => write_geotiff_file(raster, false, georef, &Control::default(), file).unwrap(),
            "asc" => write_asc(raster, georef, &mut file, &mut Default::default()).unwrap(),
            _ => write_npy(raster, &mut file).unwrap(),
        }
        path
    }
}

/// Each cell's value tells where it is.
fn numbered(rows: usize, cols: usize) -> Raster<'static> {
    Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|cell| (cell / cols * 1000 + cell % cols) as i32)))
        .unwrap()
}

fn numbers(rows: impl Iterator<Item = usize>, cols: impl Iterator<Item = usize> + Clone) -> Vec<f64> {
    rows.flat_map(|row| cols.clone().map(move |col| (row * 1000 + col) as f64)).collect()
}

/// Cells of 10 by 10, of which the first is at this row and column of a grid that starts at 0,0.
fn placed(row: usize, col: usize, rows: usize, cols: usize) -> Georef {
    Georef::new(rows, cols, [10.0 * col as f64, 10.0, 0.0, -10.0 * row as f64, 0.0, -10.0]).unwrap()
}

fn values(map: &Map<'_>) -> Vec<f64> {
    map.values().unwrap().to_f64().into_iter().map(|value| if value.is_nan() { -1.0 } else { value }).collect()
}

fn windowed(window: &str) -> ReadOptions {
    ReadOptions::default().window(window)
}

#[test]
fn a_window_has_the_cells_and_the_place_of_its_box() {
    let (folder, mut rng) = (Folder::new(), fastrand::Rng::with_seed(1));
    for format in FORMATS {
        let path = folder.raster(&format!("map.{format}"), &numbered(300, 290), Some(&placed(0, 0, 300, 290)));
        for _ in 0..4 {
            let (top, left) = (rng.usize(..300), rng.usize(..290));
            let (bottom, right) = (rng.usize(top..300), rng.usize(left..290));
            let map = Map::read(&path, &windowed(&format!("{top},{left}:{bottom},{right}"))).unwrap();
            assert!(values(&map) == numbers(top..=bottom, left..=right), "{format}");
            let place = (format != "npy").then(|| placed(top, left, map.rows(), map.cols()));
            assert_eq!(map.georef(), place.as_ref());
        }
    }
}

#[test]
fn a_window_of_symbols_keeps_its_walls_and_lines() {
    let map = Map::from_bytes(b"?...\n\n.#..\n..~.\n", &windowed("1,1:2,2")).unwrap();
    assert_eq!(Vec::from_iter(map.walls.as_ref().unwrap().cells()), [Cell::new(0, 0)]);
    let message = map.symbols.unwrap().check_named(&[], None).unwrap_err().to_string();
    assert!(message.starts_with("line 4: '~'"), "{message}");
}

#[test]
fn a_window_crosses_the_seam_and_other_rasters_follow() {
    let folder = Folder::new();
    // The second has the column at 180 degrees twice.
    for (cols, left) in [(36, -180.0), (37, -185.0)] {
        let globe = Georef::new(3, cols, [left, 10.0, 0.0, 15.0, 0.0, -10.0]).unwrap().with_epsg(4326).unwrap();
        let path = folder.raster("globe.tif", &numbered(3, cols), Some(&globe));
        let map = Map::read(&path, &windowed("lonlat:161,-4:-161,14")).unwrap();
        let expected = numbers(0..2, (34..cols).chain(cols - 36..cols - 34));
        assert_eq!((&values(&map), map.georef().unwrap().transform()[0]), (&expected, left + 340.0));
        for format in FORMATS {
            let other = folder.raster(&format!("other.{format}"), &numbered(3, cols), Some(&globe));
            assert_eq!(values(&beneath(&map, &other).unwrap()), expected);
        }
    }
}

/// Another raster, on the map's grid.
fn beneath(map: &Map<'_>, other: &std::path::Path) -> crate::support::Result<Map<'static>> {
    let settings = Settings::default().costs(other.to_str().unwrap().parse::<Surface>()?);
    Ok(map.surface(&settings)?.into_owned().into_owned().into())
}

#[test]
fn other_rasters_are_cut_to_the_window() {
    let folder = Folder::new();
    let path = folder.raster("map.tif", &numbered(6, 7), Some(&placed(1, 1, 6, 7)));
    let map = Map::read(&path, &windowed("2,3:3,5")).unwrap();
    let aligned = |place: Georef| {
        let other = folder.raster("other.tif", &numbered(place.rows(), place.cols()), Some(&place));
        beneath(&map, &other).map(|other| values(&other))
    };
    assert_eq!(aligned(placed(1, 1, 6, 7)).unwrap(), numbers(2..4, 3..6));
    assert_eq!(aligned(placed(3, 4, 2, 3)).unwrap(), numbers(0..2, 0..3));
    assert_eq!(aligned(placed(0, 0, 9, 9)).unwrap(), numbers(3..5, 4..7));
    let (upper, lower) = (aligned(placed(0, 0, 4, 9)).unwrap(), aligned(placed(4, 4, 6, 7)).unwrap());
    assert!(upper[..3] == numbers(3..4, 4..7) && upper[3..] == [-1.0; 3]);
    assert!(lower[3..] == numbers(0..1, 0..3) && lower[..3] == [-1.0; 3]);
    assert!(aligned(placed(9, 9, 6, 7)).unwrap_err().to_string().contains("outside the map"));
}

#[test]
fn the_last_tile_with_data_wins_and_gaps_are_nodata() {
    let folder = Folder::new();
    let tile = |name, row, col, raster: Raster| folder.raster(name, &raster, Some(&placed(row, col, 2, 2)));
    let paths = [
        tile("a.tif", 1, 1, Raster::new(2, 2, vec![1u8, 2, 3, 4]).unwrap()),
        tile("b.tif", 0, 0, Raster::new(2, 2, vec![5u8, 6, 7, 8]).unwrap()),
        tile("c.asc", 1, 2, Raster::new(2, 2, vec![f64::NAN, 0.5, 9.0, 9.0]).unwrap()),
    ];
    let read = |options| values(&Map::read_tiles(&paths, &options).unwrap());
    assert_eq!(read(ReadOptions::default()), [5.0, 6.0, -1.0, -1.0, 7.0, 8.0, 2.0, 0.5, -1.0, 3.0, 9.0, 9.0]);
    assert_eq!(read(windowed("2,1:2,3").nodata(9.0)), [3.0, 4.0, -1.0]);
    let place = Map::read_tiles(&paths, &ReadOptions::default()).unwrap().georef.unwrap();
    assert_eq!(place, placed(0, 0, 3, 4));
    assert!(Map::read_tiles(&paths, &windowed("0,3")).unwrap_err().to_string().contains("gap"));
}

#[test]
fn tiles_off_one_grid_are_both_shown() {
    let folder = Folder::new();
    let first = folder.raster("a.tif", &numbered(2, 2), Some(&placed(0, 0, 2, 2).with_epsg(32612).unwrap()));
    for place in [
        Georef::new(2, 2, [25.0, 10.0, 0.0, 0.0, 0.0, -10.0]).unwrap(),
        Georef::new(2, 2, [20.0, 20.0, 0.0, 0.0, 0.0, -20.0]).unwrap(),
        placed(0, 2, 2, 2).with_epsg(32613).unwrap(),
    ] {
        let second = folder.raster("b.tif", &numbered(2, 2), Some(&place));
        let message = Map::read_tiles([&first, &second], &ReadOptions::default()).unwrap_err().to_string();
        assert!(message.contains("a.tif: 2×2, transform [0.0, 10.0"), "{message}");
        assert!(message.contains(&format!("b.tif: 2×2, transform {:?}", place.transform())), "{message}");
    }
}

#[test]
fn a_given_crs_corrects_the_rasters_that_share_the_fault() {
    let folder = Folder::new();
    let stating = |name, code| folder.raster(name, &numbered(2, 2), Some(&placed(0, 0, 2, 2).with_epsg(code).unwrap()));
    let map = Map::read(stating("map.tif", 32612), &ReadOptions::default().crs("EPSG:32613".to_owned())).unwrap();
    assert_eq!(map.georef().unwrap().epsg(), Some(32613));
    let fits = [32612, 32613, 32614].map(|code| beneath(&map, &stating("other.tif", code)).is_ok());
    assert_eq!(fits, [true, true, false]);
}

#[test]
fn the_files_beside_a_map_are_read() {
    let (folder, plain) = (Folder::new(), ReadOptions::default());
    let [tif, npy] = ["map.tif", "map.npy"].map(|name| folder.raster(name, &numbered(1, 2), None));
    assert!(
        Map::read(&npy, &plain.clone().crs("EPSG:4326".to_owned())).unwrap_err().to_string().contains("world file")
    );
    folder.text("map.wld", "10\n0\n0\n-10\n25\n-15\n");
    folder.text("map.PRJ", "EPSG:32612");
    let notes = "<PAMDataset><PAMRasterBand band=\"2\"><NoDataValue>0</NoDataValue></PAMRasterBand>\
                 <PAMRasterBand band=\"1\"><NoDataValue>1.0E+00</NoDataValue></PAMRasterBand></PAMDataset>";
    _ = ["map.tif.aux.xml", "map.npy.aux.xml"].map(|name| folder.text(name, notes));
    let expected = placed(1, 2, 1, 2).with_epsg(32612).unwrap();
    for map in
        [Map::read(&tif, &plain), Map::read(&npy, &plain.clone().crs("EPSG:32612".to_owned()))].map(Result::unwrap)
    {
        assert_eq!((values(&map), map.georef(), &map.warnings()[..]), (vec![0.0, -1.0], Some(&expected), &[][..]));
    }
    folder.text("map.PRJ", "no CRS");
    let warnings = Map::read(&npy, &plain).unwrap().warnings().join("\n");
    assert!(warnings.contains("its CRS is ignored") && warnings.contains("map.PRJ: "), "{warnings}");
    let refusal = |name, text: &str| {
        let path = folder.text(name, text);
        let message = Map::read(&tif, &plain).unwrap_err().to_string();
        std::fs::remove_file(path).unwrap();
        assert!(message.contains(name), "{message}");
        message
    };
    assert!(refusal("map.PRJ", "Projection ALBERS\nUnits FEET").contains("--crs"));
    assert!(refusal("map.prj", &" ".repeat(70_000)).contains("limit of 64 KiB"));
    assert!(refusal("map.tif.msk", "junk").contains("not a TIFF"));
    assert!(refusal("map.tif.aux.xml", "<PAMDataset>").contains("cut off"));
    assert!(refusal("map.wld", "1 2 3").contains("six numbers"));
}

#[test]
fn an_array_of_heights_with_untagged_voids_is_refused() {
    let map = Map::from(Raster::new(1, 3, vec![5i16, -32768, 7]).unwrap());
    assert!(map.heights().unwrap_err().to_string().contains("--nodata -32768"));
    assert_eq!(map.clone().with_nodata(-32768.0).heights().unwrap().range(), Some(5.0..=7.0));
    assert_eq!(map.with_nodata(f64::NAN).heights().unwrap().range(), Some(-32768.0..=7.0));
}
