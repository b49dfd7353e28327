use layout_dsl::layout;

fn main() {
    let _ = layout!(register=[[0,1]]; lane=[[2]]);
}
