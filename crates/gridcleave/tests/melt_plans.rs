//! A planner's questions with known answers, and those that are refused.

use std::ops::ControlFlow;

use gridcleave::{Argument, Cause, Cell, Control, ErrorKind, MeltOptions, Raster, Region, Rule, Wrap};
use gridcleave::{depth_at, flood_tile, melt};

fn ridge() -> Raster<'static> {
    Raster::new(3, 7, [[0; 7], [0, 9, 4, 7, 2, 5, 0], [0; 7]].concat()).unwrap()
}

fn flood() -> MeltOptions {
    MeltOptions::default().rule(Rule::Flood)
}

const VILLAGES: [(usize, usize); 3] = [(1, 1), (1, 3), (1, 5)];

#[test]
fn a_ridge_has_known_levels_and_partings() {
    let story = melt(&ridge(), &flood().levels([1.0, 3.0, 5.0]).sites(VILLAGES)).unwrap();
    let rows = story.levels().iter().map(|row| (row.pieces, row.area, row.lost));
    assert_eq!(Vec::from_iter(rows), [(1, 5, 0), (2, 4, 1), (2, 2, 3)]);
    assert_eq!(Vec::from_iter(story.sites().iter().flat_map(|site| site.lost)), [9.0, 7.0, 5.0]);
    let partings = story.pairs().iter().flat_map(|pair| pair.parting).map(|at| (at.time, at.neck.unwrap().col));
    assert_eq!(Vec::from_iter(partings), [(4.0, 2), (2.0, 4), (2.0, 4)]);

    let story = melt(&ridge(), &flood().sites(VILLAGES).target((1, 1)).isolation(true)).unwrap();
    let partings = story.sites().iter().flat_map(|site| site.parting).map(|at| (at.time, at.cause));
    assert_eq!(Vec::from_iter(partings), [(9.0, Cause::SourceLost), (4.0, Cause::Neck), (2.0, Cause::Neck)]);
    assert_eq!(story.isolation().unwrap().to_f64()[7..14], [0.0, 9.0, 4.0, 4.0, 2.0, 2.0, 0.0]);

    let story = melt(&ridge(), &flood().until(3.0)).unwrap();
    assert_eq!(Vec::from_iter(story.timeline().map(|row| row.time)), [0.0, 2.0]);
}

#[test]
fn the_end_and_the_levels_are_rounded_as_single_heights_are() {
    let heights = Raster::new(1, 3, vec![1.0f32, 0.3, 1.0]).unwrap();
    let options = MeltOptions::default().rule(Rule::Level).until(0.3).levels([0.3]);
    let story = melt(&heights, &options).unwrap();
    assert_eq!((story.first_split(), story.until()), (Some(0.3f32.into()), Some(0.3f32.into())));
    assert_eq!((story.levels()[0].time, story.levels()[0].pieces), (0.3, 2));
    assert_eq!(depth_at(&heights, story.loss(), 0.3, &options).unwrap().to_f64(), [0.0; 3]);
}

#[test]
fn bad_questions_name_their_cause() {
    let refusals = [
        (flood().start(2.0).levels([3.0, 1.0]), Argument::Levels, "a level, 1, is before the start, 2"),
        (flood().levels([f64::NAN]), Argument::Levels, "finite"),
        (flood().levels(std::iter::repeat(1.0)), Argument::Levels, "more than a million levels"),
        (flood().until(-1.0), Argument::Until, "before the start"),
        (flood().until(f64::NAN), Argument::Until, "finite"),
        (flood().sites([(1, 1), (3, 0)]), Argument::Sites, "site 2 of 2: cell 3,0 is outside"),
        (flood().sites([Region::from_iter([])]), Argument::Sites, "no cell"),
        (flood().wrap(Wrap::Xy), Argument::Sea, "no border"),
        (flood().isolation(true), Argument::Isolation, "needs a target"),
        (flood().target((9, 9)), Argument::Target, "outside"),
    ];
    for (options, argument, words) in refusals {
        let error = melt(&ridge(), &options).unwrap_err();
        assert!(error.argument() == Some(argument) && error.to_string().contains(words), "{error:?}");
    }
    let many = melt(&ridge(), &flood().sites([(1, 1); 1415])).unwrap();
    assert_eq!((many.sites().len(), many.pairs().len()), (1415, 0));
    let error = depth_at(&ridge(), &ridge(), 1.0, &MeltOptions::default()).unwrap_err();
    assert_eq!((error.argument(), error.conflicts_with()), (Some(Argument::Depth), Some(Argument::Rule)));
    for inlet in [(Cell::new(3, 0), 1.0), (Cell::new(0, 0), f64::NAN)] {
        assert_eq!(flood_tile(&ridge(), &[inlet], &flood()).unwrap_err().cell(), Some(inlet.0));
    }
}

#[test]
fn limits_hold_for_long_tables() {
    let small = flood().control(Control::default().max_memory(1 << 20));
    for options in [small.clone().sites([(1, 1); 1000]), small.levels((0..100_000).map(f64::from))] {
        assert_eq!(melt(&ridge(), &options).unwrap_err().kind(), ErrorKind::MemoryLimit);
    }
    let late = Control::default()
        .progress(|done| if done > 0.98 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
    assert_eq!(melt(&ridge(), &flood().sites(VILLAGES).control(late)).unwrap_err().kind(), ErrorKind::Cancelled);
}
