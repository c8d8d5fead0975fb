//! LDtk's projects, in from version 0.9 to 1.5, and out as 1.5.3.

mod read;
mod write;

pub use read::import;
pub use write::export;

/// In a rule's pattern: any value but the empty cell.
const ANYTHING: i64 = 1_000_001;
/// In a rule's pattern, a group of values is this times one more than its uid.
const GROUP: i64 = 1000;

/// The first choice of a field whose enum may be left empty.
const NO_CHOICE: &str = "(none)";

/// Fields that hold what LDtk knows of an entity beyond its cell. No identifier of LDtk's has a space.
mod place {
    pub const SIZE: [&str; 2] = ["pixel width", "pixel height"];
    pub const PIVOT: [&str; 2] = ["pivot x", "pivot y"];
    pub const OFFSET: [&str; 2] = ["offset x", "offset y"];

    /// Whether a field is one of them.
    pub fn has(field: &str) -> bool {
        [SIZE, PIVOT, OFFSET].as_flattened().contains(&field)
    }

    /// Where LDtk puts the pivot of an entity that is snapped to a cell, along one axis.
    pub fn snapped(cell: i32, pivot: f64, grid: u32) -> i64 {
        ((f64::from(cell) + pivot) * f64::from(grid)) as i64
    }
}

/// How many tiles LDtk counts along a side of a sheet. Unlike Tiled, it counts one that is cut off.
fn tiles_along(pixels: u32, size: u32, spacing: u32, padding: u32) -> u32 {
    pixels.saturating_sub(padding.saturating_mul(2)).div_ceil(size.saturating_add(spacing).max(1))
}
