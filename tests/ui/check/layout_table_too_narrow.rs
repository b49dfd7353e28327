use layout_dsl::offsets;

fn main() {
    let _ = offsets!(u8, (16,17):(17,1));
}
