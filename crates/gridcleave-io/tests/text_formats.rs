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
    let little = Vec::from_iter(units().flat_map(u16::to_le_bytes));
    let big = Vec::from_iter([0xFEFF].into_iter().chain(units()).flat_map(u16::to_be_bytes));
    for bytes in [&little[..], &big, b"2\xA03\xA04"] {
        assert_eq!(rows_of(&read(bytes).unwrap()), [[2.0, 3.0, 4.0]]);
    }
}

#[test]
fn content_decides_the_format_and_shape() {
    for (text, format, shape, warnings) in [
        ("010\n123\n", Format::Numbers, (2, 3), 0),
        ("2 3\n010\n123\n", Format::Numbers, (2, 3), 0),
        ("2 1\n10\n20\n", Format::Numbers, (2, 1), 0),
        ("5\n20\n300\n", Format::Numbers, (3, 1), 1),
        ("2 2\n1 2\n3 4\n", Format::Numbers, (3, 2), 1),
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
        ("\"\",\"V1\",\"V2\"\n\"1\",5,6\n", "row labels"),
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
        [-2147483648.0, 32768.0, 0.0],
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
    for text in
        [plain.clone(), format!("Title\n{plain}"), format!("{plain}{}", "1, ".repeat(300)), format!("{plain}1,2,3")]
    {
        std::fs::write(&file, &text).unwrap();
        match (Map::read(&file, &ReadOptions::default()), read(&text)) {
            (Ok(streamed), Ok(whole)) => assert_eq!(streamed.values().unwrap(), whole.values().unwrap()),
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
    assert_eq!(route.route().cost(), Some(8.0));
    let cut = grid.cut(&CutRequest::default().source("xy:3,25")).unwrap();
    assert_eq!((cut.cut().cost(), cut.cut().cells()), (Some(1.0), &[Cell::new(25, 2)][..]));
    assert_eq!(grid.cut(&CutRequest::default().source("xy:2,25")).unwrap().cut().cost(), None);
}
