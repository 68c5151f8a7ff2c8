//! Writes the JavaScript that loads the module: `write MODULE FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, module, folder] = &arguments[..] else {
        return Err("usage: write MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.omit_default_module_path(true).typescript(true);
    bindgen.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
