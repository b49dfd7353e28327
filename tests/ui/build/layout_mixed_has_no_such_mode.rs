use layout_dsl::layout;

fn main() {
    let m = 4;
    let matrix = layout!((?m,8):(8,1)).unwrap();
    let _ = layout!(get(&matrix, 2));
}
