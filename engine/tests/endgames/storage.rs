//! Databases that are not in a folder.

use crate::{built, contents, position};
use crownhead::endgames::{Build, DatabaseErrorKind, Databases, Storage, Value, Verify};
use std::io::{self, Read};
use std::{collections::BTreeMap, path::Path};

struct Files(BTreeMap<String, Vec<u8>>);

impl Storage for Files {
    fn size(&self, name: &str) -> io::Result<Option<u64>> {
        Ok(self.0.get(name).map(|file| file.len() as u64))
    }

    fn read_at(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        (&self.0[name][offset as usize..]).read_exact(buffer)
    }
}

#[test]
fn a_folder_a_storage_and_bytes_hold_the_same_databases() {
    let folder = built(3);
    let bytes = Databases::open(&folder).unwrap().to_bytes().unwrap();
    let joined: Vec<u8> = contents(&folder).into_values().flatten().collect();
    for databases in [
        Databases::from_storage(Files(contents(&folder))),
        Databases::from_bytes(&bytes),
        Databases::from_bytes(&joined),
        Build::new(3)
            .in_memory_beside(Databases::from_storage(Files(contents(&built(2)))).unwrap()),
    ] {
        let databases = databases.unwrap();
        assert_eq!(Verify::new(3).run(&databases).unwrap(), 199_520);
        assert!(databases.to_bytes().unwrap() == bytes);
    }
}

#[test]
fn a_storage_may_lack_files_and_a_bad_one_is_named() {
    let mut files = contents(&built(2));
    files.retain(|name, _| name == "1k0m-1k0m.dtw");
    let databases = Databases::from_storage(Files(files.clone())).unwrap();
    assert_eq!(databases.value(position("B:WK29:BK18")).unwrap(), Some(Value::Win(3)));
    assert_eq!(databases.verdict(position("B:WK29:BK18")).unwrap(), None);

    files.values_mut().for_each(|file| file.truncate(50));
    let error = Databases::from_storage(Files(files)).unwrap_err();
    let name = Path::new("1k0m-1k0m.dtw");
    assert_eq!((error.kind(), error.path()), (DatabaseErrorKind::Truncated, Some(name)));
}

#[test]
fn bytes_that_are_cut_or_changed_never_pass_for_whole() {
    let bytes = Build::new(2).in_memory().unwrap().to_bytes().unwrap();
    for place in (0..bytes.len()).step_by(7) {
        match Databases::from_bytes(&bytes[..place]) {
            Ok(whole_files) => assert!(!whole_files.is_complete(2), "at {place}"),
            Err(error) => assert_eq!(error.kind(), DatabaseErrorKind::Truncated, "at {place}"),
        }
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        let verified = Databases::from_bytes(&changed).and_then(|read| Verify::new(2).run(&read));
        assert!(verified.is_err(), "at {place}");
    }
    let error = Databases::from_bytes(b"<!DOCTYPE html>").unwrap_err();
    assert_eq!(error.kind(), DatabaseErrorKind::Foreign);
}
