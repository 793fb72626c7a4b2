//! The move and jump tables that `build.rs` generates. Read them in `tables/generated.rs`.
//!
//! This crate is internal to `crownhead` and may change in any release.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/generated.rs"));

/// The generated source, as it was compiled.
pub const SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/generated.rs"));

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_copy_is_fresh() {
        assert!(
            super::SOURCE == include_str!("generated.rs"),
            "tables/generated.rs is stale. Renew it with:\n\n    \
             cargo run --quiet -- tables --source > tables/generated.rs\n"
        );
    }
}
