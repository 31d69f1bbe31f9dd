//! `wasm-bindgen --target web`, from its library. That compiles in a fraction of the tool's time, and the lock
//! file keeps it at the version that the module was built with.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).remove_name_section(true);
    bindgen.omit_default_module_path(false);
    Ok(bindgen.generate(folder)?)
}
