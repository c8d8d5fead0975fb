//! The manual is embedded, so the crate must be built again when a page or a picture changes, comes or goes.

fn main() {
    println!("cargo::rerun-if-changed=../../docs");
}
