//! Maps in text, as programs write them and as people save them.

use gridcleave::Cell;
use gridcleave_io::{CutRequest, Format, Grid, Map, ReadOptions, Result, RouteRequest, Settings};

fn read(bytes: impl AsRef<[u8]>) -> Result<Map<'static>> {
    Map::from_bytes(bytes.as_ref(), &ReadOptions::default())
}

fn rows_of(map: &Map<'_>) -> Vec<Vec<f64>> {
    map.values().unwrap().to_f64().chunks(map.cols()).map(<[f64]>::to_vec).collect()
}

#[test]
fn saved_numbers_read_like_clean_ones() {
    let quiet = [
        "1.5 -2 3\n4 5 600\n",
        "1.5,-2,3\r\n4,5,600",
        "\u{FEFF}1.5, -2, 3,\n\n4, 5, 600,\n,,,\n",
        "1,5;-2;3;\r4;5;600;\r",
        "1,5\t−2\t3\n4\t5\t600\n",
        "\"1,5\",\"-2\",\"3\"\n\"4\",\"5\",\"6e2\"\n",
        "  1.5\u{A0}-2   +3 \n 4\t5 600.\n\x1A",
        "```csv\n1.5,-2,3\n4,5,600\n```\n",
        "2 3\n1.5,-2,3\n4,5,600\n",
    ];
    let titled =
        ["Heights in 2024\n1.5 -2 3\n4 5 600\n", "sep=;\na;b;c\n1,5;-2;3\n4;5;600\n", "# 2 by 3\n1.5 -2 3\n4 5 600\n"];
    for text in quiet.iter().chain(&titled) {
        let map = read(text).unwrap();
        assert_eq!(rows_of(&map), [[1.5, -2.0, 3.0], [4.0, 5.0, 600.0]], "{text:?}");
        assert_eq!(map.warnings().len(), usize::from(titled.contains(text)), "{text:?}");
    }
}

#[test]
fn utf16_and_latin1_are_decoded() {
    let units = || "2 3 4\r\n".encode_utf16();
    let little = Vec::from_iter([0xFEFF].into_iter().chain(units()).flat_map(u16::to_le_bytes));
    let big = Vec::from_iter([0xFEFF].into_iter().chain(units()).flat_map(u16::to_be_bytes));
    for bytes in [&little[..], &big, b"2\xA03\xA04"] {
        assert_eq!(rows_of(&read(bytes).unwrap()), [[2.0, 3.0, 4.0]]);
    }
    assert!(read(&little[2..]).unwrap_err().to_string().contains("if it is UTF-16"));
}

#[test]
fn content_decides_the_format_and_shape() {
    for (text, format, shape, warnings) in [
        ("010\n123\n", Format::Numbers, (2, 3), 0),
        ("2 3\n010\n123\n", Format::Numbers, (2, 3), 0),
        ("2 1\n10\n20\n", Format::Numbers, (2, 1), 0),
        ("S12\n345\n", Format::Text, (2, 3), 0),
        ("123\n4~T\n", Format::Text, (2, 3), 0),
        ("~~~\n123\n", Format::Text, (2, 3), 0),
        ("1 2\n3#4\n", Format::Text, (2, 3), 1),
        ("2 3\n123\nS.T\n", Format::Text, (2, 3), 0),
        ("S  \n   \n  T\n", Format::Text, (3, 3), 0),
        ("\nS.. \n\n..T\t\n \n", Format::Text, (2, 3), 0),
        ("S█.\n..T\n", Format::Text, (2, 3), 0),
        ("type octile\r\nheight 1\r\nwidth 3\r\nmap\r\n.T@", Format::Movingai, (1, 3), 0),
    ] {
        let map = read(text).unwrap();
        assert_eq!(
            (map.format(), (map.rows(), map.cols()), map.warnings().len()),
            (Some(format), shape, warnings),
            "{text:?}"
        );
    }
}

#[test]
fn faults_give_their_line() {
    for (text, words) in [
        ("1 2 3\n\n4 5\n", "line 3: this row has 2 numbers"),
        ("010\n00\n000\n", "line 2: this row has 2 digits"),
        ("S..\n.\n..T\n", "line 2: this row has 1 cell"),
        ("S..\n....\n..T\n", "line 2: this row has 4 cells"),
        ("1,2,x\n4,5,6\n", "line 1: field 3"),
        ("#DIV/0!,2,3\n4,5,6\n", "line 1: field 1"),
        ("1.5 2 3\n4 5 six\n", "line 2: field 3"),
        ("1,,3\n4,5,6\n", "line 1: field 2 is empty"),
        (",5,9\n4,5,6\n", "line 1: field 1 is empty"),
        (",0,1,2\n0,5,9,5\n1,5,x,5\n", "line 3: field 3"),
        (",0,1,2\n0,5,,5\n1,5,1,5\n", "line 2: field 3 is empty"),
        ("3,3,3\n,,\n4,4,4\n", "line 2: every field is empty"),
        ("3\t3\t3\n\t\t\n4\t4\t4\n", "line 2: every field is empty"),
        ("4 3 1\n010\n010\n", "line 1: as a size"),
        ("[[1, 2, 3],\n [4, 5]]", "line 2: this row has 2 numbers"),
        ("[[1, 2, 3],\n [4, , 6]]", "line 2: an item is missing"),
        ("[[1, 2, 3],\n [],\n [4, 5, 6]]", "line 2: this bracket closes no row"),
        ("[[1, 2, 3],\n [4, x, 6]]", "line 2: \"x\" is not a number"),
        ("[[1 2 ... 3]\n [4 5 ... 6]]", "line 1: cells were left out"),
        ("[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", "a list of rows"),
        ("[[1, 2, 3],\n [4, 5, 6]", "not closed"),
        ("[[1, 2, 3],\n [4, 5, 6],\n [7, 8", "not closed"),
        ("1,5 2,5\n3,5 4,5\n", "line 1: field 2 holds a blank"),
        ("1.234;2\n3;4,5\n", "line 2: numbers hold a comma"),
        ("\"1,234\",2,3\n", "thousands"),
        ("3 3\n1 2 3\n4 5 6\n", "line 1: as a size"),
        ("3 4\nS...\n...T\n", "line 1: as a size"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", "line 5: the map has 1 row"),
        (" \n\n", "empty"),
        ("\x01\x02\0\x03\x04", "not text"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn control_codes_in_a_file_never_reach_a_message() {
    let message = read("S.\x1B[2J\n.T\n").unwrap_err().to_string();
    assert!(message.contains("line") && !message.contains('\x1B'), "{message:?}");
}

#[test]
fn numbers_keep_their_values_as_their_store_widens() {
    let rows = [
        [0.0, 255.0, 7.0],
        [-1.0, 256.0, 32767.0],
        [-2147483647.0, 32768.0, 0.0],
        [0.1, 9007199254740991.0, f64::INFINITY],
    ];
    for count in 1..=rows.len() {
        let text = String::from_iter(rows[..count].iter().map(|[one, two, three]| format!("{one},{two},{three}\n")));
        assert_eq!(rows_of(&read(text).unwrap()), rows[..count]);
    }
}

#[test]
#[cfg(feature = "files")]
fn a_large_file_reads_like_its_bytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let row =
        |_| Vec::from_iter((0..300).map(|_| (f64::from(rng.i32(-9999..9999)) / 8.0).to_string())).join(",") + "\r\n";
    let plain = String::from_iter((0..200).map(row));
    let file = tempfile::NamedTempFile::new().unwrap();
    let names = Vec::from_iter((0..300).map(|col| col.to_string())).join(",");
    let labelled = String::from_iter(plain.lines().enumerate().map(|(row, line)| format!("{row},{line}\n")));
    for text in [
        plain.clone(),
        format!("Title\n{plain}"),
        format!("{plain}{}", "1, ".repeat(300)),
        format!("{plain}1,2,3"),
        format!("200 300\n{plain}"),
        format!("201 300\n{plain}"),
        format!("{names}\n{plain}"),
        format!(",{names}\n{labelled}"),
        format!("{plain}{}\n{plain}", ",".repeat(299)),
        format!("{plain}\u{A0}\n{plain}"),
        format!("[[{}]]", plain.trim_end().replace("\r\n", "],\n[")),
        plain.replace(',', ";").replace('.', ","),
        String::from_iter((0..90_000).map(|point| format!("{} {} 7\n", point % 300, point / 300))),
        labelled,
    ] {
        std::fs::write(&file, &text).unwrap();
        match (Map::read(&file, &ReadOptions::default()), read(&text)) {
            (Ok(streamed), Ok(whole)) => {
                assert_eq!(streamed.values().unwrap(), whole.values().unwrap());
                assert_eq!(streamed.warnings(), whole.warnings());
            }
            (streamed, whole) => assert!(streamed.unwrap_err().to_string().ends_with(&whole.unwrap_err().to_string())),
        }
    }
}

#[test]
fn a_screeps_room_brings_the_rules_of_the_game() {
    // A corridor along row 25 from the left edge to column 9, with a swamp in it.
    let mut room = [b'1'; 2500];
    room[1250..1260].copy_from_slice(b"0020000000");
    let grid = Grid::new(&read(room).unwrap(), &Settings::default()).unwrap();
    let route = grid.route(&RouteRequest::default().source("xy:4,25").target("exits")).unwrap();
    assert_eq!(route.route.cost(), Some(8.0));
    let cut = grid.cut(&CutRequest::default().source("xy:3,25")).unwrap();
    assert_eq!((cut.cost, &cut.cells[..]), (Some(1.0), &[Cell::new(25, 2)][..]));
    assert_eq!(grid.cut(&CutRequest::default().source("xy:2,25")).unwrap().cost, None);
}

#[track_caller]
fn assert_warns(map: &Map<'_>, words: &str, text: &str) {
    let all = map.warnings().join("\n");
    assert!(if words.is_empty() { all.is_empty() } else { all.contains(words) }, "{text:?}: {all:?}");
}

#[test]
fn what_programs_write_round_a_grid_is_left_out() {
    for (text, warning) in [
        // pandas
        (",0,1,2\n0,5,9,7\n1,6,1,8\n", "row labels"),
        (",0,1,2\n3,5,9,7\n17,6,1,8\n", "row labels"),
        ("\t0\t1\t2\n0\t5\t9\t7\n1\t6\t1\t8\n", "row labels"),
        (";0;1;2\n0;5,0;9,0;7,0\n1;6,0;1,0;8,0\n", "row labels"),
        ("0,1,2\n5.0,9.0,7.0\n6.0,1.0,8.0\n", "line 1 as a heading"),
        ("0,1,2\n0,5,9,7\n1,6,1,8\n", "row labels"),
        ("   0  1  2\n0  5  9  7\n1  6  1  8\n", "row labels"),
        ("Unnamed: 0,0,1,2\n0,5,9,7\n1,6,1,8\n", "row labels"),
        ("y,0,1,2\n0,5,9,7\n1,6,1,8\n", "row labels"),
        (",a,b,c\nnorth,5,9,7\nsouth,6,1,8\n", "row labels"),
        // R
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,9,7\n\"2\",6,1,8\n", "row labels"),
        ("\"V1\" \"V2\" \"V3\"\n\"1\" 5 9 7\n\"2\" 6 1 8\n", "row labels"),
        ("V1 V2 V3\n1 5 9 7\n2 6 1 8\n", "row labels"),
        ("\"1\" 5 9 7\n\"2\" 6 1 8\n", "row labels"),
        ("rownames,V1,V2,V3\n1,5,9,7\n2,6,1,8\n", "row labels"),
        ("X,X1,X2,X3\n1,5,9,7\n2,6,1,8\n", "row labels"),
        ("\"V1\",\"V2\",\"V3\"\n5,9,7\n6,1,8\n", "line 1 as a heading:"),
        ("     [,1] [,2] [,3]\n[1,]    5    9    7\n[2,]    6    1    8\n", "row labels"),
        // By hand
        ("Heights\n,A,B,C\n1,5,9,7\n2,6,1,8\n", "row labels"),
        ("north,5,9,7\nsouth,6,1,8\n", "row labels"),
        // Sizes
        ("2\n5 9 7\n6 1 8\n", ""),
        ("2 3 0\n597\n618\n", "other numbers"),
        ("2 3 1 1\n5 9 7\n6 1 8\n", "other numbers"),
        // Lists
        ("[[5,9,7],[6,1,8]]", ""),
        ("[\n  [\n    5,\n    9,\n    7\n  ],\n  [\n    6,\n    1,\n    8\n  ]\n]\n", ""),
        ("[[5. 9. 7.]\n [6. 1. 8.]]\n", ""),
        ("array([[5, 9, 7],\n       [6, 1, 8]], dtype=uint8)\n", ""),
        ("# costs\ngrid = [\n    [5, 9, 7], # top\n    [6, True, 8],\n]\n", ""),
        ("```json\n[[5, 9, 7], [6, 1, 8]]\n```\n", ""),
        ("int grid[2][3] = {{5, 9, 7}, {6, 1, 8}};\n", ""),
        ("{\"grid\": [[5, 9, 7], [6, 1, 8]]}\n", ""),
        ("[[ # é\n5, 9, 7], [6, 1, 8]]", ""),
        ("((5, 9, 7), (6, 1, 8))", ""),
        ("[5, 9, 7]\n[6, 1, 8]\n", ""),
        ("A = [5 9 7; 6 1 8];\n", ""),
        ("[[\"5\",\"9\",\"7\"],[\"6\",\"1\",\"8\"]]", ""),
        ("[\"597\", \"618\"]", ""),
    ] {
        let map = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(rows_of(&map), [[5.0, 9.0, 7.0], [6.0, 1.0, 8.0]], "{text:?}");
        assert_warns(&map, warning, text);
    }
}

#[test]
fn doubtful_lines_are_told_of() {
    for (text, shape, warning) in [
        (",10.5,11.5,12.5\n40.5,5,9,7\n39.5,6,1,8\n38.5,6,1,8\n", (3, 3), "row labels"),
        ("y,10.5,11.5,12.5\n40.5,5,9,7\n39.5,6,1,8\n38.5,6,1,8\n", (3, 3), "row labels"),
        ("0 1 2\n3 4 5\n6 7 8\n", (3, 3), ""),
        ("1,2,3\n4.5,5.5,6.5\n", (2, 3), ""),
        ("V1,V2,V3\n1,50,90\n2,50,90\n3,50,90\n", (3, 3), "line 1 as a heading:"),
        ("My map\n1 5 5\n2 5 5\n", (2, 3), "line 1 as a heading:"),
        ("Year 2024\n1 5\n2 5\n", (2, 2), "line 1 as a heading:"),
        ("a,1,2\nb,3,4\nc,5,6\n", (3, 2), "first column as row labels"),
        ("\"1\",\"5\"\n\"2\",\"7\"\n", (2, 2), ""),
        (",,\n1,2,4\n4,5,6\n", (2, 3), "skipped line 1, whose fields are all empty"),
        ("1,2,4\n4,5,6\n,,\n", (2, 3), "skipped line 3, whose fields are all empty"),
        ("3\n010\n010\n000\n", (3, 3), ""),
        ("2\n5\n7\n", (3, 1), ""),
        ("3\n111\n121\n111\n", (3, 3), "size of a square"),
        ("[[2, 2], [1, 2], [3, 4]]", (3, 2), ""),
        ("[[10], [20]]", (2, 1), ""),
        ("units: [\"m\", \"m\"]\n1 2 3\n4 5 6\n", (2, 3), "heading"),
        ("1,200\t950\n1,35\t990\n", (2, 2), ""),
        ("1.200, 950\n1.350, 990\n", (2, 2), ""),
    ] {
        let map = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!((map.rows(), map.cols()), shape, "{text:?}");
        assert_warns(&map, warning, text);
    }
}

#[test]
fn what_could_be_read_two_ways_needs_its_format() {
    for (text, words, format, shape) in [
        ("0,1,2\n5,9,5\n5,1,5\n", "line 1 could be data", Format::Numbers, (3, 3)),
        ("0,5,9\n1,5,1\n2,7,7\n", "first column could be data", Format::Numbers, (3, 3)),
        ("2 2\n1 2\n3 4\n", "line 1 could be data or the size", Format::Numbers, (3, 2)),
        ("5\n20\n300\n", "differ in length", Format::Numbers, (3, 1)),
        ("0 0 1\n1 0 0\n0 1 0\n1 1 0\n", "table of points", Format::Numbers, (4, 3)),
        ("1,200\t950\n1,350\t990\n", "thousands", Format::Numbers, (2, 2)),
        ("1.200;950\n1.350;990\n", "thousands", Format::Numbers, (2, 2)),
        ("2 2\nS .\n. T\n", "could be data or the size", Format::Text, (3, 2)),
        ("  S..\n  ###\n  T..\n", "indent", Format::Text, (3, 5)),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains(&format!("--format {format}")), "{text:?}: {message}");
        let map = Map::from_bytes(text.as_bytes(), &ReadOptions::default().format(format)).unwrap();
        assert_eq!((map.rows(), map.cols()), shape, "{text:?}");
    }
}

#[test]
fn symbols_read_alike_however_they_are_set_out() {
    for (text, cost, warning) in [
        ("S . 3\n# # .\nT . .\n", 8.0, "between the symbols"),
        ("  S . 3 \n  # # . \n  T . . \n", 8.0, "between the symbols"),
        ("S,.,3\n#,#,.\nT,.,.\n", 8.0, "between the symbols"),
        ("S\t.\t3\n#\t#\t.\nT\t.\t.\n", 8.0, "between the symbols"),
        ("S,1,2\nT,3,4\n", 1.0, "between the symbols"),
        ("S 1 2\n5 3 4\n1 1 T\n", 6.0, "between the symbols"),
        ("S,.,.\n1,2,3\n.,.,T\n", 4.0, "between the symbols"),
        ("3 3\nS . 3\n# # .\nT . .\n", 8.0, "between the symbols"),
        ("3\nS.3\n##.\nT..\n", 8.0, ""),
        ("3 3 1\nS.3\n##.\nT..\n", 8.0, "other numbers"),
        ("[\"S.3\", \"##.\", \"T..\"]", 8.0, ""),
        ("[['S', '.', '3'],\n ['#', '#', '.'],\n ['T', '.', '.']]", 8.0, ""),
        ("S  .  3\n#  #  .\nT  .  .\n", 8.0, "between the symbols"),
        ("S   3\n# #  \nT    \n", 8.0, "between the symbols"),
        ("S   T\n", 4.0, ""),
        ("S  .  T\n", 6.0, ""),
        ("# #\nS T\n# #\n", 2.0, ""),
        ("     \nS###T\n#####\n", 6.0, "line 1 holds only spaces"),
        ("#####\nS###T\n     \n", 6.0, "line 3 holds only spaces"),
        ("2 5\n     \nS###T\n", 6.0, ""),
        ("1 3\n   \nS.T\n", 2.0, ""),
    ] {
        let map = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let route = Grid::new(&map, &Settings::default()).and_then(|grid| grid.route(&RouteRequest::default()));
        assert_eq!(route.unwrap_or_else(|error| panic!("{text:?}: {error}")).route.cost(), Some(cost), "{text:?}");
        assert_warns(&map, warning, text);
    }
}

#[test]
fn other_formats_are_named_with_their_cure() {
    let points = "0.5 1.5 3\n1.5 1.5 4\n2.5 1.5 5\n0.5 0.5 6\n1.5 0.5 7\n2.5 0.5 8\n";
    for (text, name, cure) in [
        ("<?xml version=\"1.0\"?>\n<map version=\"1.10\">\n0,4,0,\n0,4,0\n</map>\n", "Tiled", "CSV"),
        ("{ \"height\": 2,\n\"layers\": [{\"data\": [0, 4,\n0, 4]}],\n\"tilewidth\": 16 }", "Tiled", "CSV"),
        ("image: depot.pgm\nresolution: 0.05\norigin: [0.0, 0.0, 0]\n", "ROS", "image:"),
        ("\u{FEFF}<?xml version=\"1.0\"?>\n<VRTDataset rasterXSize=\"2\">", "VRT", "gdal_translate"),
        ("{\"type\": \"LineString\", \"coordinates\": [[1, 2], [3, 4]]}", "GeoJSON", "gdal_rasterize"),
        ("DSAA\n2 2\n0 1\n0 1\n3 6\n3 4\n5 6\n", "Surfer", "gdal_translate"),
        (points, "table of points", "gdal_translate"),
        ("Y,X,Z\n1,0,3\n1,1,4\n0,0,5\n0,1,6\n", "table of points", "gdal_translate"),
        #[cfg(feature = "files")]
        ("SQLite format 3\0", "GeoPackage", "gdal_translate"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cure), "{text:?}: {message}");
    }
    assert_eq!(Map::from_bytes(points.as_bytes(), &ReadOptions::default().format(Format::Numbers)).unwrap().rows(), 6);
}
