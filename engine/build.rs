//! Sets `cfg(neon)` or `cfg(simd128)` for a target with those vectors, and `cfg(optimized)` unless
//! this crate is compiled without optimisation.
//!
//! The kernels need forced inlining to be compiled for their instruction sets. Without optimisation
//! that would keep every temporary in one stack frame, of megabytes. So the small functions that
//! they call most often are forced inline only under this `cfg`.

fn main() {
    let has =
        |key, value| std::env::var(key).is_ok_and(|list| list.split(',').any(|item| item == value));
    let vectors = |arch, feature| {
        has("CARGO_CFG_TARGET_ARCH", arch)
            && has("CARGO_CFG_TARGET_FEATURE", feature)
            && has("CARGO_CFG_TARGET_ENDIAN", "little")
    };
    println!("cargo::rerun-if-changed=build.rs");
    for (name, holds) in [
        ("optimized", !has("OPT_LEVEL", "0")),
        ("neon", vectors("aarch64", "neon")),
        ("simd128", vectors("wasm32", "simd128")),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
