use layout_dsl::offsets;

fn table<const STEP: usize>() -> [u8; 4] {
    offsets!([u8; 4], 4:STEP)
}

fn main() {
    table::<100>();
}
