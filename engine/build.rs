//! Sets `cfg(optimized)` unless this crate is compiled without optimisation.
//!
//! The kernels need forced inlining to be compiled for their instruction sets. Without optimisation
//! that would keep every temporary in one stack frame, of megabytes. So the small functions that
//! they call most often are forced inline only under this `cfg`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
