use layout_dsl::layout;

fn main() {
    let m = 4;
    let _ = layout!((?m,8):(1,4,?m));
}
