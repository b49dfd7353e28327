use layout_dsl::layout;

fn main() {
    let _ = layout!(tile_to_shape(8:1));
}
