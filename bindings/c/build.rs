//! Names the shared library, so that a program does not remember where it was when it was linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let name = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android" | "freebsd") => "-soname,libcrownhead_c.so",
        Ok("macos" | "ios") => "-install_name,@rpath/libcrownhead_c.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{name}");
}
