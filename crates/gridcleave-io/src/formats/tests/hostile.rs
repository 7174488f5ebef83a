//! Files that are cut off, garbled or made to do harm.

use super::*;
use crate::support::system::contain_panic;

/// A good file of each kind that has code of its own.
fn good_files() -> Vec<Vec<u8>> {
    let noise = |count: usize| (0..count).map(|index| (index * index / 7 % 23) as u8).collect::<Vec<u8>>();
    let mut good = vec![
        Tiff::new(5, 7, vec![noise(55)]).tag(258, 12).bytes(),
        files::npy("<f4", "False", "3, 4", &noise(48)),
        files::npy(">f2", "True", "3, 4", &noise(24)),
        files::png(6, 5, ColorType::Rgba, 16, &noise(240)),
        files::png(6, 8, ColorType::Indexed, 1, &noise(6)),
        b"P5\n# map\n3 2\n1000\n\0a\0b\0c\0d\0e\0f".to_vec(),
    ];
    for code in COMPRESSIONS {
        let strips = Tiff::new(9, 8, vec![noise(160), noise(128)]).tag(278, 5).tag(258, 32).tag(339, 3).tag(317, 3);
        let tiles = Tiff::new(9, 9, vec![noise(256); 4]).tag(322, 8).tag(323, 8).tag(258, 16).tag(277, 2);
        good.extend([strips, tiles.tag(317, 2).tag(338, 2)].map(|tiff| tiff.compressed(code).bytes()));
    }
    let (mut own, raster) = (Vec::new(), Raster::new(6, 6, noise(36)).unwrap().with_nodata_value(0.0));
    write_geotiff_file(&raster, false, Some(&placed(6, 6)), &Control::default(), std::io::Cursor::new(&mut own))
        .unwrap();
    good.push(own);
    good
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    for file in good_files() {
        load(&file).unwrap();
        // The first few bytes are a text.
        for length in 12..file.len() {
            // A PNG has given all its pixels before its last 16 bytes.
            let whole = file.starts_with(b"\x89PNG") && length + 16 >= file.len();
            assert!(whole || load(&file[..length]).is_err(), "{length} bytes of {:?}", &file[..8]);
        }
    }
}

/// `GRIDCLEAVE_MUTATIONS` sets the number of garbled copies of each file, for a longer hunt.
#[test]
fn a_garbled_file_gives_an_error_or_a_usable_raster() {
    let rounds = std::env::var("GRIDCLEAVE_MUTATIONS").map_or(600, |rounds| rounds.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(7);
    let (mut refused, mut accepted) = (0, 0);
    for good in good_files().into_iter().chain([ASC.into(), b"P2 3 2 9 1 2 3 4 5 6".into()]) {
        for _ in 0..rounds {
            let mut file = good.clone();
            for _ in 0..rng.usize(1..5) {
                let place = rng.usize(..file.len());
                match rng.u8(..16) {
                    0 => _ = file.remove(place),
                    1 => file.insert(place, rng.choice(*b"0123456789e-.,\n ").unwrap()),
                    2 => file[place..].iter_mut().take(4).for_each(|byte| *byte = 255),
                    3..8 => file[place] = rng.choice([0, 1, 2, 3, 8, 16, 64, 127, 128, 255]).unwrap(),
                    8..12 => file[place] ^= 1 << rng.u8(..8),
                    _ => file[place] = rng.u8(..),
                }
            }
            if file.starts_with(b"\x89PNG") {
                files::mend_png(&mut file);
            }
            let Ok(Loaded { raster, georef, .. }) = load(&file) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            if let Some(georef) = georef {
                assert_eq!((georef.rows(), georef.cols()), (raster.rows(), raster.cols()));
                georef.check_same_grid(&georef).unwrap();
                _ = (georef.spacing(), georef.unit(), georef.cell_at_lonlat(crate::geo::Point::new(-111.0, 36.0)));
            }
        }
    }
    assert!(refused > rounds && accepted > rounds, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_header_that_claims_too_much_is_refused_for_that() {
    let words = "40000×40000 cells, more than the file's";
    for code in COMPRESSIONS {
        assert_refused(Tiff::new(40_000, 40_000, vec![vec![0; 64]]).compressed(code).bytes(), words);
    }
    assert_refused(Tiff::new(40_000, 40_000, vec![vec![0; 64]]).tag(278, 1).bytes(), words);
    assert_refused(files::npy("<f8", "False", "40000, 40000", &[0; 64]), words);
    assert_refused("P5 40000 40000 255 abc", words);
    assert_refused("P2 40000 40000 255 1 2", words);
    assert_refused(ASC.replace("ncols 3\nnrows 2", "ncols 40000\nnrows 40000"), words);
    let mut image = files::png(1, 1, ColorType::Grayscale, 8, &[0]);
    image[16..24].copy_from_slice(&[40_000u32.to_be_bytes(); 2].concat());
    files::mend_png(&mut image);
    assert_refused(image, words);
    assert_refused(Tiff::new(u32::MAX, u32::MAX, vec![vec![0]]).bytes(), "above the limit");
    assert_refused(Tiff::new(1, 1, vec![vec![0]]).tag(322, u32::MAX).tag(323, u32::MAX).bytes(), "claims blocks");
}

#[test]
fn bombs_are_refused() {
    assert_refused(Tiff::new(40_000, 40_000, vec![vec![]]).bytes(), "memory limit");
    for code in [8, 50000] {
        assert_refused(
            Tiff::new(2, 2, vec![vec![0; 1 << 20]]).compressed(code).bytes(),
            "more cells than the header says",
        );
    }
    // Each of these tiles would have to be inflated to its end, far below the map's one row.
    let tall = Tiff::new(1, 16, vec![vec![0; 1 << 20]]).tag(322, 16).tag(323, 1 << 30);
    assert_refused(tall.compressed(8).bytes(), "claims blocks");
}

#[test]
fn a_wrong_checksum_is_noticed() {
    let mut file = Tiff::new(1, 3, vec![vec![1, 2, 3]]).compressed(8).bytes();
    let end = 8 + u32::from_le_bytes(file[file.len() - 8..][..4].try_into().unwrap()) as usize;
    file[end - 1] ^= 1;
    assert_refused(file, "block 0 cannot be decompressed");
}

#[test]
fn a_chain_of_directories_that_loops_ends() {
    let mut file = Tiff::new(1, 2, vec![vec![1, 2]]).tag(254, 1).bytes();
    let last = file.len() - 4;
    file.copy_within(4..8, last);
    assert_eq!(values(&file), [1.0, 2.0]);
}

#[test]
fn a_panic_is_contained() {
    assert_eq!(contain_panic(|| panic!("in a dependency")), None::<()>);
    assert_eq!(contain_panic(|| 1), Some(1));
}
