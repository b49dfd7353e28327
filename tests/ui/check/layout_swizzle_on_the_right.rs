use layout_dsl::layout;

fn main() {
    let _ = layout!((8,64):(64,1) o Sw<3,3,3> o 512:1);
}
