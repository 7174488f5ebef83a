//! A user's program, which the tests compile: `program PROBLEM BEHAVIOUR [FILE]`. It panics on an illegal input, and
//! notes in FILE the id of each process that it starts or leaves hanging.

#[allow(dead_code)]
#[path = "../../../../gridcleave-judge/src/practice/tests/solutions/mod.rs"]
mod solutions;

use std::io::{Write, stderr, stdin, stdout};
use std::process::Command;
use std::time::Duration;

use solutions::{Input, Slip, solve};

fn main() {
    let words = Vec::from_iter(std::env::args());
    let read = || Input::read(words[1].parse().unwrap(), &std::io::read_to_string(stdin()).unwrap());
    let answer = |input: &Input, slip| println!("{} \t\r\n", solve(input, slip).unwrap());
    let note = |id: u32| {
        let mut file = std::fs::File::options().append(true).create(true).open(&words[3]).unwrap();
        file.write_all(format!("{id}\n").as_bytes()).unwrap();
    };
    let fork = || {
        note(sleeper().spawn().unwrap().id());
        #[cfg(target_os = "linux")]
        note(std::os::unix::process::CommandExt::process_group(&mut sleeper(), 0).spawn().unwrap().id());
    };
    match words[2].as_str() {
        "right" => answer(&read(), Slip::Nothing),
        "one-visited-array" => answer(&read(), Slip::OneVisitedArray),
        "no-reverse-arcs" => answer(&read(), Slip::NoReverseArcs),
        "melts-in-place" => answer(&read(), Slip::MeltsInPlace),
        "silent" => {}
        "deaf" => println!("7"),
        "garbles" => stdout().write_all(b"\xff\x1b[2J\"1\"").unwrap(),
        "aborts" => std::process::abort(),
        "exits" => {
            answer(&read(), Slip::Nothing);
            eprintln!("{}\x1b[2Jlast words", "chatter\n".repeat(100_000));
            std::process::exit(3);
        }
        "floods" => while stdout().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "floods-errors" => while stderr().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "hoards" => {
            let hoard = std::hint::black_box(vec![1u8; 64 << 20]);
            sleep();
            drop(hoard);
        }
        "hangs-on-wide-maps" => match read() {
            input if input.cols >= 6 => sleep(),
            input => answer(&input, Slip::Nothing),
        },
        "wrong-on-tall-maps" => match read() {
            input if input.rows >= 60 => println!("9"),
            input => answer(&input, Slip::Nothing),
        },
        "spins" => loop {
            std::hint::spin_loop();
        },
        "has-a-child-spin" => _ = Command::new(&words[0]).args(["0", "spins"]).status(),
        "naps" => {
            std::thread::sleep(Duration::from_millis(600));
            println!("7");
        }
        "forks" => {
            fork();
            answer(&read(), Slip::AtMostThree);
        }
        "forks-and-hangs" => {
            fork();
            note(std::process::id());
            sleep();
        }
        _ => sleep(),
    }
}

fn sleeper() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["0", "sleeps"]);
    command
}

fn sleep() {
    std::thread::sleep(Duration::from_secs(100));
}
