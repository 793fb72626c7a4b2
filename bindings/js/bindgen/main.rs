//! `crownhead-bindgen MODULE FOLDER` does what `wasm-bindgen --target web` does. That command must
//! match the crate's version exactly, and takes several times as long to build as this.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: crownhead-bindgen MODULE FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("crownhead")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
