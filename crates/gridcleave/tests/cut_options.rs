//! What a cut refuses, and what it says of a leak.

use gridcleave::{
    Argument, Cell, Connectivity, CutOptions, CutStatus, Error, ErrorKind, LeakCause, Mask, Nearest, Price, Raster,
    Region, Target, Terrain,
};

fn refusal(options: CutOptions) -> Error {
    let terrain = Terrain::builder(3, 3).connectivity(Connectivity::Eight).build().unwrap();
    terrain.cut(&(1, 1).into(), &Target::Outside, &options).unwrap_err()
}

#[test]
fn options_that_do_not_go_together_are_both_named() {
    let set = |options: CutOptions, argument| match argument {
        Argument::Reward => options.reward(1.0),
        Argument::Tradeoff => options.tradeoff(true),
        Argument::Price => options.price(Price::Length),
        Argument::Proof => options.proof(true),
        Argument::Nearest => options.nearest(Nearest::Source),
        Argument::Protect => options.protect((0, 0)),
        _ => options.chokepoints(true),
    };
    let terrain = Terrain::builder(3, 3).build().unwrap();
    let conflicts = [
        (Argument::Reward, &[Argument::Proof, Argument::Nearest, Argument::Price][..]),
        (Argument::Tradeoff, &[Argument::Reward, Argument::Proof, Argument::Nearest, Argument::Price]),
        (Argument::Price, &[Argument::Protect, Argument::Proof, Argument::Chokepoints]),
    ];
    for (one, others) in conflicts {
        for &other in others {
            let options = set(set(CutOptions::default(), one), other);
            let error = terrain.cut(&(1, 1).into(), &Target::Outside, &options).unwrap_err();
            assert_eq!((error.argument(), error.conflicts_with()), (Some(one), Some(other)));
        }
    }
    assert_eq!(refusal(CutOptions::default().price(Price::Length)).conflicts_with(), Some(Argument::Connectivity));
}

#[test]
fn a_bad_reward_is_named() {
    let message = |reward: f64| refusal(CutOptions::default().reward(reward)).to_string();
    assert_eq!(message(-1.5), "the reward must be 0 or more, not -1.5");
    assert_eq!(message(f64::NAN), "the reward must be a number from 0 to 1e280, not NaN");
    assert_eq!(message(f64::INFINITY), "the reward must be a number from 0 to 1e280, not inf");
    let error = refusal(CutOptions::default().reward(Raster::new(3, 3, vec![0, 0, 0, 0, 0, -2, 0, 0, 0]).unwrap()));
    assert_eq!((error.argument(), error.cell()), (Some(Argument::Reward), Some(Cell::new(1, 2))));
    let error = refusal(CutOptions::default().reward(Raster::new(1, 3, vec![1, 1, 1]).unwrap()));
    assert_eq!((error.kind(), error.argument()), (ErrorKind::Shape, Some(Argument::Reward)));
}

#[test]
fn protected_cells_may_stand_in_for_the_source() {
    let (terrain, nowhere) = (Terrain::builder(3, 5).build().unwrap(), Region::from(Mask::new(3, 5).unwrap()));
    let cut = |options: CutOptions| terrain.cut(&nowhere, &Target::Outside, &options);
    assert_eq!(cut(CutOptions::default().protect((1, 2))).unwrap().cells(), [Cell::new(1, 2)]);
    assert_eq!(cut(CutOptions::default()).unwrap_err().argument(), Some(Argument::Source));
    assert_eq!(cut(CutOptions::default().protect(nowhere.clone())).unwrap_err().argument(), Some(Argument::Protect));
    assert_eq!(cut(CutOptions::default().protect((3, 0))).unwrap_err().argument(), Some(Argument::Protect));
}

#[test]
fn a_leak_says_why_each_cell_cannot_be_blocked() {
    let costs = Raster::new(1, 4, vec![1.0, 1.0, f64::INFINITY, 1.0]).unwrap();
    let terrain = Terrain::builder(1, 4).costs(&costs).build().unwrap();
    let cut = terrain.cut(&(0, 0).into(), &(0, 3).into(), &CutOptions::default().no_build((0, 1))).unwrap();
    assert_eq!(cut.status(), CutStatus::Impossible);
    assert_eq!(cut.leak_causes(), [LeakCause::Source, LeakCause::NoBuild, LeakCause::Infinite, LeakCause::Target]);
}
