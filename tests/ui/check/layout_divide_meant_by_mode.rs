use layout_dsl::layout;

fn main() {
    let _ = layout!(zipped_divide((10,3):(1,16), 4:1));
}
