//! The templates are embedded, so the crate must be built again when one changes.

fn main() {
    println!("cargo::rerun-if-changed=../../projects");
}
