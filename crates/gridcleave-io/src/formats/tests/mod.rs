//! What the readers and writers do with files made here. `tests/gis` holds them against GDAL's files.

mod files;
mod hostile;
mod rows;

use ::png::ColorType;
use gridcleave::{Cell, Control, Mask, Raster, Samples};

use super::raster::Loaded;
use super::*;
use crate::geo::Georef;
use crate::support::text::decode;
use files::{COMPRESSIONS, Tiff};

const ASC: &str =
    "ncols 3\nnrows 2\nxllcorner 10.5\nyllcorner 20\ncellsize 2\nNODATA_value -9999\n1 2.5 -9999\n4 5 6\n";

fn request(control: &Control) -> Request<'_> {
    Request { format: None, band: 1, is_band_given: false, nodata: None, budget: Budget::of(control) }
}

fn load_as(bytes: &[u8], request: Request<'_>) -> Result<Parsed> {
    let opened = Opened::of(File::of_bytes(bytes, request.budget.control)?.remove(0), request)?;
    let all = Window::whole(opened.frame.rows, opened.frame.cols);
    opened.read(&all, &Metadata::default(), request)
}

/// Reads the numbers as they are, with no void taken for nodata.
fn load(bytes: &[u8]) -> Result<Loaded> {
    let control = Control::default().max_memory(64 << 20);
    let format = Some(Format::Asc).filter(|_| decode(bytes).is_ok_and(|text| is_asc(&text)));
    let parsed = load_as(bytes, Request { format, nodata: Some(f64::NAN), ..request(&control) })?;
    let Parsed { content, georef, warnings, colours, .. } = parsed;
    Ok(Loaded { georef, warnings, colours, ..Loaded::plain(content.cells().clone()) })
}

fn values(bytes: &[u8]) -> Vec<f64> {
    load(bytes).unwrap().raster.to_f64()
}

/// Values in a form in which nodata equals nodata.
fn cells(raster: &Raster) -> Vec<Option<f64>> {
    raster.to_f64().into_iter().map(|value| (!value.is_nan()).then_some(value)).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let message = load(bytes.as_ref()).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

fn placed(rows: usize, cols: usize) -> Georef {
    Georef::new(rows, cols, [500_000.0, 30.0, 0.0, 4e6, 0.0, -30.0]).unwrap().with_epsg(32612).unwrap()
}

#[test]
fn every_type_survives_every_writer() {
    let samples: [Samples; 10] = [
        vec![0u8, 255, 7, 9].into(),
        vec![-128i8, 127, 7, 9].into(),
        vec![0u16, 65535, 7, 7].into(),
        vec![-9999i16, 5, 7, 9].into(),
        vec![0u32, u32::MAX, 7, 9].into(),
        vec![i32::MIN, 1, 7, 9].into(),
        vec![0u64, 1 << 50, 7, 9].into(),
        vec![-1i64 << 50, 1, 7, 9].into(),
        vec![0.1f32, f32::MAX, 7.0, f32::NAN].into(),
        vec![0.1f64, 1e-300, 7.0, -9999.0].into(),
    ];
    let hole = Mask::from_fn(2, 2, |cell| cell == Cell::new(1, 0)).unwrap();
    for whole in samples.map(|samples| Raster::new(2, 2, samples).unwrap()) {
        for raster in [whole.clone().with_nodata(&hole).unwrap(), whole] {
            let (mut tif, mut npy, mut asc) = (Vec::new(), Vec::new(), Vec::new());
            write_geotiff_file(
                &raster,
                false,
                Some(&placed(2, 2)),
                &Control::default(),
                std::io::Cursor::new(&mut tif),
            )
            .unwrap();
            write_npy(&raster, &mut npy).unwrap();
            write_asc(&raster, Some(&placed(2, 2)), &mut asc, &mut Default::default()).unwrap();
            for file in [&tif, &npy, &asc] {
                assert_eq!(cells(&load(file).unwrap().raster), cells(&raster));
            }
            assert_eq!(load(&tif).unwrap().georef, Some(placed(2, 2)));
            assert_eq!(load(&asc).unwrap().georef.unwrap().transform(), placed(2, 2).transform());
        }
    }
}

#[test]
fn nodata_never_takes_a_value_that_is_in_use() {
    let hole = Mask::from_fn(1, 257, |cell| cell.col == 256).unwrap();
    let raster = Raster::new(1, 257, (0..=255u8).chain([3]).collect::<Vec<_>>()).unwrap().with_nodata(&hole).unwrap();
    let mut file = Vec::new();
    write_geotiff_file(&raster, false, None, &Control::default(), std::io::Cursor::new(&mut file)).unwrap();
    assert_eq!(cells(&load(&file).unwrap().raster), cells(&raster));
}

#[test]
fn asc_warns_of_inf_and_refuses_rotation() {
    let (raster, mut file, mut warnings) =
        (Raster::new(1, 2, vec![f64::INFINITY, 2.0]).unwrap(), Vec::new(), Default::default());
    write_asc(&raster, None, &mut file, &mut warnings).unwrap();
    assert!(file.ends_with(b"NODATA_value -9999\n-9999 2\n") && warnings[0].contains("inf"));
    let rotated = Georef::new(1, 2, [0.0, 1.0, 0.5, 0.0, 0.5, -1.0]).unwrap();
    assert!(check_asc(Some(&rotated)).unwrap_err().to_string().contains("rotated"));
}

#[test]
fn asc_reads_the_same_however_it_was_saved() {
    let clean = load(ASC.as_bytes()).unwrap();
    assert_eq!(cells(&clean.raster), [Some(1.0), Some(2.5), None, Some(4.0), Some(5.0), Some(6.0)]);
    assert_eq!(clean.georef.as_ref().unwrap().transform(), [10.5, 2.0, 0.0, 24.0, 0.0, -2.0]);
    let saved = [
        ASC.replace('\n', "\r\n"),
        ASC.replace('\n', "\r"),
        ASC.replace('\n', " \t\n\n"),
        ASC.replace(' ', "\u{a0}"),
        ASC.replace(' ', ",").replace('\n', ",,\n"),
        ASC.replace(' ', ", "),
        ASC.replace('.', ","),
        ASC.replace('.', ",").replace(' ', ";"),
        ASC.replace('-', "\u{2212}"),
        ASC.to_uppercase(),
        ASC.replace("xllcorner 10.5", "xllcenter 11.5").replace("yllcorner 20", "yllcenter 21"),
        ASC.replace("cellsize 2", "dx 2\ndy 2"),
        ASC.replace("-9999", "nan"),
        ASC.replace("-9999\n4 5", "-9999 4 5"),
        ASC.replace("2.5 ", "2.5\n").replace("5 6", "5\n6"),
        ASC.replacen("-9999", "-3.4028235e+38", 1).replace("-9999", "-3.40282e+038"),
        format!("Resistance, 2020\n{ASC}\u{1a}"),
    ];
    for text in saved {
        assert!(is_asc(&decode(text.as_bytes()).unwrap()), "{text}");
        let loaded = load(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((cells(&loaded.raster), &loaded.georef), (cells(&clean.raster), &clean.georef), "{text}");
    }
    assert!(!is_asc("1 2\n3 4\n") && !is_asc("nrows,ncols\n1,2\n"));
}

#[test]
fn asc_errors_name_the_line() {
    assert_refused(ASC.replace("4 5 6", "4 5"), "line 8: this row has 2 values, but ncols is 3\n  8 | 4 5");
    assert_refused(ASC.replace("-9999\n4 5", "-9999 4\n5"), "line 7: this row has 4 values");
    assert_refused(ASC.replace("4 5 6\n", ""), "line 7: the grid ends here after 3 values");
    assert_refused(format!("{ASC}7 8 9\n"), "line 9: the grid ends here after 9 values");
    assert_refused(ASC.replace("2.5", "x"), "line 7: \"x\" is not a number");
    assert_refused(ASC.replace("cellsize 2", "cellsize 0"), "line 5: cellsize must be above 0");
    assert_refused(ASC.replace("cellsize 2\n", ""), "no cellsize line");
}

#[test]
fn npy_takes_any_order() {
    assert_eq!(
        values(&files::npy(">i2", "True", "2, 3", &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 255, 255])),
        [1.0, 2.0, 3.0, 4.0, 5.0, -1.0]
    );
    assert_eq!(values(&files::npy("<f2", "False", "1, 1, 2", &[0, 0x3c, 0, 0xc1])), [1.0, -2.5]);
    assert_eq!(values(&files::npy("|b1", "False", "2, 1", &[1, 0])), [1.0, 0.0]);
    assert_refused(files::npy("<c8", "False", "1, 1", &[0; 8]), "dtype (<c8)");
    assert_refused(files::npy("|O", "False", "1, 1", &[0; 8]), "dtype (|O)");
    assert_refused(files::npy("|u1", "False", "4,", &[0; 4]), "two dimensions");
}

#[test]
fn images_give_grey_levels_on_their_own_scale() {
    let cases: [(Vec<u8>, [f64; 2], f64); 8] = [
        (files::png(1, 2, ColorType::Grayscale, 8, &[3, 200]), [3.0, 200.0], 255.0),
        (files::png(1, 2, ColorType::Grayscale, 1, &[0b0100_0000]), [0.0, 1.0], 1.0),
        (files::png(1, 2, ColorType::Grayscale, 16, &[1, 2, 255, 255]), [258.0, 65535.0], 65535.0),
        (files::png(1, 2, ColorType::Rgb, 8, &[1, 0, 0, 10, 20, 30]), [1.0 / 3.0, 20.0], 255.0),
        (files::png(1, 2, ColorType::Indexed, 2, &[0b0100_0000]), [60.0, 255.0], 255.0),
        (b"P2\n# a comment\n2 1 # another\n15\n3\n15".to_vec(), [3.0, 15.0], 15.0),
        (b"P5 2 1 255\n\n ".to_vec(), [10.0, 32.0], 255.0),
        (b"P5\r\n2 1\r\n1000\r\n\x01\x02\x00\x07".to_vec(), [258.0, 7.0], 1000.0),
    ];
    for (file, levels, white) in cases {
        let parsed = load_as(&file, request(&Control::default())).unwrap();
        assert_eq!((parsed.content.cells().to_f64(), parsed.warnings), (levels.to_vec(), Default::default()));
        assert_eq!(parsed.walls.unwrap().count(), levels.iter().filter(|&&level| level < white / 2.0).count());
    }
    assert_eq!(values(&files::png(1, 2, ColorType::Rgba, 8, &[0, 0, 0, 0, 0, 30, 0, 51])), [255.0, 206.0]);
    assert_refused(files::png(1, 1, ColorType::Indexed, 8, &[2]), "palette");
    assert_refused("P2 1 1 9 10", "above the PGM's level of white");
    assert_eq!(sniff(b"P2\n..\n"), None);
}

#[test]
fn tiles_are_cropped_and_sparse_ones_filled() {
    for code in COMPRESSIONS {
        let tiles = vec![vec![1, 2, 4, 5], vec![3, 99, 6, 99], vec![], vec![9, 99, 99, 99]];
        let file = Tiff::new(3, 3, tiles).tag(322, 2).tag(323, 2).compressed(code).bytes();
        assert_eq!(values(&file), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 0.0, 0.0, 9.0], "compression {code}");
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let tiff = || Tiff::new(1, 1, vec![vec![0; 8]]);
    assert_refused(
        tiff().tag(259, 34887).bytes(),
        "LERC compression is not supported; convert it with: gdal_translate",
    );
    assert_refused(tiff().tag(258, 64).tag(339, 6).bytes(), "complex numbers");
    assert_refused(b"\xff\xd8\xff\xe0", "JPEG");
    assert_refused("P6 1 1 255 abc", "PPM");
    let beyond = load_as(&tiff().tag(277, 3).bytes(), Request { band: 4, ..request(&Control::default()) });
    assert_eq!(beyond.unwrap_err().to_string(), "there is no band 4; the file has bands 1 to 3");
}

#[test]
fn reading_a_geotiff_can_be_cancelled() {
    let control = Control::default().progress(|_| std::ops::ControlFlow::Break(()));
    let outcome = load_as(&Tiff::new(1, 1, vec![vec![0]]).bytes(), request(&control));
    assert_eq!(outcome.unwrap_err().job_kind(), Some(gridcleave::ErrorKind::Cancelled));
}

fn written(raster: &Raster, is_field: bool, georef: Option<&Georef>, control: &Control) -> Result<Vec<u8>> {
    let mut file = std::io::Cursor::new(Vec::new());
    write_geotiff_file(raster, is_field, georef, control, &mut file).map(|()| file.into_inner())
}

#[test]
fn inf_is_the_nodata_of_a_field_and_of_floats_without_nan() {
    const INF: f64 = f64::INFINITY;
    for (numbers, is_field, read_back) in [
        ([1.0, INF, 2.0], false, [Some(1.0), None, Some(2.0)]),
        ([1.0, INF, f64::NAN], false, [Some(1.0), Some(INF), None]),
        ([1.0, INF, f64::NAN], true, [Some(1.0), None, None]),
    ] {
        let file = written(&Raster::new(1, 3, &numbers[..]).unwrap(), is_field, None, &Control::default()).unwrap();
        assert_eq!(cells(&load(&file).unwrap().raster), read_back);
    }
}

#[test]
fn writing_a_geotiff_obeys_its_control() {
    let raster = Raster::new(1200, 1000, Vec::from_iter(0..1_200_000)).unwrap().with_nodata_value(700_001.0);
    let write = |control: Control| written(&raster, false, None, &control);
    let file = write(Control::default()).unwrap();
    assert_eq!(load(&file).unwrap().raster, raster);
    assert!(write(Control::default().max_memory(5 << 20)).unwrap() == file);
    let kind = |control| write(control).unwrap_err().job_kind();
    assert_eq!(kind(Control::default().max_memory(1 << 20)), Some(gridcleave::ErrorKind::MemoryLimit));
    let partway =
        |done| if done > 0.0 { std::ops::ControlFlow::Break(()) } else { std::ops::ControlFlow::Continue(()) };
    assert_eq!(kind(Control::default().threads(1).progress(partway)), Some(gridcleave::ErrorKind::Cancelled));
}

#[test]
fn an_image_is_coloured_only_where_a_pixel_is() {
    for (colour, data, colours) in [
        (ColorType::Rgb, &[7, 7, 7][..], Colours::None),
        (ColorType::Rgb, &[7, 7, 8], Colours::Channels),
        (ColorType::Indexed, &[0], Colours::None),
        (ColorType::Indexed, &[1], Colours::Channels),
    ] {
        assert_eq!(load(&files::png(1, 1, colour, 8, data)).unwrap().colours, colours);
    }
    assert_eq!(load(&Tiff::new(1, 1, vec![vec![0]]).tag(262, 3).bytes()).unwrap().colours, Colours::Palette);
}

const GRASS: &str = "north: 24\nsouth: 20\neast: 16.5\nwest: 10.5\nrows: 2\ncols: 3\n1 2.5 *\n4 5 6\n";

#[test]
fn a_grass_grid_reads_like_an_esri_one() {
    let clean = load(ASC.as_bytes()).unwrap();
    let saved = [
        GRASS.to_owned(),
        GRASS.replace("cols: 3", "cols:3\nnull: -1\ntype: float").replace('*', "-1"),
        GRASS.replace("cols: 3", "cols: 3\nnull: gap").replace('*', "gap"),
        GRASS.replace("1 2.5 *\n4 5 6", "null: 9\nmultiplier: 0.5\n2 5 9\n8 10 12"),
        ASC.replace("-9999", "null"),
        ASC.replacen("-9999", "-9999.9", 1).replace("-9999\n", "-9999.900390625\n"),
        format!("{ASC}CRS\n4326\n"),
    ];
    for text in saved {
        let loaded = load(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(is_asc(&text), "{text}");
        assert_eq!((cells(&loaded.raster), &loaded.georef), (cells(&clean.raster), &clean.georef), "{text}");
    }
    let lonlat = "north: 1:30N\nsouth: 0:30S\neast: 178W\nwest: 179E\nrows: 2\ncols: 3\n1 2 3\n4 5 6\n";
    let georef = load(lonlat.as_bytes()).unwrap().georef.unwrap();
    assert_eq!((georef.transform(), georef.is_lonlat()), ([179.0, 1.0, 0.0, 1.5, 0.0, -1.0], true));
    assert_refused(GRASS.replace("4 5 6", "4 5"), "line 8: this row has 2 values, but cols is 3");
    assert_refused(GRASS.replace("west: 10.5\n", ""), "no west line");
    assert_refused(GRASS.replace("24", "19"), "north must be above south");
}

#[test]
fn whole_numbers_near_an_asc_nodata_value_are_data() {
    let text = ASC.replace("-9999", "99999999").replace("2.5", "99999998");
    assert_eq!(cells(&load(text.as_bytes()).unwrap().raster)[..3], [Some(1.0), Some(99_999_998.0), None]);
}
