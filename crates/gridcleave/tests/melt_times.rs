//! How a melt reads the times that it is given, and what it tells of its rules.

use gridcleave::{Argument, Connectivity, Control, MeltOptions, Raster, Rule, melt, pieces_at};

fn level() -> MeltOptions {
    MeltOptions::default().rule(Rule::Level)
}

#[test]
fn times_are_rounded_as_single_heights_are() {
    let heights = Raster::new(1, 3, vec![1.0f32, 0.3, 1.0]).unwrap();
    let story = melt(&heights, &level().start(0.3)).unwrap();
    assert_eq!((story.start(), story.timeline().next().unwrap().pieces), (f64::from(0.3f32), 2));
    assert_eq!(pieces_at(story.loss(), 0.3, &level()).unwrap(), [1, 0, 2]);
    assert_eq!(story.pieces_at(0.3, &Control::default()).unwrap(), [1, 0, 2]);
    assert_eq!(melt(&heights, &level().start(-1e300)).unwrap().start(), -1e300);
}

#[test]
fn times_are_not_rounded_for_other_heights() {
    let story = melt(&Raster::new(1, 3, vec![5u8, 3, 5]).unwrap(), &level().start(2.999_999_999)).unwrap();
    assert_eq!(story.first_split(), Some(3.0));
    assert_eq!(story.pieces_at(2.999_999_999, &Control::default()).unwrap(), [1, 1, 1]);
}

#[test]
fn answers_tell_their_rules() {
    let options = level().connectivity(Connectivity::Eight).start(1.0).min_size(2);
    let story = melt(&Raster::new(1, 1, vec![5]).unwrap(), &options).unwrap();
    let rules = (Rule::Level, Connectivity::Eight, 1.0, 2);
    assert_eq!((story.rule(), story.connectivity(), story.start(), story.min_size()), rules);
}

#[test]
fn land_that_is_all_below_zero_needs_a_start() {
    let heights = Raster::new(1, 4, vec![-2, -8, -3, 9]).unwrap().with_nodata_value(9.0);
    let error = melt(&heights, &level()).unwrap_err();
    assert!(error.argument() == Some(Argument::Start) && error.to_string().contains("from -8 to -2"), "{error}");
    assert_eq!(melt(&heights, &level().start(-10.0)).unwrap().first_split(), Some(-8.0));
}
