//! Runs the generator and leaves its Rust source where `tables/lib.rs` includes it.

use crownhead_gen::Rules;
use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo also reruns this script when the generator, a build dependency, changes.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    let has_variants = env::var_os("CARGO_FEATURE_VARIANTS").is_some();
    let is_wanted = |name| name == "american" || (has_variants && name != "international");
    let variants: Vec<_> = Rules::variants().filter(|&(name, _)| is_wanted(name)).collect();
    for (name, rules) in &variants {
        fs::write(folder.join(format!("{name}.rs")), rules.generate()?)?;
    }
    fs::write(folder.join("support.rs"), crownhead_gen::engine_support(&variants))?;

    if env::var_os("CARGO_FEATURE_SOURCES").is_some() {
        let source = |(name, rules): (_, Rules)| Ok((name, rules.generate()?));
        let sources = Rules::variants().map(source).collect::<Result<Vec<_>, Box<dyn Error>>>()?;
        fs::write(folder.join("sources.rs"), format!("&{sources:?}"))?;
    }
    Ok(())
}
