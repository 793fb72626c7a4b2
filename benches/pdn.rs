//! Reading and writing PDN on one core, in games a second.

mod settings;

use criterion::{BenchmarkId, SamplingMode, Throughput};
use crownhead::Game;
use crownhead::pdn::{GameResult, Reader, Record};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use std::fmt::Write;
use std::io::{self, Read};

/// The distinct games. A larger input goes through them again.
const GAMES: u64 = 10_000;

/// A little longer than a game between masters, which ends by resignation or agreement.
const PLIES: usize = 60;

/// Random play, with the seven usual tags.
fn records() -> Vec<Record> {
    let mut dice = SmallRng::seed_from_u64(1);
    let record = |round: u64| {
        let mut game = Game::default();
        while game.moves().len() < PLIES {
            let mv = game.position().legal_moves().iter().choose(&mut dice);
            if mv.is_none_or(|mv| game.play(mv).is_err()) {
                game = Game::default();
            }
        }
        let mut record = Record::from(&game);
        record.set_result(GameResult::Draw);
        for (name, value) in [
            ("Event", "Benchmark championship"),
            ("Site", "Memory"),
            ("Date", "2000.01.01"),
            ("Round", &round.to_string()),
            ("Black", "Random, Black"),
            ("White", "Random, White"),
        ] {
            record.set_tag(name, value).expect("the names are valid");
        }
        record
    };
    (1..=GAMES).map(record).collect()
}

fn written(records: &[Record]) -> String {
    let mut text = String::new();
    records.iter().try_for_each(|record| writeln!(text, "{record}")).expect("a string has room");
    text
}

/// A text over and over, so that a million games need no more memory than a few.
struct Repeated<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl Read for Repeated<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty() {
            self.rest = self.text;
        }
        self.rest.read(buffer)
    }
}

fn read(text: &str, games: u64) {
    let input = Repeated { text: text.as_bytes(), rest: &[] };
    let reader = Reader::new(input.take(games / GAMES * text.len() as u64));
    let plies = reader.map(|game| game.expect("the games are good").main_line().items().len());
    assert_eq!(plies.sum::<usize>(), games as usize * PLIES);
}

fn main() {
    let mut criterion = settings::criterion();
    let records = records();
    let text = written(&records);

    let mut group = criterion.benchmark_group("pdn");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for games in [GAMES, 10 * GAMES, 100 * GAMES] {
        group.throughput(Throughput::Elements(games));
        group.bench_function(BenchmarkId::new("read", games), |b| b.iter(|| read(&text, games)));
    }
    group.throughput(Throughput::Elements(GAMES));
    group.bench_function(BenchmarkId::new("write", GAMES), |b| b.iter(|| written(&records)));
    group.finish();
    criterion.final_summary();
}
