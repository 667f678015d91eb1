//! Feeds a parser mutations of valid inputs. A mutation that it answers in a new way is mutated further.

#![cfg(test)]

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::Phrase;

/// Set by `make fuzz`. Without it, the same few inputs are tried on every run.
const SECONDS_VARIABLE: &str = "FUZZ_SECONDS";
const QUICK_ROUNDS: usize = 200;
const MAX_BYTES: usize = 8 << 10;
const MAX_KEPT: usize = 2000;
const AWKWARD: [&str; 32] = [
    "",
    "\0",
    "\u{feff}",
    "\r\n",
    "\n",
    "\t",
    "é",
    "İ",
    "😀",
    "\u{202e}",
    "'",
    "\"",
    "\\",
    "$",
    "${",
    "{",
    "}",
    "[",
    "]",
    "(",
    ":",
    "/",
    "..",
    "*",
    "&a ",
    "*a",
    "-1",
    "null",
    "1e999",
    "65536",
    "9223372036854775807",
    "18446744073709551615",
];

/// Fails with the input that makes `parse` panic.
pub fn fuzz(seeds: &[&str], parse: impl Fn(&str) -> Result<(), Phrase>) {
    let limit = std::env::var(SECONDS_VARIABLE).ok().map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let mut rng = if limit.is_some() { Rng::new() } else { Rng::with_seed(1) };
    let mut kept: Vec<Vec<char>> = seeds.iter().map(|seed| seed.chars().collect()).collect();
    let (started, mut answers, mut rounds, mut slowest) = (Instant::now(), BTreeSet::new(), 0, Duration::ZERO);
    assert_eq!(seeds.iter().find_map(|seed| parse(seed).err()), None);
    while limit.map_or(rounds < QUICK_ROUNDS, |limit| started.elapsed() < limit) {
        let mut input = rng.choice(&kept).unwrap().clone();
        for _ in 0..rng.usize(1..4) {
            let donor = rng.choice(&kept).unwrap();
            mutate(&mut rng, &mut input, donor);
        }
        let (text, begun) = (String::from_iter(&input), Instant::now());
        let answer = catch_unwind(AssertUnwindSafe(|| parse(&text))).unwrap_or_else(|_| panic!("on {text:?}"));
        (rounds, slowest) = (rounds + 1, slowest.max(begun.elapsed()));
        let is_new = answers.insert(answer.as_ref().err().map(|problem| problem.key().to_owned()));
        if text.len() < MAX_BYTES && (is_new || answer.is_ok()) {
            if kept.len() == MAX_KEPT {
                kept.swap_remove(rng.usize(seeds.len()..MAX_KEPT));
            }
            kept.push(input);
        }
    }
    println!("{rounds} inputs, {} kinds of answer, the slowest in {slowest:.0?}", answers.len());
}

fn mutate(rng: &mut Rng, input: &mut Vec<char>, donor: &[char]) {
    let mut span = |length: usize| {
        let (start, most) = (rng.usize(..=length), 1 << rng.usize(..7));
        start..length.min(start + rng.usize(..most))
    };
    let (here, there) = (span(input.len()), span(donor.len()));
    let piece: Vec<char> = match rng.u8(..8) {
        0..3 => rng.choice(AWKWARD).unwrap().chars().collect(),
        3..6 => donor[there].to_vec(),
        6 => input[here.clone()].repeat(rng.usize(2..200)),
        _ => vec![rng.char(' '..='~')],
    };
    input.splice(here, piece);
}
