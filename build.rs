//! Runs the generator and leaves its Rust source where `tables/lib.rs` includes it.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo also reruns this script when the generator, a build dependency, changes.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?;
    fs::write(Path::new(&folder).join("generated.rs"), crownhead_gen::source())?;
    Ok(())
}
