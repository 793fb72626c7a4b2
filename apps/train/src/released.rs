//! A folder that a release wrote, as it was after the games of generation 1. It is never written
//! again: it must open whole for ever.

use crate::{generation, network::Network, options::Options, sample, weights_file};
use clap::Parser;
use std::{fs, path::Path};

const FILES: [&str; 4] =
    ["best.bin", "0000/champion.bin", "0000/network.floats", "0001/00000.shard"];

#[test]
fn a_folder_of_the_first_format_is_read_and_resumed() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let [best, _, network, shard] = FILES.map(|name| stored.join(name));
    let [network, best] = [Network::load(&network), weights_file::load(&best)].map(Result::unwrap);
    assert!(weights_file::encode(&network).unwrap() == weights_file::encode(&best).unwrap());
    let samples = sample::read_shard(&shard).unwrap();
    let last = sample::Sample::new(crownhead::Position::start(), 0.021_247_966);
    assert_eq!((samples.len(), samples.last()), (114, Some(&last)));

    let folder = tempfile::tempdir().unwrap();
    for name in FILES {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(stored.join(name), copy).unwrap();
    }
    let path = folder.path().to_str().unwrap();
    let small = ["train", path, "--generations=1", "--shards=1", "--nodes=30", "--test-pairs=1"];
    generation::train(&Options::parse_from(small)).unwrap();
    assert!(folder.path().join("0001/champion.bin").exists());
    for name in &FILES[1..] {
        assert!(
            fs::read(folder.path().join(name)).unwrap() == fs::read(stored.join(name)).unwrap()
        );
    }
}
