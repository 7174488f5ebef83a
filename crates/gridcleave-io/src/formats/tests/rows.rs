//! Tables and lists of points, as people save them.

use gridcleave::Control;

use crate::formats::rows::classes::{self, Wanted};
use crate::formats::shapes::{self, Ground, Reading};
use crate::formats::{Budget, File};
use crate::geo::Shape;
use crate::support::Result;

/// Each entry as `class=number`.
fn table(text: &str, column: Option<&str>) -> Result<String> {
    let control = Control::default();
    let file = File::of_bytes(text.as_bytes(), &control)?.remove(0);
    let table = classes::read(&file, Wanted { column, may_be_raster: false }, Budget::of(&control))?;
    Ok(Vec::from_iter(table.iter().flat_map(|table| &table.entries).map(|(class, number)| format!("{class}={number}")))
        .join(" "))
}

/// What the positions are measured in, and each point as `name:x,y`.
fn points(text: &str) -> Result<String> {
    let (control, ground) = (Control::default(), Some(Ground { rows: 2, cols: 2, is_georeferenced: true }));
    let file = File::of_bytes(text.as_bytes(), &control)?.remove(0);
    let Some(layer) = shapes::read(&file, Reading { fields: &["name", "id"], ground, ..Reading::of(&control) })? else {
        return Ok("no list".into());
    };
    let points = layer.features.iter().map(|feature| match &feature.shapes[..] {
        [Shape::Point(point)] => format!(" {}:{point}", feature.value.as_deref().unwrap_or_default()),
        other => panic!("{other:?}"),
    });
    Ok(format!("{:?}{}", layer.coordinates, String::from_iter(points)))
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "11,2.5\n41,NA\n90,7\n",
        "11 2.5\n41 missing\n90   7\n",
        "11\t2.5\n41\t\n90\t7",
        "11 2,5\n41 NoData\n90 7\n",
        "sep=;\r\nKlasse;Kosten\r\n11;2,5\r\n41;\r\n90;7\r\n;\r\n",
        "Costs of 2024,\n,\nCLASS,COST\n11,2.5\n41,\n\nCLASS,COST\n90,7\n",
        "# made by hand, in a hurry\ncost,class\n2.5,11\nnull,41\n7,90\n",
        "\"\",\"code\",\"resistance\"\n\"1\",11,2.5\n\"2\",41,NA\n\"3\",90,7\n",
        "OID,Value,Count,Class name,Cost (s/m)\n0,11,500,\"Water, open\",2.5\n1,41,9,Forest,\n2,90,3,Marsh,7\n",
        "class\tcode\tfriction\nOpen water\t11\t2.5\nDeep forest\t41\t\nWet marsh\t90\t7\n",
        "id,value\n11,2.5\n41,NA\n90,7\n",
        "11,Open water,2.5\n41,Forest,NA\n90,Marsh,7\n",
        ",class,cost,\n,11,2.5,\n,41,,\n,90,7,\n",
        "class|cost\n11|2.5\n41|\n90|7\n",
    ] {
        assert_eq!(
            table(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}")),
            "11=2.5 41=NaN 90=7",
            "{text:?}"
        );
    }
}

#[test]
fn a_table_may_have_ranges_rules_texts_and_named_columns() {
    for (text, column, entries) in [
        ("from,to,cost\n,2.5,50\n2.5,,2\n", None, "-inf..2.5=50 2.5..inf=2"),
        ("0 10 1\n10 20 5\n", None, "0..10=1 10..20=5"),
        ("# roads\n1 3 thru 5 = 2 good\n4 = NULL\n* = 7\nend\nnotes", None, "*=7 4..4=NaN 3..5=2 1..1=2"),
        ("road,speed\ndirt track,5\nprimary,80\n", None, "dirt track=5 primary=80"),
        ("primary,80\ntrack,5\n", None, "primary=80 track=5"),
        ("#,9\n~,4\n*,1\n", None, "#=9 ~=4 *=1"),
        ("class,label,dry,wet\n1,Bush,4,2\n", Some("WET"), "1=2"),
        ("class,2020,2030\n1,4,2\n", Some("2030"), "1=2"),
        ("code,speed_km_h,cost\n1,4,2\n", Some("speed"), "1=4"),
        ("1 2 3 4\n5 6 7 8\n", None, ""),
    ] {
        assert_eq!(table(text, column).unwrap_or_else(|error| panic!("{text:?}: {error}")), entries, "{text:?}");
    }
}

#[test]
fn a_doubtful_table_is_refused() {
    for (text, column, words) in [
        ("class,dry,wet\n1,4,2\n", None, "adding @NAME"),
        ("class,cost_dry,cost_wet\n1,4,2\n", None, "adding @NAME"),
        ("class,cost\n1,4\n", Some("speed"), "no one column is called \"speed\""),
        ("class,cost\n1,4\n2,5\n3,x\n", None, "line 4: \"x\" is not a number"),
        ("class,label,cost\n1,a,4 s\n", None, "line 2: \"4 s\" is not a number"),
        ("class,cost\n1,4\n2\n", None, "line 3"),
        ("class,cost\n1,4,5\n", None, "line 2: it has 3 fields"),
        ("class;cost\n1;1,200\n", None, "thousands"),
        ("5 1 2\n6 1 2\n", None, "line 1: a range has its lower end first"),
        ("1 = 2\n3 thru = 4\n", None, "line 2: a rule"),
        ("class,cost,note\n1,2,\"open\n2,3,\n", None, "line 2: a quotation mark"),
    ] {
        let message = table(text, column).map_or_else(|error| error.to_string(), |table| panic!("{text:?}: {table}"));
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    for text in [
        "name,x,y\nA,10.5,20\nB,30,40\nC,50,60\n",
        "A 10.5 20\nB 30 40\nC 50 60\n",
        "NAME;POINT_Y;POINT_X\r\nA;20;10,5\r\nZ;;\r\nB;40;30\r\nC;60;50",
        "Sites (x, y) of 2024\n\nid\tEasting (m)\tNorthing (m)\tnote\nA\t10.5\t20\ta, b\nB\t30\t40\nC\t50\t60\t\n",
        "row,col,name,start_x,start_y\n0,0,A,10.5,20\n0,0,B,30,40\n0,0,Z,NA,NA\n0,0,C,50,60\n",
        "name,x,y,note\nA,10.5,20,\"two\nlines\"\nB,30,40,\nname,x,y,note\nC,50,60,\n",
        "name,x,y,start_x,start_y\nA, 10.5, 20, 1, 1\nB, 30, 40, 1, 1\nC, 50, 60, 1, 1\n",
    ] {
        assert_eq!(
            points(text).unwrap_or_else(|error| panic!("{text:?}: {error}")),
            "Map A:10.5,20 B:30,40 C:50,60",
            "{text:?}"
        );
    }
    for text in [
        "name,decimalLatitude,decimalLongitude\nA,36.125,-15.5\n",
        "name,Latitude (N),Longitude (E)\nA,36°07'30\"N,15°30'W\n",
        "Name;Lat;Long\nA;36,125;-15,500\n",
        "name,lat,lon\nA,+36 07 30,-15 30 00\n",
    ] {
        assert_eq!(points(text).unwrap(), "Lonlat A:-15.5,36.125", "{text:?}");
    }
}

#[test]
fn a_doubtful_list_is_refused_or_left_for_a_raster() {
    for text in ["1 2\n3 4\n", "a,b\n1,2\n3,4\n5,6\n", "1 2 3 4\n"] {
        assert_eq!(points(text).unwrap(), "no list", "{text:?}");
    }
    let long = format!("x,y\n1,2,{}", "z".repeat(300_000));
    for (text, words) in [
        ("start_x,start_y,end_x,end_y\n1,2,3,4\n", "all give positions"),
        ("lon,lat\n1,2\n36 N,15 E\n", "line 3: lon must be an angle"),
        ("x,y\n1,5,2,5\n", "line 2: it has 4 fields"),
        ("x;y\n500,005;3\n", "thousands"),
        (&long, "limit of 256 KiB for a line"),
    ] {
        let message = points(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
