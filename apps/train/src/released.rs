//! A folder that a release wrote, as it was after the games of generation 1. It is never written
//! again: it must open whole for ever.

use crate::{generation, options::Options, sample, stored};
use clap::Parser;
use crownhead::{Position, eval::Weights};
use std::{fs, path::Path};

const FILES: [&str; 4] =
    ["best.bin", "0000/champion.bin", "0000/network.floats", "0001/00000.shard"];

#[test]
fn a_folder_of_the_first_format_is_read_and_resumed() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let [best, _, network, shard] = FILES.map(|name| released.join(name));
    let networks = [stored::load(&network), stored::from_weights(&best)].map(Result::unwrap);
    let [network, widened] = networks.map(|networks| stored::to_weights(&networks).unwrap());
    assert!(network == widened);
    let (best, widened) = (Weights::load(best).unwrap(), Weights::from_bytes(&widened).unwrap());
    for pieces in 2..=24 {
        let fen = format!("B:W{}-32:B1-{}", 33 - pieces / 2, pieces - pieces / 2);
        let position: Position = fen.parse().unwrap();
        assert_eq!(widened.evaluate(position), best.evaluate(position), "{fen}");
    }
    let samples = sample::read_shard(&shard).unwrap();
    let last = sample::Sample::new(Position::start(), 0.021_247_966);
    assert_eq!((samples.len(), samples.last()), (114, Some(&last)));

    let folder = tempfile::tempdir().unwrap();
    for name in FILES {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(released.join(name), copy).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let small = ["train", path, "--generations=1", "--shards=1", "--nodes=30", "--test-pairs=1"];
    generation::train(&Options::parse_from(small)).unwrap();
    assert!(folder.path().join("0001/champion.bin").exists());
    for name in &FILES[1..] {
        assert!(
            fs::read(folder.path().join(name)).unwrap() == fs::read(released.join(name)).unwrap()
        );
    }
}
